import type { Random } from '../random.js';

/** The errors and the changes are averaged over about this many steps. */
const RECENT = 200;
/** It keeps about this many steps for each pair, and at most so many terms. */
const KEPT = { steps: 8, terms: 2 ** 19 };

/**
 * A guess that a cost is a sum over the pairs of items that share a group, and over each item's own group. It is learnt
 * from the changes that steps cause, by Kaczmarz's method. A step is a list of terms: the index of each weight that it
 * adds, and the complement of each that it removes.
 */
export class Affinities {
  /** At a · n + b with a < b for a pair, and at (n + group) · n + item for an item's own group. */
  readonly weights: Float64Array;
  /** The mean sizes of its recent errors, on steps that it had not seen, and of their changes. */
  error = 0;
  change = 0;
  /** The steps that it keeps, end to end, with where each ends and what it changed. */
  private terms = new Int32Array(0);
  private ends: number[] = [];
  private changes: number[] = [];
  private end = 0;
  readonly #capacity: number;

  constructor(items: number, groups: number) {
    this.weights = new Float64Array((items + groups) * items);
    const termsOfStep = 4 * Math.ceil(items / groups + 1);
    this.#capacity = Math.min(KEPT.terms, (KEPT.steps * termsOfStep * this.weights.length) >> 1);
  }

  /** Comes before the terms of a step that has at most `count`. When its memory is full, it forgets the older half. */
  begin(count: number): void {
    if (this.terms.length === 0) this.terms = new Int32Array(this.#capacity);
    if (this.end + count <= this.terms.length) return;
    const dropped = this.ends.length >> 1;
    const from = this.ends[dropped];
    this.terms.copyWithin(0, from, this.end);
    this.ends = this.ends.slice(dropped + 1).map((end) => end - from);
    this.changes = this.changes.slice(dropped + 1);
    this.end -= from;
  }

  add(term: number): void {
    this.terms[this.end++] = term;
  }

  /** Ends the step. */
  learn(change: number): void {
    this.changes.push(change);
    const error = this.correct(this.ends.push(this.end) - 1);
    this.error += (Math.abs(error) - this.error) / RECENT;
    this.change += (Math.abs(change) - this.change) / RECENT;
  }

  /** Learns old steps again, since those around one solution say little of any other. `work` is in terms. */
  replay(work: number, random: Random): void {
    const count = this.ends.length;
    for (let left = (work * count) / this.end; left > 0; left--) this.correct(random.pick(count));
  }

  private correct(step: number): number {
    const { weights, terms } = this;
    const from = step > 0 ? this.ends[step - 1] : 0;
    const end = this.ends[step];
    let error = this.changes[step];
    for (let k = from; k < end; k++) {
      const sign = terms[k] >> 31;
      error -= (sign | 1) * weights[terms[k] ^ sign];
    }
    const share = error / (end - from);
    for (let k = from; k < end; k++) {
      const sign = terms[k] >> 31;
      weights[terms[k] ^ sign] += (sign | 1) * share;
    }
    return error;
  }
}
