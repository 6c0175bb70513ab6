import { range } from 'd3-array';
import type { GroupingExtent } from '../extent.js';
import { type ChanceOf, Field, type NamedChances, type Place, type Reader } from '../field.js';
import type { GroupSizes } from '../group-sizes.js';
import { Grouping, GroupDealer } from '../models/grouping.js';
import type { Part } from '../models/part.js';
import type { Random } from '../random.js';
import { Scale } from '../scale.js';
import { GroupNumbering, groupsOf, type PartitionField, type PartitionVariable, sizesOf } from './groups.js';
import { itemNames, rearrange, writeBinary } from './shared.js';

/** Sweeps over the items that spread the sizes again, after a draw had to be cut down to them. */
const MIXING_SWEEPS = 4;

/** A partition whose groups have no order inside. Each item has a gene, whose level is its group, in binary in the string. */
export class GroupingField extends Field<PartitionVariable> implements GroupingExtent, PartitionField {
  override readonly isGrouping = true;
  readonly sizes: GroupSizes;
  /** Scratch space, by group. */
  readonly #counts: Int32Array;
  readonly #fitted: Int32Array;
  #numbering?: GroupNumbering;

  constructor(variable: PartitionVariable, place: Place) {
    const { items, groups } = variable;
    const scale = place.scale ?? new Scale(groups, (group) => group);
    const n = items.length;
    super(variable, place, { bits: n * scale.bits, genes: n, cells: n * groups, scale });
    this.sizes = sizesOf(variable);
    this.#counts = new Int32Array(groups);
    this.#fitted = new Int32Array(groups);
  }

  /** The size of each group. The next call overwrites them. */
  private sizesIn(genes: Float64Array): Int32Array {
    const counts = this.#counts.fill(0);
    for (let gene = this.gene, end = gene + this.genes; gene < end; gene++) counts[genes[gene] | 0]++;
    return counts;
  }

  /** Codes past the last group begin again at the first. */
  read(string: ArrayLike<number>, genes: Float64Array, offset: number): void {
    const { gene, genes: n } = this;
    const { bits: width, count: groups } = this.scale;
    const counts = this.#counts.fill(0);
    for (let item = 0, bit = offset + this.from; item < n; item++) {
      let group = 0;
      for (const end = bit + width; bit < end; bit++) group = (group << 1) | string[bit];
      if (group >= groups) group -= groups;
      genes[gene + item] = group;
      counts[group]++;
    }
    if (this.sizes.isLimited) this.fit(genes, counts);
  }

  /** A group that must shrink gives its last items to the first groups that must grow. False if none must. */
  private fit(genes: Float64Array, counts: Int32Array): boolean {
    const fitted = this.#fitted;
    fitted.set(counts);
    if (!this.sizes.fit(fitted)) return false;
    for (let gene = this.gene + this.genes - 1, to = 0; gene >= this.gene; gene--) {
      if (counts[genes[gene]] <= fitted[genes[gene]]) continue;
      while (counts[to] >= fitted[to]) to++;
      counts[genes[gene]]--;
      counts[(genes[gene] = to)]++;
    }
    return true;
  }

  write(genes: Float64Array, string: Uint8Array, offset: number): void {
    for (let item = 0; item < this.genes; item++)
      this.writeGene(item, genes[this.gene + item], string, offset);
  }

  writeGene(item: number, group: number, string: Uint8Array, offset: number): void {
    const width = this.scale.bits;
    writeBinary(group, string, offset + this.from + item * width, width);
  }

  createReader(items = this.variable.items): Reader {
    const { gene, genes: n } = this;
    const { groups } = this.variable;
    return (genes) => {
      const values: unknown[][] = [];
      for (let group = 0; group < groups; group++) values.push([]);
      for (let item = 0; item < n; item++) values[genes[gene + item] | 0].push(items[item]);
      return values;
    };
  }

  groupsIn(genes: Float64Array): number[][] {
    return this.createReader(range(this.genes))(genes) as number[][];
  }

  store(value: unknown, genes: Float64Array): void {
    this.setGroups(groupsOf(this, value), genes);
  }

  private setGroups(groups: number[][], genes: Float64Array): void {
    groups.forEach((members, group) => members.forEach((item) => (genes[this.gene + item] = group)));
  }

  nameChances(chanceOf: ChanceOf): NamedChances {
    const { items, groups } = this.variable;
    return range(groups).map((group) =>
      items.map((value, item) => ({ value, chance: chanceOf(this, item * groups + group) })),
    );
  }

  valueNames(): string[] {
    return itemNames(this.variable.items);
  }

