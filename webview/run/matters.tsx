import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { countOf, formatCount } from '../../src/format/wording.js';
import type { ProbeResult } from '../../src/protocol/run.js';
import { byBit, type RunScene } from '../charts/toolkit/scene.js';
import { groupByCost } from '../plot/costs.js';
import { DRIFTED, learntStretches } from '../plot/drift.js';
import { groupByMatter, type MatterKind } from '../plot/matters.js';
import { LinkButton } from '../shell/buttons.js';
import { Costs } from './costs.js';
import type { Send } from './model.js';
import { callsOf, isByVariable, noteOf, type Probe, requestFor } from './probing.js';

/** A folded line names this many parts with their costs. */
const MOST_COSTS = 8;

const HEADINGS: Record<MatterKind, string> = {
  matters: 'Matter',
  masked: 'Matter only in some solutions',
  wandered: 'Only drifted',
  none: 'No effect seen',
  unknown: 'No effect seen above the noise',
};

interface Props extends Probe {
  scene: RunScene;
  samples: number;
  send: Send;
}

/** One click that probes the end of the run, whatever the chosen moment, and then its answer. */
export function MattersQuestion({ scene, samples, status, wholeResult: result, asked, send }: Props): VNode {
  const byVariable = isByVariable(scene);
  const [isChoosing, setChoosing] = useState(false);
  const ask = (objective?: string): void =>
    send({
      ...requestFor(scene, scene.logged[scene.logged.length - 1], samples),
      answer: scene.solution,
      whole: true,
      objective,
    });
  if (asked && status.phase === 'running') {
    return (
      <p class="muted" role="status">
        {noteOf(status)}{' '}
        <LinkButton name="stop-matters" hint="Stop the probe" onClick={() => send({ type: 'stopProbe' })}>
          Stop
        </LinkButton>
      </p>
    );
  }
  const { objectives } = scene.start;
  // A resumed run has a new end to ask about, and each member of a front has costs of its own.
  const isCurrent =
    result?.at === scene.logged.at(-1)?.evaluations && (!objectives || result?.answer === scene.solution);
  const found = result && isCurrent ? <Matters result={result} scene={scene} /> : undefined;
  if (found && !objectives) return found;
  const question = `Which ${byVariable ? 'variables' : 'bits'} matter`;
  const button = (name: string, label: string, objective?: string): VNode => (
    <LinkButton
      name={name}
      hint={`Calls your function about ${formatCount(callsOf(scene, samples))} times, changing one ${byVariable ? 'variable' : 'bit'} at a time`}
      disabled={status.phase === 'running'}
      onClick={() => ask(objective)}
    >
      {label}
    </LinkButton>
  );
  return (
    <>
      {asked && status.phase === 'failed' && (
        <p class="matters" role="alert">
          {status.message}
        </p>
      )}
      {objectives ? (
        <LinkButton
          name="matters"
          hint="Pick the objective to ask about"
          aria-expanded={isChoosing}
          onClick={() => setChoosing(!isChoosing)}
        >
          {question}?
        </LinkButton>
      ) : (
        button('matters', `${question}?`)
      )}
      {objectives && isChoosing && (
        <span class="matters-question" data-test="matters-question">
          For {objectives.map(({ name }, k) => [k > 0 && ' or ', button(`matters-${k}`, name, name)])}?
        </span>
      )}
      {found}
    </>
  );
}

/** What a probe found, by name. A heading selects its members in the charts. */
export function Matters({ result, scene: whole }: { result: ProbeResult; scene: RunScene }): VNode {
  const { report, at, costs = [], held = [], objective } = result;
  const [unfolded, setUnfolded] = useState(false);
  const scene = report.variables ? whole : byBit(whole);
  const { stretches, groups } = useMemo(() => {
    const showsDrift = !scene.rows.areRecentShares && objective === undefined;
    const stretches = showsDrift ? learntStretches(scene.start, scene.frames, at) : [];
    return {
      stretches,
      groups: groupByMatter(report, scene.rows, stretches, unfolded ? Infinity : undefined),
    };
  }, [result, scene.frames.length, unfolded]);
  const has = (wanted: MatterKind): boolean => groups.some(({ kind }) => kind === wanted);
  const isCut =
    groupByCost(costs).some(({ members }) => members.length > MOST_COSTS) ||
    groups.some(({ names }) => names.endsWith('…'));
  let drift = objective === undefined ? 'None only drifted.' : '';
  if (has('wandered'))
    drift = `Drifted: no effect seen, yet learning moved its probabilities by ${DRIFTED} or more.`;
  else if (has('unknown'))
    drift = report.noisy
      ? 'Noise can hide a small effect, so none is said to have only drifted.'
      : 'An effect on the fitness shows only between two feasible solutions, and for some the probe found no such pair.';
  else if (has('none') && objective !== undefined)
    drift = 'What has no effect here may act on another objective.';
  else if (has('none') && stretches.length === 0) drift = 'The log holds no learning, so it shows no drift.';
  else if (has('none'))
    drift = `The log shows none of those with no effect moving by ${DRIFTED} or more while learning.`;
  return (
    <div class="matters" role="status" data-test="matters-answer">
      {objective !== undefined && (
        <p data-test="matters-objective">
          For <b>{objective}</b> alone{costs.length > 0 && ', at the answer shown'}:
        </p>
      )}
      <Costs parts={costs} most={unfolded ? Infinity : MOST_COSTS} />
      {costs.length > 0 && (
        <p class="muted">
          Each was changed alone in the answer
          {scene.start.variables && ', by the cheapest change tried'}
          {Boolean(whole.rows.space?.binned.length) && '; a number with many values moved by 1% of its range'}
          . Across many solutions:
        </p>
      )}
      {groups.map(({ kind, count, names, rows }) => (
        <p data-test={`${report.variables ? 'found' : 'named'}-${kind}`}>
          <LinkButton
            name={`select-${kind}`}
            hint="Select these in the charts"
            onClick={() => scene.actions?.select(rows)}
          >
            {kind === 'unknown' && !report.noisy ? 'Not measured' : HEADINGS[kind]} ({formatCount(count)})
          </LinkButton>{' '}
          {!report.variables && !scene.rows.labels && (count === 1 ? 'bit ' : 'bits ')}
          {names}
        </p>
      ))}
      <p class="muted">
        {drift} Tested in {countOf(report.samples, 'sample')}; a rare effect can escape.
        {held.length > 0 &&
          ' Held values were changed too, so an effect may need a solution that the hold rules out.'}
      </p>
      {(isCut || unfolded) && (
        <LinkButton
          name="matters-all"
          hint="Fold or unfold the lists"
          aria-expanded={unfolded}
          onClick={() => setUnfolded(!unfolded)}
        >
          {unfolded ? 'Shorten the lists' : 'List all'}
        </LinkButton>
      )}
    </div>
  );
}
