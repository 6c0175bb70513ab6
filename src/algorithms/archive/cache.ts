import type { Scores } from '../ranking.js';

/** No solution is evaluated twice in this many evaluations. */
export const REMEMBERED_EVALUATIONS = 100_000;
const FIRST_CAPACITY = 256;
/** Once it forgets, it keeps this many solutions, each until another takes its slot. */
const RECENT = 4096;

/** A hash's top bits, which come far sooner than its low ones, since they fit an integer. */
const topOf = (hash: number): number => (hash / 2 ** 32) | 0;
const recentSlotOf = (hash: number): number => topOf(hash) & (RECENT - 1);

/** The scores of solutions by their hashes: of all of them, or after `forget` of the latest. */
export class Cache {
  isWhole = true;
  count = 0;
  private hashes = new Float64Array(FIRST_CAPACITY);
  private costs = new Float64Array(FIRST_CAPACITY);
  private violations = new Float64Array(FIRST_CAPACITY);
  /** Each entry's index plus 1, by open addressing. It follows from the hashes, so it is not saved. */
  #slots = new Int32Array(0);

  /** The entry of that hash, or −1. */
  find(hash: number): number {
    const { hashes } = this;
    if (!this.isWhole) return hashes[recentSlotOf(hash)] === hash ? recentSlotOf(hash) : -1;
    if (this.#slots.length !== 2 * hashes.length) this.index();
    const slots = this.#slots;
    const mask = slots.length - 1;
    let slot = topOf(hash) & mask;
    while (slots[slot] > 0 && hashes[slots[slot] - 1] !== hash) slot = (slot + 1) & mask;
    return slots[slot] - 1;
  }

  /** Makes an entry, whose scores come later. The hash must be new. */
  add(hash: number): number {
    if (this.isWhole && this.count === this.hashes.length) this.resize(2 * this.count);
    const entry = this.isWhole ? this.count++ : recentSlotOf(hash);
    this.hashes[entry] = hash;
    this.violations[entry] = NaN;
    if (this.isWhole && this.#slots.length === 2 * this.hashes.length) this.place(entry);
    return entry;
  }

  store(entry: number, cost: number, violation: number): void {
    this.costs[entry] = cost;
    this.violations[entry] = violation;
  }

  /** Copies an entry's scores to place j. The violation is NaN while it has none. */
  recall(entry: number, { costs, violations }: Scores, j: number): void {
    costs[j] = this.costs[entry];
    violations[j] = this.violations[entry];
  }

  /** NaN while the entry has no scores. */
  violationAt(entry: number): number {
    return this.violations[entry];
  }

  /** NaN unless it holds a score of that hash, and a feasible one. */
  costOf(hash: number): number {
    const entry = this.find(hash);
    return entry >= 0 && this.violations[entry] === 0 ? this.costs[entry] : NaN;
  }

  forget(): void {
    [this.hashes, this.costs, this.violations] = [0, 1, 2].map(() => new Float64Array(RECENT).fill(NaN));
    this.isWhole = false;
    this.#slots = new Int32Array(0);
  }

  private resize(capacity: number): void {
    [this.hashes, this.costs, this.violations] = [this.hashes, this.costs, this.violations].map((column) => {
      const longer = new Float64Array(capacity);
      longer.set(column);
      return longer;
    });
  }

  private index(): void {
    this.#slots = new Int32Array(2 * this.hashes.length);
    for (let entry = 0; entry < this.count; entry++) this.place(entry);
  }

  private place(entry: number): void {
    const slots = this.#slots;
    let slot = topOf(this.hashes[entry]) & (slots.length - 1);
    while (slots[slot] > 0) slot = (slot + 1) & (slots.length - 1);
    slots[slot] = entry + 1;
  }
}
