import type { Population } from '../engine/population.js';
import { rank, type Scores } from '../engine/ranking.js';
import type { RuleSettings } from '../engine/resolve-options.js';
import { RankWeights } from '../engine/weights.js';
import { Moments } from './statistics.js';

/** Estimates the expected direction d = Σ w_j (x_j − p) from independent generations drawn at one p. */
export class StepEstimate {
  readonly moments: Moments;
  private readonly weights: RankWeights;
  private readonly order: Int32Array;
  private readonly direction: Float64Array;

  constructor(
    private readonly at: readonly number[],
    private readonly rule: RuleSettings,
  ) {
    this.moments = new Moments(at.length);
    this.weights = new RankWeights(rule.weights, rule.populationSize, rule.selectionSize);
    this.order = new Int32Array(rule.populationSize);
    this.direction = new Float64Array(at.length);
  }

  add({ bytes, stride }: Population, scores: Scores): void {
    const { at, order, direction } = this;
    rank(scores, order, this.weights.leading);
    direction.fill(0);
    this.weights.under(this.rule.ties, scores, order).forEach((weight, k) => {
      if (weight === 0) return;
      for (let bit = 0, from = order[k] * stride; bit < at.length; bit++)
        direction[bit] += weight * (bytes[from + bit] - at[bit]);
    });
    for (let bit = 0; bit < at.length; bit++) this.moments.add(bit, direction[bit]);
  }

  get means(): number[] {
    return Array.from(this.moments.means);
  }

  get errors(): number[] {
    // Outcomes too rare to have been seen add no variance, yet may have a chance of up to 3/n.
    const unseen = (3 * this.weights.magnitude) / this.moments.counts[0];
    return this.at.map((p, bit) => (p === 0 || p === 1 ? 0 : Math.hypot(this.moments.error(bit), unseen)));
  }
}
