// A log of scores from outside holds only what was asked and told. All that a run logs besides follows from those here,
// so that a corrected score is right everywhere.
import {
  type EndEvent,
  type Frame,
  type Portrait,
  PROBABILITY_SCALE,
  type StopReason,
} from '../../records/events.js';
import { probabilitiesOf } from '../../records/frame.js';
import { givenScores } from '../../records/history.js';
import { createOutside, idOf, type Outside } from '../../records/outside.js';
import { applyEvent, initialState, type RunState } from '../../records/state.js';
import { populationOf } from '../../space/bits.js';
import { fittingHold } from '../../space/given.js';
import { costSign } from '../../space/goal.js';
import { Holding } from '../../space/holding.js';
import { EvaluationLog } from '../evaluation-log.js';
import { FrontLog } from '../front-log.js';
import { Findings } from './findings.js';
import { ScoreReader } from './scores.js';

/** A log's whole state, from that of its records. Any other kind of log is whole as it is. */
export function withDerived(logged: RunState): RunState {
  const { start, frames, history, outside = createOutside() } = logged;
  if (!start.outside) return logged;
  const state: RunState = { ...initialState(start), outside, ...(history && { history }) };
  const findings = new Findings(start, new EvaluationLog(start.bits));
  const { tally, ledger, frontAnswer, answer } = findings;
  findings.takeHistory(fittingHold(givenScores(logged), Holding.of(start, start.options.hold)));
  const reader = new ScoreReader(start.objectives);
  const frontLog = new FrontLog(frontAnswer);

  const addFrame = (model: Frame, generations: number, isLast: boolean): void => {
    const { evaluations } = tally;
    const { mean, feasibleShare } = ledger.window;
    const front = frontLog.take(evaluations, isLast);
    if (front) applyEvent(state, { type: 'front', ...front });
    applyEvent(state, {
      ...model,
      type: 'frame',
      evaluations,
      generations,
      best: findings.best()?.fitness ?? null,
      mean: Number.isNaN(mean) ? null : mean,
      ...(findings.rules.count !== undefined && !Number.isNaN(feasibleShare) && { feasible: feasibleShare }),
      ...(ledger.skipped.count > 0 && { failedEvaluations: ledger.skipped.count }),
      ...(frontAnswer?.gainedAt && { gainedAt: frontAnswer.gainedAt }),
    });
    ledger.window.clear();
  };

  let next = 0;
  for (const id of outside.scored) {
    for (; frames[next]?.evaluations <= tally.evaluations; next++)
      addFrame(frames[next], frames[next].generations, false);
    const { bits, score, svg, failure } = outside.solutions[id - 1];
    findings.record(populationOf([bits], start.bits), reader.read(score, 'solution', id));
    const { evaluations: evaluation, bestEvaluation, bestFitness: fitness } = tally;
    if (bestEvaluation === evaluation && fitness !== null && !frontAnswer && (svg ?? failure))
      applyEvent(state, { type: 'drawing', evaluation, fitness, svg, failure });
  }
  const model = frames.at(-1);
  if (model) addFrame(model, outside.rounds.length, true);
  for (const recorded of ledger.log?.take(0) ?? []) applyEvent(state, recorded);
  applyEvent(state, { type: 'improvements', ...answer.improvements.take(true) });
  applyEvent(state, endOf(state, outside, findings));
  return state;
}

function endOf(state: RunState, outside: Outside, findings: Findings): EndEvent {
  const { tally, ledger, frontAnswer, answer } = findings;
  const { count, first } = ledger.skipped;
  const { latest } = state;
  const best = findings.best();
  const feasible = best?.fitness === null ? null : best;
  const id = feasible && idOf(outside, feasible);
  const { svg, failure, description }: Portrait = id ? outside.solutions[id - 1] : {};
  if (best && description !== undefined) best.description = description;
  const stopReason = stopReasonOf(state.start, outside, tally.bestFitness);
  return {
    type: 'end',
    stopReason,
    evaluations: tally.evaluations,
    generations: outside.rounds.length,
    seconds: 0,
    best,
    top: answer.topWith(best),
    ...(count > 0 && { failedEvaluations: count, failures: first }),
    ...(frontAnswer?.gainedAt && { gainedAt: frontAnswer.gainedAt }),
    ...(stopReason === 'exhausted' && { solutions: outside.ending?.solutions, unproved: 'outside' as const }),
    ...(latest?.among !== undefined && { among: latest.among }),
    probabilities: latest ? probabilitiesOf(latest) : new Float64Array(state.start.bits).fill(0.5),
    ...(latest?.chances && {
      chances: Float64Array.from(latest.chances, (level) => level / PROBABILITY_SCALE),
    }),
    last: Number.isNaN(ledger.last) ? null : ledger.last,
    ...(feasible &&
      (svg ?? failure) && {
        drawing: { evaluation: feasible.evaluation, fitness: feasible.fitness as number, svg, failure },
      }),
  };
}

function stopReasonOf(
  { goal, target = NaN, options }: RunState['start'],
  { solutions, scored, ending }: Outside,
  best: number | null,
): StopReason {
  const sign = costSign(goal);
  if (best !== null && sign * best <= sign * target) return 'target';
  if (scored.length < solutions.length) return 'waiting';
  return ending?.reason ?? (scored.length >= options.maxEvaluations ? 'maxEvaluations' : 'waiting');
}
