import { setImmediate } from 'node:timers/promises';
import { resolveRunOptions } from '../../algorithms/resolve-options.js';
import { UserAlgorithm } from '../../algorithms/user/user-algorithm.js';
import { loggable } from '../../problem/check-variables.js';
import { describeBest } from '../../search/describe-best.js';
import { EvaluationLog } from '../../search/evaluation-log.js';
import { withRulesChecked } from '../../search/given-scores.js';
import { Recorder } from '../../search/recorder.js';
import { Search } from '../../search/search.js';
import { Tally } from '../../search/tally.js';
import { UsageError } from '../../space/usage-error.js';
import { loadProgram } from '../load/load.js';
import { sealState, unsealState } from '../log/sealed-state.js';
import { ThreadPool } from '../pool/thread-pool.js';
import type { Control } from '../process/control.js';
import type { TaskContext } from '../worker/context.js';
import { Pacer } from '../worker/pacer.js';
import { Steering } from '../worker/steering.js';
import { advanceWatched } from '../worker/watch.js';
import { knownTo } from './known-solutions.js';
import { checkSameProblem } from './same-problem.js';

/** Calls this slow are each worth a checkpoint. */
const SLOW_CALL_SECONDS = 0.02;

/** Long strings get fewer checkpoints, each of which takes megabytes. */
const checkpointMilliseconds = ({ seconds, tally, options }: Search, size: number): number =>
  Math.max(
    seconds * options.workers * options.concurrency > SLOW_CALL_SECONDS * tally.evaluations ? 0 : 2000,
    size / 100,
  );

/** Ample for the last checkpoint, which holds the model and a generation: seconds at the limits, and next to nothing at usual sizes. */
const handOverMilliseconds = (bits: number, populationSize = 0): number =>
  (bits * (200 + populationSize)) / 40_000;

/** Live frames come at most this often, and less often for long strings, so that they cost about 1% of a run. */
const progressMilliseconds = (bits: number): number => Math.max(30, bits / 1000);

export async function runTask(context: TaskContext<'run'>): Promise<void> {
  const { control, report, overrides } = context;
  const { resuming, checkpoints } = context.input;
  const loaded = await loadProgram(context.program);
  const problem = await loaded.problemWith(overrides);
  const ownStart = problem.start ?? [];
  const { inputs } = loaded;
  const { start } = Object.assign(problem, await knownTo(context, problem, inputs));
  const { bits, goal, objectives, target, labels, benchmark } = problem;
  const options = resolveRunOptions(problem.options, problem);
  problem.history = await withRulesChecked(problem, options.seed);
  const saved = resuming?.checkpoint;
  const variables = problem.variables && loggable(problem.variables);
  const { noisy } = problem;
  const summary = withoutUndefined({
    problem: overrides.problem,
    bits,
    goal,
    objectives,
    target,
    labels: variables ? undefined : labels,
    variables,
    noisy,
    benchmark,
    inputs: { ...inputs.all },
    options,
    fileOptions: problem.fileOptions,
    start: start.length > 0 ? start : undefined,
    continued: start.join() === ownStart.join() ? undefined : (true as const),
  });
  const state = saved && unsealState(saved.state);
  const isEdited = resuming && (await checkSameProblem(problem, summary, resuming, inputs));

  // A timeout cannot tell time at a breakpoint from a call that hangs.
  const applied = context.program.debuggedAs ? { ...options, evaluationTimeout: undefined } : options;
  const threads = await new ThreadPool(context, inputs).load(options.workers, overrides, applied);
  const shared = new SharedArrayBuffer(Tally.bytesFor(bits));
  const search = new Search(problem, applied, {
    attention: control.flags,
    tally: new Tally(shared),
    threads,
    resumable: checkpoints,
    evaluationLog: new EvaluationLog(bits),
  });
  const { whyNotResumable } = search.algorithm;
  const shares = (search.algorithm instanceof UserAlgorithm && search.algorithm.showsShares) || undefined;
  if (resuming && whyNotResumable) throw new UsageError(whyNotResumable, options.algorithm);
  // A state that does not fit, or probabilities that are wrong, are refused before the run is announced.
  const restored = saved && new Recorder(search, report, state);
  const size = bits + (search.algorithm.model().chances?.length ?? 0);
  search.stopwatch.pastSeconds = saved?.seconds ?? 0;
  if (isEdited && saved) search.wasEdited = true;
  search.witnesses = saved?.witnesses ?? [];
  search.skipped.first = saved?.failures ?? [];
  search.tally.bestViolations = saved?.best?.violations;
  search.rules.recall(saved?.best?.violations);
  context.share(shared);
  report({ type: 'ready', problem: withoutUndefined({ ...summary, whyNotResumable, shares }) });

  const recorder = restored ?? new Recorder(search, report);
  let saving = checkpoints;
  const checkpoint = (goesOn = false): void => {
    if (!saving) return recorder.logEvaluations(goesOn);
    const event = recorder.checkpoint(goesOn);
    const sealed = sealOrExplain(event.state);
    if (!sealed) return void (saving = false);
    report({ ...event, inputs: { ...inputs.all }, state: sealed });
  };
  context.currentInput = () => search.input;
  context.onFailure = (failure) => {
    void search.close();
    if (!search.stopReason) checkpoint();
    recorder.end(search.stopReason ?? 'error', search.best(), { failure });
  };
  context.onCutOff = (reason, unreturned) => {
    context.askForTime(handOverMilliseconds(size, options.populationSize));
    checkpoint();
    recorder.end(reason, search.best(), { unreturned });
  };

  await drive(
    search,
    recorder,
    new Steering(context, search, recorder),
    control,
    () => checkpoint(true),
    size,
  );
  context.askForTime(handOverMilliseconds(size, options.populationSize));
  void search.close();
  checkpoint();
  recorder.end(search.stopReason ?? 'stopped', await describeBest(search));
}

