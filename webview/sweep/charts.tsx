import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { SweepReport } from '../../src/protocol/sweep.js';
import { Figure } from '../charts/figure/figure.js';
import { FramedButton } from '../shell/buttons.js';
import { Captioned } from '../shell/input.js';
import { Picker } from '../shell/toolkit.js';
import { suitsLogTime, sweepCharts } from './chart-list.js';

export function Charts({ report }: { report: SweepReport }): VNode | null {
  const [chosenLogTime, setLogTime] = useState<boolean | undefined>(undefined);
  const logTime = chosenLogTime ?? suitsLogTime(report);
  const [picks, setPicks] = useState<Record<string, string>>({});
  const charts = useMemo(() => sweepCharts(report, { logTime, picks }), [report, logTime, picks]);
  if (charts.length === 0) return null;
  return (
    <section class="stack">
      <div class="controls">
        <h2>Charts</h2>
        <FramedButton
          name="log-time"
          hint="Put evaluations on a logarithmic axis"
          pressed={logTime}
          onClick={() => setLogTime(!logTime)}
        >
          Log axis
        </FramedButton>
      </div>
      <div class="figures">
        {charts.map(({ kind, scene, menus = [] }) => (
          <div class="stack" key={kind.name}>
            <Figure kind={kind} scene={scene} />
            <div class="controls" hidden={menus.length === 0}>
              {menus.map(({ label, values, value }) => (
                <Captioned key={label} caption={label}>
                  <Picker
                    label={label}
                    name={`${kind.name}-${label.toLowerCase()}`}
                    hint={label}
                    choices={values.map((each) => ({ value: each, label: each }))}
                    value={value}
                    onPick={(picked) => setPicks({ ...picks, [label]: picked })}
                  />
                </Captioned>
              ))}
            </div>
          </div>
        ))}
      </div>
    </section>
  );
}
