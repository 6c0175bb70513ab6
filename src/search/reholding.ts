// What a run keeps when its `hold` changes on the way.
import type { CompleteAlgorithm, Setting } from '../algorithms/algorithm.js';
import { Held } from '../algorithms/held.js';
import { valueSpaceOf } from '../algorithms/values/value-kernel.js';
import { formatBits } from '../space/bits.js';
import type { Holding } from '../space/holding.js';
import { TOP_SIZE } from '../space/limits.js';

export interface Reheld {
  /** The evaluations before the latest change. */
  since: number;
  /** The solutions from which the search goes on. */
  known: string[];
  /** The answers at the latest changes, as they were, so that letting go brings them back. */
  answers: string[];
}

/** `found` are the best solutions so far, with the answer first. */
export function reheldOf(holding: Holding, since: number, found: string[], before?: Reheld): Reheld {
  const answers = [...new Set([...found.slice(0, 1), ...(before?.answers ?? [])])].slice(0, TOP_SIZE);
  const fitted = [...answers, ...found].map((bits) => formatBits(holding.fit(Uint8Array.from(bits, Number))));
  return { since, known: [...new Set(fitted)], answers };
}

/** How many solutions are free to be chosen; Infinity unless the algorithm can try them all. */
export function countSolutions(algorithm: CompleteAlgorithm, problem: Setting): number {
  if (algorithm.isExhausted === undefined) return Infinity;
  const { bits, variables } = algorithm instanceof Held ? algorithm.holding.free : problem;
  return valueSpaceOf(variables)?.count() ?? (bits > 53 ? Infinity : 2 ** bits);
}
