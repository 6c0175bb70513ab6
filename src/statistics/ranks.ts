import { ascending } from 'd3-array';

/** A corrected p below this is called a difference. */
export const SIGNIFICANCE = 0.05;

/** In a larger group, only the pairs of the best are tested. */
const ALL_PAIRS_UP_TO = 32;

/** Each value's rank from 1, with equal values sharing the mean of theirs. */
export function midRanks<T>(values: readonly T[], compare: (a: T, b: T) => number): Float64Array {
  const order = [...values.keys()].sort((a, b) => compare(values[a], values[b]));
  const ranks = new Float64Array(values.length);
  for (let from = 0, to = 1; from < order.length; from = to++) {
    while (to < order.length && compare(values[order[from]], values[order[to]]) === 0) to++;
    for (let place = from; place < to; place++) ranks[order[place]] = (from + to + 1) / 2;
  }
  return ranks;
}

export const ranksOf = (values: readonly number[]): number[] => [...midRanks(values, ascending)];

/** The pairs to test among members that come best first. Those of the best come first, in order. */
export function testedPairs(ranked: readonly number[]): [number, number][] {
  return (ranked.length > ALL_PAIRS_UP_TO ? ranked.slice(0, 1) : ranked).flatMap((first, place) =>
    ranked.slice(place + 1).map((second): [number, number] => [first, second]),
  );
}

/** A correction counts every pair, tested or not, since the data chose the best. */
export const pairCount = ({ length }: readonly unknown[]): number => (length * (length - 1)) / 2;
