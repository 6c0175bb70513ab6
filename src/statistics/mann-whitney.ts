import { normalTail } from './estimates.js';

/** Up to this many values in all, the p value comes from the exact permutation distribution. */
const EXACT_SIZE = 20;

/**
 * The two-sided Mann–Whitney test with ties, of two samples that are each sorted by `compare`.
 * `superiority` is the chance that one of `first` sorts before one of `second`.
 */
export function mannWhitney<T>(
  first: readonly T[],
  second: readonly T[],
  compare: (a: T, b: T) => number,
): { superiority: number; p: number } {
  const [m, n] = [first.length, second.length];
  const isExact = m + n <= EXACT_SIZE;
  // Ranks are doubled throughout, so that mid-ranks are whole numbers.
  const meanRank = m + n + 1;
  const ranks: number[] = [];
  let excess = 0;
  let squares = 0;
  for (let i = 0, j = 0; i < m || j < n;) {
    const least = j === n || (i < m && compare(first[i], second[j]) <= 0) ? first[i] : second[j];
    const [firstBefore, allBefore] = [i, i + j];
    while (i < m && compare(first[i], least) === 0) i++;
    while (j < n && compare(second[j], least) === 0) j++;
    const rank = allBefore + i + j + 1;
    excess += (i - firstBefore) * (rank - meanRank);
    squares += (i + j - allBefore) * (rank - meanRank) ** 2;
    while (isExact && ranks.length < i + j) ranks.push(rank);
  }
  const variance = (m * n * squares) / ((m + n) * (m + n - 1));
  const p = isExact ? exactP(ranks, Math.min(m, n), Math.abs(excess)) : normalP(variance, Math.abs(excess));
  return { superiority: 0.5 - excess / (2 * m * n), p };
}

/** Counts the ways to take `size` of the ascending `ranks`, by their sum. */
function exactP(ranks: number[], size: number, excess: number): number {
  const centre = size * (ranks.length + 1);
  const width = 2 * centre + 1;
  const ways = new Int32Array((size + 1) * width).fill(1, 0, 1);
  const sums = [0];
  ranks.forEach((rank, index) => {
    sums.push(sums[index] + rank);
    const fewest = Math.max(0, size - (ranks.length - index));
    for (let taken = Math.min(size - 1, index); taken >= fewest; taken--) {
      // So many of the earlier ranks sum to no less than the first few, and no more than the last few.
      const last = taken * width + sums[index] - sums[index - taken];
      for (let at = taken * width + sums[taken]; at <= last; at++) ways[at + width + rank] += ways[at];
    }
  });
  let extreme = 0;
  let all = 0;
  for (let sum = 0; sum < width; sum++) {
    all += ways[size * width + sum];
    if (Math.abs(sum - centre) >= excess) extreme += ways[size * width + sum];
  }
  return extreme / all;
}

function normalP(variance: number, excess: number): number {
  return excess <= 1 ? 1 : 2 * normalTail((excess - 1) / Math.sqrt(variance));
}

/** Holm's step-down correction, in the order given. Those of the `family` that were not tested count as p = 1. */
export function holm(pValues: readonly number[], family = pValues.length): number[] {
  const adjusted = [...pValues];
  let floor = 0;
  [...pValues.keys()]
    .sort((a, b) => pValues[a] - pValues[b])
    .forEach((index, place) => {
      adjusted[index] = floor = Math.min(1, Math.max(floor, (family - place) * pValues[index]));
    });
  return adjusted;
}
