// What is known of a run's answer, for the page, the terminal and the JSON.
import { frontAt } from '../records/fronts.js';
import { isNoisy, type RunState } from '../records/state.js';
import { currentOptions } from '../records/steering.js';
import { hasContinuous } from '../space/variables.js';
import { describeHold } from './hold.js';
import { countOf, formatCount } from './wording.js';

const NO_PROOF = {
  random: 'the function is random, so one call of each proves nothing',
  jitter: 'the function is at least slightly noisy, so one call of each proves nothing',
  edited: 'some were scored before the problem was edited',
  given: 'some scores were given in history, and not measured',
  continuous: 'a real with no step has other values between those',
  outside: 'each was scored once, from outside',
  unconfirmed: 'no evaluation was left to confirm it',
};

/** A phrase such as "proved optimal, all 36 settings tried". Undefined while there is nothing to say. */
export function standingOf(state: RunState): string | undefined {
  const [held, standing] = [describeHold(currentOptions(state).hold), standingAmongFree(state)];
  return held && standing ? `${held}: ${standing}` : standing;
}

function standingAmongFree(state: RunState): string | undefined {
  const { best, end, latest, start } = state;
  if (!best) return undefined;
  const { evaluations = 0, failedEvaluations = 0 } = end ?? latest ?? {};
  const tried = end?.solutions
    ? describeAll(end.solutions, start.variables ? 'setting' : 'string')
    : undefined;
  const unproved = end?.unproved ?? (hasContinuous(start.variables) ? 'continuous' : undefined);
  const isProved = end?.stopReason === 'exhausted' && !unproved;
  if (best.fitness === null) return isProved ? `proved infeasible, ${tried}` : undefined;
  const isEstimate = isNoisy(state) || (latest?.twoScores !== undefined && start.noisy !== false);
  const doubt =
    failedEvaluations > 0 ? `${countOf(failedEvaluations, 'call')} failed` : unproved && NO_PROOF[unproved];
  if (start.objectives) return standingOfFront(state, { isEstimate, isProved, tried, doubt });
  if (isEstimate) return 'an estimate under noise; another solution may be better';
  if (isProved) return `proved optimal, ${tried}`;
  if (tried && failedEvaluations > 0) return `the best that could be scored: ${tried}, but ${doubt}`;
  if (tried && doubt) return `the best seen, and not proved optimal: ${tried}, but ${doubt}`;

  const since = Math.max(0, evaluations - best.evaluation);
  const unimproved = `not improved in ${theLast(since)}`;
  if (best.given && end?.stopReason === 'target')
    return 'given in history, and met the target when it was scored again';
  if (best.given)
    return since > 0
      ? `given in history, and not improved in ${countOf(since, 'evaluation')}`
      : 'given in history';
  if (start.start?.includes(best.bits))
    return since > 0 ? `given as a start, and ${unimproved}` : 'given as a start';
  if (end?.stopReason === 'target') return 'meets the target; the search looked no further';
  // Restarts are counted by equal scores, which slight noise hides.
  const reached = latest?.jitter ? undefined : (end?.reached ?? latest?.reached);
  const starts = reached ? countStarts(state, reached) : 1;
  if (reached && starts > 1)
    return `reached by ${formatCount(reached)} of ${formatCount(starts)} independent restarts`;
  // Only an algorithm that counts its starts knows that none of the others came as far.
  const found = reached ? 'found once' : 'not proved optimal,';
  if (since === 0 && best.evaluation === 1 && !state.history) return 'the only solution tried';
  return `${found} and ${since > 0 ? unimproved : 'improved by the last evaluation'}`;
}

/** `tried` says that all solutions were, and `doubt` why that would prove nothing. */
function standingOfFront(
  state: RunState,
  {
    isEstimate,
    isProved,
    tried,
    doubt,
  }: { isEstimate: boolean; isProved: boolean; tried?: string; doubt?: string },
): string {
  const front = frontAt(state);
  const thinned = front?.thinned ? `, thinned to ${formatCount(front.found.length)}` : '';
  if (isEstimate) return `an estimate of the front under noise${thinned}; other solutions may belong to it`;
  if (isProved)
    return thinned ? `${tried}, and the front${thinned.slice(1)}` : `proved to be the whole front, ${tried}`;
  const seen = `the front so far${thinned}`;
  if (tried && doubt) return `${seen}: ${tried}, but ${doubt}`;
  const { evaluations = 0, gainedAt } = state.end ?? state.latest ?? {};
  if (gainedAt === undefined) return seen;
  if (gainedAt >= evaluations) return `${seen}, improved by the last evaluation`;
  return `${seen}, with no new point in ${theLast(evaluations - gainedAt)}`;
}

function theLast(evaluations: number): string {
  return evaluations === 1 ? 'the last evaluation' : `the last ${formatCount(evaluations)} evaluations`;
}

function describeAll(count: number, noun: string): string {
  return count === 1 ? `the only ${noun} tried` : `all ${countOf(count, noun)} tried`;
}

/** The last start is left out if it has not reached the best, and has had less time than the others had on average. */
function countStarts({ end, latest, points, best }: RunState, reached: number): number {
  const { evaluations = 0, restarts = latest?.restarts ?? 0 } = end ?? latest ?? {};
  const before = points.findLast((point) => (point.restarts ?? 0) < restarts);
  if (!before) return Math.max(reached, restarts + 1);
  const gainedNothing = before.reached === reached && before.best === best?.fitness;
  // It began after `before`, so this overstates its age.
  const isYoung = evaluations - before.evaluations < before.evaluations / restarts;
  return Math.max(reached, restarts + (gainedNothing && isYoung ? 0 : 1));
}
