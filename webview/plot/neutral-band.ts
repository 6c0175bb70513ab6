import { clamp, type Range } from './range.js';

export const BAND_DEVIATIONS = 2;

/** Where a bit with no effect wanders from `initial`, with no margin and no gate. `drift` is a `Point`'s. */
export function neutralBand(initial: number, drift: number): Range {
  const reach = BAND_DEVIATIONS * Math.sqrt(initial * (1 - initial) * drift);
  const unit = { min: 0, max: 1 };
  return { min: clamp(initial - reach, unit), max: clamp(initial + reach, unit) };
}

/** The probability at which all of `bits` started, if they share one. No bits stands for all. */
export function sharedInitial(initial: number | readonly number[] = 0.5, bits: number[]): number | undefined {
  if (typeof initial === 'number') return initial;
  const starts = bits.length > 0 ? bits.map((bit) => initial[bit]) : initial;
  return starts.every((start) => start === starts[0]) ? starts[0] : undefined;
}
