import { Kernel } from '../engine/kernel/kernel.js';
import type { Population } from '../engine/population.js';
import type { Random } from '../engine/random.js';
import type { Scores } from '../engine/ranking.js';
import type { BasinsReport } from './reports.js';

/** Writes the score of string j to place `offset` + j. */
export type Score = (population: Population, scores: Scores, offset?: number) => Promise<void>;

/** The user's function as an analysis sees it. Each promise rejects once the analysis is cancelled. */
export interface Lab {
  bits: number;
  /** A fitness is this times its cost. */
  sign: number;
  /** Declared by the problem; one table of scores then says nothing exact. */
  noisy: boolean;
  score: Score;
  /** Names the work that follows; its progress is counted in evaluations, if it has any. */
  begin(stage: string, evaluations?: number): void;
  /** For long work that evaluates nothing. */
  progress(fraction: number, partial?: () => BasinsReport): Promise<void>;
}

/** Each call draws `size` strings from `probabilities`, over the last ones. */
export function createSampler(
  probabilities: readonly number[],
  size: number,
  random: Random,
): () => Population {
  const kernel = new Kernel(probabilities.length, size, false, random);
  kernel.start(probabilities);
  return () => {
    kernel.sample();
    return kernel.population;
  };
}
