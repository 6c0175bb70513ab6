import { unwatchFile, watchFile } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';
import { isBeingWritten } from '../../node/log/lock.js';
import { type PartRead, readLogInParts } from '../../node/log/reader.js';
import { fitnessFileOf } from '../../node/log/writer.js';
import type { ChosenAnswer, Pace, RunContext } from '../../protocol/run.js';
import type { RunEvent, StartEvent } from '../../records/events.js';
import { applyEvent, type RunState } from '../../records/state.js';
import type { Origin } from '../editor/find-file.js';
import { messageOf } from '../notify.js';
import type { RunJob } from './run-job.js';

export type LaterEvent = Exclude<RunEvent, StartEvent>;

/** How a run begins in this window. */
export interface LiveOrigin {
  job: RunJob;
  state: RunState;
  /** Absent when the source came from a log. */
  document?: vscode.TextDocument;
}

const POLL_MS = 1000;
/** A large log that another process is writing takes at most about a fifth of the host's time. */
const REST_PER_COST = 4;

/** One run, named by its log. While live it follows its job's events; after that it follows the file. */
export class Run implements vscode.Disposable {
  /** Absent until the log is read, and when it cannot be; then `unreadable` says why. */
  state?: RunState;
  unreadable?: string;
  /** Present only while the log is read for the first time. */
  partRead?: PartRead;
  /** Present until the run ends. */
  job?: RunJob;
  /** Another process, such as the CLI, is writing the log. */
  elsewhere = false;
  /** For how long one call of the user's code has not returned, once that is long. */
  waitingSeconds?: number;
  private waitingPlace?: string;
  /** A debugger has stopped the code. */
  atBreakpoint = false;
  /** What was run or resumed, if that happened in this window. */
  document?: vscode.TextDocument;
  /** The run began in this window, and no view has shown it yet. */
  unseen = false;
  logError?: string;
  /** Where the user saved a complete copy of the log. */
  savedCopy?: vscode.Uri;
  /** What its view shows in place of the balanced member. */
  chosen?: ChosenAnswer;

  private readonly advanced = new vscode.EventEmitter<LaterEvent>();
  /** An event was applied to `state`. */
  readonly onDidAdvance = this.advanced.event;
  private readonly reloaded = new vscode.EventEmitter<void>();
  /** `state` or `unreadable` was replaced. */
  readonly onDidReload = this.reloaded.event;
  private readonly readMore = new vscode.EventEmitter<void>();
  /** `partRead` has grown. */
  readonly onDidReadMore = this.readMore.event;
  private readonly statusChanged = new vscode.EventEmitter<void>();
  /** The pace changed, the run waits, ended or resumed, or its log failed, moved or was saved. */
  readonly onDidChangeStatus = this.statusChanged.event;

  private reading = false;
  private outdated = false;
  /** They are called after a reading that has yet to begin. */
  private readonly awaitingRead: (() => void)[] = [];
  private writerWatch?: NodeJS.Timeout;

  constructor(
    /** It changes when the log is moved. */
    public uri: vscode.Uri,
    origin?: LiveOrigin,
  ) {
    if (origin) {
      ({ job: this.job, state: this.state, document: this.document } = origin);
      this.unseen = true;
    } else if (uri.scheme === 'file') {
      this.followFile();
      this.reload();
    } else {
      this.unreadable = 'Only a log on disk can be shown. Save this one to a file first.';
    }
  }

  /** The absolute path of the fitness file; for an untitled buffer it is made up. */
  get file(): string | undefined {
    return this.state && fitnessFileOf(this.state.start, this.uri.fsPath);
  }

  /** What it takes to find the fitness file, should that or the log have moved. */
  get origin(): Origin | undefined {
    return this.state && { code: this.state.start, log: this.uri, document: this.document };
  }

  /** True when the log failed and no copy is saved, so that releasing the run would lose it. */
  get onlyInMemory(): boolean {
    return this.logError !== undefined && !this.savedCopy;
  }

  /** What every page is told of how the run is going. */
  get liveness(): Pick<RunContext, 'live' | 'elsewhere' | 'waitingSeconds' | 'waitingPlace'> & {
    atBreakpoint: boolean;
  } {
    const { job, elsewhere, waitingSeconds, waitingPlace, atBreakpoint } = this;
    return { live: job !== undefined || elsewhere, elsewhere, waitingSeconds, waitingPlace, atBreakpoint };
  }

  /** The state, once the log has been read. Rejects if it cannot be. */
  async loaded(): Promise<RunState> {
    if (!this.state && this.unreadable === undefined) await new Promise((read) => this.onDidReload(read));
    if (!this.state) throw new Error(this.unreadable);
    return this.state;
  }

