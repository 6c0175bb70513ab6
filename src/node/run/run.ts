import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { type Changes, checkPlan } from '../../algorithms/changes.js';
import { withInputValues } from '../../format/result.js';
import { isBitText } from '../../problem/start.js';
import type { Pace } from '../../protocol/run.js';
import type {
  Best,
  CheckpointEvent,
  Frame,
  FrontSnapshot,
  ProgressEvent,
  RunEvent,
  StartEvent,
  UnreturnedCall,
} from '../../records/events.js';
import { probabilitiesOf } from '../../records/frame.js';
import { balancedOf, frontIn } from '../../records/fronts.js';
import { type RunState, topOf } from '../../records/state.js';
import { without } from '../../records/without.js';
import { UsageError } from '../../space/usage-error.js';
import { compile } from '../compile/compile.js';
import type { Program } from '../compile/program.js';
import { failureOf } from '../load/failure.js';
import type { RunMessage, RunRequest, WaitingMessage } from '../messages/run.js';
import type { ProblemSummary, Tasks } from '../process/job-protocol.js';
import { Job, type JobOutcome } from '../process/job.js';
import { RunLog } from './run-log.js';

export interface RunHandle {
  /** Pauses, continues or limits the run. */
  setPace(pace: Pace): void;
  /** Runs one more generation of a paused run. */
  step(): void;
  /**
   * Changes the run from its next generation. One that is under way is finished first, even in a paused run.
   * Resolves to false if the run ended before that, and rejects with a `UsageError` if the changes do not fit.
   */
  steer(changes: Changes): Promise<boolean>;
  /** Ends the run within a second, even in an endless loop. */
  stop(reason?: 'stopped' | 'interrupted'): void;
  /** Tells the run that its log was moved or renamed, so that its checkpoints follow. */
  logMovedTo(path: string): void;
  /** Resolves after the last message, once no process is left. It never rejects. */
  readonly done: Promise<void>;
}

/** Compiles a fitness file, runs it in a process of its own, and logs it as it goes. */
export function startRun(request: RunRequest, listener: (message: RunMessage) => void): RunHandle {
  const log = new RunLog(listener);
  const announce: RunOpening['announce'] = (program, problem, guard) =>
    void listener(log.begin(request.log, program, problem, guard));
  const { start, startAsIn, continueFrom, history, loggedHistory } = request;
  const isLog = typeof start === 'string' && !isBitText(start);
  return new Run(
    request,
    {
      program: compileUnlessTaken(request),
      input: {
        checkpoints: request.log !== undefined,
        start: isLog ? resolve(start) : start,
        startAsIn: startAsIn && resolve(startAsIn),
        continueFrom: continueFrom && resolve(continueFrom),
        history: typeof history === 'string' ? resolve(history) : history,
        loggedHistory,
        steering: request.steering,
        paceFrom: request.paceFrom,
      },
      log,
      announce,
    },
    listener,
  );
}

async function compileUnlessTaken(request: RunRequest): Promise<Program> {
  const { log } = request;
  checkPlan(request.steering);
  if (typeof log === 'string') throw new UsageError('log must be { path } or { folder }, not text.', 'log');
  if (log && 'path' in log && existsSync(log.path))
    throw new UsageError(`${log.path} already exists, and a log is never overwritten.`);
  return compile(request);
}

/** What a new run and a resumed one do differently. */
export interface RunOpening {
  program: Promise<Program>;
  input: Tasks['run']['input'];
  log: RunLog;
  /**
   * Logs and tells that the search has begun. A resumed run returns the state that it goes on from.
   * `guard` has the supervisor clear up beside a log if this process is killed.
   */
  announce(program: Program, problem: ProblemSummary, guard: (log: string) => void): RunState | undefined;
}

export class Run implements RunHandle {
  readonly done: Promise<void>;
  private readonly job: Job<'run'>;
  private readonly log: RunLog;
  private program!: Program;
  private stopReason?: 'stopped' | 'interrupted';
  private latest?: { frame: Frame; at: number };
  private best: Best | null = null;
  /** The newest that the worker has told of, logged or not. */
  private front?: FrontSnapshot;
  private problem?: ProblemSummary;
  private checkpoint?: CheckpointEvent;
  private ended = false;
  /** Where a call of `draw` or `describe` was last seen waiting. */
  private memberLocation?: UnreturnedCall['location'];
  /** Settles each `steer` that the worker has not answered, in order. */
  private readonly unanswered: ((refusal?: string) => void)[] = [];

  constructor(
    request: RunRequest,
    private readonly opening: RunOpening,
    private readonly listener: (message: RunMessage) => void,
  ) {
    this.log = opening.log;
    const program = opening.program.then((compiled) => (this.program = compiled));
    this.job = new Job(
      request,
      program,
      { kind: 'run', input: opening.input },
      {
        report: (report) => this.receive(report),
        output: listener,
        waiting: (message, tally) => this.wait(message, tally),
      },
    );
    this.setPace({ paused: false, speedLimit: null, ...request.pace });
    this.done = this.job.done.then((outcome) => this.finish(outcome));
  }

  setPace(pace: Pace): void {
    this.job.send({ type: 'pace', pace });
  }

  step(): void {
    this.job.send({ type: 'step' });
  }

  steer(changes: Changes): Promise<boolean> {
    return new Promise((settle, reject) => {
      this.job.post({ changes: structuredClone(changes) });
      this.unanswered.push((refusal) => (refusal ? reject(new UsageError(refusal)) : settle(true)));
      void this.done.then(() => settle(false));
    });
  }

  stop(reason: 'stopped' | 'interrupted' = 'stopped'): void {
    this.stopReason ??= reason;
    this.job.stop();
  }

