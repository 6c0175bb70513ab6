import { range } from 'd3-array';
import type { Point, StartEvent, SteerEvent } from '../../src/records/events.js';
import { Holding } from '../../src/space/holding.js';
import { clamp, type Range } from './range.js';

export const BAND_DEVIATIONS = 2;

/** Where a bit with no effect wanders from `initial`, with no margin and no gate. `drift` is a `Point`'s. */
export function neutralBand(initial: number, drift: number): Range {
  const reach = BAND_DEVIATIONS * Math.sqrt(initial * (1 - initial) * drift);
  const unit = { min: 0, max: 1 };
  return { min: clamp(initial - reach, unit), max: clamp(initial + reach, unit) };
}

/** A moment at which probabilities were set, with the drift just before. */
export interface Placement extends Pick<SteerEvent, 'evaluations' | 'drift'> {
  probabilities: number | Record<number, number>;
}

/** Of a run on bits. Holding a bit puts it at its value, where it cannot drift, and letting it go puts it at `initial`. */
export function placementsOf({
  start,
  steering = [],
}: {
  start: StartEvent;
  steering?: SteerEvent[];
}): Placement[] {
  const { hold, initial } = start.options;
  const atStart: Pick<SteerEvent, 'evaluations' | 'drift' | 'changes'> = {
    evaluations: 0,
    drift: 0,
    changes: { hold },
  };
  let held: number[] = [];
  return [atStart, ...steering].flatMap(({ evaluations, drift, changes: { hold, probabilities } }) => {
    if (!hold) return probabilities === undefined ? [] : { evaluations, drift, probabilities };
    const moved: Record<number, number> = {};
    for (const bit of held) moved[bit] = sharedInitial(initial, [bit]) ?? 0.5;
    const holding = Holding.of(start, hold);
    held = range(start.bits).filter((bit) => holding?.isHeld[bit]);
    for (const bit of held) moved[bit] = Number(holding?.string[bit]);
    return {
      evaluations,
      drift,
      probabilities: typeof probabilities === 'number' ? probabilities : { ...moved, ...probabilities },
    };
  });
}

/** Where a bit was last put, or else its `first` probability, and the drift that it has gathered since. */
export function sincePlaced(
  placements: Placement[],
  bit: number,
  first: number,
  { evaluations, drift }: Pick<Point, 'evaluations' | 'drift'>,
): { initial: number; drift: number } {
  for (let i = placements.length - 1; i >= 0; i--) {
    const { probabilities } = placements[i];
    if (placements[i].evaluations > evaluations) continue;
    const initial: number | undefined =
      typeof probabilities === 'number' ? probabilities : probabilities[bit];
    if (initial !== undefined) return { initial, drift };
    // Placing other bits made the frames count from 0 again.
    drift += (1 - drift) * placements[i].drift;
  }
  return { initial: first, drift };
}

/** The bit whose band is drawn for `selected`, or for all `bits`, and whether steering has put all of those alike. */
export function bandBit(
  placements: Placement[],
  selected: number[],
  bits: number,
): { bit: number; isShared: boolean } {
  const placings = placements.flatMap(({ probabilities }) =>
    typeof probabilities === 'object' ? [probabilities] : [],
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
