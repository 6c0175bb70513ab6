import { range } from 'd3-array';
import { checkArgumentCount, checkFields, demand } from '../arguments.js';
import type { SizeLimits } from '../extent.js';
import {
  type ChanceOf,
  type Declared,
  Field,
  type FieldKind,
  type NamedChances,
  type Place,
  type Reader,
} from '../field.js';
import { MAX_BITS } from '../limits.js';
import { Members } from '../models/members.js';
import { Coins, type Part } from '../models/part.js';
import type { Random } from '../random.js';
import { YES_OR_NO } from '../scale.js';
import { indicesOf, itemChances, itemNames, itemsOf, rearrange, takeByWeight } from './shared.js';

export interface SubsetVariable<T = unknown> extends Declared<T[]> {
  kind: 'subset';
  items: readonly T[];
  min: number;
  max: number;
}

/** `size` of the items, or of 0 … n − 1, in their first order. Without `size`, any number of them. */
export function subset(n: number, size?: number | { min?: number; max?: number }): SubsetVariable<number>;
export function subset<const T>(
  items: readonly T[],
  size?: number | { min?: number; max?: number },
): SubsetVariable<T>;
export function subset(
  given: number | readonly unknown[],
  size: number | { min?: number; max?: number } = {},
): SubsetVariable {
  checkArgumentCount('subset(items, size)', arguments.length);
  const items = itemsOf('subset', given, MAX_BITS);
  if (typeof size !== 'number') checkFields("subset's size, unless it is a number,", size, ['min', 'max']);
  const { min = 0, max = items.length } = typeof size === 'number' ? { min: size, max: size } : size;
  demand(
    Number.isInteger(min) && Number.isInteger(max) && min >= 0 && min <= max && min <= items.length,
    `A subset of ${items.length} items cannot have ${min === max ? min : `from ${min} to ${max}`} of them.`,
  );
  return { kind: 'subset', items, min, max: Math.min(max, items.length) };
}

export const SUBSET: FieldKind<SubsetVariable> = {
  name: 'subset',
  itemsAt: 'items',
  redeclare: ({ items, min, max }) => subset(items, { min, max }),
  createField: (variable, place) => new SubsetField(variable, place),
};

/** With this many items for each member, `indexOf` finds the members sooner than a loop. */
const SPARSE = 50;

class SubsetField extends Field<SubsetVariable> {
  override readonly members: SizeLimits;
  #ways?: number[][];

  constructor(variable: SubsetVariable, place: Place) {
    const n = variable.items.length;
    super(variable, place, { bits: n, genes: n, cells: n, scale: YES_OR_NO });
    this.members = { min: variable.min, max: variable.max };
  }

  override get isBinary(): boolean {
    return this.members.min === 0 && this.members.max === this.genes;
  }

  private get isSparse(): boolean {
    return SPARSE * this.members.max < this.genes;
  }

  private sizeIn(genes: Float64Array): number {
    return genes.subarray(this.gene, this.gene + this.genes).reduce((sum, member) => sum + member);
  }

  /** Too many members lose the last ones, and too few gain the first items that are absent. */
  read(string: ArrayLike<number>, genes: Float64Array, offset: number): void {
    const { gene, genes: n } = this;
    const { min, max } = this.members;
    const from = offset + this.from;
    let size = 0;
    if (this.isSparse && string instanceof Uint8Array) {
      const own = string.subarray(from, from + n);
      genes.fill(0, gene, gene + n);
      for (let item = -1; size < max && (item = own.indexOf(1, item + 1)) >= 0; size++)
        genes[gene + item] = 1;
    } else {
      for (let item = 0; item < n; item++) size += genes[gene + item] = string[from + item];
      for (let item = n - 1; size > max; genes[gene + item--] = 0) size -= genes[gene + item];
    }
    for (let item = 0; size < min; genes[gene + item++] = 1) size += 1 - genes[gene + item];
  }

  write(genes: Float64Array, string: Uint8Array, offset: number): void {
    const { gene, genes: n } = this;
    for (let item = 0, from = offset + this.from; item < n; item++) string[from + item] = genes[gene + item];
  }

  writeGene(item: number, level: number, string: Uint8Array, offset: number): void {
    string[offset + this.from + item] = level;
  }

  createReader(): Reader {
    const { gene, genes: n } = this;
    const { items, max } = this.variable;
    if (this.isSparse)
      return (genes) => {
        const values: unknown[] = [];
        const own = genes.subarray(gene, gene + n);
        for (let i = -1; values.length < max && (i = own.indexOf(1, i + 1)) >= 0;) values.push(items[i]);
        return values;
      };
    return (genes) => {
      const values: unknown[] = [];
      for (let i = 0; i < n; i++) if (genes[gene + i] === 1) values.push(items[i]);
      return values;
    };
  }

  store(value: unknown, genes: Float64Array): void {
    for (const item of indicesOf(this, this.variable.items, value, this.members)) genes[this.gene + item] = 1;
  }

  nameChances(chanceOf: ChanceOf): NamedChances {
    return itemChances(this.variable.items, this, chanceOf);
  }

