import { normalTail } from './statistics.js';

/** Up to this many values in all, the p value comes from the exact permutation distribution. */
const EXACT_SIZE = 20;

/** The two-sided Mann–Whitney test with ties. `superiority` is the chance that one of `first` sorts before one of `second`. */
export function mannWhitney<T>(
  first: readonly T[],
  second: readonly T[],
  compare: (a: T, b: T) => number,
): { superiority: number; p: number } {
  const all = [...first, ...second];
  const order = all.map((_, index) => index).sort((a, b) => compare(all[a], all[b]));
  // Twice the mid-ranks, which are whole numbers.
  const ranks = new Array<number>(all.length);
  for (let from = 0, to = 1; from < all.length; from = to++) {
    while (to < all.length && compare(all[order[from]], all[order[to]]) === 0) to++;
    for (let place = from; place < to; place++) ranks[order[place]] = from + to + 1;
  }

  const [m, n] = [first.length, second.length];
  const excess = ranks.slice(0, m).reduce((sum, rank) => sum + rank, 0) - m * (m + n + 1);
  const p = m + n <= EXACT_SIZE ? exactP(ranks, m, Math.abs(excess)) : normalP(ranks, m, Math.abs(excess));
  return { superiority: 0.5 - excess / (2 * m * n), p };
}

function exactP(ranks: number[], size: number, excess: number): number {
  const centre = size * (ranks.length + 1);
  const ways = Array.from({ length: size + 1 }, () => new Float64Array(2 * centre + 1));
  ways[0][0] = 1;
  for (const rank of ranks) {
    for (let taken = size; taken > 0; taken--) {
      for (let sum = rank; sum <= 2 * centre; sum++) ways[taken][sum] += ways[taken - 1][sum - rank];
    }
  }
  const extreme = ways[size].reduce(
    (total, count, sum) => total + (Math.abs(sum - centre) >= excess ? count : 0),
    0,
  );
  return extreme / ways[size].reduce((total, count) => total + count, 0);
}

function normalP(ranks: number[], size: number, excess: number): number {
  const total = ranks.length;
  const squares = ranks.reduce((sum, rank) => sum + (rank - total - 1) ** 2, 0);
  const variance = (size * (total - size) * squares) / (total * (total - 1));
  return excess <= 1 ? 1 : 2 * normalTail((excess - 1) / Math.sqrt(variance));
}

/** Holm's step-down correction, in the order given. */
export function holm(pValues: readonly number[]): number[] {
  const adjusted = [...pValues];
  let floor = 0;
  [...pValues.keys()]
    .sort((a, b) => pValues[a] - pValues[b])
    .forEach((index, place) => {
      adjusted[index] = floor = Math.min(1, Math.max(floor, (pValues.length - place) * pValues[index]));
    });
  return adjusted;
}
