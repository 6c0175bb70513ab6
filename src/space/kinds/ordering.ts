import { range, shuffler, sum } from 'd3-array';
import type { OrderingExtent } from '../extent.js';
import { type Declared, Field, type Place } from '../field.js';
import type { Part } from '../models/part.js';
import { Ordering } from '../models/rows.js';
import type { Random } from '../random.js';
import type { Scale } from '../scale.js';
import { takeByWeight, writeBinary } from './shared.js';

/** Positions that each hold a level, in binary in the string. No level is used more often than its count. */
export abstract class OrderingField<V extends Declared> extends Field<V> implements OrderingExtent {
  override readonly isOrdering = true;
  override readonly isPick: boolean;
  /** The sum of the counts, which is more than the positions if some items are left out. */
  readonly total: number;
  /** Scratch space: how often each level may still be used. */
  readonly #left: Int32Array;
  #count?: number;

  constructor(
    variable: V,
    place: Place,
    scale: Scale,
    readonly counts: Int32Array,
    positions: number,
  ) {
    super(variable, place, {
      bits: positions * scale.bits,
      genes: positions,
      cells: positions * scale.count,
      scale,
    });
    this.total = sum(counts);
    this.isPick = positions < this.total;
    this.#left = counts.slice();
  }

  /** A position whose code is no level, or a level that is used up, gets the first level that is left over. */
  read(string: ArrayLike<number>, genes: Float64Array, offset: number): void {
    const { gene, genes: positions } = this;
    const left = this.leftAfter(genes, 0);
    const { bits: width, count: levels } = this.scale;
    let gaps = 0;
    for (let position = 0, bit = offset + this.from; position < positions; position++) {
      let level = 0;
      for (const end = bit + width; bit < end; bit++) level = (level << 1) | string[bit];
      if (level < levels && left[level] > 0) left[level]--;
      else {
        level = -1;
        gaps++;
      }
      genes[gene + position] = level;
    }
    for (let position = 0, level = 0; gaps > 0; position++) {
      if (genes[gene + position] >= 0) continue;
      while (left[level] === 0) level++;
      left[(genes[gene + position] = level)]--;
      gaps--;
    }
  }

  write(genes: Float64Array, string: Uint8Array, offset: number): void {
    const { gene, genes: positions, from } = this;
    const width = this.scale.bits;
    for (let i = 0; i < positions; i++)
      writeBinary(genes[gene + i], string, offset + from + i * width, width);
  }

  writeGene(position: number, level: number, string: Uint8Array, offset: number): void {
    const width = this.scale.bits;
    writeBinary(level, string, offset + this.from + position * width, width);
  }

