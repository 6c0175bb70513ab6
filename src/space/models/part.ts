import type { Extent } from '../extent.js';
import type { Random } from '../random.js';

/** In [0, 1), from one word: half the cost of `Random.uniform`. */
export const roll = (random: Random): number => random.uint32() / 2 ** 32;

/** What the charts show, by the cells and the bits of the `SearchSpace`. */
export interface Marginals {
  chances: Float64Array;
  probabilities: Float64Array;
  /** How many values or draws a number may go through to find the probabilities of its bits. */
  effort: number;
}

/**
 * The model of one field. It owns a stretch of the kernel's vector `p`, whose entries are called units.
 * A drawn solution sets each unit to 0 or 1, and the update moves `p` towards or away from those.
 */
export abstract class Part {
  /** How many things a draw decides: a value, each position, each member, or each bit of a number. */
  abstract readonly decisions: number;
  /** Whether unit i is the field's cell i. */
  readonly unitsAreCells: boolean = true;

  constructor(
    readonly field: Extent,
    readonly first: number,
    readonly units: number,
  ) {}

  /** `initial` has a probability for each bit of the field, and is absent where all are ½. */
  abstract start(p: Float64Array, initial?: readonly number[]): void;
  /** Makes the units a distribution again, within the margin. */
  abstract settle(p: Float64Array, margin: number): void;
  /** Comes once before the draws of a generation. */
  prepare?(p: Float64Array): void;
  /** Fills the field's genes, and marks its units in `marks`, which is all zeros from `row` on. */
  abstract draw(p: Float64Array, random: Random, genes: Float64Array, marks: Uint8Array, row: number): void;
  abstract likeliest(p: Float64Array, genes: Float64Array): void;
  /** Adds to marginals that are all zeros. */
  abstract show(p: Float64Array, marginals: Marginals): void;

  /** Moves one decision this share of the way to a random value. */
  mutate(p: Float64Array, decision: number, shift: number, random: Random): void {
    p[this.first + decision] += shift * ((random.uint32() >>> 31) - p[this.first + decision]);
  }

  /** How many decisions of a draw are expected to differ from their likeliest value. */
  open(p: Float64Array): number {
    let open = 0;
    for (let unit = this.first; unit < this.first + this.units; unit++) open += 0.5 - Math.abs(p[unit] - 0.5);
    return open;
  }
}

/** Independent units, each the chance of a yes. */
export class Coins extends Part {
  readonly decisions = this.units;
  override readonly unitsAreCells: boolean = this.units === this.field.cells;

  start(p: Float64Array, initial?: readonly number[]): void {
    if (initial) p.set(initial, this.first);
    else p.fill(0.5, this.first, this.first + this.units);
  }

  settle(p: Float64Array, margin: number): void {
    for (let unit = this.first; unit < this.first + this.units; unit++)
      p[unit] = Math.min(1 - margin, Math.max(margin, p[unit]));
  }

  draw(p: Float64Array, random: Random, genes: Float64Array, marks: Uint8Array, row: number): void {
    const { first, units, field } = this;
    for (let i = 0; i < units; i++)
      genes[field.gene + i] = marks[row + first + i] = Number(roll(random) < p[first + i]);
  }

  likeliest(p: Float64Array, genes: Float64Array): void {
    for (let i = 0; i < this.units; i++) genes[this.field.gene + i] = Number(p[this.first + i] > 0.5);
  }

  show(p: Float64Array, { chances, probabilities }: Marginals): void {
    const { first, units, field } = this;
    for (let i = 0; i < units; i++) chances[field.cell + i] = probabilities[field.from + i] = p[first + i];
  }
}
