import { Worker } from 'node:worker_threads';
import type { Failure } from '../../records/events.js';
import type { Inputs } from '../../records/sweep.js';
import { FailureError } from '../compile/program.js';
import { GIVEN_ENV } from '../load/input-watch.js';
import { THREAD_LIMITS } from '../process/address-space.js';
import { killDescendants } from '../process/descendants.js';
import {
  type Assignment,
  type FromWorker,
  Pulse,
  type TaskKind,
  type Tasks,
} from '../process/job-protocol.js';
import { bundlePath } from '../system/installation.js';
import { learnSecrets } from '../system/secrets.js';
import type { TaskContext } from '../worker/context.js';

export type Origin = Pick<TaskContext<TaskKind>, 'program' | 'control'>;
type Report = Tasks['evaluator']['report'];
type Answer = Exclude<Report, { failure: Failure }>;

/** The thread gets this long to end an overdue call itself. */
const GRACE_MILLISECONDS = 250;

/** A thread stood still for longer than a call may take. With several calls in flight, any may be the cause. */
export class BlockedError extends Error {
  constructor(readonly calls: number) {
    super('A worker thread was blocked.');
  }
}

/** The pool's side of one thread that runs `evaluatorTask`. */
export class EvaluatorThread {
  /** It takes no more calls, and ends once those in flight have. */
  isRetired = false;
  private readonly worker: Worker;
  private readonly pulse = new Int32Array(new SharedArrayBuffer(4 * Pulse.length));
  private readonly waiting = new Map<number, { resolve(answer: Answer): void; reject(error: Error): void }>();
  private requests = 0;
  private failure?: Failure;
  private watchdog?: NodeJS.Timeout;

  constructor(
    { program, control }: Origin,
    /** Gets what the thread has read and written, and may return a reason to fail. */
    private readonly noteInputs: (inputs: Inputs) => Error | undefined,
  ) {
    this.worker = new Worker(bundlePath('worker.cjs'), {
      workerData: control.buffer,
      env: GIVEN_ENV,
      resourceLimits: THREAD_LIMITS,
    });
    this.worker.postMessage({
      kind: 'evaluator',
      input: { pulse: this.pulse },
      program,
      overrides: {},
    } satisfies Assignment<'evaluator'>);
    this.worker.on('message', (message: FromWorker) => this.receive(message));
    this.worker.on('error', (error) => this.fail({ kind: 'code', message: String(error) }));
    this.worker.on('exit', () => this.fail({ kind: 'code', message: 'A worker thread ended.' }));
  }

  get isFree(): boolean {
    return !this.failure && !this.isRetired && this.waiting.size === 0;
  }

  ask(request: (id: number) => Tasks['evaluator']['request']): Promise<Answer> {
    if (this.failure) return Promise.reject(new FailureError(this.failure));
    const id = this.requests++;
    this.worker.ref();
    this.worker.postMessage(request(id));
    return new Promise((resolve, reject) => this.waiting.set(id, { resolve, reject }));
  }

  /** From now on, calls are rejected with a `BlockedError` if the thread stands still for that long. */
  watch(seconds?: number): void {
    clearInterval(this.watchdog);
    if (seconds === undefined) return;
    let last = { beats: NaN, at: 0 };
    this.watchdog = setInterval(() => {
      const now = { beats: Atomics.load(this.pulse, Pulse.beats), at: performance.now() };
      if (now.beats !== last.beats || this.waiting.size === 0) last = now;
      if (now.at - last.at < 1000 * seconds + GRACE_MILLISECONDS) return;
      this.rejectAll(new BlockedError(this.waiting.size));
      this.end();
    }, Pulse.milliseconds).unref();
  }

  /** A thread inside `execSync` cannot end before its child does, and one that has ended cannot collect its children. */
  end(): void {
    this.isRetired = true;
    this.watch(undefined);
    this.worker.removeAllListeners('message').unref();
    const killChildren = (): void => killDescendants(process.pid, this.pulse[Pulse.thread]);
    killChildren();
    setTimeout(() => {
      void this.worker.terminate();
      killChildren();
    }, Pulse.milliseconds).unref();
  }

  private receive(message: FromWorker): void {
    if (message.type === 'output') process.stdout.write(message.text);
    if (message.type === 'secrets') learnSecrets(message.secrets);
    if (message.type === 'failed') this.fail(message.failure);
    if (message.type !== 'reports') return;
    for (const report of message.reports as Report[]) {
      const clash = report.inputs && this.noteInputs(report.inputs);
      if (clash) return this.fail({ kind: 'usage', message: clash.message });
      if (report.lingers) this.isRetired = true;
      if ('failure' in report) this.waiting.get(report.id)?.reject(new FailureError(report.failure));
      else this.waiting.get(report.id)?.resolve(report);
      this.waiting.delete(report.id);
    }
    if (this.waiting.size > 0) return;
    // An idle thread must not keep the run's process alive.
    this.worker.unref();
    if (this.isRetired) this.end();
  }

  private fail(failure: Failure): void {
    this.failure ??= failure;
    this.rejectAll(new FailureError(this.failure));
  }

  private rejectAll(error: Error): void {
    for (const { reject } of this.waiting.values()) reject(error);
    this.waiting.clear();
  }
}
