import { availableParallelism } from 'node:os';
import { setTimeout } from 'node:timers/promises';
import { withInputValues } from '../../format/result.js';
import type { Failure } from '../../records/events.js';
import {
  type Inputs,
  problemOf,
  type SweepDesign,
  type Trial,
  type TrialOutcome,
} from '../../records/sweep.js';
import { UsageError } from '../../space/usage-error.js';
import { failed } from '../../statistics/trials.js';
import { compile } from '../compile/compile.js';
import { FailureError, type Program } from '../compile/program.js';
import { type Keep, NO_SWEEP, type SweepMessage, type SweepRequest } from '../messages/sweep.js';
import { PrintCap } from '../process/print-cap.js';
import { explainFileError } from '../system/file-errors.js';
import { addInputs, CHANGING, SCRATCH, ScratchFiles } from '../system/inputs.js';
import { Comparison } from './comparison.js';
import { costOf } from './estimate.js';
import { changedMeanwhile, codeOf, SweepFolders } from './folder.js';
import { Lane } from './lane.js';
import { isInShard, TrialQueue } from './queue.js';
import { numberOf } from './store.js';
import { TrialWriter } from './trial-writer.js';

export const MAX_JOBS = 1024;
/**
 * A signal to the whole process tree may end a trial's process, or a program that it runs, just before it stops
 * the sweep. So a failure counts only if the sweep is still running this much later.
 */
const FAILURE_DELAY_MILLISECONDS = 300;

export interface SweepHandle {
  stop(): void;
  /** Resolves after the last message, once no process is left. It never rejects. */
  readonly done: Promise<void>;
}

/** Runs the trials of a file's sweep that its folder does not yet hold, and those that failed. */
export function startSweep<Kept extends TrialOutcome>(
  request: SweepRequest,
  keep: Keep<Kept>,
  listener: (message: SweepMessage<Kept>) => void,
): SweepHandle {
  return new SweepRun(request, keep, listener);
}

class SweepRun<Kept extends TrialOutcome> implements SweepHandle {
  readonly done: Promise<void>;
  private readonly program: Promise<Program>;
  private readonly lanes: Lane[] = [];
  private readonly cap = new PrintCap();
  private hiddenPrints = 0;
  private work?: { queue: TrialQueue; writer: TrialWriter; design: SweepDesign };
  private unwritten: Trial[] = [];
  /** All that the code has read, and the part of it that is not yet on disk. */
  private readonly inputs: Inputs = {};
  private unwrittenInputs: Inputs = {};
  private readonly scratch = new ScratchFiles();
  private clash?: UsageError;
  private lastFailure?: Promise<void>;
  private stopped = false;
  private error?: string;

  constructor(
    private readonly request: SweepRequest,
    private readonly keep: Keep<Kept>,
    private readonly listener: (message: SweepMessage<Kept>) => void,
  ) {
    this.program = compile(request);
    this.done = this.run();
  }

  stop(): void {
    this.stopped = true;
    for (const lane of this.lanes) void lane.stop();
  }

  private async run(): Promise<void> {
    let last: SweepMessage<Kept>;
    try {
      last = await this.designAndWork();
    } catch (error) {
      last = { type: 'refused', failure: refusalOf(error) };
    }
    await Promise.all(this.lanes.map((lane) => lane.stop()));
    if (this.hiddenPrints > 0)
      this.listener({ type: 'output', text: `[${this.hiddenPrints} more prints were not shown.]\n` });
    this.listener(last);
  }

  private async designAndWork(): Promise<SweepMessage<Kept>> {
    const { request, lanes } = this;
    const { jobs = availableParallelism(), shard } = request;
    // The first two start while the file compiles; more are started only if there is work for them.
    this.addLanes(jobs === 1 ? 1 : 2);
    checkSplit(jobs, shard);
    checkReuse(request);
    const design = await lanes[0].design();
    if (!design) return { type: 'refused', failure: NO_SWEEP, noSweep: true };

    const program = await this.program;
    const [code, comparison] = await Promise.all([
      codeOf(program),
      Comparison.of(design, (check) => lanes[0].check(check, design), this.inputs),
    ]);
    if (jobs > 1 || shard) await this.refuseSharedScratch(design);
    const current = { design, program, code, comparison };
    const { results, passedOver } = await new SweepFolders(request, current, this.keep).open();
    addInputs(this.inputs, results.plan.inputs ?? {});
    results.trials = results.trials.filter(
      (trial) => !(failed(trial) && isInShard(numberOf(results.plan, trial), shard)),
    );
    const kept = new Set(results.trials.map((trial) => numberOf(results.plan, trial)));
    results.beforeChanges &&= results.beforeChanges.filter((number) => kept.has(number));
    const queue = new TrialQueue(results, shard);
    const isTimed = request.statesCost && design.ready && queue.size > 0;
    const cost = isTimed && (await costOf(lanes[0], design, queue.left, jobs));
    this.work = {
      queue,
      design,
      writer: new TrialWriter(results, shard, comparison.witnesses),
    };
    this.listener({ type: 'planned', results, passedOver });
    if (cost) this.listener({ type: 'cost', ...cost });
    this.listener(queue.progress());
    if (!this.stopped) {
      this.addLanes(Math.min(jobs, queue.size) - lanes.length);
      await Promise.all(lanes.map((lane) => lane.work(queue, design)));
    }
    await this.lastFailure;
    this.flush();
    this.work.writer.close();
    const { done, total } = queue.progress();
    return { type: 'end', stopped: done < total && this.error === undefined, error: this.error };
  }

