// What both forms of a partition share: a value as a list of indices for each group, and the numbering of those values.
import { range } from 'd3-array';
import type { Declared, Field } from '../field.js';
import { GroupSizes } from '../group-sizes.js';
import { createFinder } from '../items.js';
import { listOf, refuse } from './shared.js';

export interface PartitionVariable<T = unknown> extends Declared<T[][]> {
  kind: 'partition';
  items: readonly T[];
  groups: number;
  /** The fewest and the most items in a group. */
  min: number;
  max: number;
  ordered: boolean;
}

/** The field of either form. */
export interface PartitionField extends Field<PartitionVariable> {
  /** The indices of the items in each group. */
  groupsIn(genes: Float64Array): number[][];
}

export function isPartition(field: Field): field is PartitionField {
  return 'groupsIn' in field;
}

/** With more items than this, even two groups of equal size can be filled in over 2⁵³ ways. */
const MOST_COUNTED = 56;

export function sizesOf({ items, groups, min, max }: PartitionVariable): GroupSizes {
  return new GroupSizes(items.length, groups, min, max);
}

/** The indices of the items in each group of a user's `value`. Throws if it is none of the field's own. */
export function groupsOf({ name, variable }: Field<PartitionVariable>, value: unknown): number[][] {
  const { items, groups: count, min, max } = variable;
  const find = createFinder(items);
  const groups = listOf(value, count)?.map((group) => listOf(group, max)?.map(find) ?? [-1]) ?? [];
  const all = groups.flat();
  const isWhole = groups.length === count && all.length === items.length && !all.includes(-1);
  if (isWhole && groups.every(({ length }) => length >= min)) return groups;
  const sizes = sizesOf(variable).isLimited ? ` of ${min === max ? min : `${min} to ${max}`} items` : '';
  refuse(name, value, `a list of ${count} lists${sizes} that hold each of its ${items.length} items once`);
}

/** Numbers the values by the size of the first group, then by its items, and then likewise by the groups after it. */
export class GroupNumbering {
  /** At [m][s], the ways to fill a group of s from m items. */
  readonly #picks: number[][] = [];
  /** At [g][m], the ways to fill the groups from g on with m items. */
  readonly #ways: number[][] = [];
  readonly count: number;

  constructor(private readonly variable: PartitionVariable) {
    const { items, groups, min, max, ordered } = variable;
    const n = items.length;
    const [picks, ways] = [this.#picks, this.#ways];
    this.count = groups === 1 && !ordered ? 1 : Infinity;
    if (this.count === 1 || n > MOST_COUNTED) return;
    for (let m = 0; m <= n; m++)
      picks[m] = range(m + 1).map((s) =>
        s === 0 ? 1 : ordered ? m * picks[m - 1][s - 1] : picks[m - 1][s - 1] + (picks[m - 1][s] ?? 0),
      );
    ways[groups] = range(n + 1).map((m) => Number(m === 0));
    for (let group = groups - 1; group >= 0; group--)
      ways[group] = range(n + 1).map((m) => this.waysBelow(group, m, Math.min(m, max) + 1, min));
    this.count = ways[0][n];
  }

  /** Of the ways to fill the groups from this one on with m items, those in which it has fewer than `size`. */
  private waysBelow(group: number, m: number, size: number, min = this.variable.min): number {
    let ways = 0;
    for (let s = min; s < size; s++) ways += this.#picks[m][s] * this.#ways[group + 1][m - s];
    return ways;
  }

  /** The ways to finish a group of `size`, once `taken` of its items are chosen and the last had that `place` among the m left. */
  private waysAfter(m: number, place: number, size: number, taken: number): number {
    return this.#picks[m - 1 - (this.variable.ordered ? 0 : place)][size - taken] ?? 0;
  }

  /** Unless the order counts, each group must list its items in rising order. */
  indexOf(groups: number[][]): number {
    if (this.count === 1) return 0;
    const left = range(this.variable.items.length);
    let index = 0;
    groups.forEach((members, group) => {
      const size = members.length;
      const rest = this.#ways[group + 1][left.length - size];
      index += this.waysBelow(group, left.length, size);
      let place = 0;
      members.forEach((item, taken) => {
        if (this.variable.ordered) place = 0;
        for (; left[place] !== item; place++)
          index += rest * this.waysAfter(left.length, place, size, taken + 1);
        left.splice(place, 1);
      });
    });
    return index;
  }

  groupsAt(index: number): number[][] {
    const { items, groups, min, ordered } = this.variable;
    const left = range(items.length);
    if (groups === 1 && !ordered) return [left];
    return range(groups).map((group) => {
      let size = min;
      while (index >= this.waysBelow(group, left.length, size + 1)) size++;
      index -= this.waysBelow(group, left.length, size);
      const rest = this.#ways[group + 1][left.length - size];
      let place = 0;
      return range(size).map((taken) => {
        if (ordered) place = 0;
        for (let its; index >= (its = rest * this.waysAfter(left.length, place, size, taken + 1)); place++)
          index -= its;
        return left.splice(place, 1)[0];
      });
    });
  }
}