  count(): number {
    return (this.#count ??= countOrders(this.counts, this.genes));
  }

  /** Its place in dictionary order. */
  indexOf(genes: Float64Array): number {
    const left = this.leftAfter(genes, 0);
    let index = 0;
    for (let position = 0, orders = this.count(); position < this.genes; position++) {
      const level = genes[this.gene + position];
      for (let lower = 0; lower < level; lower++) index += this.ordersWith(lower, position, left, orders);
      orders = this.ordersWith(level, position, left, orders);
      left[level]--;
    }
    return index;
  }

  setIndex(index: number, genes: Float64Array): void {
    const left = this.leftAfter(genes, 0);
    for (let position = 0, orders = this.count(); position < this.genes; position++) {
      let level = 0;
      let its: number;
      while (index >= (its = this.ordersWith(level, position, left, orders)))
        [index, level] = [index - its, level + 1];
      orders = its;
      left[(genes[this.gene + position] = level)]--;
    }
  }

  override first(genes: Float64Array): void {
    this.fillFrom(0, this.leftAfter(genes, 0), genes);
  }

  override next(genes: Float64Array): boolean {
    const left = this.leftAfter(genes, this.genes);
    for (let position = this.genes - 1; position >= 0; position--) {
      let level = genes[this.gene + position];
      left[level]++;
      while (++level < left.length && left[level] === 0);
      if (level === left.length) continue;
      left[(genes[this.gene + position] = level)]--;
      this.fillFrom(position + 1, left, genes);
      return true;
    }
    this.fillFrom(0, left, genes);
    return false;
  }

  draw(random: Random, genes: Float64Array): void {
    genes.set(random.shuffle(this.allItems()).slice(0, this.genes), this.gene);
  }

  drawByChances(chances: readonly number[], random: Random, genes: Float64Array): void {
    const { gene, cell, counts } = this;
    const left = this.allItems();
    for (const position of shuffler(() => random.uniform())(range(this.genes))) {
      const row = cell + position * counts.length;
      genes[gene + position] = takeByWeight(left, random, (level) => chances[row + level] / counts[level]);
    }
  }

  tally(genes: Float64Array, cells: Float64Array | Uint8Array, weight: number, offset: number): void {
    const { gene, genes: positions, cell } = this;
    const levels = this.scale.count;
    for (let i = 0; i < positions; i++) cells[offset + cell + i * levels + genes[gene + i]] += weight;
  }

  createModel(first: number): Part {
    return new Ordering(this, first);
  }

  neighbours(): number {
    return this.genes ** 2 / 4 + this.genes * Math.min(this.scale.count, this.total - this.genes);
  }

  workOfNeighbours(): number {
    // A pick from equal items counts afresh for each cell.
    const countsAfresh = this.isPick && this.total > this.counts.length;
    return this.neighbours() * this.cells * (countsAfresh ? this.genes * this.total : 1);
  }

  /** Past its genes, j is the sum of the levels that go and come, so the same j undoes it. */
  override swap(genes: Float64Array, i: number, j: number): boolean {
    if (j < this.genes) return super.swap(genes, i, j);
    const levels = this.scale.count;
    const own = genes[this.gene + i];
    const newcomer = (j - this.genes + levels - own) % levels;
    if (newcomer === own || this.leftAfter(genes, this.genes)[newcomer] === 0) return false;
    genes[this.gene + i] = newcomer;
    return true;
  }

  /** It exchanges the item with any other, which may be one that is left out. */
  override changeGene(genes: Float64Array, position: number, random: Random): void {
    let other = random.pick(this.total) - this.genes;
    if (other < 0) return void this.swap(genes, position, other + this.genes);
    genes[this.gene + position] = this.leftAfter(genes, this.genes).findIndex((left) => (other -= left) < 0);
  }

  /** Each level, as often as its count. */
  private allItems(): number[] {
    const items: number[] = [];
    this.counts.forEach((count, level) => {
      while (count-- > 0) items.push(level);
    });
    return items;
  }

  /** What the first `positions` leave of each count. The next call overwrites it. */
  private leftAfter(genes: Float64Array, positions: number): Int32Array {
    const left = this.#left;
    left.set(this.counts);
    for (let i = 0; i < positions; i++) left[genes[this.gene + i]]--;
    return left;
  }

  /** With the lowest levels that are left. */
  private fillFrom(position: number, left: Int32Array, genes: Float64Array): void {
    for (let level = 0; position < this.genes; position++) {
      while (left[level] === 0) level++;
      left[(genes[this.gene + position] = level)]--;
    }
  }

  /** How many of the `orders` that fill the positions from this one on begin with that level. */
  private ordersWith(level: number, position: number, left: Int32Array, orders: number): number {
    if (left[level] === 0) return 0;
    const { total, genes: positions } = this;
    // Unless a pick is made from equal items, each item that is left begins as many as any other.
    if (total === positions || total === left.length)
      return Math.round((orders / (total - position)) * left[level]);
    return countOrders(left.with(level, left[level] - 1), positions - position - 1);
  }
}

/** The ways to fill that many positions. Each level in turn takes some places among those that are filled so far. */
function countOrders(counts: Int32Array, positions: number): number {
  let ways = new Float64Array(positions + 1).with(0, 1);
  for (const count of counts) {
    const next = new Float64Array(positions + 1);
    ways.forEach((before, filled) => {
      for (let taken = 0, places = 1; before > 0 && taken <= Math.min(count, positions - filled); taken++) {
        next[filled + taken] += before * places;
        places = Math.round((places / (taken + 1)) * (filled + taken + 1));
      }
    });
    ways = next;
  }
  return ways[positions];
}
