import type { Extent } from '../extent.js';
import { Random } from '../random.js';
import { Coins, type Marginals, roll } from './part.js';

/** Whether each value is one code of the string, and all are equally likely. */
function isPlain({ scale, bits }: Extent): boolean {
  return scale.count === 2 ** bits && scale.positionOf(1) === 1 / scale.count;
}

/**
 * A number, as the Gray bits of its position on its scale, so that learning takes the logarithm of its count of values.
 * The code is fine enough for each value to have one to itself, and a code on a border is split in proportion.
 */
export class Position extends Coins {
  override readonly unitsAreCells = false;
  readonly #isPlain = isPlain(this.field);
  readonly #codes = 2 ** this.units;

  constructor(field: Extent, first: number) {
    super(field, first, field.bits + Number(!isPlain(field) && !field.scale.range?.isLog));
  }

  /** It aims at the value that `initial` makes likeliest, and each bit is as sure as the string's. */
  override start(p: Float64Array, initial?: readonly number[]): void {
    if (!initial || this.#isPlain) return super.start(p, initial);
    const { scale } = this.field;
    const level = scale.levelOfCode(likeliestCode(initial, 0, initial.length));
    let position = (scale.positionOf(level) + scale.positionOf(level + 1)) / 2;
    for (let i = 0, before = 0; i < this.units; i++) {
      const digit = Math.floor((position *= 2));
      const sureness = Math.abs(initial[Math.min(i, initial.length - 1)] - 0.5);
      p[this.first + i] = digit === before ? 0.5 - sureness : 0.5 + sureness;
      [position, before] = [position - digit, digit];
    }
  }

  override draw(p: Float64Array, random: Random, genes: Float64Array, marks: Uint8Array, row: number): void {
    genes[this.field.gene] = this.drawLevel(p, random, marks, row);
  }

  private drawLevel(p: Float64Array, random: Random, marks: Uint8Array, row: number): number {
    const { first, units, field } = this;
    let code = 0;
    for (let unit = first, digit = 0; unit < first + units; unit++)
      code = 2 * code + (digit ^= marks[row + unit] = Number(roll(random) < p[unit]));
    return this.#isPlain ? code : field.scale.levelAt((code + roll(random)) / this.#codes);
  }

  override likeliest(p: Float64Array, genes: Float64Array): void {
    const code = likeliestCode(p, this.first, this.units);
    genes[this.field.gene] = this.field.scale.levelAt((code + 0.5) / this.#codes);
  }

  override show(p: Float64Array, { chances, probabilities, effort }: Marginals): void {
    const { scale, cell, cells, from } = this.field;
    for (let bin = 0, before = 0; bin < cells; bin++) {
      const below = bin === cells - 1 ? 1 : this.chanceBelow(p, scale.positionOf(scale.bins[bin + 1]));
      chances[cell + bin] = Math.max(0, below - before);
      before = below;
    }
    if (this.#isPlain) probabilities.set(p.subarray(this.first, this.first + this.units), from);
    else this.showBits(p, probabilities, effort);
  }

  private chanceBelow(p: Float64Array, position: number): number {
    let [below, mass] = [0, 1];
    for (let unit = this.first, digit = 0; unit < this.first + this.units; unit++) {
      const lower = digit === 1 ? p[unit] : 1 - p[unit];
      digit = Number((position *= 2) >= 1);
      position -= digit;
      below += digit * mass * lower;
      mass *= digit === 1 ? 1 - lower : lower;
    }
    return below + mass * position;
  }

  /** Sums over the values, or over `effort` draws where there are more values than that. */
  private showBits(p: Float64Array, probabilities: Float64Array, effort: number): void {
    const { field } = this;
    const { scale, bits, from } = field;
    const code = new Uint8Array(this.units);
    const add = (level: number, chance: number): void => {
      field.writeGene(0, level, code, -from);
      for (let bit = 0; bit < bits; bit++) probabilities[from + bit] += chance * code[bit];
    };
    if (scale.count > effort) {
      const random = new Random(0);
      for (let draw = 0; draw < effort; draw++) add(this.drawLevel(p, random, code, -this.first), 1 / effort);
      return;
    }
    for (let level = 0, before = 0; level < scale.count; level++) {
      const below = level === scale.count - 1 ? 1 : this.chanceBelow(p, scale.positionOf(level + 1));
      add(level, below - before);
      before = below;
    }
  }
}

function likeliestCode(p: ArrayLike<number>, first: number, bits: number): number {
  let code = 0;
  for (let bit = first, digit = 0; bit < first + bits; bit++)
    code = 2 * code + (digit ^= Number(p[bit] > 0.5));
  return code;
}
