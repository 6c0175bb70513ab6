// Scores that a run is given, and has not measured itself.
import { formatBits } from './bits.js';
import type { Holding } from './holding.js';

/** One row of a checked `history`. */
export interface GivenScore {
  /** Zeros and ones, in the solution's one standard form. */
  bits: string;
  /** The fitness, or each objective in the order of `goal`. Only a feasible solution has them. */
  scores?: readonly number[];
  /** 0 when feasible, and Infinity for a call that failed. */
  violation: number;
  /** It stated no violation, so it may break a rule. */
  isUnchecked?: true;
}

/** The rows that have the held values. The others are no solutions of the problem that is searched. */
export function fittingHold(rows: readonly GivenScore[], holding?: Holding): readonly GivenScore[] {
  if (!holding) return rows;
  return rows.filter(({ bits }) => formatBits(holding.fit(Uint8Array.from(bits, Number))) === bits);
}

/** The rows of each solution, in the order of their first. */
export function bySolution(rows: readonly GivenScore[]): GivenScore[][] {
  const groups = new Map<string, GivenScore[]>();
  for (const row of rows) if (!groups.get(row.bits)?.push(row)) groups.set(row.bits, [row]);
  return [...groups.values()];
}

/** One row for those of one solution. It is infeasible if any is, and otherwise has their mean. Failures count only alone. */
export function merged(rows: readonly GivenScore[]): GivenScore {
  const scored = rows.flatMap(({ scores }) => (scores ? [scores] : []));
  const broken = rows.find(({ violation }) => violation > 0 && violation < Infinity);
  if (broken || scored.length === 0) return broken ?? rows[0];
  const meanOf = (first: number, k: number): number => {
    const mean = scored.reduce((sum, scores) => sum + scores[k] / scored.length, 0);
    return Number.isNaN(mean) || scored.every((scores) => scores[k] === first) ? first : mean;
  };
  return { bits: rows[0].bits, scores: scored[0].map(meanOf), violation: 0 };
}

/** What a result says of where a solution came from. Inside a run, given solutions are numbered below 1. */
export function originOf(evaluation: number): { evaluation: number; given?: true } {
  return evaluation > 0 ? { evaluation } : { evaluation: 0, given: true };
}
