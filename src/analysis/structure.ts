import type { FlipPlan, Flips } from './flips.js';
import type { Lab } from './lab.js';
import type { Landscape } from './landscape.js';
import { Leaders } from './leaders.js';
import { classifyBits } from './probe.js';
import type { BitRole, Dominance, LandscapeSummary } from './reports.js';

const LISTED_OPTIMA = 32;
/** A sampled summary's flips times the string's length, at most. Flipping every bit costs bits² for each sample. */
const FLIP_WORK = 1e9;
const FLIP_SAMPLES = { least: 4, most: 64 };
const LEADING_BITS = 200;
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

/** Every bit if that is affordable; otherwise the leading ones, and an even spread of the rest up to the last. */
export function planFlips(bits: number): FlipPlan {
  const samples = Math.min(
    FLIP_SAMPLES.most,
    Math.max(FLIP_SAMPLES.least, Math.floor(FLIP_WORK / bits ** 2)),
  );
  const count = Math.min(bits, Math.floor(FLIP_WORK / (samples * bits)));
  const spacing = (bits - LEADING_BITS) / (count - LEADING_BITS);
  return {
    probabilities: new Array<number>(bits).fill(0.5),
    samples,
    bits: Array.from({ length: count }, (_, slot) =>
      slot < LEADING_BITS ? slot : bits - 1 - Math.round((count - 1 - slot) * spacing),
    ),
  };
}

/** The same conditions as far as sampled flips can tell. */
export function sampledStructure(flips: Flips, { bits, sign }: Lab): Structure {
  const { forOne, forZero, pairs, effects, samples, noisy } = flips;
  const found = noisy
    ? classifyBits(flips, sign).map(({ role }) => DOMINANCE_UNDER_NOISE[role])
    : flips.bits.map((_, slot) => dominanceOf(forOne[slot], forZero[slot], pairs));
  const dominance = new Array<Dominance>(bits).fill('unflipped');
  flips.bits.forEach((bit, slot) => (dominance[bit] = found[slot]));
  const tolerance = roundingOf(bits, flips.largest);
  const isSteady = (_: number, slot: number): boolean =>
    effects.counts[slot] === samples && effects.deviation(slot) <= tolerance;
  return {
    exhaustive: false,
    contexts: samples,
    linear: noisy ? null : flips.bits.every(isSteady),
    dominance,
  };
}
