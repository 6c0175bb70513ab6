import type { ResolvedOptions } from '../engine/options.js';
import type { Best, Failure, StopReason } from './events.js';
import { probabilitiesOf } from './frame.js';
import type { RunState } from './state.js';

export interface RunResult {
  stopReason: StopReason;
  evaluations: number;
  generations: number;
  seed: number;
  /** The search alone. */
  seconds: number;
  options: ResolvedOptions;
  /** Null when no evaluation finished. */
  best: Best | null;
  probabilities: number[];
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
    best,
    probabilities: Array.from(end?.probabilities ?? (latest ? probabilitiesOf(latest) : [])),
    ...(end?.failure && { failure: end.failure }),
  };
}
