import { dirname } from 'node:path';
import * as vscode from 'vscode';
import type { SweepResults } from '../../node/messages/sweep.js';
import { reporterOf, type Reporter } from '../../node/sweep/report.js';
import { readSweep } from '../../node/sweep/store.js';
import type { Focus, SweepReport } from '../../protocol/sweep.js';
import type { Trial } from '../../records/sweep.js';
import { Holds } from '../holds.js';
import { messageOf } from '../notify.js';
import { hasWriter, REST_PER_COST, stampOf } from './folder.js';
import type { SweepJob } from './job.js';

const POLL_MS = 1000;
const MIN_REST_MS = 400;

/** A sweep in memory. Its job feeds it while this window runs it; otherwise it follows the folder. */
export class OpenSweep implements vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<void>();
  /** It is paced by the cost of the last report. */
  readonly onDidChange = this.changed.event;
  results?: SweepResults;
  unreadable?: string;
  job?: SweepJob;
  /** The document that the last job ran. */
  document?: vscode.TextDocument;
  /** Why the last job ended early. */
  error?: string;
  /** The trials that the last job took from the folder. */
  reused?: number;
  /** Another process of this machine is adding to the folder. */
  elsewhere = false;
  private reporter?: Reporter;
  private hasNewTrials = false;
  private reportCost = 0;
  private stamp?: string;
  private announcement?: NodeJS.Timeout;
  private poll?: NodeJS.Timeout = setTimeout(() => void this.follow());

  constructor(readonly uri: vscode.Uri) {}

  report(focus?: Partial<Focus>): SweepReport | undefined {
    if (this.results && !this.reporter) {
      const began = performance.now();
      this.reporter = reporterOf(this.results);
      this.reportCost = performance.now() - began;
    }
    return this.reporter?.(focus);
  }

  begin(job: SweepJob, results: SweepResults, document: vscode.TextDocument): void {
    this.job = job;
    this.document = document;
    this.error = undefined;
    this.reused = results.trials.length;
    this.replace({ ...results, trials: [...results.trials] });
  }

  /** Without trials, only the job's progress has changed. */
  advance(trials: Trial[] = []): void {
    for (const trial of trials) this.results?.trials.push(trial);
    this.hasNewTrials ||= trials.length > 0;
    const rest = Math.max(MIN_REST_MS, REST_PER_COST * this.reportCost);
    this.announcement ??= setTimeout(() => this.announce(), rest);
  }

  /** After an error, trials may exist only in memory, so the folder replaces them only once it changes again. */
  async finish(error?: string): Promise<void> {
    this.stamp = error === undefined ? undefined : await stampOf(dirname(this.uri.fsPath));
    this.job = undefined;
    this.error = error;
    this.announce();
  }

  dispose(): void {
    clearTimeout(this.announcement);
    clearTimeout(this.poll);
    this.poll = undefined;
    this.changed.dispose();
  }

  private replace(results: SweepResults | undefined, unreadable?: string): void {
    this.results = results;
    this.unreadable = unreadable;
    this.hasNewTrials = true;
    this.announce();
  }

  private announce(): void {
    clearTimeout(this.announcement);
    this.announcement = undefined;
    if (this.hasNewTrials) this.reporter = undefined;
    this.hasNewTrials = false;
    this.changed.fire();
  }

  /** Polling sees the network drives that clusters write to, where a watcher is silent. */
  private async follow(): Promise<void> {
    const began = performance.now();
    if (!this.job) await this.readIfChanged();
    const rest = Math.max(POLL_MS, REST_PER_COST * (performance.now() - began));
    this.poll &&= setTimeout(() => void this.follow(), rest);
  }

  private async readIfChanged(): Promise<void> {
    const stamp = await stampOf(dirname(this.uri.fsPath));
    const wasElsewhere = this.elsewhere;
    if (wasElsewhere || stamp !== this.stamp) this.elsewhere = await hasWriter(dirname(this.uri.fsPath));
    if (stamp === this.stamp) return wasElsewhere === this.elsewhere ? undefined : this.announce();
    this.stamp = stamp;
    await readSweep(this.uri.fsPath).then(
      (results) => this.job ?? this.replace(results),
      (error: unknown) => this.job ?? this.replace(undefined, messageOf(error)),
    );
  }
}

export interface SweepHold {
  readonly sweep: OpenSweep;
  readonly dispose: () => void;
}

/** The sweeps in memory by their plan file, each held by its job or a view. */
export class Sweeps extends Holds<OpenSweep> {
  hold(plan: vscode.Uri): SweepHold {
    const sweep = this.get(plan) ?? new OpenSweep(plan);
    return { sweep, dispose: this.retain(sweep) };
  }
}
