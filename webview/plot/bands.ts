// A number over time as a band, on a scale that magnifies the neighbourhood of the answer.
import { range as steps, sum } from 'd3-array';
import { bandAt } from '../../src/records/bands.js';
import type { Frame } from '../../src/records/events.js';
import type { Field } from '../../src/space/field.js';
import type { NumberRange, Scale } from '../../src/space/scale.js';
import { clamp } from './range.js';

/** The scale magnifies no distance below this share of the range, or of the answer if that is larger. */
const FINEST = 1e-13;

/** What a frame's bands describe. */
export type BandSource = 'gaussian' | 'best' | 'chances';

/** In the number's own units: its mean, and two standard deviations to each side within its bounds. */
export interface Band {
  low: number;
  mean: number;
  high: number;
}

export function sourceOf({ bands, gaussian }: Frame): BandSource {
  return !bands ? 'chances' : gaussian ? 'gaussian' : 'best';
}

/** `index` is the field's place among those that have a band. The frame must have bands or chances. */
export function bandOf(frame: Frame, field: Field, index: number): Band {
  const { mean, deviation } = frame.bands ? bandAt(frame.bands, index) : bandOfChances(frame, field);
  const valueAt = (position: number): number => valueAtPosition(field.scale, position);
  return { low: valueAt(mean - 2 * deviation), mean: valueAt(mean), high: valueAt(mean + 2 * deviation) };
}

/** It takes each chance as spread evenly over its stretch of values. */
function bandOfChances(
  { chances = new Uint16Array() }: Frame,
  { scale, cell, cells }: Field,
): { mean: number; deviation: number } {
  const stretches = steps(cells).map((bin) => {
    const [from, to] = [scale.positionOf(scale.bins[bin] + 0.5), scale.positionOf(scale.bins[bin + 1] - 0.5)];
    return { middle: (from + to) / 2, width: to - from, weight: chances[cell + bin] };
  });
  const total = sum(stretches, ({ weight }) => weight) || 1;
  const mean = sum(stretches, ({ middle, weight }) => weight * middle) / total;
  const squares = sum(
    stretches,
    ({ middle, width, weight }) => weight * ((middle - mean) ** 2 + width ** 2 / 12),
  );
  return { mean, deviation: Math.sqrt(squares / total) };
}

/** A mean may lie between two steps. */
function valueAtPosition(scale: Scale, position: number): number {
  const range = scale.range as NumberRange;
  const level = scale.levelAt(position);
  const width = scale.positionOf(level + 1) - scale.positionOf(level);
  const between = range.step ? ((position - scale.positionOf(level + 0.5)) / width) * range.step : 0;
  return clamp(Number(scale.valueAt(level)) + between, range);
}

/** A scale that is logarithmic in the distance from `centre`, down to the nearest that any of `bands` comes to it. */
export class Magnifier {
  private readonly unit: number;
  private readonly ends: [number, number];

  constructor(
    readonly range: NumberRange,
    readonly centre: number,
    bands: Band[],
  ) {
    const { min, max, step = 0, isLog } = range;
    const size = Math.max(Math.abs(centre), isLog ? 0 : max / 2 - min / 2);
    const nearest = bands.reduce(
      (least, { low, high }) => Math.min(least, Math.max(high - centre, centre - low) || Infinity),
      size,
    );
    this.unit = Math.max(nearest, step, FINEST * size) / 4;
    this.ends = [this.stretch(min), this.stretch(max)];
  }

  private stretch(value: number): number {
    return Math.asinh(value / this.unit - this.centre / this.unit);
  }

  /** From 0 at the lower bound to 1 at the upper. */
  placeOf(value: number): number {
    const [low, high] = this.ends;
    return (this.stretch(value) - low) / (high - low);
  }

  /** Distances from the centre that are powers of ten, with their signs. They lie `gap` apart, and from the centre and the bounds. */
  ticks(gap: number): number[] {
    const { centre, unit, range } = this;
    const powers = steps(Math.ceil(Math.log10(unit)), Math.log10(range.max / 2 - range.min / 2) + 1);
    return [-1, 1].flatMap((sign) => {
      let taken = this.placeOf(centre);
      return powers.flatMap((power) => {
        const distance = sign * Number(`1e${power}`);
        const place = this.placeOf(centre + distance);
        if (Math.abs(place - taken) < gap || place < gap || place > 1 - gap) return [];
        taken = place;
        return distance;
      });
    });
  }
}
