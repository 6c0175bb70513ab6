import './page.css';
import { greatest } from 'd3-array';
import type { VNode } from 'preact';
import { runNames } from '../../src/format/differences.js';
import type { CompareHostMessage, CompareViewMessage } from '../../src/protocol/compare.js';
import { fromWire } from '../../src/protocol/run.js';
import { Figure } from '../charts/figure/figure.js';
import { fileName } from '../plot/labels.js';
import { Inspection, type ViewSettings } from '../run/inspection.js';
import { awaitsDrawing, isSteerable, isUnderWay, receive, type Run } from '../run/model.js';
import { ViewControls } from '../run/view-controls.js';
import { connectToHost, recall, remember } from '../shell/host.js';
import { mountPage, useDrawn } from '../shell/page.js';
import { Toolbar } from '../shell/toolbar.js';
import { Button } from '../shell/toolkit.js';
import { byObjectives, describeApart } from './by-objectives.js';
import { Column } from './column.js';
import { Results } from './results.js';
import type { NamedScene, PlacedRun } from './run-charts.js';
import { sharedCharts } from './shared-charts.js';
import { SheetButtons } from './sheet-buttons.js';

type Send = (message: CompareViewMessage) => void;

interface Comparison {
  sides: { logName: string; run?: Run; unreadable?: string }[];
  note?: string;
}

export function showComparePage(root: HTMLElement): void {
  let comparison: Comparison = { sides: [] };
  const send: Send = connectToHost((data) => onMessage(fromWire<CompareHostMessage>(data)));
  const inspection = new Inspection(recall() as Partial<ViewSettings> | undefined, (settings) => {
    remember(settings);
    page.redraw();
  });
  const page = mountPage(root, () => <ComparePage {...comparison} inspection={inspection} send={send} />);

  function onMessage(received: CompareHostMessage): void {
    if (received.type !== 'feed') {
      comparison = { sides: received.logNames.map((logName) => ({ logName })), note: received.note };
      return page.redraw();
    }
    const { index, message } = received;
    const side = comparison.sides.at(index);
    if (!side) return;
    side.run = receive(side.run, message);
    if (message.type === 'unreadable') side.unreadable = message.message;
    if (side.run) side.unreadable = undefined;
    page.redraw(awaitsDrawing(message) ? () => send({ type: 'drawn', index }) : undefined);
  }

  send({ type: 'ready' });
}

function ComparePage({
  sides,
  note,
  inspection,
  send,
}: Comparison & { inspection: Inspection; send: Send }): VNode {
  const runs = sides.flatMap(({ run }, index) => (run ? { ...run, index } : []));
  const scenes = namedScenes(runs, inspection);
  const widest = greatest(scenes, ({ rows }) => rows.count);
  const files = [...new Set(runs.map(({ state }) => fileName(state.start.file)))];
  const apart = describeApart(byObjectives(scenes, ({ start }) => start));
  const hasFronts = scenes.some(({ start }) => start.objectives);
  const shared = widest && (
    <div class="figures">
      {sharedCharts(scenes).map(({ kind, scene }) => (
        <Figure key={kind.title} kind={kind} scene={scene} />
      ))}
      <Results runs={runs} />
    </div>
  );
  useDrawn(scenes.length > 0 && sides.every(({ run, unreadable }) => run ?? unreadable));
  return (
    <>
      <Toolbar
        title={files.length > 0 ? `Comparison of ${files.join(', ')}` : 'Comparison'}
        status={runs.some(isUnderWay) ? { text: 'Running', tone: 'running' } : undefined}
        controls={
          runs.some(isSteerable) && (
            <Button name="stop" hint="Stop the runs that are going" onClick={() => send({ type: 'stop' })}>
              Stop
            </Button>
          )
        }
      />
      <main class="stack comparison">
        {note && (
          <p class="alert info" data-test="note">
            {note}
          </p>
        )}
        {apart && (
          <p class="alert info" data-test="apart">
            {apart}
          </p>
        )}
        {widest && (
          <ViewControls
            inspection={inspection}
            rows={widest.rows}
            hasGroups={scenes.some((scene) => scene.linkage)}
          />
        )}
        {widest && <SheetButtons scenes={scenes} subject={files.join(', ')} />}
        {hasFronts && shared}
        <div class="columns">
          {sides.map(({ logName, unreadable }, index) => (
            <Column
              {...{ index, logName, unreadable }}
              scene={scenes.find((scene) => scene.index === index)}
              open={() => send({ type: 'open', index })}
            />
          ))}
        </div>
        {!hasFronts && shared}
      </main>
    </>
  );
}

/** The scenes of the runs that have a frame. */
function namedScenes(runs: PlacedRun[], inspection: Inspection): NamedScene[] {
  const names = runNames(runs.map(({ state }) => state));
  return inspection
    .scenesOf(runs.map(({ state }) => state))
    .flatMap((scene, i) => (scene ? { ...scene, index: runs[i].index, name: names[i] } : []));
}
