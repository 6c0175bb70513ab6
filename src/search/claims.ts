// The stop rules that claim something: the target is met, or every solution has been tried. Each has the best scored again first.
import type { SearchState } from './search-state.js';

/** One lucky value must not end a run. At the end of the budget, only a function that has shown no chance is believed. */
export function watchTarget(run: SearchState): void {
  const { noiseWatch } = run;
  if (!noiseWatch.isBestWithin(run.targetCost) || run.adopting || run.noisy || noiseWatch.foundNoise) return;
  if (canConfirm(run)) noiseWatch.checkAt = 0;
  else if (noiseWatch.isConfirmed || !(noiseWatch.draws.happened || noiseWatch.scoresVary))
    run.stopReason = 'target';
}

export function watchExhaustion(run: SearchState): void {
  if (run.solutions === Infinity || run.solutionsTried === undefined) return;
  const hasFailures = run.skipped.count > 0;
  if (canConfirm(run) && run.tally.bestEvaluation > 0) run.noiseWatch.checkAt = 0;
  else if (!hasFailures && !run.unproved) run.stopReason ??= 'exhausted';
  else if (hasFailures || run.unproved !== 'unconfirmed') run.stopReason ??= 'converged';
}

/**
 * Whether the next evaluation scores the best again. A check that confirms a claim comes at once. Others wait for a feasible
 * string of the run's own and the end of a generation, and take nothing from a budget that just covers every solution and the confirmation.
 */
export function isCheckDue(run: SearchState): boolean {
  const { checkAt, checks } = run.noiseWatch;
  if (run.tally.evaluations < checkAt || run.adopting) return false;
  if (checkAt === 0) return true;
  // What has been asked ahead may have been paid for.
  if (run.lookahead.count > 0 && run.lookahead.count >= run.roomAhead) return false;
  if (run.given > 0) run.frontAnswer?.showBalanced();
  if (run.tally.isBestGiven) return false;
  const spare = run.options.maxEvaluations - checks - run.solutions;
  return run.archive.best.violation === 0 && run.generation.scored === 0 && spare !== 0 && spare !== 1;
}

function canConfirm({ noiseWatch, tally, options }: SearchState): boolean {
  return !noiseWatch.isConfirmed && tally.evaluations < options.maxEvaluations;
}