/** A state that cannot be stored costs the run its later checkpoints, and nothing else. */
function sealOrExplain(state: unknown): Uint8Array | undefined {
  try {
    return sealState(state);
  } catch (error) {
    const outcome = 'The run goes on, but resuming it will repeat the evaluations since it was last saved.';
    process.stderr.write(
      `note: The algorithm's state cannot be saved. ${(error as Error).message} ${outcome}\n`,
    );
    return undefined;
  }
}

async function drive(
  search: Search,
  recorder: Recorder,
  steering: Steering,
  control: Control,
  checkpoint: () => void,
  size: number,
): Promise<void> {
  const pacer = new Pacer(control, search);
  const shown = { at: -Infinity, evaluations: 0 };
  const saved = { at: performance.now(), evaluations: search.tally.evaluations };
  /** Whether there is anything new since `last`, and it is time to say so. */
  const isDue = (last: typeof shown, interval: number): boolean => {
    const now = { at: performance.now(), evaluations: search.tally.evaluations };
    const due = !search.stopReason && now.evaluations > last.evaluations && now.at - last.at >= interval;
    if (due) Object.assign(last, now);
    return due;
  };

  // The loop below waits for each call in its turn, while later ones finish.
  let timer: NodeJS.Timeout | undefined;
  search.onParallelCall = () => {
    timer ??= setTimeout(
      () => {
        timer = undefined;
        if (!search.stopReason && search.input) checkpoint();
      },
      Math.max(1000 * SLOW_CALL_SECONDS, checkpointMilliseconds(search, size)),
    ).unref();
  };

  while (!search.stopReason) {
    control.takeAttention();
    steering.applyDue();
    if (control.stopping) search.stopReason = 'stopped';
    else if (steering.isWaiting)
      await advanceWatched({ control }, search, Infinity, search.tally.generations + 1);
    else if (search.tally.evaluations < steering.paceFrom)
      await advanceWatched({ control }, search, Math.min(steering.paceFrom, steering.nextAt));
    else await pacer.advance(steering.nextAt);
    if (isDue(shown, control.pace.paused ? 0 : progressMilliseconds(size))) recorder.progress();
    if (isDue(saved, checkpointMilliseconds(search, size))) checkpoint();
    if (control.pace.paused) recorder.logEvaluations();
    // Lets the user's timers and streams run, and stray rejections surface.
    await setImmediate();
  }
}

/** As a log reads back, so that a live run and its replay are equal. */
function withoutUndefined<T extends object>(record: T): T {
  return Object.fromEntries(Object.entries(record).filter(([, value]) => value !== undefined)) as T;
}
