import type { Flips } from './flips.js';
import { type Landscape, Leaders } from './landscape.js';
import { classifyBits } from './probe.js';
import type { BitRole, Dominance, LandscapeSummary } from './reports.js';

const LISTED_OPTIMA = 32;
const DOMINANCE_UNDER_NOISE: Record<BitRole, Dominance> = {
  one: 'oneOnAverage',
  zero: 'zeroOnAverage',
  context: 'mixed',
  neutral: 'undecided',
  undecided: 'undecided',
};

export type Structure = Pick<LandscapeSummary, 'exhaustive' | 'contexts' | 'linear' | 'dominance' | 'optima'>;

function dominanceOf(forOne: number, forZero: number, pairs: number): Dominance {
  if (forOne > 0 && forZero > 0) return 'mixed';
  if (forOne > 0) return forOne === pairs ? 'one' : 'oneOrTie';
  if (forZero > 0) return forZero === pairs ? 'zero' : 'zeroOrTie';
  return 'neutral';
}

/** What summing `bits` terms of a function this large can lose to rounding. */
function roundingOf(bits: number, largest: number): number {
  return 16 * bits * Number.EPSILON * largest;
}

/** The conditions of Theorems 2 to 4, and the optima, from every pair of neighbouring strings. */
export function exactStructure(landscape: Landscape): Structure {
  const { bits, levels } = landscape;
  const improvable = new Uint8Array(levels.length);
  const dominance = Array.from({ length: bits }, (_, bit) => compareNeighbours(levels, 1 << bit, improvable));
  const optima = (isOptimum: (k: number) => boolean): NonNullable<Structure['optima']>['local'] => {
    let count = 0;
    const best = new Leaders(LISTED_OPTIMA);
    for (let k = 0; k < levels.length; k++) {
      if (!isOptimum(k)) continue;
      count++;
      best.offer(k, -levels[k]);
    }
    return { count, best: best.kept.map(({ index }) => landscape.describe(index)) };
  };
  return {
    exhaustive: true,
    contexts: levels.length / 2,
    linear: isLinear(landscape),
    dominance,
    optima: { global: optima((k) => levels[k] === 0), local: optima((k) => improvable[k] === 0) },
  };
}

function compareNeighbours(levels: Int32Array, mask: number, improvable: Uint8Array): Dominance {
  let forOne = 0;
  let forZero = 0;
  for (let clear = 0; clear < levels.length; clear = (clear + mask + 1) & ~mask) {
    const difference = levels[clear | mask] - levels[clear];
    const oneWins = difference >>> 31;
    const zeroWins = -difference >>> 31;
    forOne += oneWins;
    forZero += zeroWins;
    improvable[clear] |= oneWins;
    improvable[clear | mask] |= zeroWins;
  }
  return dominanceOf(forOne, forZero, levels.length / 2);
}

function isLinear({ bits, scores: { costs, violations } }: Landscape): boolean {
  let largest = 0;
  for (let k = 0; k < costs.length; k++)
    largest = Math.max(largest, violations[k] > 0 ? Infinity : Math.abs(costs[k]));
  if (largest === Infinity) return false;
  const tolerance = roundingOf(bits, largest);
  for (let k = 1; k < costs.length; k++) {
    const lowest = k & -k;
    if (Math.abs(costs[k] - costs[k ^ lowest] - (costs[lowest] - costs[0])) > tolerance) return false;
  }
  return true;
}

/** The same conditions as far as sampled flips of every bit can tell. */
export function sampledStructure(flips: Flips, sign: number): Structure {
  if (flips.noisy) {
    const dominance = classifyBits(flips, sign).map(({ role }) => DOMINANCE_UNDER_NOISE[role]);
    return { exhaustive: false, contexts: flips.samples, linear: null, dominance };
  }
  const { bits, forOne, forZero, pairs, effects, samples } = flips;
  const tolerance = roundingOf(bits.length, flips.largest);
  return {
    exhaustive: false,
    contexts: samples,
    linear: bits.every((_, slot) => effects.counts[slot] === samples && effects.deviation(slot) <= tolerance),
    dominance: bits.map((_, slot) => dominanceOf(forOne[slot], forZero[slot], pairs)),
  };
}
