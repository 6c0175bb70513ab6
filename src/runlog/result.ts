import type { ResolvedOptions } from '../engine/options.js';
import { type PlacedVariable, valuesOfText } from '../problems/variables.js';
import type { Best, Failure, StopReason } from './events.js';
import { probabilitiesOf } from './frame.js';
import type { RunState } from './state.js';

export interface RunResult<Values = Record<string, unknown>> {
  stopReason: StopReason;
  evaluations: number;
  generations: number;
  seed: number;
  /** The search alone. */
  seconds: number;
  options: ResolvedOptions;
  /** Null when no evaluation finished. */
  best: (Best & { values?: Values }) | null;
  probabilities: number[];
  /** Calls that `workers` or `concurrency` made ahead of the evaluation at which the run stopped. */
  unusedCalls?: number;
  /** Two values that one string scored, in a problem that does not declare `noisy`. */
  twoScores?: [number, number];
  failure?: Failure;
}

/** The result of a run; without an end record it counts as interrupted at its last frame. */
export function resultOf({ start, end, latest, best }: RunState): RunResult {
  const { evaluations = 0, generations = 0, seconds = 0 } = end ?? latest ?? {};
  return {
    stopReason: end?.stopReason ?? 'interrupted',
    evaluations: Math.max(evaluations, best?.evaluation ?? 0),
    generations,
    seed: start.seed,
    seconds,
    options: start.options,
    best: withValues(best, start.variables),
    ...(end?.unusedCalls && { unusedCalls: end.unusedCalls }),
    ...(latest?.twoScores && { twoScores: latest.twoScores }),
    probabilities: Array.from(end?.probabilities ?? (latest ? probabilitiesOf(latest) : [])),
    ...(end?.failure && { failure: end.failure }),
  };
}

/** Names a feasible best by its variables. */
export function withValues(best: Best | null, variables?: readonly PlacedVariable[]): RunResult['best'] {
  return best && best.fitness !== null && variables
    ? { ...best, values: valuesOfText(variables, best.bits) }
    : best;
}