  cellLabels(names: string[]): string[] {
    return names.flatMap((item) => range(this.scale.count).map((group) => `${this.name}[${group}]: ${item}`));
  }

  private get numbering(): GroupNumbering {
    return (this.#numbering ??= new GroupNumbering(this.variable));
  }

  count(): number {
    return this.numbering.count;
  }

  indexOf(genes: Float64Array): number {
    return this.numbering.indexOf(this.groupsIn(genes));
  }

  setIndex(index: number, genes: Float64Array): void {
    this.setGroups(this.numbering.groupsAt(index), genes);
  }

  override first(genes: Float64Array): void {
    this.fillInTurn(this.sizes.first(this.#counts), genes);
  }

  override next(genes: Float64Array): boolean {
    if (rearrange(this, genes)) return true;
    const sizes = this.sizesIn(genes);
    const hasNext = this.sizes.next(sizes);
    this.fillInTurn(sizes, genes);
    return hasNext;
  }

  private fillInTurn(sizes: Int32Array, genes: Float64Array): void {
    let from = this.gene;
    sizes.forEach((size, group) => genes.fill(group, from, (from += size)));
  }

  /** Every value is equally likely, or nearly so where the sizes are limited. */
  draw(random: Random, genes: Float64Array): void {
    const { gene, genes: n, sizes } = this;
    const own = genes.subarray(gene, gene + n);
    for (let item = 0; item < n; item++) own[item] = random.pick(sizes.groups);
    const counts = this.sizesIn(genes);
    if (!this.fit(genes, counts)) return;
    for (let step = sizes.isFixed ? 0 : MIXING_SWEEPS * n; step > 0; step--) {
      const [item, to] = [random.pick(n), random.pick(sizes.groups)];
      if (counts[own[item]] === sizes.min || counts[to] === sizes.max) continue;
      counts[own[item]]--;
      counts[(own[item] = to)]++;
    }
    own.set(random.shuffle([...own]));
  }

  drawByChances(chances: readonly number[], random: Random, genes: Float64Array): void {
    new GroupDealer(this).draw(chances, this.cell, random, genes);
  }

  tally(genes: Float64Array, cells: Float64Array | Uint8Array, weight: number, offset: number): void {
    const { gene, genes: n, cell } = this;
    const groups = this.scale.count;
    for (let item = 0; item < n; item++) cells[offset + cell + item * groups + genes[gene + item]] += weight;
  }

  createModel(first: number): Part {
    return new Grouping(this, first);
  }

  neighbours(): number {
    const { items: n, groups, isFixed } = this.sizes;
    return (1 - 1 / groups) * (n ** 2 / 2 + (isFixed ? 0 : n * groups));
  }

  workOfNeighbours(): number {
    return this.neighbours() * (this.genes + this.scale.count) * this.genes;
  }

  override get places(): number {
    return this.genes + (this.sizes.isFixed ? 0 : this.scale.count);
  }

  /** Past its genes, j carries item i to another group. It is the sum of the two groups, so the same j undoes it. */
  override swap(genes: Float64Array, i: number, j: number): boolean {
    if (j < this.genes) return super.swap(genes, i, j);
    const [own, groups] = [genes[this.gene + i], this.scale.count];
    const to = (j - this.genes + groups - own) % groups;
    return to !== own && this.carry(genes, i, to);
  }

  /** Swaps alone would keep the sizes, and are far more numerous, so a third of the moves try to carry. */
  override moveAtRandom(genes: Float64Array, random: Random): [number, number] {
    const { genes: n, places } = this;
    for (;;) {
      const i = random.below(n);
      const j = places > n && random.below(3) === 0 ? n + random.below(places - n) : random.below(n);
      if (this.swap(genes, i, j)) return [i, j];
    }
  }

  /** Where the sizes do not let the item go alone, one from its new group takes its place. */
  override changeGene(genes: Float64Array, item: number, random: Random): void {
    const { count } = this.scale;
    const to = (genes[this.gene + item] + 1 + random.pick(count - 1)) % count;
    if (this.carry(genes, item, to)) return;
    const members = range(this.genes).filter((each) => genes[this.gene + each] === to);
    this.swap(genes, item, members[random.pick(members.length)]);
  }

  /** False if the sizes do not allow it. */
  private carry(genes: Float64Array, item: number, to: number): boolean {
    const counts = this.sizesIn(genes);
    if (counts[genes[this.gene + item]] === this.sizes.min || counts[to] === this.sizes.max) return false;
    genes[this.gene + item] = to;
    return true;
  }
}
