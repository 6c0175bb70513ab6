import type { Scores } from '../algorithms/ranking.js';
import type { Population } from '../space/population.js';
import type { RuleSet } from '../space/rules.js';

/** What a call said of each rule. A single number on plain bits gives nothing, since no search reads it there. */
export interface Ruled {
  /** Signed, in the order of `rules`. */
  amounts?: readonly number[];
  rules?: RuleSet;
}

export interface Infeasible {
  violation: number;
  /** Why the call failed, if it was skipped. The violation is then Infinity. */
  failure?: string;
}

/** A feasible string's fitness, or else its violation. */
export type Outcome = number | Infeasible;

export interface Scored {
  /** With `objectives`, the first. */
  fitness: number;
  /** Only where there are several: their values, in the order of `goal`. */
  objectives?: readonly number[];
}

/** An outcome with the amounts of its rules, where it has them. */
export type CallResult = number | (Ruled & (Infeasible | Scored));

export function outcomeOf(result: CallResult): Outcome {
  return typeof result !== 'number' && 'fitness' in result ? result.fitness : result;
}

export function objectivesOf(result: CallResult): Scored['objectives'] {
  return typeof result !== 'number' && 'fitness' in result ? result.objectives : undefined;
}

export function storeOutcome(outcome: Outcome, sign: number, scores: Scores, index: number): void {
  scores.costs[index] = typeof outcome === 'number' ? sign * outcome : 0;
  scores.violations[index] = typeof outcome === 'number' ? 0 : outcome.violation;
}

/** Scores the strings of a population, in order, with a promise only when the user's function gives one. */
export type Evaluate = (
  population: Population,
  index: number,
  /** Its number in the run, which with the seed decides what `Math.random` gives. */
  evaluation?: number,
) => CallResult | Promise<CallResult>;

/** A string to score, with its number in the run. */
export interface Call {
  string: Uint8Array;
  evaluation: number;
}

/** The error of one solution of a batch, which ends the run when its turn comes. */
export class Thrown {
  constructor(readonly error: unknown) {}
}

export type Settled = CallResult | Thrown;

/** Scores the strings in one call of `batchFitness`. */
export type EvaluateBatch = (calls: Call[]) => Promise<Settled[]>;

export function resultOrThrow(settled: Settled): CallResult {
  if (settled instanceof Thrown) throw settled.error;
  return settled;
}

/** Summing a million doubles in another order stays within this share of their size. */
const ROUNDING = 1e-12;

/** Equal up to rounding. `scale` is the size of the terms, for a sum that may cancel to nearly 0. */
export function sameScore(a: number, b: number, scale = 0): boolean {
  const size = Math.max(Math.abs(a), Math.abs(b), scale);
  return a === b || (Number.isFinite(size) && Math.abs(a - b) <= ROUNDING * size);
}
