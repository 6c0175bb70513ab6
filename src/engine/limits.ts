import { quote, UsageError } from './usage-error.js';

export const MAX_BITS = 1_000_000;
export const MAX_POPULATION = 100_000;
/** bits × populationSize: a generation is held in memory, one byte a bit. */
export const MAX_GENERATION_BITS = 250_000_000;

export const MAX_CELLS = 1000;
/** In one sweep. */
export const MAX_TRIALS = 1_000_000;

export function parseBitCount(value: unknown): number {
  if (typeof value === 'number' && Number.isInteger(value) && value >= 1 && value <= MAX_BITS) return value;
  const limit = MAX_BITS.toLocaleString('en');
  throw new UsageError(`bits must be a whole number from 1 to ${limit}, not ${quote(value)}.`, 'bits');
}
