import type { Random } from '../../../space/random.js';
import { FlowModel, swap } from './flow-model.js';

/** It learns this many old swaps again for each new one. */
const REPLAYS = 12;
/** The error is the mean over about this many new swaps. */
const RECENT = 100;

/** Walks by random swaps, and fits a `FlowModel` to their changes. */
export class FlowLearner {
  readonly model: FlowModel;
  /** The mean square of the errors on swaps that it had not seen, where that of their changes is about 1. */
  error = 1;
  /** Where the walk began, where it has been scored up to, where it has been drawn up to, and where the replay is. */
  private readonly first: Uint8Array;
  private readonly scored: Uint8Array;
  private readonly drawn: Uint8Array;
  private readonly replayed: Uint8Array;
  /** The two places of each swap. */
  private places: number[] = [];
  private changes: number[] = [];
  private cursor = 0;
  private cost = NaN;
  private unit = 0;
  readonly #random: Random;

  constructor(size: number, random: Random) {
    this.#random = random;
    this.model = new FlowModel(size, random);
    const order = random.permutation(size);
    [this.first, this.scored, this.drawn, this.replayed] = [0, 1, 2, 3].map(() => Uint8Array.from(order));
  }

  get swaps(): number {
    return this.changes.length;
  }

  /** The next order of the walk, which the next call overwrites. Only its first `places` matter. */
  draw(places: number): Uint8Array {
    const { drawn } = this;
    const i = this.#random.pick(places);
    const j = (i + 1 + this.#random.pick(drawn.length - 1)) % drawn.length;
    this.places.push(i, j);
    swap(drawn, i, j);
    return drawn;
  }

  /** Takes the costs of all the orders drawn since the last call. */
  tell(costs: Float64Array): void {
    const { changes } = this;
    const from = changes.length;
    for (const cost of costs) {
      changes.push(cost - this.cost);
      this.cost = cost;
    }
    this.unit ||=
      changes.slice(from).reduce((sum, change) => sum + (Math.abs(change) || 0), 0) / costs.length;
    for (let index = from; index < changes.length; index++) {
      const error = this.follow(this.scored, index);
      this.error += (error * error - this.error) / RECENT;
    }
    for (let left = Math.min(from, REPLAYS * costs.length); left > 0; left--) {
      this.follow(this.replayed, this.cursor++);
      if (this.cursor < changes.length) continue;
      this.cursor = 0;
      this.replayed.set(this.first);
    }
  }

  /** Learns a swap of the walk and makes it. The first has no known change. */
  private follow(order: Uint8Array, index: number): number {
    const i = this.places[2 * index];
    const j = this.places[2 * index + 1];
    const change = this.changes[index] / this.unit;
    const error = Number.isFinite(change) ? this.model.learn(order, i, j, change) : 1;
    swap(order, i, j);
    return error;
  }
}
