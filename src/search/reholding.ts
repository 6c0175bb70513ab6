// What a run keeps when its `hold` changes on the way.
import type { CompleteAlgorithm, Placing, Setting } from '../algorithms/algorithm.js';
import { Held } from '../algorithms/held.js';
import { Pbil } from '../algorithms/pbil/pbil.js';
import { valueSpaceOf } from '../algorithms/values/value-kernel.js';
import { bitsOfText, formatBits } from '../space/bits.js';
import type { Holding } from '../space/holding.js';
import { TOP_SIZE } from '../space/limits.js';

export interface Reheld {
  /** The evaluations before the latest change. */
  since: number;
  /** The solutions from which the search goes on. */
  known: string[];
  /** The answers at the latest changes, as they were, so that letting go brings them back. */
  answers: string[];
  /** The algorithm kept what it had learnt, so it does not move to the best of `known`. */
  keptModel?: boolean;
}

/** `found` are the best solutions so far, with the answer first. */
export function reheldOf(holding: Holding, since: number, found: string[], before?: Reheld): Reheld {
  const answers = [...new Set([...found.slice(0, 1), ...(before?.answers ?? [])])].slice(0, TOP_SIZE);
  const fitted = [...answers, ...found].map((bits) => formatBits(holding.fit(bitsOfText(bits))));
  return { since, known: [...new Set(fitted)], answers };
}

/** Under the papers' rule on independent bits: the probabilities of those that are free, which outlast a change of `hold`. */
export function learntBy(algorithm: CompleteAlgorithm, { variables }: Setting): Placing | undefined {
  const held = algorithm instanceof Held ? algorithm : undefined;
  if (!((held?.inner ?? algorithm) instanceof Pbil) || valueSpaceOf(variables)) return undefined;
  const learnt = [...algorithm.model().probabilities.entries()];
  return Object.fromEntries(learnt.filter(([bit]) => !held?.holding.isHeld[bit]));
}

/** How many solutions are free to be chosen; Infinity unless the algorithm can try them all. */
export function countSolutions(algorithm: CompleteAlgorithm, problem: Setting): number {
  if (algorithm.isExhausted === undefined) return Infinity;
  const { bits, variables } = algorithm instanceof Held ? algorithm.holding.free : problem;
  return valueSpaceOf(variables)?.count() ?? (bits > 53 ? Infinity : 2 ** bits);
}
