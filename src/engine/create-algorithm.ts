import type { Algorithm } from './algorithm.js';
import type { ResolvedOptions } from './options.js';
import { Pbil } from './pbil.js';
import type { RuleSettings } from './resolve-options.js';

export function createAlgorithm(bits: number, options: ResolvedOptions): Algorithm {
  return new Pbil(bits, options as ResolvedOptions & RuleSettings);
}
