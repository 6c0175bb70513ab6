import { max, range, sort } from 'd3-array';
import type { GroupingExtent } from '../extent.js';
import type { Random } from '../random.js';
import { roll } from './part.js';
import { likelihood, Rows } from './rows.js';

/** Puts items into groups one by one, each among the groups that have room for it. Chances have a row for each item, from `first` on. */
export class GroupDealer {
  readonly #counts: Int32Array;
  readonly #order: Int32Array;
  readonly #weights: Float64Array;
  #left = 0;
  /** The items that the groups need to reach their least size. */
  #lacking = 0;

  constructor(private readonly field: GroupingExtent) {
    this.#counts = new Int32Array(field.sizes.groups);
    this.#weights = new Float64Array(field.sizes.groups);
    this.#order = new Int32Array(field.genes);
  }

  /** The items choose in a random order. */
  draw(chances: ArrayLike<number>, first: number, random: Random, genes: Float64Array): void {
    const [order, weights] = [this.#order, this.#weights];
    this.begin();
    for (let item = 0; item < order.length; item++) order[item] = item;
    while (this.#left > 0) {
      const turn = (roll(random) * this.#left) | 0;
      const item = order[turn];
      order[turn] = order[this.#left - 1];
      let point = this.weigh(chances, first, item) * roll(random);
      let chosen = 0;
      for (let group = 0; group < weights.length && point >= 0; group++)
        if (weights[group] > 0) point -= weights[(chosen = group)];
      this.put(item, chosen, genes);
    }
  }

  /** The surest item chooses first. */
  likeliest(chances: Float64Array, first: number, genes: Float64Array): void {
    const weights = this.#weights;
    const rowOf = (item: number): Float64Array =>
      chances.subarray(first + item * weights.length, first + (item + 1) * weights.length);
    this.begin();
    for (const item of sort(range(this.#left), (each) => -(max(rowOf(each)) as number))) {
      this.weigh(chances, first, item);
      this.put(item, weights.indexOf(max(weights) as number), genes);
    }
  }

  private begin(): void {
    const { items, groups, min } = this.field.sizes;
    this.#counts.fill(0);
    this.#left = items;
    this.#lacking = groups * min;
  }

  /** Gives the sum of the weights, which are above 0 for just the groups with room. */
  private weigh(chances: ArrayLike<number>, first: number, item: number): number {
    const { groups, min, max: most } = this.field.sizes;
    const full = this.#left > this.#lacking ? most : min;
    let total = 0;
    for (let group = 0, row = first + item * groups; group < groups; group++)
      total += this.#weights[group] = this.#counts[group] < full ? chances[row + group] + 1e-12 : 0;
    return total;
  }

  private put(item: number, group: number, genes: Float64Array): void {
    genes[this.field.gene + item] = group;
    if (this.#counts[group]++ < this.field.sizes.min) this.#lacking--;
    this.#left--;
  }
}

/** The chance of each group for each item. */
export class Grouping extends Rows {
  readonly #dealer: GroupDealer;

  constructor(field: GroupingExtent, first: number) {
    super(field, first, field.scale.count);
    this.#dealer = new GroupDealer(field);
  }

  start(p: Float64Array, initial?: readonly number[]): void {
    const { first, n, units } = this;
    const width = this.field.scale.bits;
    for (let unit = 0; unit < units; unit++)
      p[first + unit] = initial ? likelihood(unit % n, width, initial, Math.floor(unit / n) * width) : 1;
    this.settle(p, 0);
  }

  draw(p: Float64Array, random: Random, genes: Float64Array, marks: Uint8Array, row: number): void {
    const { first, n, field } = this;
    this.#dealer.draw(p, first, random, genes);
    for (let item = 0; item < field.genes; item++)
      marks[row + first + item * n + genes[field.gene + item]] = 1;
  }

  likeliest(p: Float64Array, genes: Float64Array): void {
    this.#dealer.likeliest(p, this.first, genes);
  }
}
