// What a trial's record of drift means. Its `ends` have a digit in base 16 for each bit: twice the bit's place in
// `FATES`, plus its value in the trial's best string.
import type { SweepDesign, TrialOutcome } from '../records/sweep.js';
import { withoutRounding } from './duels.js';
import { cellsByContest, signOf } from './problems.js';
import { byCell } from './trials.js';

/** A probability this near to a margin is at that end. A bit is fixed from the moment after which it stays there. */
export const FIXED_WITHIN = 0.1;

/** Flags for a set of ends, or of a bit's values. */
export const ZERO = 1;
export const ONE = 2;
const BOTH = ZERO | ONE;

/** The end at which a bit finished, if any, and all that it has been at. */
const FATES = [
  [0, 0],
  [0, ZERO],
  [0, ONE],
  [0, BOTH],
  [ZERO, ZERO],
  [ZERO, BOTH],
  [ONE, ONE],
  [ONE, BOTH],
];

/** The character code of a bit's digit, with `last` and `visited` as in `FATES`. */
export function endsDigit(last: number, visited: number, bestValue: number): number {
  const fate = last === 0 ? visited : 2 + 2 * last + Number(visited === BOTH);
  return '0123456789abcdef'.charCodeAt(2 * fate + bestValue);
}

function digitAt(ends: string, bit: number): number {
  const code = ends.charCodeAt(bit);
  return code < 97 ? code - 48 : code - 87;
}

export interface DriftCounter {
  /** The bits on which the best strings disagree. */
  disputed: number;
  /** How many bits finished at a wrong end, and how many were ever at one. */
  count(trial: TrialOutcome): { wrong: number; everWrong: number } | undefined;
}

/**
 * For each cell that has one. An end is wrong if no best string has that value. The best strings have the best score
 * in the trials of this problem and size that record drift. Reaching the target is not enough: it may be far from the optimum.
 */
export function driftCounters(
  design: SweepDesign,
  trials: readonly TrialOutcome[],
): (DriftCounter | undefined)[] {
  const recorded = byCell(
    design,
    trials.filter(({ drift, best }) => drift?.ends && typeof best?.fitness === 'number'),
  );
  const counters = new Array<DriftCounter | undefined>(design.cells.length).fill(undefined);
  for (const cells of cellsByContest(design)) {
    const candidates = cells.flatMap((cell) => recorded[cell]);
    if (candidates.length === 0) continue;
    const right = new Uint8Array(design.cells[cells[0]].bits);
    for (const { drift } of bestScoring(candidates, signOf(design, cells[0]))) {
      const ends = drift?.ends ?? '';
      for (let bit = 0; bit < ends.length; bit++) right[bit] |= digitAt(ends, bit) & 1 ? ONE : ZERO;
    }
    const disputed = right.filter((values) => values === BOTH).length;
    for (const cell of cells) counters[cell] = { disputed, count: (trial) => countWrong(trial, right) };
  }
  return counters;
}

function bestScoring(trials: TrialOutcome[], sign: number): TrialOutcome[] {
  const costs = trials.map(({ best }) => sign * withoutRounding(Number(best?.fitness)));
  const least = costs.reduce((a, b) => Math.min(a, b));
  return trials.filter((_, index) => costs[index] === least);
}

function countWrong({ drift }: TrialOutcome, right: Uint8Array): ReturnType<DriftCounter['count']> {
  const ends = drift?.ends;
  if (ends?.length !== right.length) return undefined;
  let [wrong, everWrong] = [0, 0];
  for (let bit = 0; bit < ends.length; bit++) {
    const fate = FATES[digitAt(ends, bit) >> 1];
    if (fate[0] & ~right[bit]) wrong++;
    if (fate[1] & ~right[bit]) everWrong++;
  }
  return { wrong, everWrong };
}
