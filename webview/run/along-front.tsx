import './along-front.css';
import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { describeAlongFront } from '../../src/format/along-front.js';
import { memberAt } from '../../src/records/fronts.js';
import { priceOf } from '../../src/statistics/along-front.js';
import { alongFront, type AlongScene } from '../charts/along/along.js';
import { Figure } from '../charts/figure/figure.js';
import { NAMED_VALUES } from '../charts/toolkit/scene-axes.js';
import type { RunScene } from '../charts/toolkit/scene.js';
import { shorten } from '../plot/labels.js';
import type { TradeOff } from '../plot/trade-off.js';
import { Picker } from '../shell/toolkit.js';
import { alongCharts } from './chart-list.js';
import type { Inspection } from './inspection.js';

const NAME_LENGTH = 24;

interface Props {
  /** The scene at the chosen moment. */
  run: RunScene;
  tradeOff: TradeOff;
  inspection: Inspection;
}

/** What changes along the front of the chosen moment, in a chart or two and in words. */
export function AlongFront({ run, tradeOff: { objectives, front, answer }, inspection }: Props): VNode {
  const { start } = run;
  const named = objectives.findIndex(({ name }) => name === inspection.settings.along);
  const objective = named < 0 ? priceOf(objectives) : named;
  const [zooms, setZooms] = useState<Record<string, AlongScene['zoom']>>({});
  const along = useMemo(
    () => (front?.found.length ? alongFront(run, front, objective) : undefined),
    [front, objective],
  );
  const sentence = useMemo(
    () => front && describeAlongFront(start, front, objective).join(' '),
    [front, objective],
  );
  const charts = useMemo(
    () =>
      along &&
      alongCharts(along).map((kind) => {
        const actions: AlongScene['actions'] = {
          pick: (member) => run.actions?.pick(memberAt(along.front, start, member)),
          zoom: (axis, range) =>
            setZooms((all) => ({ ...all, [kind.name]: { ...all[kind.name], [axis]: range } })),
        };
        return { kind, scene: { run, along, zoom: zooms[kind.name], actions } };
      }),
    [along, answer?.evaluation, zooms, run.steering.length],
  );
  const rows = along?.switches?.length ?? along?.rows.count ?? 0;
  const style = {
    '--lanes': along?.lanes.length,
    '--rows': rows > NAMED_VALUES ? 0 : rows,
    '--all-rows': rows,
  };
  const picker = (
    <Picker
      label="The objective that orders the front"
      name="along-objective"
      hint="The objective that orders the front"
      choices={objectives.map(({ name }) => ({ value: name, label: `By ${shorten(name, NAME_LENGTH)}` }))}
      value={objectives[objective].name}
      onPick={(name) => inspection.change({ along: name })}
    />
  );
  return (
    <>
      <div class="along-front" style={style}>
        {charts ? (
          <Figure {...charts[0]} controls={picker} />
        ) : (
          <section class="figure" data-test="no-along">
            <h2>What changes along the front</h2>
            <p class="muted">No feasible solution is known at this moment.</p>
          </section>
        )}
        <p data-test="along-sentence">{sentence}</p>
      </div>
      {charts?.[1] && <Figure {...charts[1]} style={style} />}
    </>
  );
}
