import type { Interactions } from '../../model.js';

/**
 * For each pair in a term, strongest first: the root mean square, over all strings, of the change that flipping one
 * makes to the effect of the other. The terms depend on the base string, and their Walsh coefficients' sizes do not.
 */
export function pairStrengths(sets: number[][], weights: number[], bits: number): Interactions['pairs'] {
  const scale = weights.reduce((most, weight) => Math.max(most, Math.abs(weight)), 0);
  const walsh = new Map<string, { subset: number[]; coefficient: number }>();
  sets.forEach((set, term) => {
    if (set.length < 2 || weights[term] === 0) return;
    for (let mask = 3; mask < 1 << set.length; mask++) {
      const subset = set.filter((_, k) => (mask >> k) & 1);
      if (subset.length < 2) continue;
      const key = subset.join();
      const entry = walsh.get(key) ?? { subset, coefficient: 0 };
      entry.coefficient += weights[term] / scale / (1 << set.length);
      walsh.set(key, entry);
    }
  });
  const squares = new Map<number, number>();
  for (const { subset, coefficient } of walsh.values())
    for (const [k, j] of subset.entries())
      for (const i of subset.slice(0, k))
        squares.set(i * bits + j, (squares.get(i * bits + j) ?? 0) + coefficient * coefficient);
  return Array.from(squares, ([pair, square]): [number, number, number] => [
    Math.floor(pair / bits),
    pair % bits,
    4 * scale * Math.sqrt(square),
  ]).sort((a, b) => b[2] - a[2]);
}
