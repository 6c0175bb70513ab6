import { range, shuffler } from 'd3-array';
import { checkArgumentCount } from '../arguments.js';
import {
  type ChanceOf,
  type Declared,
  Field,
  type FieldKind,
  type NamedChances,
  type Place,
  type Reader,
} from '../field.js';
import { MAX_PERMUTATION } from '../limits.js';
import type { Part } from '../models/part.js';
import { Ordering } from '../models/rows.js';
import { orderingMoves } from '../moves/ordering-moves.js';
import type { Random } from '../random.js';
import { Scale } from '../scale.js';
import {
  indicesOf,
  itemChances,
  itemNames,
  itemsOf,
  lookUp,
  rearrange,
  shuffleInto,
  takeByWeight,
  writeBinary,
} from './shared.js';

export interface PermutationVariable<T = unknown> extends Declared<T[]> {
  kind: 'permutation';
  items: readonly T[];
}

/** All the items, or 0 … n − 1, in some order. */
export function permutation(n: number): PermutationVariable<number>;
export function permutation<const T>(items: readonly T[]): PermutationVariable<T>;
export function permutation(items: number | readonly unknown[]): PermutationVariable {
  checkArgumentCount('permutation(items)', arguments.length);
  return { kind: 'permutation', items: itemsOf('permutation', items, MAX_PERMUTATION) };
}

export const PERMUTATION: FieldKind<PermutationVariable> = {
  name: 'permutation',
  itemsAt: 'items',
  redeclare: ({ items }) => permutation(items),
  createField: (variable, place) => new PermutationField(variable, place),
  moves: orderingMoves,
};

/** Marks the items that have been read. */
const PLACED = new Uint8Array(MAX_PERMUTATION);

/** A gene for each position, its item, in binary in the string. */
class PermutationField extends Field<PermutationVariable> {
  override readonly isOrdering = true;

  constructor(variable: PermutationVariable, place: Place) {
    const { items } = variable;
    const n = items.length;
    const scale = place.scale ?? new Scale(n, (item) => items[item]);
    super(variable, place, { bits: n * scale.bits, genes: n, cells: n * n, scale });
  }

  /** A position whose code is no item, or an item already placed, gets the first item that is left over. */
  read(string: ArrayLike<number>, genes: Float64Array, offset: number): void {
    const { gene, genes: n } = this;
    const placed = PLACED.fill(0, 0, n);
    const width = this.scale.bits;
    let gaps = 0;
    for (let position = 0, bit = offset + this.from; position < n; position++) {
      let item = 0;
      for (const end = bit + width; bit < end; bit++) item = (item << 1) | string[bit];
      if (item < n && placed[item] === 0) placed[item] = 1;
      else {
        item = -1;
        gaps++;
      }
      genes[gene + position] = item;
    }
    for (let position = 0, item = 0; gaps > 0; position++) {
      if (genes[gene + position] >= 0) continue;
      while (placed[item] === 1) item++;
      genes[gene + position] = item++;
      gaps--;
    }
  }

  write(genes: Float64Array, string: Uint8Array, offset: number): void {
    const { gene, genes: n, from } = this;
    const width = this.scale.bits;
    for (let i = 0; i < n; i++) writeBinary(genes[gene + i], string, offset + from + i * width, width);
  }

  writeGene(position: number, item: number, string: Uint8Array, offset: number): void {
    const width = this.scale.bits;
    writeBinary(item, string, offset + this.from + position * width, width);
  }

  createReader(): Reader {
    return lookUp(this.variable.items, this.gene, this.genes);
  }

  store(value: unknown, genes: Float64Array): void {
    const size = { min: this.genes, max: this.genes };
    genes.set(indicesOf(this, this.variable.items, value, size), this.gene);
  }

  nameChances(chanceOf: ChanceOf): NamedChances {
    const { items } = this.variable;
    return items.map((_, position) => itemChances(items, this, chanceOf, position * this.genes));
  }

  valueNames(): string[] {
    return itemNames(this.variable.items);
  }

  cellLabels(names: string[]): string[] {
    return names.flatMap((_, position) => names.map((item) => `${this.name}[${position}] = ${item}`));
  }

  count(): number {
    let count = 1;
    for (let k = 2; k <= this.genes && count < Infinity; k++) count *= k;
    return count;
  }

  /** By the Lehmer code: each position's digit counts the smaller items after it. */
  indexOf(genes: Float64Array): number {
    const { gene, genes: n } = this;
    let index = 0;
    for (let i = 0; i < n; i++) {
      index *= n - i;
      for (let j = i + 1; j < n; j++) index += Number(genes[gene + j] < genes[gene + i]);
    }
    return index;
  }

  setIndex(index: number, genes: Float64Array): void {
    const { gene, genes: n } = this;
    for (let i = n - 1; i >= 0; index = Math.floor(index / (n - i--))) {
      const item = (genes[gene + i] = index % (n - i));
      for (let j = i + 1; j < n; j++) if (genes[gene + j] >= item) genes[gene + j]++;
    }
  }

  override next(genes: Float64Array): boolean {
    return rearrange(this, genes);
  }

  draw(random: Random, genes: Float64Array): void {
    shuffleInto(this, genes, random, (item) => item);
  }

  drawByChances(chances: readonly number[], random: Random, genes: Float64Array): void {
    const { gene, genes: n, cell } = this;
    const left = range(n);
    for (const position of shuffler(() => random.uniform())(range(n)))
      genes[gene + position] = takeByWeight(left, random, (item) => chances[cell + position * n + item]);
  }

  tally(genes: Float64Array, cells: Float64Array | Uint8Array, weight: number, offset: number): void {
    const { gene, genes: n, cell } = this;
    for (let i = 0; i < n; i++) cells[offset + cell + i * n + genes[gene + i]] += weight;
  }

  createModel(first: number): Part {
    return new Ordering(this, first);
  }

  neighbours(): number {
    return this.cells / 4;
  }

  workOfNeighbours(): number {
    return this.cells ** 2 / 4;
  }

  override changeGene(genes: Float64Array, position: number, random: Random): void {
    this.swap(genes, position, random.pick(this.genes));
  }
}
