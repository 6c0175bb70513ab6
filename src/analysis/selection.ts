import { type Landscape, Leaders } from './landscape.js';
import type { StepReport } from './reports.js';

const LISTED_STRINGS = 32;

/** The distribution of the best b of λ samples s: Theorem 1 of Höhfeld and Rudolph (1997). */
export class Selection {
  /** For each level, first P{f(s) is that level}, then P{b = x} / P{s = x}. Kept, since it can be 8 MB. */
  private readonly gains: Float64Array;

  constructor(private readonly landscape: Landscape) {
    this.gains = new Float64Array(landscape.levelCount);
  }

  /** F(p) = E[b], and the likeliest values of b. */
  at(
    probabilities: readonly number[],
    populationSize: number,
  ): Required<Pick<StepReport, 'expectedBest' | 'selected'>> {
    const { landscape, gains } = this;
    const { levels } = landscape;
    // P{s = x} is the product of one entry from each table, by the low and the high half of x.
    const lowBits = landscape.bits >> 1;
    const low = chancesOf(probabilities.slice(0, lowBits));
    const high = chancesOf(probabilities.slice(lowBits));

    gains.fill(0);
    for (let h = 0; h < high.length; h++) addRow(gains, levels, h << lowBits, low, high[h]);
    massesToGains(gains, populationSize);

    const byLow = new Float64Array(low.length);
    const likeliest = new Leaders(LISTED_STRINGS, 0);
    const byHigh = high.map((factor, h) => {
      let row = 0;
      for (let l = 0, k = h << lowBits; l < low.length; l++, k++) {
        const chance = factor * low[l] * gains[levels[k]];
        byLow[l] += chance;
        row += chance;
        likeliest.offer(k, chance);
      }
      return row;
    });
    return {
      expectedBest: [...marginalsOf(byLow), ...marginalsOf(byHigh)],
      selected: likeliest.kept.map(({ index, key }) => ({
        ...landscape.describe(index),
        chance: key,
        drawn: low[index % low.length] * high[index >> lowBits],
      })),
    };
  }
}

function addRow(
  masses: Float64Array,
  levels: Int32Array,
  first: number,
  low: Float64Array,
  factor: number,
): void {
  for (let l = 0; l < low.length; l++) masses[levels[first + l]] += factor * low[l];
}

function massesToGains(masses: Float64Array, populationSize: number): void {
  for (let level = masses.length - 1, worse = 0; level >= 0; level--) {
    const notBetter = worse + masses[level];
    masses[level] = mixedPowerSum(worse, notBetter, populationSize);
    worse = notBetter;
  }
}

function chancesOf(probabilities: readonly number[]): Float64Array {
  const chances = new Float64Array(2 ** probabilities.length).fill(1, 0, 1);
  probabilities.forEach((p, bit) => {
    for (let k = 0; k < 1 << bit; k++) {
      chances[k + (1 << bit)] = chances[k] * p;
      chances[k] *= 1 - p;
    }
  });
  return chances;
}

function marginalsOf(chances: Float64Array): number[] {
  return Array.from({ length: Math.log2(chances.length) }, (_, bit) =>
    chances.reduce((sum, chance, k) => sum + ((k >> bit) & 1) * chance, 0),
  );
}

/** Σ a^k b^(n−1−k) over k < n, by doubling. It only adds, where (bⁿ − aⁿ)/(b − a) would cancel. */
function mixedPowerSum(a: number, b: number, n: number): number {
  let sum = 1;
  let powerOfA = a;
  let powerOfB = b;
  for (let digit = 30 - Math.clz32(n); digit >= 0; digit--) {
    sum *= powerOfA + powerOfB;
    powerOfA *= powerOfA;
    powerOfB *= powerOfB;
    if ((n >> digit) & 1) {
      sum = a * sum + powerOfB;
      powerOfA *= a;
      powerOfB *= b;
    }
  }
  return sum;
}
