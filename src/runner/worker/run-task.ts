import { setImmediate } from 'node:timers/promises';
import { resolveOptions } from '../../engine/resolve-options.js';
import { describeBest } from '../../experiment/describe-best.js';
import { Recorder } from '../../experiment/recorder.js';
import { Search } from '../../experiment/search.js';
import { Tally } from '../../experiment/tally.js';
import type { TaskContext } from './context.js';
import { loadProblem } from './load.js';
import { Pacer } from './pacer.js';

/** Live frames come at most this often, and less often for long strings, so that they cost about 1% of a run. */
const progressMilliseconds = (bits: number): number => Math.max(30, bits / 1000);

export async function runTask(context: TaskContext<'run'>): Promise<void> {
  const { control, report } = context;
  const problem = await loadProblem(context.program, context.overrides);
  const { bits, goal, target, labels, benchmark } = problem;
  const options = resolveOptions(problem.options, bits);

  const shared = new SharedArrayBuffer(Tally.bytesFor(bits));
  const search = new Search(problem, options, { attention: control.flags, tally: new Tally(shared) });
  context.share(shared);
  report({
    type: 'ready',
    problem: withoutUndefined({ bits, goal, target, labels, benchmark, options }),
  });

  const recorder = new Recorder(search, report);
  context.currentInput = () => search.input;
  context.onFailure = (failure) => recorder.end(search.stopReason ?? 'error', search.tally.best(), failure);

  const pacer = new Pacer(control, search);
  let shownAt = -Infinity;
  let shownEvaluations = 0;
  while (!search.stopReason) {
    control.takeAttention();
    if (control.stopping) search.stopReason = 'stopped';
    else await pacer.advance();

    const due = control.pace.paused || performance.now() - shownAt >= progressMilliseconds(bits);
    if (due && !search.stopReason && search.tally.evaluations > shownEvaluations) {
      recorder.progress();
      shownAt = performance.now();
      shownEvaluations = search.tally.evaluations;
    }
    // Lets the user's timers and streams run, and stray rejections surface.
    await setImmediate();
  }
  recorder.end(search.stopReason, await describeBest(search));
}

/** As a log reads back, so that a live run and its replay are equal. */
function withoutUndefined<T extends object>(record: T): T {
  return Object.fromEntries(Object.entries(record).filter(([, value]) => value !== undefined)) as T;
}
