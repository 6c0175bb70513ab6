import * as vscode from 'vscode';
import { maskSecrets } from '../../node/system/secrets.js';
import type { Job } from './jobs.js';

/** The PBIL output channel: the user's prints, and a line when a job starts and ends. */
export class RunOutput implements vscode.Disposable {
  private readonly channel = vscode.window.createOutputChannel('PBIL');
  private readonly revealedFor = new WeakSet<Job>();
  private lastWriter?: WeakRef<Job>;

  /** The editor keeps a channel in a file. */
  note(job: Job, text: string): void {
    this.lastWriter = new WeakRef(job);
    this.channel.appendLine(`[${job.name}] ${maskSecrets(text)}`);
  }

  /** A job's first print reveals the channel. Prints of jobs that take turns are told apart by a heading. */
  print(job: Job, text: string): void {
    if (this.lastWriter?.deref() !== job) this.note(job, 'prints:');
    this.channel.append(text);
    if (this.revealedFor.has(job)) return;
    this.revealedFor.add(job);
    this.channel.show(true);
  }

  dispose(): void {
    this.channel.dispose();
  }
}
