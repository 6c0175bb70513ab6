import { power } from '../../space/math.js';
import type { Weights } from '../options.js';
import { type Scores, tied } from '../ranking.js';

/** Weights that cancel in exact arithmetic leave at most this share of their size. */
const ROUNDING = 1e-14;

/** The weight of each rank, before and after ties are shared. */
export class RankWeights {
  /** w̄, best rank first. */
  private readonly plain: Float64Array;
  readonly sum: number;
  /** μ_v = 1 / Σ w̄². */
  readonly effectiveSize: number;
  /** How many ranks there are up to the last with a weight. */
  readonly leading: number;
  /** Σ w² of the weights that `under` gave last. */
  squares = NaN;
  private readonly plainSquares: number;
  private readonly shared: Float64Array;
  /** From this rank on, `shared` is all zeros. */
  private sharedEnd = 0;
  /** The ranks whose weight differs from the one before. */
  private readonly changes: Int32Array;

  constructor(weights: Weights, populationSize: number, selectionSize: number) {
    this.plain = plainWeights(weights, populationSize, selectionSize);
    this.leading = this.plain.findLastIndex((weight) => weight !== 0) + 1;
    this.changes = Int32Array.from(this.plain.keys()).filter(
      (k) => k > 0 && this.plain[k] !== this.plain[k - 1],
    );
    this.shared = new Float64Array(populationSize);
    this.sum = sumOf(this.plain, 0, populationSize);
    this.plainSquares = sumOfSquares(this.plain);
    this.effectiveSize = 1 / this.plainSquares;
  }

  /** The weights by rank under a tie rule. The result is overwritten by the next call. */
  under(ties: 'share' | 'first', scores: Scores, order: Int32Array): Float64Array {
    if (ties === 'share' && this.hasTie(scores, order)) return this.shareTies(scores, order);
    this.squares = this.plainSquares;
    return this.plain;
  }

  /** Σ |w̄|. */
  get magnitude(): number {
    return this.plain.reduce((sum, weight) => sum + Math.abs(weight), 0);
  }

  /** Whether a tie spans two ranks of different weight. */
  private hasTie(scores: Scores, order: Int32Array): boolean {
    const { changes } = this;
    for (let k = 0; k < changes.length; k++)
      if (tied(scores, order[changes[k] - 1], order[changes[k]])) return true;
    return false;
  }

  private shareTies({ costs, violations }: Scores, order: Int32Array): Float64Array {
    const { plain, shared, leading } = this;
    let from = 0;
    let squares = 0;
    while (from < leading) {
      const cost = costs[order[from]];
      const violation = violations[order[from]];
      const first = plain[from];
      let level = true;
      let to = from + 1;
      for (; to < plain.length && costs[order[to]] === cost && violations[order[to]] === violation; to++)
        if (plain[to] !== first) level = false;
      // Equal weights stay exactly equal, so that the kernel can merge them.
      const mean = level ? first : sumOf(plain, from, Math.min(to, leading)) / (to - from);
      for (; from < to; from++) {
        shared[from] = mean;
        squares += mean * mean;
      }
    }
    for (let k = from; k < this.sharedEnd; k++) shared[k] = 0;
    this.sharedEnd = from;
    this.squares = squares;
    return shared;
  }
}

function plainWeights(weights: Weights, size: number, selected: number): Float64Array {
  const plain = new Float64Array(size);
  switch (weights) {
    case 'positive': // 2017, eq. 4
      return plain.fill(1 / selected, 0, selected);
    case 'signed': // 2017, eq. 5
      return plain.fill(1 / (2 * selected), 0, selected).fill(-1 / (2 * selected), size - selected);
    case 'exponential': {
      const powers = plain.map((_, k) => power(selected / (selected + 1), k));
      const total = sumOf(powers, 0, size);
      return powers.map((each) => each / total);
    }
    default:
      return Float64Array.from(weights);
  }
}

/** Exactly 0 where the weights cancel, so that a full tie under signed weights moves nothing. */
function sumOf(weights: Float64Array, from: number, to: number): number {
  let sum = 0;
  let size = 0;
  for (let k = from; k < to; k++) {
    sum += weights[k];
    size += Math.abs(weights[k]);
  }
  return Math.abs(sum) <= ROUNDING * size ? 0 : sum;
}

export function sumOfSquares(weights: Float64Array): number {
  let sum = 0;
  for (let k = 0; k < weights.length; k++) sum += weights[k] * weights[k];
  return sum;
}