  /** Resolves once `state` shows all that the log holds now. */
  readAgain(): Promise<void> {
    return new Promise((read) => {
      this.awaitingRead.push(read);
      this.reload();
    });
  }

  apply(event: LaterEvent): void {
    if (!this.state) return;
    applyEvent(this.state, event);
    this.advanced.fire(event);
    const endsWait = ['frame', 'progress', 'end'].includes(event.type);
    if (endsWait && this.waitingSeconds !== undefined) this.markWaiting(undefined);
  }

  markWaiting(seconds: number | undefined, place?: string): void {
    this.waitingSeconds = seconds;
    this.waitingPlace = place;
    this.statusChanged.fire();
  }

  markAtBreakpoint(isStopped: boolean): void {
    this.atBreakpoint = isStopped;
    this.statusChanged.fire();
  }

  setPace(change: Partial<Pace>): void {
    this.job?.setPace({ ...this.job.pace, ...change });
    this.statusChanged.fire();
  }

  /** Pauses the run if need be, and runs one generation. */
  step(): void {
    if (!this.job?.pace.paused) this.setPace({ paused: true });
    this.job?.step();
  }

  markLogFailed(error: string): void {
    this.logError = error;
    this.statusChanged.fire();
  }

  markSaved(copy: vscode.Uri): void {
    this.savedCopy = copy;
    // A copy saved at the path of the lost log replaces that log.
    if (this.logError !== undefined && copy.toString() === this.uri.toString()) {
      this.logError = undefined;
      this.followFile();
    }
    this.statusChanged.fire();
  }

  markMoved(log: vscode.Uri): void {
    const isFollowing = this.writerWatch !== undefined;
    this.unfollowFile();
    this.uri = log;
    this.job?.logMovedTo(log.fsPath);
    if (isFollowing) {
      this.followFile();
      this.reload();
    }
    this.statusChanged.fire();
  }

  /** The run is live again, from `state` on. */
  markResumed(job: RunJob, state: RunState): void {
    this.unfollowFile();
    Object.assign(this, { job, state, elsewhere: false, unreadable: undefined, savedCopy: undefined });
    this.reloaded.fire();
    this.statusChanged.fire();
  }

  markFinished(): void {
    this.job = this.waitingSeconds = this.waitingPlace = undefined;
    this.atBreakpoint = false;
    if (this.logError === undefined) this.followFile();
    this.statusChanged.fire();
  }

  dispose(): void {
    this.outdated = false;
    this.unfollowFile();
    for (const emitter of [this.advanced, this.reloaded, this.readMore, this.statusChanged])
      emitter.dispose();
  }

  /** Polling sees network drives and excluded folders too, and limits how often a growing log is read. */
  private followFile(): void {
    watchFile(this.uri.fsPath, { interval: POLL_MS, persistent: false }, this.reload);
    this.writerWatch = setInterval(() => void this.checkWriter(), POLL_MS).unref();
  }

  private unfollowFile(): void {
    unwatchFile(this.uri.fsPath, this.reload);
    clearInterval(this.writerWatch);
    this.writerWatch = undefined;
  }

  /** A writer that is killed changes nothing in the file. */
  private async checkWriter(): Promise<void> {
    if (!this.state || this.state.end) return;
    if ((await isBeingWritten(this.uri.fsPath)) !== this.elsewhere) this.reload();
  }

  private readonly reload = (): void => {
    this.outdated = true;
    if (!this.reading) void this.readUntilCurrent();
  };

  private readonly notePart = (part: PartRead): void => {
    this.partRead = this.state || this.unreadable !== undefined ? undefined : part;
    if (this.partRead) this.readMore.fire();
  };

  private async readUntilCurrent(): Promise<void> {
    this.reading = true;
    while (this.outdated) {
      this.outdated = false;
      const [began, awaiting] = [performance.now(), this.awaitingRead.splice(0)];
      // Asked first, or a run that ends during the reading would look interrupted.
      const hasWriter = await isBeingWritten(this.uri.fsPath);
      const read = await readLogInParts(this.uri.fsPath, this.notePart).then(
        (state) => ({ state, elsewhere: hasWriter && !state.end, unreadable: undefined }),
        (error: unknown) => ({ state: undefined, elsewhere: false, unreadable: messageOf(error) }),
      );
      this.partRead = undefined;
      // A run that was resumed meanwhile is ahead of what was read.
      if (this.job) break;
      Object.assign(this, read);
      if (this.elsewhere || this.state?.start.outside) this.savedCopy = undefined;
      this.reloaded.fire();
      for (const read of awaiting) read();
      await sleep(REST_PER_COST * (performance.now() - began), undefined, { ref: false });
    }
    this.reading = false;
  }
}
