import type { Failure } from '../../records/events.js';
import type { Inputs, SweepDesign, Trial } from '../../records/sweep.js';
import { trialOf, type TrialIdentity } from '../../search/trial.js';
import { FailureError, type Program } from '../compile/program.js';
import type { OutputMessage } from '../messages/run.js';
import { type Check, type Checked, subjectOf, type SweepTask } from '../messages/sweep-task.js';
import type { SweepRequest } from '../messages/sweep.js';
import { Job, type JobOutcome } from '../process/job.js';
import type { TrialQueue } from './queue.js';

type Report = SweepTask['report'];

const LONGEST_TIMER_MILLISECONDS = 2 ** 31 - 1;
/** Timing a cell is several short searches, of which `auto`'s alone may take 2 s. */
const TIMING_MILLISECONDS = 5000;
const STOPPED: Failure = { kind: 'code', message: 'Stopped before the first trial.' };

interface LaneListener {
  output(message: OutputMessage): void;
  trial(trial: Trial): void;
  /** It comes before the trial that read them. */
  inputs(noted: Inputs): void;
}

/** One core's share of a sweep. If its process dies, the trials that it held are run again one by one to find the cause. */
export class Lane {
  private job: Job<'sweep'>;
  private onReport?: (report: Report) => void;
  private stopped = false;

  constructor(
    private readonly request: Omit<SweepRequest, 'out'>,
    private readonly program: Promise<Program>,
    private readonly listener: LaneListener,
  ) {
    this.job = this.start();
  }

  /** Undefined if there is no sweep. Rejects with a `FailureError`. */
  design(): Promise<SweepDesign | undefined> {
    const { fallback, trials } = this.request;
    this.job.post({ type: 'design', fallback, trials });
    return new Promise((resolve, reject) => {
      this.onReport = (report) => resolve((report as { design?: SweepDesign }).design);
      void this.job.done.then(({ failure }) => reject(new FailureError(failure ?? STOPPED)));
    });
  }

  /** It outlives a crash, and a call that takes longer than a call or a whole trial may. Rejects if the lane is stopped. */
  async check(check: Check, design: SweepDesign): Promise<Checked> {
    const { job } = this;
    const { maxSeconds = Infinity, evaluationTimeout = Infinity } = design.cells[check.cell].options;
    const patience =
      1000 * Math.min(maxSeconds, evaluationTimeout) +
      (check.type === 'time' ? TIMING_MILLISECONDS : evaluationTimeout < maxSeconds ? 1000 : 0);
    let timer: NodeJS.Timeout | undefined;
    let late = false;
    const cutOff = (): void => {
      late = true;
      job.stop();
    };
    job.post({ type: 'check', check, subject: subjectOf(design, check.cell) });
    const checked = await new Promise<Checked | undefined>((resolve) => {
      this.onReport = (report) => {
        if (report.type === 'checked') resolve(report);
        else if (patience < LONGEST_TIMER_MILLISECONDS)
          timer = timer?.refresh() ?? setTimeout(cutOff, patience);
      };
      void job.done.then(() => resolve(undefined));
    });
    if (checked && !late && !this.stopped) {
      clearTimeout(timer);
      return checked;
    }
    const { failure = { kind: 'code', message: 'A call did not return in time.' } } = await job.done;
    clearTimeout(timer);
    if (this.stopped) throw new FailureError(STOPPED);
    this.job = this.start();
    return checked ?? { failure };
  }

  /** Works until the queue is empty or the lane is stopped, and leaves no process. */
  async work(queue: TrialQueue, design: SweepDesign): Promise<void> {
    const suspects: TrialIdentity[] = [];
    for (;;) {
      const held: TrialIdentity[] = [];
      let watched = false;
      let batchSize = 0;
      let cutOff = false;
      let startedAt = performance.now();
      const refill = (): void => {
        // The next batch goes out before this one is done, so that the worker never waits.
        if (held.length > 0 && (watched || held.length > batchSize)) return;
        watched = suspects.length > 0;
        const trials = watched ? suspects.splice(0, 1) : queue.take(held.length > 0);
        held.push(...trials);
        if (trials.length > 0) batchSize = trials.length;
        if (held.length === 0) this.job.post({ type: 'finish' });
        else if (trials.length > 0) this.job.post({ type: 'trials', trials, watched });
      };
      this.onReport = (report) => {
        if (report.type !== 'trial') return;
        held.shift();
        this.listener.trial(report.trial);
        startedAt = performance.now();
        cutOff = report.cutOff;
        if (!cutOff) refill();
      };
      this.job.post({ type: 'adopt', design });
      refill();

      const outcome = await this.job.done;
      if (this.stopped || (held.length === 0 && !cutOff)) return;
      const seconds = (performance.now() - startedAt) / 1000;
      const lost = cutOff ? undefined : lostTrial(held[0], outcome, { watched, seconds }, design);
      if (lost) this.listener.trial(lost);
      suspects.push(...held.slice(lost ? 1 : 0));
      this.job = this.start();
    }
  }

  stop(): Promise<unknown> {
    this.stopped = true;
    this.job.stop();
    this.job.post({ type: 'finish' });
    return this.job.done;
  }

  private start(): Job<'sweep'> {
    const report = (report: Report): void => {
      if (report.noted) this.listener.inputs(report.noted);
      this.onReport?.(report);
    };
    const listener = { report, output: this.listener.output };
    return new Job(this.request, this.program, { kind: 'sweep', input: {} }, listener);
  }
}

/** The record of the trial that a process was running when it ended, if that trial was surely the cause. */
function lostTrial(
  identity: TrialIdentity,
  { failure, tally, overdue }: JobOutcome,
  { watched, seconds }: { watched: boolean; seconds: number },
  { cells }: SweepDesign,
): Trial | undefined {
  const { evaluations = 0, best = null } = tally ?? {};
  const found =
    best && best.fitness !== null ? { evaluations: [best.evaluation], values: [best.fitness] } : undefined;
  const known = { evaluations, best, ...(found && { improvements: found }) };
  if (overdue) {
    // The call that hung may have returned at the last moment, and the next trial begun.
    const isLate = seconds >= (cells[identity.cell].options.maxSeconds ?? Infinity);
    return isLate ? { ...trialOf(identity), ...known, stopReason: 'maxSeconds', seconds } : undefined;
  }
  const cause = failure ?? { message: 'The process ended during this trial.' };
  return watched ? { ...trialOf(identity, undefined, cause), ...known } : undefined;
}
