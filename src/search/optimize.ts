import { mergeOptions, type Options, parseOptions } from '../algorithms/options.js';
import { resolveRunOptions } from '../algorithms/resolve-options.js';
import { withPrograms } from '../evaluation/programs.js';
import { type ResultFor, resultOf, type RunResult, withInputValues } from '../format/result.js';
import {
  type BatchProblem,
  type BatchVariablesProblem,
  checkProblem,
  type Problem,
  type UncheckedProblem,
  type VariablesProblem,
} from '../problem/problem.js';
import type { RunEvent, StartEvent, UnreturnedCall } from '../records/events.js';
import { applyEvent, initialState } from '../records/state.js';
import { formatBits } from '../space/bits.js';
import type { Goal } from '../space/goal.js';
import type { Goals } from '../space/objectives.js';
import { UsageError } from '../space/usage-error.js';
import type { Values, Variables } from '../space/variables.js';
import { describeBest } from './describe-best.js';
import { EvaluationLog } from './evaluation-log.js';
import { withRulesChecked } from './given-scores.js';
import { Recorder } from './recorder.js';
import { Search } from './search.js';

const SLICE_SECONDS = 0.05;

export interface OptimizeHooks {
  /** Gets the records that a log would hold, after its first. */
  onEvent?(event: Exclude<RunEvent, { type: 'start' }>): void;
  /** Ends the run as `stopped`, after the evaluation in progress unless that hangs. */
  signal?: AbortSignal;
}

/** Runs a problem to its end in this thread. `options` override the problem's own. Rejects with what `fitness` throws. */
export function optimize<G extends Goals = Goal>(
  problem: Problem<G> | BatchProblem<G>,
  options?: Options,
  hooks?: OptimizeHooks,
): Promise<ResultFor<G>>;
export function optimize<V extends Variables, G extends Goals = Goal>(
  problem: VariablesProblem<V, G> | BatchVariablesProblem<V, G>,
  options?: Options,
  hooks?: OptimizeHooks,
): Promise<ResultFor<G, Values<V>>>;
export async function optimize(
  problem: UncheckedProblem,
  options: Options = {},
  hooks: OptimizeHooks = {},
): Promise<RunResult> {
  const checked = checkProblem(problem);
  if (checked.historyFile !== undefined)
    throw new UsageError(
      'optimize reads no files, so its history must be a list of scored solutions. To read a CSV file or a log, run a fitness file with runFile of pbil-lab/node.',
      'history',
    );
  const resolved = resolveRunOptions(mergeOptions(checked.options, parseOptions(options)), checked);
  const { onEvent, signal } = hooks;
  if (checked.history?.length)
    checked.history = await withPrograms(() => withRulesChecked(checked, resolved.seed));
  // Only the records hold drawings.
  if (!onEvent) checked.draw = undefined;
  const search = new Search(checked, resolved, { evaluationLog: onEvent && new EvaluationLog(checked.bits) });
  const { bits, goal, objectives, target, variables, labels, noisy, start } = checked;
  const state = initialState({
    bits,
    goal,
    objectives,
    target,
    variables,
    labels,
    noisy,
    start,
    options: resolved,
    seed: resolved.seed,
  } as StartEvent);
  const recorder = new Recorder(search, (event) => {
    applyEvent(state, event);
    onEvent?.(event);
  });
  // Nobody would read the frames, except to tell whether the gate has stalled.
  if (!onEvent && !resolved.cumulation) search.onGeneration = undefined;

  return withPrograms(async () => {
    const unreturned = await runToEnd(search, signal);
    search.onGeneration = undefined;
    recorder.end(search.stopReason ?? 'stopped', await describeBest(search), unreturned && { unreturned });
    return resultOf(state);
  });
}

/** Searches in slices, so that timers run. It gives up on a call that hangs past `maxSeconds` or an abort. */
async function runToEnd(search: Search, signal?: AbortSignal): Promise<UnreturnedCall | undefined> {
  const stop = (): void => void (search.stopReason ??= 'stopped');
  if (signal?.aborted) stop();
  signal?.addEventListener('abort', stop);
  const watchdog = watchForHang(search);
  try {
    while (!search.stopReason) {
      const hung = await Promise.race([search.advance(Infinity, Infinity, SLICE_SECONDS), watchdog.hung]);
      if (hung) return hung;
      if (!search.stopReason) await new Promise((resolve) => setTimeout(resolve));
    }
    return undefined;
  } finally {
    signal?.removeEventListener('abort', stop);
    await Promise.race([search.close(), watchdog.hung]);
    watchdog.end();
  }
}

function watchForHang(search: Search): { hung: Promise<UnreturnedCall>; end(): void } {
  const { tally, options, problem } = search;
  let call = { evaluation: 0, since: 0 };
  let timer: ReturnType<typeof setInterval>;
  const hung = new Promise<UnreturnedCall>((resolve) => {
    timer = setInterval(() => {
      if (call.evaluation !== tally.evaluations)
        call = { evaluation: tally.evaluations, since: performance.now() };
      const seconds = (performance.now() - call.since) / 1000;
      const isOver = search.stopReason !== undefined || search.seconds >= (options.maxSeconds ?? Infinity);
      if (!isOver || seconds < search.patienceSeconds) return;
      search.stopReason ??= 'maxSeconds';
      resolve(
        withInputValues({ seconds, input: search.input && formatBits(search.input) }, problem.variables),
      );
    }, 1000 * SLICE_SECONDS);
  });
  return { hung, end: () => clearInterval(timer) };
}
