import { mean, sum } from 'd3-array';
import type { TrialOutcome } from '../../records/sweep.js';
import { trialSeeds } from '../../search/trial-seed.js';
import type { TrialIdentity } from '../../search/trial.js';
import type { SweepProgress, SweepRequest, SweepResults } from '../messages/sweep.js';
import { numberOf } from './store.js';

/** Short trials are handed out together, for about this long. */
const BATCH_SECONDS = 0.02;
const MAX_BATCH = 200;

export function isInShard(number: number, shard: SweepRequest['shard']): boolean {
  return !shard || number % shard.count === shard.index;
}

/** The trials that are still to do, and what the finished ones say about how long they take. */
export class TrialQueue {
  /** By their numbers in the sweep. */
  private readonly waiting: number[] = [];
  private readonly trialsPerCell: number;
  private readonly seeds: ((trial: number) => number)[];
  private readonly total: number;
  private done = 0;
  private readonly cells: { seconds: number; timed: number; left: number }[];
  private searchSeconds = 0;
  private readonly startedAt = performance.now();

  constructor({ plan, trials }: SweepResults<TrialOutcome>, shard: SweepRequest['shard']) {
    this.cells = plan.cells.map(() => ({ seconds: 0, timed: 0, left: 0 }));
    this.trialsPerCell = plan.trials;
    this.seeds = plan.cells.map(({ name }) => trialSeeds(plan.seed, name));
    for (const trial of trials) this.time(trial);
    const finished = new Set(trials.map((trial) => numberOf(plan, trial)));
    // Taken from the end: every cell's first trial, then every cell's second, so that all of a table fills in together.
    for (let trial = plan.trials - 1; trial >= 0; trial--) {
      for (let cell = plan.cells.length - 1; cell >= 0; cell--) {
        const number = numberOf(plan, { cell, trial });
        if (!isInShard(number, shard)) continue;
        if (finished.has(number)) this.done++;
        else {
          this.waiting.push(number);
          this.cells[cell].left++;
        }
      }
    }
    this.total = this.done + this.waiting.length;
  }

  get size(): number {
    return this.waiting.length;
  }

  /** Each cell's trials that are not yet done. */
  get left(): number[] {
    return this.cells.map(({ left }) => left);
  }

  /** With `onlyShort`, none that is not known to be short: a long trial must not wait behind another while a core is idle. */
  take(onlyShort: boolean): TrialIdentity[] {
    const batch: TrialIdentity[] = [];
    for (let seconds = 0; this.waiting.length > 0 && batch.length < MAX_BATCH;) {
      const number = this.waiting[this.waiting.length - 1];
      const [cell, trial] = [Math.floor(number / this.trialsPerCell), number % this.trialsPerCell];
      seconds += this.meanSeconds(cell) ?? Infinity;
      if (seconds > BATCH_SECONDS && (onlyShort || batch.length > 0)) break;
      this.waiting.pop();
      batch.push({ cell, trial, seed: this.seeds[cell](trial) });
    }
    return batch;
  }

  finish(trial: TrialOutcome): void {
    this.time(trial);
    this.done++;
    this.cells[trial.cell].left--;
    this.searchSeconds += trial.seconds;
  }

  /** Each cell's mean time for what it has left, scaled by how search time has turned into clock time so far. */
  progress(): SweepProgress {
    const means = this.cells.map((_, cell) => this.meanSeconds(cell));
    const typical = mean(means) ?? 0;
    const work = sum(this.cells, ({ left }, cell) => left * (means[cell] ?? typical));
    const secondsLeft = (work * (performance.now() - this.startedAt)) / 1000 / this.searchSeconds;
    return {
      type: 'progress',
      done: this.done,
      total: this.total,
      secondsLeft: Number.isFinite(secondsLeft) ? secondsLeft : null,
    };
  }

  private time({ cell, seconds }: TrialOutcome): void {
    this.cells[cell].seconds += seconds;
    this.cells[cell].timed++;
  }

  private meanSeconds(cell: number): number | undefined {
    const { seconds, timed } = this.cells[cell];
    return timed > 0 ? seconds / timed : undefined;
  }
}
