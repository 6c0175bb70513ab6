import { rollup } from 'd3-array';
import type { ComponentChildren, VNode } from 'preact';
import type { Dominance, LandscapeSummary, ScoredString } from '../../src/analysis/reports.js';
import {
  describeFeasibility,
  describeLinearity,
  describeVariableMethod,
  dominancePhrases,
  IGNORED_HOLD_NOTE,
  skippedCallsNote,
  substitutionNote,
  UNDECLARED_NOISE_NOTE,
  violationPhrases,
} from '../../src/format/landscape.js';
import { countOf, describeInput, formatCount, formatNumber } from '../../src/format/wording.js';
import { terms } from '../shell/table.js';
import { describeMethod } from './wording.js';

const LINEAR_MEANS =
  'Linear means a sum of a weight times each number, and a fixed amount for each choice, member or item at a position.';

export function Summary({ summary }: { summary: LandscapeSummary }): VNode {
  const { substitutedFor, optima, exhaustive, bits, goal, constraint, undeclaredNoise, variables } = summary;
  return (
    <section class="stack" aria-label="Summary">
      {substitutedFor && (
        <p class="alert info" data-test="substitution">
          {substitutionNote(substitutedFor)}
        </p>
      )}
      {summary.options.hold && (
        <p class="alert info" data-test="ignored-hold">
          {IGNORED_HOLD_NOTE}
        </p>
      )}
      {undeclaredNoise && (
        <p class="alert info" data-test="noise">
          {UNDECLARED_NOISE_NOTE}
        </p>
      )}
      {summary.firstFailure !== undefined && (
        <p class="alert warning" data-test="skipped">
          {skippedCallsNote(summary.firstFailure)}
        </p>
      )}
      <div class="findings">
        <Card name="method" heading={exhaustive ? 'Exact summary' : 'Estimated summary'}>
          <p>{variables ? describeVariableMethod(summary) : describeMethod(summary)}</p>
          <p class="muted">
            {`${variables ? countOf(variables.length, 'variable') : countOf(bits, 'bit')}, to ${goal} ${summary.objective ?? ''}`.trimEnd()}
          </p>
        </Card>
        <Card name="linearity" heading={describeLinearity(summary)}>
          {variables ? (
            <p class="muted">{LINEAR_MEANS}</p>
          ) : (
            <Tally dominance={summary.dominance} phrases={dominancePhrases(exhaustive)} />
          )}
        </Card>
        {constraint && (
          <Card name="constraint" heading="The violation">
            <p>{describeFeasibility(constraint, exhaustive, formatNumber, variables && 'solution')}</p>
            {!variables && <Tally dominance={constraint.dominance} phrases={violationPhrases(exhaustive)} />}
          </Card>
        )}
        {optima &&
          optima.global.count > 0 &&
          ['global' as const, 'local' as const].map((kind) => (
            <Optima kind={kind} move={variables ? 'move of one variable' : 'single flip'} {...optima[kind]} />
          ))}
      </div>
    </section>
  );
}

function Card(props: { name: string; heading: string; children: ComponentChildren }): VNode {
  return (
    <div class="card" data-test={props.name}>
      <h2>{props.heading}</h2>
      {props.children}
    </div>
  );
}

function Tally({
  dominance,
  phrases,
}: {
  dominance: Dominance[];
  phrases: Record<Dominance, string>;
}): VNode {
  const counts = rollup(
    dominance,
    ({ length }) => length,
    (kind) => phrases[kind],
  );
  const present = [...new Set(Object.values(phrases))].filter((phrase) => counts.has(phrase));
  return <dl>{terms(present.map((phrase) => [phrase, countOf(counts.get(phrase) ?? 0, 'bit')]))}</dl>;
}

function Optima({
  kind,
  move,
  count,
  best,
}: {
  kind: string;
  move: string;
  count: number;
  best: ScoredString[];
}): VNode {
  const notes = [
    ...(kind === 'local' ? [`No ${move} improves these; global ones count.`] : []),
    ...(best.length < count ? [`${formatCount(best.length)} are listed.`] : []),
  ];
  const rows = best.map(({ bits, values, fitness }) => [
    <code>{describeInput({ values }) ?? bits}</code>,
    fitness === null ? 'infeasible' : `f = ${formatNumber(fitness, 6)}`,
  ]);
  return (
    <Card
      name={`${kind}-optima`}
      heading={`${formatCount(count)} ${kind} ${count === 1 ? 'optimum' : 'optima'}`}
    >
      <dl class="optima" tabIndex={0}>
        {terms(rows)}
      </dl>
      {notes.length > 0 && <p class="muted">{notes.join(' ')}</p>}
    </Card>
  );
}
