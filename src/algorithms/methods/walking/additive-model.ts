import type { Terms } from '../../../space/moves/move.js';

/** A known term still takes a little of each correction, so that it can follow a function that is no sum. */
const LEAST_DOUBT = 0.003;
const ERROR_RATE = 0.01;

/**
 * A guess that a score is a sum of terms, learnt from the changes that steps cause. Each change corrects its terms in
 * full, the uncertain ones most: Kaczmarz's method, weighted as in a Kalman filter with no covariances.
 */
export class AdditiveModel {
  /** Both are empty until it first learns, since most walks need few of their models. */
  private weights = new Float64Array(0);
  /** 1 for a term never seen. */
  private doubts = new Float32Array(0);
  /** What the terms have turned out to be when first seen, which is the guess for the rest. */
  private usual = 0;
  private seen = 0;
  /** The means of the errors, and of the roots of their doubts. */
  private errors = 0;
  private roots = 0;
  /** The doubt of the last prediction. */
  #doubt = 0;

  constructor(private readonly terms: number) {}

  /** How far the last prediction is likely to be off. */
  get error(): number {
    return this.errors && (this.errors / this.roots) * Math.sqrt(this.#doubt);
  }

  clear(): void {
    this.weights.fill(0);
    this.doubts.fill(1);
    this.usual = this.seen = this.errors = this.roots = 0;
  }

  predict({ count, indices, signs }: Terms): number {
    const { weights, doubts } = this;
    if (weights.length === 0) return 0;
    let change = 0;
    let doubt = 0;
    for (let k = 0; k < count; k++) {
      const each = doubts[indices[k]];
      change += signs[k] * (each === 1 ? this.usual : weights[indices[k]]);
      doubt += each;
    }
    this.#doubt = doubt;
    return change;
  }

  /** Returns the size of its error. */
  learn(terms: Terms, change: number): number {
    if (this.weights.length === 0)
      [this.weights, this.doubts] = [new Float64Array(this.terms), new Float32Array(this.terms).fill(1)];
    const { weights, doubts, usual } = this;
    const error = change - this.predict(terms);
    const doubt = this.#doubt;
    if (!Number.isFinite(error)) return 0;
    if (doubt === 0) return Math.abs(error);
    for (let k = 0; k < terms.count; k++) {
      const index = terms.indices[k];
      const share = doubts[index] / doubt;
      const isNew = doubts[index] === 1;
      weights[index] = (isNew ? usual : weights[index]) + terms.signs[k] * share * error;
      if (isNew && share > 0.9) this.usual += (weights[index] - this.usual) / ++this.seen;
      doubts[index] = Math.max(LEAST_DOUBT, doubts[index] * (1 - share));
    }
    this.errors += ERROR_RATE * (Math.abs(error) - this.errors);
    this.roots += ERROR_RATE * (Math.sqrt(doubt) - this.roots);
    return Math.abs(error);
  }
}
