import type { VNode } from 'preact';
import { useMemo, useRef } from 'preact/hooks';
import { NO_THEORY_NOTE } from '../../src/analysis/no-theory.js';
import { describeMeasuredLinkage } from '../../src/format/interactions.js';
import { Figure } from '../charts/figure/figure.js';
import { interactions } from '../charts/bits/interactions.js';
import { Button } from '../shell/toolkit.js';
import { VariableEffects } from '../shell/variable-effects.js';
import { BitTable } from './bit-table.js';
import { Chances } from './chances.js';
import { fieldChart } from './field-chart.js';
import type { ControlProps } from './model.js';
import { PlaneControls } from './plane-controls.js';
import { RuleControls } from './rule-controls.js';
import { selectionChart } from './selection-chart.js';
import { stepChart } from './step-chart.js';
import { Summary } from './summary.js';

export function Findings(props: ControlProps): VNode {
  const { scene } = props;
  const { summary, step } = scene;
  const hasPlane = summary.bits > 1;
  // Kept while the next step is computed, so that the layout does not jump.
  const isExact = useRef(true);
  if (step) isExact.current = step.selected !== undefined;
  const cards = useMemo(() => <Summary summary={summary} />, [summary]);
  if (summary.variables)
    return (
      <div class="stack sections">
        {cards}
        <section class="stack">
          <h2>What each variable does while the others are held</h2>
          <VariableEffects variables={summary.variables} exact={summary.exhaustive} />
        </section>
        <Links {...props} />
        <p class="muted" data-test="no-theory">
          {NO_THEORY_NOTE}
        </p>
      </div>
    );
  return (
    <div class="stack sections">
      {cards}
      <div class="figures plane">
        {hasPlane && <Figure kind={fieldChart} scene={scene} />}
        <div class="stack">
          {hasPlane && <PlaneControls {...props} />}
          {hasPlane && <Chances scene={scene} />}
          <RuleControls {...props} />
        </div>
      </div>
      <div class="figures">
        <Figure kind={stepChart} scene={scene} />
        {summary.exhaustive && isExact.current && <Figure kind={selectionChart} scene={scene} />}
      </div>
      {summary.exhaustive && !isExact.current && <SelectionNote {...props} />}
      <Links {...props} />
      <BitTable {...props} />
    </div>
  );
}

function Links({ scene: { interactions: report } }: ControlProps): VNode | null {
  const links = useMemo(
    () => (report?.linkage?.pairs.length ? { linkage: report.linkage, units: report.units } : undefined),
    [report],
  );
  if (!report) return null;
  return (
    <section class="stack">
      <p data-test="links">
        <strong>What acts together:</strong> {describeMeasuredLinkage(report)}
      </p>
      {links && <Figure kind={interactions} scene={links} />}
    </section>
  );
}

/** Stands in for the chart of the selected string while the rule allows only an estimate. */
function SelectionNote({ scene, choices }: ControlProps): VNode {
  const selectOne = (): void => scene.choose({ rule: { ...choices.rule, selectionSize: 1 } });
  return (
    <div class="card">
      <h2>{selectionChart.title}</h2>
      <p>
        The distribution of the selected string is known, and the steps are exact, only when the rule puts all
        its weight on the best string.
      </p>
      {scene.summary.options.weights === 'positive' && (
        <div>
          <Button name="select-one" hint="Select only the best string" onClick={selectOne}>
            Try μ = 1
          </Button>
        </div>
      )}
    </div>
  );
}
