import { formatBits } from '../space/bits.js';
import type { GivenScore } from '../space/given.js';
import { checkLimit, MAX_HISTORY, MAX_HISTORY_BITS } from '../space/limits.js';
import type { Objective } from '../space/objectives.js';
import { isRecord, RuleReader, totalOf, type Violation } from '../space/rules.js';
import { SearchSpace } from '../space/search-space.js';
import { quote, UsageError } from '../space/usage-error.js';
import { type Shape, standardString } from './start.js';

interface Outcome {
  /** Null, NaN or 'failed' for a call that failed. An infeasible solution needs none. */
  fitness?: number | null | 'failed';
  /** With several objectives: each by its name. They may also stand beside the values. */
  objectives?: Record<string, number>;
  violation?: Violation;
}

/** A solution with its score: `{ values, fitness }` or `{ bits, fitness }` as in a result, or flat as a row of a table. */
export type ScoredSolution<Named = Record<string, unknown>> = Outcome &
  ({ values: Named } | { bits: string | ArrayLike<number> } | Named) & { [other: string]: unknown };

export interface ScoredShape extends Shape {
  labels?: readonly string[];
  objectives?: readonly Objective[];
}

/** Refuses a history that has that many rows, or would have. */
export function checkHistorySize(rows: number, bits: number): void {
  checkLimit('The number of solutions in history', rows, MAX_HISTORY, 'history');
  checkLimit('bits × the solutions in history', rows * bits, MAX_HISTORY_BITS, 'history');
}

/** The rows of a list of scored solutions, in order and with their repeats. */
export function checkHistory(history: unknown, shape: ScoredShape): GivenScore[] {
  if (!Array.isArray(history)) {
    throw new UsageError(
      `history must be the path of a CSV file or a log, or a list of scored solutions, not ${quote(history)}. If it is something else, rename it.`,
      'history',
    );
  }
  checkHistorySize(history.length, shape.bits);
  const space = shape.variables && new SearchSpace(shape.variables);
  return Array.from(history, (row: unknown, index) => {
    try {
      if (!isRecord(row))
        throw new Error(
          `A scored solution is an object with a fitness, not ${quote(row)}. If history is something else, rename it.`,
        );
      const { solution, outcome } = partsOf(row, shape);
      return { bits: formatBits(standardString(solution, shape.bits, space)), ...scoreOf(outcome, shape) };
    } catch (error) {
      throw new UsageError(`history[${index}]: ${(error as Error).message}`, 'history');
    }
  });
}

type Row = Record<string, unknown>;

function partsOf(row: Row, { variables }: Shape): { solution: unknown; outcome: Row } {
  const names = variables?.map(({ name }) => name) ?? [];
  const isNested = isRecord(row.values) || row.bits !== undefined;
  if (variables && (!isNested || names.every((name) => name in row))) {
    const missing = names.find((name) => !(name in row));
    if (missing !== undefined) throw new Error(`It has no value for ${missing}.`);
    const inputs = new Set(names);
    const outcome = Object.fromEntries(Object.entries(row).filter(([key]) => !inputs.has(key)));
    return { solution: Object.fromEntries(names.map((name) => [name, row[name]])), outcome };
  }
  if (!isNested) throw new Error("It has no bits. Write it as { bits: '0110', fitness: 2 }.");
  return { solution: (variables && row.values) ?? row.bits, outcome: row };
}

function scoreOf(row: Row, { objectives }: ScoredShape): Omit<GivenScore, 'bits'> {
  const violation = totalOf(new RuleReader('history', 'Its violation is').read(row.violation ?? 0));
  if (violation > 0) return { violation };
  if (row.fitness === null || row.fitness === 'failed' || Number.isNaN(row.fitness))
    return { violation: Infinity };
  const named = [row.objectives, row.fitness].find(isRecord) ?? row;
  const scores = (objectives?.map(({ name }) => name) ?? ['fitness']).map((name) => {
    const score = objectives ? named[name] : row.fitness;
    if (score === undefined)
      throw new Error(`It has no ${name}. For a call that failed, write fitness: 'failed'.`);
    if (typeof score === 'number' && (!objectives || Number.isFinite(score))) return score;
    throw new Error(`Its ${name} must be a ${objectives ? 'finite ' : ''}number, not ${quote(score)}.`);
  });
  return { scores, violation: 0, ...(row.violation === undefined && { isUnchecked: true }) };
}
