import { PROBABILITY_SCALE, type Frame, type Linkage } from '../../src/records/events.js';
import { orderByGroups } from '../../src/records/linkage.js';
import type { Units } from '../../src/space/units.js';
import { FIXED_WITHIN } from '../../src/statistics/drift.js';
import { unitsOfRows } from './linked-rows.js';
import { fitZoom, shareOf, valueAtShare, type Range } from './range.js';
import type { Rows } from './rows.js';

export type BitOrder = 'index' | 'final' | 'fixing' | 'groups';

/** The bits by their place on the axis. Equal ones stay in index order, and bits that never fix come last. */
export function sortBits(frames: Frame[], order: 'final' | 'fixing', margin: number): Uint32Array {
  const final = frames[frames.length - 1].probabilities;
  const keys = order === 'final' ? final : fixingFrames(frames, margin);
  return Uint32Array.from(final.keys()).sort((a, b) => keys[a] - keys[b] || a - b);
}

/** The rows with each group's side by side. A variable's rows stay together. */
export function sortByGroups(linkage: Linkage, units: Units, rows: Rows): Uint32Array {
  const { count } = units;
  const places = new Uint32Array(count + 1).fill(count);
  orderByGroups(linkage, count).forEach((unit, place) => (places[unit] = place));
  const keys = unitsOfRows(units, rows).map((unit) => places[unit]);
  return Uint32Array.from(keys.keys()).sort((a, b) => keys[a] - keys[b] || a - b);
}

function fixingFrames(frames: Frame[], margin: number): Uint32Array {
  const low = (margin + FIXED_WITHIN) * PROBABILITY_SCALE;
  const high = PROBABILITY_SCALE - low;
  const final = frames[frames.length - 1].probabilities;
  const since = new Uint32Array(final.length).fill(frames.length);
  for (let frame = frames.length - 1; frame >= 0; frame--) {
    const { probabilities } = frames[frame];
    for (let bit = 0; bit < final.length; bit++) {
      if (since[bit] !== frame + 1) continue;
      if (final[bit] >= high ? probabilities[bit] >= high : probabilities[bit] <= low) since[bit] = frame;
    }
  }
  return since;
}

/** Which bits an axis shows, and in what order. A slot counts from the first one shown. */
export class Arrangement {
  readonly first: number;
  readonly count: number;
  private readonly picked = new WeakMap<object, unknown>();

  /** `zoom` is rounded to whole bits. Without `sorted`, bits are in index order. */
  constructor(
    readonly bits: number,
    private readonly zoom?: Range,
    readonly sorted?: Uint32Array,
  ) {
    this.count = zoom ? Math.min(bits, Math.max(1, Math.round(zoom.max - zoom.min))) : bits;
    this.first = zoom ? Math.min(bits - this.count, Math.max(0, Math.round(zoom.min + 0.5))) : 0;
  }

  /** Place i on the axis covers i − ½ to i + ½. */
  get range(): Range {
    return { min: this.first - 0.5, max: this.first + this.count - 0.5 };
  }

  /** Takes a range that is measured on the axis to the zoom before rounding, so that steps of less than a bit add up. */
  unround({ min, max }: Range): Range {
    const exact = fitZoom(this.zoom, { min: -0.5, max: this.bits - 0.5 }, 1) ?? this.range;
    const map = (place: number): number => valueAtShare(shareOf(place, this.range), exact);
    return { min: map(min), max: map(max) };
  }

  bitAt(slot: number): number {
    return this.sorted ? this.sorted[this.first + slot] : this.first + slot;
  }

  /** The slots of those of `bits` that are shown. */
  slotsOf(bits: number[]): number[] {
    if (bits.length === 0) return [];
    const wanted = new Set(bits);
    const slots: number[] = [];
    for (let slot = 0; slot < this.count; slot++) if (wanted.has(this.bitAt(slot))) slots.push(slot);
    return slots;
  }

  /** A frame's values by slot. The same values give the same array, so that their bins stay cached. */
  pick<Values extends Uint16Array | Int8Array>(values: Values): Values {
    const { first, count, sorted } = this;
    if (!sorted && count === this.bits) return values;
    let picked = this.picked.get(values) as Values | undefined;
    if (!picked) {
      picked = (sorted ? values.slice(0, count) : values.subarray(first, first + count)) as Values;
      if (sorted) for (let slot = 0; slot < count; slot++) picked[slot] = values[sorted[first + slot]];
      this.picked.set(values, picked);
    }
    return picked;
  }
}
