import { setImmediate, setTimeout } from 'node:timers/promises';
import { keepInstances } from '../../benchmarks/readers/kept.js';
import type { SweepDesign, Trial } from '../../records/sweep.js';
import { watchDrift } from '../../search/drift-watch.js';
import { Search } from '../../search/search.js';
import { Tally } from '../../search/tally.js';
import { trialOf, type TrialIdentity } from '../../search/trial.js';
import { EarlierFronts } from '../../search/trial-fronts.js';
import { failureOf } from '../load/failure.js';
import { type LoadedProgram, loadProgram } from '../load/load.js';
import { subjectOf } from '../messages/sweep-task.js';
import { ThreadPool } from '../pool/thread-pool.js';
import type { TaskContext } from '../worker/context.js';
import { advanceWatched } from '../worker/watch.js';
import { Checker } from './sweep-checks.js';
import { designFile } from './sweep-designer.js';

const CLOSING_POLL_MILLISECONDS = 50;

/** Designs a sweep, checks how it scores, or runs its trials, as it is asked. */
export async function sweepTask(context: TaskContext<'sweep'>): Promise<void> {
  const { control, report } = context;
  keepInstances();
  const loaded = await loadProgram(context.program);
  const checker = new Checker(context, loaded);
  let runner: TrialRunner | undefined;

  for (let request; !control.stopping && (request = await context.nextRequest());) {
    if (request.type === 'design') {
      report({
        type: 'designed',
        design: await designFile(context, loaded, request),
        noted: loaded.inputs.take(),
      });
    } else if (request.type === 'check') {
      const checked = await checker.answer(request.check, request.subject);
      report({ type: 'checked', ...checked, noted: loaded.inputs.take() });
    } else if (request.type === 'adopt') runner = new TrialRunner(context, loaded, request.design);
    else if (request.type === 'finish' || !(await runner?.runAll(request.trials, request.watched))) return;
  }
}

class TrialRunner {
  private search?: Search;
  private readonly pool: ThreadPool;

  constructor(
    private readonly context: TaskContext<'sweep'>,
    private readonly loaded: LoadedProgram,
    private readonly design: SweepDesign,
  ) {
    this.pool = new ThreadPool(context, loaded.inputs);
    context.currentInput = () => this.search?.input;
  }

  /** Resolves to whether this process can run more trials. */
  async runAll(trials: TrialIdentity[], watched: boolean): Promise<boolean> {
    const { report } = this.context;
    for (const identity of trials) {
      const trial = await this.run(identity, watched);
      const closed = await this.closeSearch();
      if (!trial) return false;
      report({ type: 'trial', trial, cutOff: !closed, noted: this.loaded.inputs.take() });
      if (!closed) return false;
    }
    return true;
  }

  /** The next trial must not find this one's calls still in flight. False if one outlasts the trial's time. */
  private async closeSearch(): Promise<boolean> {
    const { search } = this;
    if (!search) return true;
    const closing = search.close().then(() => true);
    const { maxSeconds } = search.options;
    if (maxSeconds === undefined) return closing;
    const until = performance.now() + 1000 * Math.max(maxSeconds - search.seconds, search.patienceSeconds);
    while (performance.now() < until)
      if (await Promise.race([closing, setTimeout(CLOSING_POLL_MILLISECONDS, false)])) return true;
    return false;
  }

  /** Undefined if it was stopped. A trial that may take the process down, or be cut off, shares its tally. */
  private async run(identity: TrialIdentity, watched: boolean): Promise<Trial | undefined> {
    const { control, program } = this.context;
    const { overrides, options } = subjectOf(this.design, identity.cell);
    const { maxSeconds = Infinity } = options;
    this.search = undefined;
    try {
      const problem = await this.loaded.problemWith(overrides);
      const shared =
        watched || maxSeconds < Infinity ? new SharedArrayBuffer(Tally.bytesFor(overrides.bits)) : undefined;
      if (shared) {
        this.context.share(shared);
        // Sends the reports of earlier trials, so that the lane knows which one is running.
        await setImmediate();
      }
      const threads = await this.pool.load(options.workers, overrides, options);
      const hooks = {
        threads,
        keepsTop: false,
        attention: control.flags,
        tally: shared && new Tally(shared),
      };
      const search = (this.search = new Search(
        { ...problem, history: undefined },
        { ...options, seed: identity.seed },
        hooks,
      ));
      // Drift is judged against one best string.
      const drift = problem.objectives ? undefined : watchDrift(search);
      const earlier = new EarlierFronts(search);
      const record = (): Trial => ({
        ...trialOf(identity, search),
        ...(problem.objectives && { earlierFronts: earlier.fronts }),
      });
      this.context.onCutOff = (reason) => {
        if (reason !== 'maxSeconds' || search !== this.search || search.seconds < maxSeconds) return;
        const trial: Trial = { ...record(), stopReason: reason };
        this.context.report({ type: 'trial', trial, cutOff: true, noted: this.loaded.inputs.take() });
      };
      while (!search.stopReason) {
        if (control.takeAttention()) await setImmediate();
        if (control.stopping) return undefined;
        await advanceWatched(this.context, search, earlier.nextEvaluation);
        earlier.look();
      }
      // Lets a stray rejection surface while it can still be blamed on this trial.
      if (watched) await setImmediate();
      return { ...record(), ...drift?.() };
    } catch (error) {
      return trialOf(identity, this.search, failureOf(error, program, this.search?.input));
    }
  }
}
