import { type Options, parseOptions } from '../engine/options.js';
import { resolveOptions } from '../engine/resolve-options.js';
import type { Values, Variables } from '../problems/variables.js';
import type { RunEvent } from '../runlog/events.js';
import { type RunResult, withValues } from '../runlog/result.js';
import { describeBest } from './describe-best.js';
import { checkProblem, type Problem, type VariablesProblem } from './problem.js';
import { Recorder } from './recorder.js';
import { Search } from './search.js';

export interface OptimizeHooks {
  /** Gets the records that a log would hold, after its first. */
  onEvent?(event: Exclude<RunEvent, { type: 'start' }>): void;
  /** Ends the run as `stopped`, after the evaluation in progress. */
  signal?: AbortSignal;
}

/** Runs a problem to its end in this thread. `options` override the problem's own. Rejects with what `fitness` throws. */
export function optimize(problem: Problem, options?: Options, hooks?: OptimizeHooks): Promise<RunResult>;
export function optimize<V extends Variables>(
  problem: VariablesProblem<V>,
  options?: Options,
  hooks?: OptimizeHooks,
): Promise<RunResult<Values<V>>>;
export async function optimize(
  problem: Problem | VariablesProblem,
  options: Options = {},
  hooks: OptimizeHooks = {},
): Promise<RunResult> {
  const checked = checkProblem(problem);
  const resolved = resolveOptions({ ...checked.options, ...parseOptions(options) }, checked.bits);
  const search = new Search(checked, resolved);
  const { onEvent, signal } = hooks;
  const recorder = onEvent && new Recorder(search, onEvent);

  const stop = (): void => void (search.stopReason ??= 'stopped');
  if (signal?.aborted) stop();
  signal?.addEventListener('abort', stop);
  try {
    while (!search.stopReason) await search.advance();
  } finally {
    signal?.removeEventListener('abort', stop);
    await search.close();
  }

  const best = await describeBest(search);
  recorder?.end(search.stopReason, best);
  return {
    stopReason: search.stopReason,
    evaluations: search.tally.evaluations,
    generations: search.tally.generations,
    seed: resolved.seed,
    seconds: search.seconds,
    options: resolved,
    best: withValues(best, checked.variables),
    ...(search.unusedCalls > 0 && { unusedCalls: search.unusedCalls }),
    ...(search.twoScores && { twoScores: search.twoScores }),
    probabilities: Array.from(search.algorithm.model().probabilities),
  };
}