  /** A second process scores one string, to show before any trial whether both use one scratch file. */
  private async refuseSharedScratch(design: SweepDesign): Promise<void> {
    if (!Object.values(this.inputs).includes(SCRATCH)) return;
    this.addLanes(2 - this.lanes.length);
    await this.lanes[1].check({ type: 'witness', cell: 0, number: 0, seed: 2 }, design);
    if (this.clash) throw this.clash;
    if (this.request.jobs === 1) await this.lanes.pop()?.stop();
  }

  /** No trial is kept once an input has changed. */
  private note(lane: number, noted: Inputs): void {
    addInputs(this.inputs, noted);
    for (const name of Object.keys(noted)) this.unwrittenInputs[name] = this.inputs[name];
    this.clash ??= this.scratch.claim(lane, noted);
    const changed = Object.keys(this.unwrittenInputs).filter((name) => this.inputs[name] === CHANGING);
    const error = this.clash?.message ?? (changed.length > 0 ? changedMeanwhile(changed) : undefined);
    if (!this.work || error === undefined) return;
    for (const name of changed) Reflect.deleteProperty(this.unwrittenInputs, name);
    this.flush();
    this.fail(error);
  }

  private addLanes(count: number): void {
    for (let added = 0; added < count; added++) {
      // All lanes load the same code, so the first speaks for them.
      const lane = this.lanes.length;
      const request = lane === 0 ? this.request : { ...this.request, onSlowLoad: undefined };
      this.lanes.push(
        new Lane(request, this.program, {
          output: ({ text }) =>
            this.cap.full
              ? this.hiddenPrints++
              : this.listener({ type: 'output', text: this.cap.admit(text) }),
          trial: (trial) => {
            if (!trial.failure) return this.finish(trial);
            const design = this.work?.design;
            const failure = withInputValues(
              trial.failure,
              design && problemOf(design, design.cells[trial.cell]).variables,
            );
            this.lastFailure = setTimeout(FAILURE_DELAY_MILLISECONDS).then(() => {
              if (!this.stopped) this.finish({ ...trial, failure });
            });
          },
          inputs: (noted) => this.note(lane, noted),
        }),
      );
    }
  }

  private finish(trial: Trial): void {
    if (this.error !== undefined) return;
    this.work?.queue.finish(trial);
    if (this.unwritten.push(trial) === 1) setImmediate(() => this.flush());
  }

  private flush(): void {
    const { work, unwritten: trials } = this;
    if (!work || trials.length === 0) return;
    this.unwritten = [];
    try {
      if (this.error === undefined) work.writer.write(trials, this.unwrittenInputs);
      this.unwrittenInputs = {};
    } catch (error) {
      this.fail(`Cannot write the trials: ${explainFileError(error)}.`);
    }
    this.listener({ type: 'trials', trials: trials.map(this.keep) });
    this.listener(work.queue.progress());
  }

  private fail(error: string): void {
    this.error ??= error;
    this.stop();
  }
}

function checkSplit(jobs: number, shard: SweepRequest['shard']): void {
  if (!Number.isInteger(jobs) || jobs < 1 || jobs > MAX_JOBS)
    throw new UsageError(`jobs must be a whole number from 1 to ${MAX_JOBS}.`);
  if (
    shard &&
    !([shard.index, shard.count].every(Number.isInteger) && shard.index >= 0 && shard.index < shard.count)
  ) {
    throw new UsageError(
      `In the shard I/N, I counts from 0 to N − 1, so ${shard.index}/${shard.count} is none.`,
    );
  }
}

function checkReuse({ fresh, acceptChanges, shard }: SweepRequest): void {
  if (fresh && acceptChanges)
    throw new UsageError('A fresh sweep reuses nothing, so it has no changes to accept.');
  if (fresh && shard)
    throw new UsageError('Fresh shards would not share a folder. Give them all one new folder instead.');
}

function refusalOf(error: unknown): Failure {
  if (error instanceof FailureError) return error.failure;
  const { message, syscall, path } = error as NodeJS.ErrnoException;
  return {
    kind: error instanceof UsageError ? 'usage' : 'code',
    message: syscall ? `Cannot write ${path ?? 'the sweep'}: ${explainFileError(error)}.` : message,
  };
}
