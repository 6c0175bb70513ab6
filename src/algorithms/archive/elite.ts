import { hashOfBits, isSame } from '../../space/bits.js';
import { Population } from '../../space/population.js';

/** The best distinct strings of those offered. Of tied ones it keeps those with the least hash, which is a fair sample. */
export class Elite {
  count = 0;
  /** By rank, best first. */
  readonly costs: Float64Array;
  readonly violations: Float64Array;
  /** Whatever `offer` was given with each, such as its evaluation. */
  readonly tags: Float64Array;
  private readonly hashes: Float64Array;
  private readonly slots: Int32Array;
  private readonly strings: Population;

  constructor(bits: number, capacity: number) {
    [this.costs, this.violations, this.tags, this.hashes] = [0, 1, 2, 3].map(
      () => new Float64Array(capacity),
    );
    this.slots = Int32Array.from({ length: capacity }, (_, slot) => slot);
    this.strings = new Population(new Uint8Array(capacity * bits), bits);
  }

  /** A view, which a later `offer` may overwrite. */
  at(rank: number): Uint8Array {
    return this.strings.at(this.slots[rank]);
  }

  /** A quick test that most strings fail. */
  admits(cost: number, violation: number): boolean {
    const last = this.slots.length - 1;
    if (this.count <= last) return true;
    return violation === this.violations[last] ? cost <= this.costs[last] : violation < this.violations[last];
  }

  /** Whether it holds that string at that cost, or at any if that is NaN. All its strings must be feasible. */
  has(population: Population, index: number, cost: number): boolean {
    const { costs, count, slots, strings } = this;
    for (let rank = 0; rank < count && !(costs[rank] > cost); rank++)
      if (!(costs[rank] < cost) && isSame(strings, slots[rank], population, index)) return true;
    return false;
  }

  /** Returns the string's rank, or −1 if it is not new or not good enough. Pass its `hashOfBits` if you have it. */
  offer(
    population: Population,
    index: number,
    cost: number,
    violation: number,
    tag = 0,
    known?: number,
  ): number {
    if (!this.admits(cost, violation)) return -1;
    const { costs, violations, hashes, tags, slots } = this;
    const hash = known ?? hashOfBits(population, index);
    let rank = 0;
    for (let end = this.count; rank < end;) {
      const middle = (rank + end) >> 1;
      const order = violation - violations[middle] || cost - costs[middle] || hash - hashes[middle];
      if (order === 0) return -1;
      if (order > 0) rank = middle + 1;
      else end = middle;
    }
    if (rank === slots.length) return -1;
    const last = Math.min(this.count, slots.length - 1);
    const slot = slots[last];
    for (let place = last; place > rank; place--) {
      costs[place] = costs[place - 1];
      violations[place] = violations[place - 1];
      hashes[place] = hashes[place - 1];
      tags[place] = tags[place - 1];
      slots[place] = slots[place - 1];
    }
    costs[rank] = cost;
    violations[rank] = violation;
    hashes[rank] = hash;
    tags[rank] = tag;
    slots[rank] = slot;
    this.strings.bytes.set(population.at(index), slot * population.bits);
    this.count = last + 1;
    return rank;
  }

  remove(rank: number): void {
    const slot = this.slots[rank];
    for (const column of [this.costs, this.violations, this.hashes, this.tags, this.slots])
      column.copyWithin(rank, rank + 1, this.count);
    this.slots[--this.count] = slot;
  }

  clear(): void {
    this.count = 0;
  }
}
