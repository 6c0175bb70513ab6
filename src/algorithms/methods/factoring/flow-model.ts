import type { Random } from '../../../space/random.js';

/** The weight of the fixed costs in a correction, at which they are learnt about as fast as the factors. */
const FIXED_WEIGHT = 4;
/** The factors start at random, this large over ⁴√size, in units in which a swap changes the cost by about 1. */
const FIRST_SCALE = 0.3;

/**
 * The cost of an order p as Σ flow[i][j] · distance[pᵢ][pⱼ] over pairs of places + Σ fixed[i][pᵢ], with both factors
 * symmetric and 0 on the diagonal. It is learnt from the changes that swaps cause, by Kaczmarz's method on its gradient.
 */
export class FlowModel {
  readonly flows: Float64Array;
  readonly distances: Float64Array;
  readonly fixed: Float64Array;
  /** For each other place: how the two places differ in flow to it, and the two items in distance from its item. */
  readonly #flowGaps: Float64Array;
  readonly #distanceGaps: Float64Array;

  constructor(
    readonly size: number,
    random: Random,
  ) {
    [this.flows, this.distances, this.fixed] = [0, 1, 2].map(() => new Float64Array(size * size));
    [this.#flowGaps, this.#distanceGaps] = [0, 1].map(() => new Float64Array(size));
    const scale = FIRST_SCALE / Math.sqrt(Math.sqrt(size));
    for (const factor of [this.flows, this.distances])
      for (let i = 0; i < size; i++)
        for (let j = 0; j < i; j++) factor[i * size + j] = factor[j * size + i] = scale * random.normal();
  }

  /** Learns that swapping places i and j of `order` changes the cost by `change`. Returns by how much it was wrong. */
  learn(order: Uint8Array, i: number, j: number, change: number): number {
    const { size: n, flows, distances, fixed } = this;
    const flowGaps = this.#flowGaps;
    const distanceGaps = this.#distanceGaps;
    const a = order[i];
    const b = order[j];
    let error = change - (fixed[i * n + b] + fixed[j * n + a] - fixed[i * n + a] - fixed[j * n + b]);
    let squares = 0;
    for (let k = 0; k < n; k++) {
      if (k === i || k === j) continue;
      const flow = (flowGaps[k] = flows[i * n + k] - flows[j * n + k]);
      const distance = (distanceGaps[k] = distances[b * n + order[k]] - distances[a * n + order[k]]);
      error -= flow * distance;
      squares += flow * flow + distance * distance;
    }
    const step = error / (2 * squares + 4 * FIXED_WEIGHT);
    for (let k = 0; k < n; k++) {
      if (k === i || k === j) continue;
      const c = order[k];
      const flow = step * distanceGaps[k];
      const distance = step * flowGaps[k];
      flows[k * n + i] = flows[i * n + k] += flow;
      flows[k * n + j] = flows[j * n + k] -= flow;
      distances[c * n + b] = distances[b * n + c] += distance;
      distances[c * n + a] = distances[a * n + c] -= distance;
    }
    fixed[i * n + b] += FIXED_WEIGHT * step;
    fixed[j * n + a] += FIXED_WEIGHT * step;
    fixed[i * n + a] -= FIXED_WEIGHT * step;
    fixed[j * n + b] -= FIXED_WEIGHT * step;
    return error;
  }
}

export function swap(order: Uint8Array, i: number, j: number): void {
  const item = order[i];
  order[i] = order[j];
  order[j] = item;
}
