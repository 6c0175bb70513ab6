import { log } from '../../space/math.js';
import type { Interactions } from '../model.js';

/** Linkage is learnt from at most this many strings, the latest, which bounds the time that Stop waits. */
const MOST_STRINGS = 1024;
/** About the chance that any link is shown among independent bits. */
const FALSE_ALARM = 0.01;
/** A run takes many looks, so a pair or two can pass by chance. */
const LEAST_SHOWN = 3;
const PAIRS_A_BIT = 4;
/** More likely pairs than this are taken as a sign of linkage. */
const LIKELY_PAIRS = { least: 3, aBit: 0.05 };

function countOnes(word: number): number {
  word -= (word >>> 1) & 0x55555555;
  word = (word & 0x33333333) + ((word >>> 2) & 0x33333333);
  return Math.imul((word + (word >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/**
 * Visits each pair of bits i < j that both vary among the strings. `share` is their mutual information over their joint
 * entropy, from 0 to 1, and `evidence` is that information in nats times the number of strings.
 */
export function visitPairs(
  population: readonly Uint8Array[],
  visit: (i: number, j: number, share: number, evidence: number) => void,
): void {
  const strings = population.slice(-MOST_STRINGS);
  const size = strings.length;
  const bits = strings[0].length;
  const words = Math.ceil(size / 32);
  const columns = new Int32Array(bits * words);
  const ones = new Int32Array(bits);
  strings.forEach((string, k) => {
    for (let bit = 0; bit < bits; bit++) {
      columns[bit * words + (k >> 5)] |= string[bit] << (k & 31);
      ones[bit] += string[bit];
    }
  });
  // What a cell with this count adds to an entropy, times the number of strings.
  const term = Float64Array.from({ length: size + 1 }, (_, count) => count && count * log(size / count));
  const entropies = Float64Array.from(ones, (count) => term[count] + term[size - count]);
  for (let i = 0; i < bits; i++) {
    for (let j = i + 1; j < bits && entropies[i] > 0; j++) {
      if (entropies[j] === 0) continue;
      let both = 0;
      for (let w = 0; w < words; w++) both += countOnes(columns[i * words + w] & columns[j * words + w]);
      const joint =
        term[both] + term[size - ones[i] - ones[j] + both] + (term[ones[i] - both] + term[ones[j] - both]);
      const evidence = Math.max(0, entropies[i] + entropies[j] - joint);
      visit(i, j, evidence / joint, evidence);
    }
  }
}

/**
 * The links that pass a G-test corrected for the number of pairs, and whether there is linkage at all, which shows sooner
 * as too many likely pairs. The strings must have been found independently.
 */
export function inferLinks(strings: readonly Uint8Array[]): { isLinked: boolean; links?: Interactions } {
  const bits = strings[0].length;
  const certain = log((bits * bits) / 2 / FALSE_ALARM);
  // Chance gives about one pair this much evidence for every 60 bits.
  const likely = log(bits) + 2;
  const pairs: Interactions['pairs'] = [];
  let likelyPairs = 0;
  visitPairs(strings, (i, j, share, evidence) => {
    if (evidence > likely) likelyPairs++;
    if (evidence > certain) pairs.push([i, j, Math.ceil(Math.min(1, share) * 1000) / 1000]);
  });
  if (pairs.length < LEAST_SHOWN)
    return { isLinked: pairs.length > 0 || likelyPairs > LIKELY_PAIRS.least + LIKELY_PAIRS.aBit * bits };
  pairs.sort((a, b) => b[2] - a[2]);
  return {
    isLinked: true,
    links: { pairs: pairs.slice(0, PAIRS_A_BIT * bits), measured: false, isWhole: false },
  };
}
