import { range } from 'd3-array';
import type { Point, SteerEvent } from '../../src/records/events.js';
import { clamp, type Range } from './range.js';

export const BAND_DEVIATIONS = 2;

/** Where a bit with no effect wanders from `initial`, with no margin and no gate. `drift` is a `Point`'s. */
export function neutralBand(initial: number, drift: number): Range {
  const reach = BAND_DEVIATIONS * Math.sqrt(initial * (1 - initial) * drift);
  const unit = { min: 0, max: 1 };
  return { min: clamp(initial - reach, unit), max: clamp(initial + reach, unit) };
}

/** Where a bit was last put, or else its `first` probability, and the drift that it has gathered since. */
export function sincePlaced(
  steering: SteerEvent[],
  bit: number,
  first: number,
  { evaluations, drift }: Pick<Point, 'evaluations' | 'drift'>,
): { initial: number; drift: number } {
  for (let i = steering.length - 1; i >= 0; i--) {
    const { probabilities } = steering[i].changes;
    if (probabilities === undefined || steering[i].evaluations > evaluations) continue;
    const initial: number | undefined =
      typeof probabilities === 'number' ? probabilities : probabilities[bit];
    if (initial !== undefined) return { initial, drift };
    // Placing other bits made the frames count from 0 again.
    drift += (1 - drift) * steering[i].drift;
  }
  return { initial: first, drift };
}

/** The bit whose band is drawn for `selected`, or for all `bits`, and whether steering has put all of those alike. */
export function bandBit(
  steering: SteerEvent[],
  selected: number[],
  bits: number,
): { bit: number; isShared: boolean } {
  const placings = steering.flatMap(({ changes }) =>
    typeof changes.probabilities === 'object' ? [changes.probabilities] : [],
  );
  if (placings.length === 0) return { bit: selected[0] ?? 0, isShared: true };
  const shown = selected.length > 0 ? selected : range(bits);
  const bit = shown.find((each) => placings.every((placed) => !(each in placed))) ?? shown[0];
  return { bit, isShared: placings.every((placed) => shown.every((each) => placed[each] === placed[bit])) };
}

/** The probability at which all of `bits` started, if they share one. No bits stands for all. */
export function sharedInitial(initial: number | readonly number[] = 0.5, bits: number[]): number | undefined {
  if (typeof initial === 'number') return initial;
  const starts = bits.length > 0 ? bits.map((bit) => initial[bit]) : initial;
  return starts.every((start) => start === starts[0]) ? starts[0] : undefined;
}
