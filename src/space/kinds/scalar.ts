// What numbers, choices and flags have in common.
import { range } from 'd3-array';
import { type Declared, Field, type Place, type Reader } from '../field.js';
import { createFinder, shownItems } from '../items.js';
import { power } from '../math.js';
import type { Part } from '../models/part.js';
import { Choice } from '../models/rows.js';
import { scalarMoves } from '../moves/scalar-moves.js';
import type { Random } from '../random.js';
import type { Scale } from '../scale.js';
import { quote } from '../usage-error.js';
import { formatValue, LABEL_DIGITS, MOST_DIGITS } from '../value-text.js';
import { refuse, takeByWeight, writeBinary } from './shared.js';

/** Longer codes are read and written in two pieces, since shifts work on 32 bits. */
const WORD_BITS = 30;
const WORD = 1 << WORD_BITS;

export const SCALAR = { isScalar: true, moves: scalarMoves };

/** One gene, its level. A Gray code in the string. A cell for each bin of its scale. */
export abstract class ScalarField<V extends Declared> extends Field<V> {
  override readonly isScalar = true;

  constructor(variable: V, place: Place, scale: Scale, cells = scale.bins.length - 1) {
    super(variable, place, { bits: scale.bits, genes: 1, cells, scale });
  }

  override get isBinary(): boolean {
    return this.bits <= 1;
  }

  read(string: ArrayLike<number>, genes: Float64Array, offset: number): void {
    genes[this.gene] = this.scale.levelOfCode(readCode(string, offset + this.from, this.bits));
  }

  write(genes: Float64Array, string: Uint8Array, offset: number): void {
    writeCode(this.scale.codeOf(genes[this.gene]), string, offset + this.from, this.bits);
  }

  writeGene(_index: number, level: number, string: Uint8Array, offset: number): void {
    writeCode(this.scale.codeOf(level), string, offset + this.from, this.bits);
  }

  createReader(): Reader {
    const { gene, scale } = this;
    return (genes) => scale.valueAt(genes[gene]);
  }

  createListReader(length: number): Reader {
    const { gene } = this;
    const { valueAt } = this.scale;
    const blank = Array.from({ length }, () => valueAt(0));
    return (genes) => {
      const values = blank.slice();
      for (let i = 0; i < length; i++) values[i] = valueAt(genes[gene + i]);
      return values;
    };
  }

  /** Most values are found as they are, with no table of a million choices. */
  protected levelAmong(choices: readonly unknown[], value: unknown): number {
    const place = choices.indexOf(value);
    const level = place >= 0 ? place : createFinder(choices)(value);
    return level >= 0 ? level : refuse(this.name, value, `one of ${quote(shownItems(choices))}`);
  }

  /** A name for each bin, from what is shown for each level. */
  protected binNames(shownAt: (level: number) => unknown): string[] {
    const { bins } = this.scale;
    for (let digits = LABEL_DIGITS; ; digits++) {
      const textAt = (level: number): string => formatValue(shownAt(level), digits);
      const starts = bins.slice(0, -1).map(textAt);
      // A narrow range far from zero needs more digits.
      if (new Set(starts).size < starts.length && digits < MOST_DIGITS) continue;
      return starts.map((first, bin) => {
        const last = textAt(bins[bin + 1] - 1);
        if (bins[bin + 1] - bins[bin] === 1) return first;
        return first.startsWith('-') ? `${first} to ${last}` : `${first}–${last}`;
      });
    }
  }

  cellLabels(names: string[]): string[] {
    const { bins } = this.scale;
    return names.map((value, bin) => `${this.name}${bins[bin + 1] - bins[bin] === 1 ? ' =' : ''} ${value}`);
  }

  count(): number {
    return this.scale.count;
  }

  indexOf(genes: Float64Array): number {
    return genes[this.gene];
  }

  setIndex(index: number, genes: Float64Array): void {
    genes[this.gene] = index;
  }

  draw(random: Random, genes: Float64Array): void {
    genes[this.gene] = this.scale.levelAt(random.uniform());
  }

  /** Evenly within its bin. */
  drawByChances(chances: readonly number[], random: Random, genes: Float64Array): void {
    const { bins } = this.scale;
    const bin = takeByWeight(range(this.cells), random, (each) => chances[this.cell + each]);
    genes[this.gene] = bins[bin] + Math.floor(random.uniform() * (bins[bin + 1] - bins[bin]));
  }

  tally(genes: Float64Array, cells: Float64Array | Uint8Array, weight: number, offset: number): void {
    cells[offset + this.cell + this.scale.binOf(genes[this.gene])] += weight;
  }

  createModel(first: number): Part {
    return new Choice(this, first);
  }

  neighbours(): number {
    return this.cells;
  }

  workOfNeighbours(): number {
    return this.scale.ordered ? 2 : this.scale.count;
  }

  /** A number takes a step of any size. */
  override moveAtRandom(genes: Float64Array, random: Random): [number, number] {
    const { count, ordered } = this.scale;
    const step = ordered ? Math.floor(power(count, random.uniform())) : 1 + random.below(count - 1);
    genes[this.gene] = (genes[this.gene] + (random.below(2) ? step : count - step)) % count;
    return [0, 0];
  }
}

/** A Gray bit says whether a binary digit differs from the one before it. */
function writeCode(code: number, string: Uint8Array, from: number, bits: number): void {
  if (bits <= WORD_BITS) return writeBinary(code ^ (code >> 1), string, from, bits);
  const high = (code / WORD) | 0;
  const low = (code - high * WORD) | 0;
  writeBinary(high ^ (high >> 1), string, from, bits - WORD_BITS);
  writeBinary(low ^ (low >> 1) ^ (high << (WORD_BITS - 1)), string, from + bits - WORD_BITS, WORD_BITS);
}

function readCode(string: ArrayLike<number>, from: number, bits: number): number {
  if (bits <= WORD_BITS) return readWord(string, from, bits, 0);
  const high = readWord(string, from, bits - WORD_BITS, 0);
  return high * WORD + readWord(string, from + bits - WORD_BITS, WORD_BITS, high & 1);
}

/** The binary digits of Gray bits that follow the digit `before`. */
function readWord(string: ArrayLike<number>, from: number, bits: number, before: number): number {
  const end = from + bits;
  let word = before;
  let bit = from;
  for (; bit + 5 <= end; bit += 5) {
    const four =
      (string[bit] << 4) | (string[bit + 1] << 3) | (string[bit + 2] << 2) | (string[bit + 3] << 1);
    word = (word << 5) | four | string[bit + 4];
  }
  for (; bit < end; bit++) word = (word << 1) | string[bit];
  word ^= word >> 1;
  word ^= word >> 2;
  word ^= word >> 4;
  word ^= word >> 8;
  word ^= word >> 16;
  return word ^ (before << bits);
}
