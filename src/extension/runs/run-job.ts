import { basename } from 'node:path';
import type { Pace, RunMessage, RunRequest } from '../../runner/messages.js';
import { startRun, type RunHandle } from '../../runner/run.js';
import type { Job } from './jobs.js';

/** The process behind a live run, and the pace that it was last given. */
export class RunJob implements Job {
  readonly name: string;
  readonly done: Promise<void>;
  wasStopped = false;
  private readonly handle: RunHandle;
  private currentPace: Pace;

  constructor(request: RunRequest & { pace: Pace }, listener: (message: RunMessage) => void) {
    this.name = basename(request.file);
    this.currentPace = request.pace;
    this.handle = startRun(request, listener);
    this.done = this.handle.done;
  }

  get pace(): Pace {
    return this.currentPace;
  }

  setPace(pace: Pace): void {
    this.currentPace = pace;
    this.handle.setPace(pace);
  }

  step(): void {
    this.handle.step();
  }

  stop(reason?: 'stopped' | 'interrupted'): void {
    this.wasStopped = true;
    this.handle.stop(reason);
  }
}
