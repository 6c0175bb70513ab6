import { statSync } from 'node:fs';
import { basename } from 'node:path';
import type { Changes } from '../../algorithms/changes.js';
import type { RunHandle } from '../../node/run/run.js';
import type { Pace } from '../../protocol/run.js';
import type { Job } from './jobs.js';

/** The process behind a live run, and the pace that it was last given. */
export class RunJob implements Job {
  readonly name: string;
  readonly done: Promise<void>;
  wasStopped = false;
  private currentPace: Pace;
  private logIdentity?: string;

  constructor(
    file: string,
    pace: Pace,
    private readonly handle: RunHandle,
  ) {
    this.name = basename(file);
    this.currentPace = pace;
    this.done = this.handle.done;
  }

  get pace(): Pace {
    return this.currentPace;
  }

  setPace(pace: Pace): void {
    this.currentPace = pace;
    this.handle.setPace(pace);
  }

  /** Notes which file the log is, so that it is recognised under any name. */
  markWriting(log: string): void {
    this.logIdentity = identityOf(log);
  }

  isWriting(log: string): boolean {
    return this.logIdentity !== undefined && this.logIdentity === identityOf(log);
  }

  logMovedTo(path: string): void {
    this.handle.logMovedTo(path);
  }

  step(): void {
    this.handle.step();
  }

  steer(changes: Changes): Promise<boolean> {
    return this.handle.steer(changes);
  }

  stop(reason?: 'stopped' | 'interrupted'): void {
    this.wasStopped = true;
    this.handle.stop(reason);
  }
}

function identityOf(path: string): string | undefined {
  try {
    const { dev, ino } = statSync(path, { bigint: true });
    return `${dev} ${ino}`;
  } catch {
    return undefined;
  }
}
