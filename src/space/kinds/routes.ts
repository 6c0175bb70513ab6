import { range } from 'd3-array';
import type { RoutesExtent } from '../extent.js';
import type { ChanceOf, NamedChances, Place, Reader } from '../field.js';
import type { GroupSizes } from '../group-sizes.js';
import type { Part } from '../models/part.js';
import { Routes } from '../models/routes.js';
import type { Random } from '../random.js';
import { Scale } from '../scale.js';
import { GroupNumbering, groupsOf, type PartitionField, type PartitionVariable, sizesOf } from './groups.js';
import { OrderingField } from './ordering.js';
import { itemChances, itemNames, rearrange } from './shared.js';

/** How often each group shares its items afresh with another, after a draw had to be cut down to the sizes. */
const MIXING_SWEEPS = 6;

/** A partition whose groups are in order: one ordering of the items and of a separator between each group and the next. */
export class RoutesField extends OrderingField<PartitionVariable> implements RoutesExtent, PartitionField {
  readonly separator?: number;
  readonly sizes?: GroupSizes;
  readonly #limits: GroupSizes;
  /** Scratch space, which `split` fills: the items without the separators, and the size of each group. */
  readonly #items: Float64Array;
  readonly #counts: Int32Array;
  #numbering?: GroupNumbering;

  constructor(variable: PartitionVariable, place: Place) {
    const { items, groups } = variable;
    const n = items.length;
    const counts = new Int32Array(groups > 1 ? n + 1 : n).fill(1).fill(groups - 1, n);
    super(
      variable,
      place,
      place.scale ?? new Scale(counts.length, (level) => items[level]),
      counts,
      n + groups - 1,
    );
    this.#limits = sizesOf(variable);
    this.separator = groups > 1 ? n : undefined;
    this.sizes = this.#limits.isLimited ? this.#limits : undefined;
    this.#items = new Float64Array(n);
    this.#counts = new Int32Array(groups);
  }

  /** Gives the sizes. */
  private split(genes: Float64Array): Int32Array {
    const items = this.#items;
    const counts = this.#counts.fill(0);
    for (let position = 0, group = 0; position < this.genes; position++) {
      const level = genes[this.gene + position];
      if (level === items.length) group++;
      else {
        items[position - group] = level;
        counts[group]++;
      }
    }
    return counts;
  }

  private join(genes: Float64Array): void {
    const [items, counts] = [this.#items, this.#counts];
    for (let group = 0, item = 0; group < counts.length; group++) {
      if (group > 0) genes[this.gene + item + group - 1] = items.length;
      for (const end = item + counts[group]; item < end; item++)
        genes[this.gene + item + group] = items[item];
    }
  }

  private fits(genes: Float64Array): boolean {
    const { sizes, gene } = this;
    if (!sizes) return true;
    const end = gene + this.genes;
    let from = gene;
    for (let at = gene, separator = sizes.items; at < end; at++) {
      if (genes[at] !== separator) continue;
      if (!sizes.allows(at - from)) return false;
      from = at + 1;
    }
    return sizes.allows(end - from);
  }

  fit(genes: Float64Array): boolean {
    if (this.fits(genes)) return false;
    this.#limits.fit(this.split(genes));
    this.join(genes);
    return true;
  }

  override read(string: ArrayLike<number>, genes: Float64Array, offset: number): void {
    super.read(string, genes, offset);
    this.fit(genes);
  }

  createReader(items = this.variable.items): Reader {
    const { gene, genes: positions } = this;
    return (genes) => {
      let group: unknown[] = [];
      const values = [group];
      for (let position = 0; position < positions; position++) {
        const level = genes[gene + position] | 0;
        if (level < items.length) group.push(items[level]);
        else values.push((group = []));
      }
      return values;
    };
  }

  groupsIn(genes: Float64Array): number[][] {
    return this.createReader(range(this.#items.length))(genes) as number[][];
  }

  store(value: unknown, genes: Float64Array): void {
    this.setGroups(groupsOf(this, value), genes);
  }

  private setGroups(groups: number[][], genes: Float64Array): void {
    this.#items.set(groups.flat());
    this.#counts.set(groups.map(({ length }) => length));
    this.join(genes);
  }

  /** What a position's chances lack of 1 is the chance that a group ends there. */
  nameChances(chanceOf: ChanceOf): NamedChances {
    return range(this.genes).map((position) =>
      itemChances(this.variable.items, this, chanceOf, position * this.scale.count),
    );
  }

  valueNames(): string[] {
    return [...itemNames(this.variable.items), ...(this.separator === undefined ? [] : ['(next group)'])];
  }

  cellLabels(names: string[]): string[] {
    return range(this.genes).flatMap((position) =>
      names.map((item) => `${this.name}, position ${position} = ${item}`),
    );
  }

  private get numbering(): GroupNumbering {
    return (this.#numbering ??= new GroupNumbering(this.variable));
  }

  override count(): number {
    return this.numbering.count;
  }

  override indexOf(genes: Float64Array): number {
    return this.numbering.indexOf(this.groupsIn(genes));
  }

  override setIndex(index: number, genes: Float64Array): void {
    this.setGroups(this.numbering.groupsAt(index), genes);
  }

  override first(genes: Float64Array): void {
    this.#items.set(range(this.#items.length));
    this.#limits.first(this.#counts);
    this.join(genes);
  }

  override next(genes: Float64Array): boolean {
    const sizes = this.split(genes);
    const hasNext =
      rearrange({ gene: 0, genes: this.#items.length }, this.#items) || this.#limits.next(sizes);
    this.join(genes);
    return hasNext;
  }

  /** Every value is equally likely, or nearly so where the sizes are limited. */
  override draw(random: Random, genes: Float64Array): void {
    super.draw(random, genes);
    if (!this.fit(genes)) return;
    const { groups, min, max } = this.#limits;
    const counts = this.#counts;
    for (let step = 0; step < MIXING_SWEEPS * groups; step++) {
      const a = step % groups;
      const b = (a + 1 + random.pick(groups - 1)) % groups;
      const both = counts[a] + counts[b];
      const least = Math.max(min, both - max);
      counts[a] = least + random.pick(both - 2 * least + 1);
      counts[b] = both - counts[a];
    }
    this.join(genes);
  }

  override drawByChances(chances: readonly number[], random: Random, genes: Float64Array): void {
    super.drawByChances(chances, random, genes);
    this.fit(genes);
  }

  override createModel(first: number): Part {
    return this.sizes ? new Routes(this, first) : super.createModel(first);
  }

  override swap(genes: Float64Array, i: number, j: number): boolean {
    if (!super.swap(genes, i, j)) return false;
    if (this.fits(genes)) return true;
    super.swap(genes, i, j);
    return false;
  }
}