  valueNames(): string[] {
    return itemNames(this.variable.items);
  }

  cellLabels(names: string[]): string[] {
    return names.map((item) => `${this.name}: ${item}`);
  }

  count(): number {
    const { genes: n } = this;
    const { min, max } = this.members;
    let count = 0;
    for (let size = min; size <= max && count <= 2 ** 53; size++) {
      let ways = 1;
      for (let k = 1; k <= Math.min(size, n - size) && ways < Infinity; k++)
        ways = Math.round((ways * (n - k + 1)) / k);
      count += ways;
    }
    return count;
  }

  /** At [i][m], in how many ways the items from i on complete a subset that has m members so far. */
  private get ways(): number[][] {
    if (this.#ways) return this.#ways;
    const { min, max } = this.members;
    const ways = [range(max + 2).map((size) => Number(size >= min && size <= max))];
    while (ways.length <= this.genes)
      ways.unshift(ways[0].map((without, m, next) => without + (next[m + 1] ?? 0)));
    return (this.#ways = ways);
  }

  indexOf(genes: Float64Array): number {
    const { gene, genes: n, ways } = this;
    let index = 0;
    for (let i = 0, size = 0; i < n; i++) if (genes[gene + i]) index += ways[i + 1][size++];
    return index;
  }

  setIndex(index: number, genes: Float64Array): void {
    const { gene, genes: n, ways } = this;
    for (let i = 0, size = 0; i < n; i++)
      if ((genes[gene + i] = Number(index >= ways[i + 1][size]))) index -= ways[i + 1][size++];
  }

  override first(genes: Float64Array, size = this.members.min): void {
    const end = this.gene + this.genes;
    genes.fill(0, this.gene, end).fill(1, end - size, end);
  }

  /** Smaller subsets come first. */
  override next(genes: Float64Array): boolean {
    if (rearrange(this, genes)) return true;
    const size = this.sizeIn(genes);
    const { min, max } = this.members;
    this.first(genes, size < max ? size + 1 : min);
    return size < max;
  }

  /** Every size is equally likely. */
  draw(random: Random, genes: Float64Array): void {
    const { min, max } = this.members;
    const size = min + random.below(max - min + 1);
    for (let item = 0; item < this.genes; item++) {
      const place = this.gene + random.below(item + 1);
      genes[this.gene + item] = genes[place];
      genes[place] = Number(item < size);
    }
  }

  drawByChances(chances: readonly number[], random: Random, genes: Float64Array): void {
    const { gene, genes: n, cell } = this;
    const chanceOf = (item: number): number => chances[cell + item];
    const [absent, present]: number[][] = [[], []];
    for (let item = 0; item < n; item++) (random.uniform() < chanceOf(item) ? present : absent).push(item);
    while (present.length > this.members.max) takeByWeight(present, random, (item) => 1 - chanceOf(item));
    while (present.length < this.members.min) present.push(takeByWeight(absent, random, chanceOf));
    genes.fill(0, gene, gene + n);
    for (const item of present) genes[gene + item] = 1;
  }

  tally(genes: Float64Array, cells: Float64Array | Uint8Array, weight: number, offset: number): void {
    const { gene, genes: n, cell } = this;
    for (let i = 0; i < n; i++) cells[offset + cell + i] += weight * genes[gene + i];
  }

  createModel(first: number): Part {
    return this.isBinary ? new Coins(this, first, this.genes) : new Members(this, first, this.members);
  }

  neighbours(genes?: Float64Array): number {
    const size = genes ? this.sizeIn(genes) : (this.members.min + this.members.max) / 2;
    return (size + 1) * (this.genes - size + 1);
  }

  workOfNeighbours(): number {
    const { genes: n } = this;
    return n * n * Math.min(this.members.max, n - this.members.min, n / 4);
  }

  /** With i = j, it adds or drops a member. */
  override swap(genes: Float64Array, i: number, j: number): boolean {
    if (i !== j) return super.swap(genes, i, j);
    const { min, max } = this.members;
    const member = genes[this.gene + i];
    if (min === max || this.sizeIn(genes) === (member ? min : max)) return false;
    genes[this.gene + i] = 1 - member;
    return true;
  }

  override moveAtRandom(genes: Float64Array, random: Random): [number, number] {
    const { genes: n } = this;
    const canResize = this.members.min < this.members.max;
    const resizes = canResize && random.below(3) === 0;
    for (let tries = 0; ; tries++) {
      const i = random.below(n);
      // An empty or a full subset has nothing to swap.
      const j = resizes || (canResize && tries > n) ? i : random.below(n);
      if (this.swap(genes, i, j)) return [i, j];
    }
  }

  override changeGene(genes: Float64Array, item: number, random: Random): void {
    const { gene, genes: n } = this;
    super.changeGene(genes, item, random);
    if (this.isBinary) return;
    const level = genes[gene + item];
    const alike = range(gene, gene + n).filter((each) => genes[each] === level);
    const size = level ? alike.length : n - alike.length;
    if (size < this.members.min || size > this.members.max)
      genes[alike[random.pick(alike.length)]] = 1 - level;
  }
}
