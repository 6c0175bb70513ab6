import type { Search } from '../../search/search.js';
import type { Control } from '../process/control.js';
import { advanceWatched } from './watch.js';

/** How far a limited run may fall behind and still catch up in a burst. */
const BURST_MILLISECONDS = 100;
const SHORTEST_SLEEP_MILLISECONDS = 10;

/** Moves a search on as Pause, Step and the speed limit allow. */
export class Pacer {
  private stepUntilGeneration = 0;
  private limit: number | null = null;
  /** When the next evaluation is due under the limit. */
  private dueAt = 0;

  constructor(
    private readonly control: Control,
    private readonly search: Search,
  ) {}

  /** Searches or sleeps, at most until the attention flag is set or the run has made `untilEvaluation`. */
  async advance(untilEvaluation: number): Promise<void> {
    const { paused, speedLimit } = this.control.pace;
    const limit = paused ? null : speedLimit;
    if (limit !== this.limit) this.dueAt = performance.now();
    this.limit = limit;
    if (paused) await this.advanceByStep(untilEvaluation);
    else if (limit === null) await advanceWatched({ control: this.control }, this.search, untilEvaluation);
    else await this.advanceAtInterval(1000 / limit, untilEvaluation);
  }

  private async advanceByStep(untilEvaluation: number): Promise<void> {
    const { control, search } = this;
    const { generations } = search.tally;
    if (generations >= this.stepUntilGeneration && control.takeStep())
      this.stepUntilGeneration = generations + 1;
    if (generations < this.stepUntilGeneration)
      await advanceWatched({ control }, search, untilEvaluation, this.stepUntilGeneration);
    else control.sleep(Infinity);
  }

  private async advanceAtInterval(interval: number, untilEvaluation: number): Promise<void> {
    const { tally } = this.search;
    const now = performance.now();
    if (now < this.dueAt) return this.control.sleep(Math.max(SHORTEST_SLEEP_MILLISECONDS, this.dueAt - now));
    this.dueAt = Math.max(this.dueAt, now - BURST_MILLISECONDS);
    const before = tally.evaluations;
    await advanceWatched(
      { control: this.control },
      this.search,
      Math.min(untilEvaluation, before + 1 + Math.floor((now - this.dueAt) / interval)),
    );
    this.dueAt += (tally.evaluations - before) * interval;
  }
}