  logMovedTo(path: string): void {
    this.log.movedTo(path);
    this.job.send({ type: 'guard', log: path });
  }

  private receive(report: Tasks['run']['report']): void {
    if (this.ended) return;
    if (report.type === 'steered') return this.unanswered.shift()?.(report.refusal);
    if (report.type === 'front' || report.type === 'liveFront') this.front = report;
    if (report.type === 'checkpoint') this.front = frontIn(report);
    if (report.type === 'checkpoint') return this.log.write((this.checkpoint = report));
    if (report.type === 'ready') {
      const resumed = this.opening.input.resuming?.checkpoint;
      this.problem = report.problem;
      this.front = resumed && frontIn(resumed);
      const guard = (log: string): void => this.job.send({ type: 'guard', log });
      const { latest, best = null } = this.opening.announce(this.program, report.problem, guard) ?? {};
      this.latest = latest && { frame: latest, at: performance.now() };
      this.best = best;
      return;
    }
    if (report.type === 'frame' || report.type === 'progress')
      this.latest = { frame: report, at: performance.now() };
    if (report.type === 'progress') this.best = report.bestSoFar;
    if (report.type === 'best') this.best = without(report, ['type']);
    if (report.type === 'end' && report.stopReason === 'stopped')
      report.stopReason = this.stopReason ?? 'stopped';
    this.emit(report);
  }

  private get variables(): ProblemSummary['variables'] {
    return this.problem?.variables;
  }

  private emit(event: Exclude<RunEvent, StartEvent>): void {
    this.ended = event.type === 'end';
    if (event.type === 'end' && event.failure) event.failure = withInputValues(event.failure, this.variables);
    if (event.type === 'end' && event.unreturned)
      event.unreturned = withInputValues(event.unreturned, this.variables);
    if (event.type !== 'progress' && event.type !== 'liveDrawing' && event.type !== 'liveFront')
      this.log.write(event);
    this.listener(event);
  }

  /** A worker that is deep in one call sends no progress, so that is made from its shared tally. */
  private wait({ seconds, location }: WaitingMessage, tally: JobOutcome['tally']): void {
    if (this.ended) return;
    const { latest } = this;
    if (latest && tally && tally.evaluations > latest.frame.evaluations) {
      const { best, counts } = this.standing(latest, tally);
      this.receive({
        ...without(latest.frame, ['gainedAt']),
        type: 'progress',
        ...counts,
        best: best?.fitness ?? null,
        bestSoFar: best,
      });
    }
    this.memberLocation = tally?.member && location;
    const call = { seconds, ...this.placeOfCall(tally), ...(location && { location }) };
    this.listener({ type: 'waiting', ...withInputValues(call, this.variables) });
  }

  /** The counts and the best by the last frame, or by the shared tally if that is newer. */
  private standing(
    { frame, at }: { frame: Frame; at: number },
    tally: JobOutcome['tally'],
  ): { best: Best | null; counts: Pick<Frame, 'evaluations' | 'generations' | 'seconds'> } {
    const known = tally && tally.evaluations >= frame.evaluations ? tally : { ...frame, best: this.best };
    const { evaluations, generations } = known;
    // The shared tally lacks the amounts of the rules.
    const violations = known.best?.bits === this.best?.bits ? this.best?.violations : undefined;
    let best = known.best && { ...known.best, ...(violations && { violations }) };
    // It has no front either.
    if (this.problem?.objectives && best?.fitness !== null)
      best = (this.front && balancedOf(this.front, this.problem)) ?? null;
    return {
      best,
      counts: { evaluations, generations, seconds: frame.seconds + (performance.now() - at) / 1000 },
    };
  }

  /** A worker that was cut off sent no end, so one is made from its last frame and its shared tally. */
  private finish({ failure, tally, callSeconds, overdue }: JobOutcome): void {
    if (this.ended) return;
    if (!this.latest) {
      this.log.close();
      return this.listener({
        type: 'refused',
        failure: failure ?? { kind: 'code', message: 'Stopped while the file was loading.' },
      });
    }
    const { frame } = this.latest;
    const { best, counts } = this.standing(this.latest, tally);
    const { top, failures } = this.checkpoint ?? this.opening.input.resuming?.checkpoint ?? {};
    const { failedEvaluations, among, steered } = frame;
    if (this.front) this.emit({ ...this.front, type: 'front', closing: true });
    this.emit({
      ...without(frame as ProgressEvent, ['bestSoFar', 'gainedAt']),
      type: 'frame',
      ...counts,
      best: best?.fitness ?? null,
    });
    this.emit({
      type: 'end',
      stopReason: failure ? 'error' : overdue ? 'maxSeconds' : (this.stopReason ?? 'interrupted'),
      ...counts,
      best,
      ...(top && { top: topOf({ best, top }) }),
      ...(failedEvaluations && { failedEvaluations }),
      ...(failures && { failures }),
      ...(among && { among }),
      ...(steered && { steered }),
      probabilities: probabilitiesOf(frame),
      last: null,
      ...(failure && { failure }),
      ...(callSeconds !== undefined &&
        !failure && { unreturned: { seconds: callSeconds, ...this.placeOfCall(tally) } }),
    });
  }

  /** A thread that is blocked in native code, as by `execSync`, cannot tell its line. */
  private placeOfCall(tally: JobOutcome['tally']): Omit<UnreturnedCall, 'seconds'> {
    const { input, member, best } = tally ?? {};
    if (member) return { member, location: this.memberLocation, input: best?.bits };
    return { location: failureOf(new Error(), this.program, new Uint8Array()).location, input };
  }
}
