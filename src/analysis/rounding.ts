import type { Scores } from '../algorithms/ranking.js';
import { sameScore } from '../evaluation/outcome.js';

/** Larger scores are often penalties, which say nothing about the size of the terms behind the small ones. */
const LARGEST_TERM = 1e6;
/** A rounding error is a few units in the last place of some term, so it has at most this many significant bits. */
const RESIDUE_DIGITS = 16;

/** How large the terms behind a score may be, in a function that reaches `largest`. */
function termSize(largest: number): number {
  return Math.min(largest, LARGEST_TERM);
}

/** What summing `bits` terms can lose to rounding, in scores of this `size` from a function that reaches `largest`. */
export function roundingOf(bits: number, size: number, largest: number): number {
  return 16 * bits * Number.EPSILON * Math.max(size, termSize(largest));
}

/** Whether two strings' scores are equal but for rounding, as 0.1 + 0.2 − 0.3 and 0 are. */
export function tieUpToRounding(a: number, b: number, bits: number, largest: number): boolean {
  if (a === b) return true;
  const gap = Math.abs(a - b);
  if (gap === Infinity || gap > roundingOf(bits, Math.max(Math.abs(a), Math.abs(b)), largest)) return false;
  if (Number.isSafeInteger(a) && Number.isSafeInteger(b)) return false;
  return Number.isInteger(gap / 2 ** (Math.floor(Math.log2(gap)) - RESIDUE_DIGITS));
}

/** The largest finite cost and violation that a function was seen to give, in magnitude. */
export interface Magnitudes {
  cost: number;
  violation: number;
}

export function magnitudesOf({ costs, violations }: Scores): Magnitudes {
  return { cost: largestOf(costs), violation: largestOf(violations) };
}

/** The largest finite magnitude. */
export function largestOf(values: Float64Array): number {
  let largest = 0;
  for (let k = 0; k < values.length; k++) {
    const size = Math.abs(values[k]);
    if (size > largest && size < Infinity) largest = size;
  }
  return largest;
}

/** Whether places `a` and `b`, which hold two measurements of one string, show no noise. */
export function agree({ costs, violations }: Scores, a: number, b: number, largest: Magnitudes): boolean {
  return (
    sameScore(costs[a], costs[b], termSize(largest.cost)) &&
    sameScore(violations[a], violations[b], termSize(largest.violation))
  );
}
