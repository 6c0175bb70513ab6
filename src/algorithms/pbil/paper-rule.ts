import type { AlgorithmName, ResolvedOptions } from '../options.js';
import { AUTO_OPTIONS, resolveOptions, type RuleSettings } from '../resolve-options.js';

export interface PaperRule {
  options: ResolvedOptions & RuleSettings;
  /** The algorithm that `pbil` with its defaults stands in for. */
  substitutedFor?: AlgorithmName;
}

/** Laid over another algorithm's options, it makes them those of `pbil`. */
export const STAND_IN = {
  algorithm: 'pbil',
  ...Object.fromEntries(AUTO_OPTIONS.map((name) => [name, undefined])),
};

/** The options themselves if they are settings of the papers' rule; otherwise `pbil` with the same seed and budgets. */
export function asPaperRule(options: ResolvedOptions, bits: number): PaperRule {
  if (options.learningRate !== undefined) return { options: options as PaperRule['options'] };
  const { hold, ...others } = options;
  const standIn = resolveOptions({ ...others, ...STAND_IN, params: undefined }, { bits });
  return {
    options: { ...standIn, ...(hold && { hold }) } as PaperRule['options'],
    substitutedFor: options.algorithm,
  };
}
