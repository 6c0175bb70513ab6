import { basename } from 'node:path';
import type * as vscode from 'vscode';
import { formatRoughly } from '../../format/sweep-cost.js';
import { formatCount } from '../../format/wording.js';
import type { SweepMessage, SweepProgress, SweepRequest } from '../../node/messages/sweep.js';
import { startSweep, type SweepHandle } from '../../node/sweep/sweep.js';
import { wholeTrial } from '../../statistics/trials.js';
import type { Job } from '../runs/jobs.js';

/** The processes behind a live sweep. */
export class SweepJob implements Job {
  readonly name: string;
  readonly done: Promise<void>;
  plan?: vscode.Uri;
  progress?: SweepProgress;
  wasStopped = false;
  private readonly handle: SweepHandle;

  constructor(request: SweepRequest, listener: (message: SweepMessage) => void) {
    this.name = basename(request.file);
    this.handle = startSweep(request, wholeTrial, (message) => {
      if (message.type === 'progress') this.progress = message;
      listener(message);
    });
    this.done = this.handle.done;
  }

  get activity(): string {
    if (!this.progress) return 'Starting a sweep';
    const { done, total, secondsLeft } = this.progress;
    const left = secondsLeft ? `, ${formatRoughly(secondsLeft)} left` : '';
    return `${formatCount(done)} of ${formatCount(total)} trials${left}`;
  }

  stop(): void {
    this.wasStopped = true;
    this.handle.stop();
  }
}
