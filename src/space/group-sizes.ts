import { sum } from 'd3-array';

/** The sizes that `groups` groups of `items` items may have. Its methods take a size for each group, and change them in place. */
export class GroupSizes {
  /** Whether some way to share out the items is ruled out. */
  readonly isLimited: boolean;
  /** Whether only one list of sizes is allowed. */
  readonly isFixed: boolean;

  constructor(
    readonly items: number,
    readonly groups: number,
    readonly min: number,
    readonly max: number,
  ) {
    this.isLimited = groups > 1 && (min > 0 || max < items);
    this.isFixed = groups === 1 || groups * min === items || groups * max === items;
  }

  allows(size: number): boolean {
    return size >= this.min && size <= this.max;
  }

  /** Brings them within the limits, and moves as few items as it can. False if they were within them. */
  fit(sizes: Int32Array): boolean {
    const { groups, min, max } = this;
    let [surplus, isChanged] = [0, false];
    for (let group = 0; group < groups; group++) {
      if (this.allows(sizes[group])) continue;
      surplus += sizes[group] - (sizes[group] = sizes[group] < min ? min : max);
      isChanged = true;
    }
    for (let group = 0; surplus !== 0; group++) {
      const change = Math.max(min - sizes[group], Math.min(max - sizes[group], surplus));
      sizes[group] += change;
      surplus -= change;
    }
    return isChanged;
  }

  /** The first in dictionary order, in which the groups from `from` on share `left` items. */
  first(sizes: Int32Array, from = 0, left = this.items): Int32Array {
    for (let group = from; group < this.groups; group++)
      left -= sizes[group] = Math.max(this.min, left - (this.groups - 1 - group) * this.max);
    return sizes;
  }

  /** After the last they are back at the first, and it returns false. */
  next(sizes: Int32Array): boolean {
    for (let group = this.groups - 2; group >= 0; group--) {
      const left = sum(sizes.subarray(group + 1)) - 1;
      if (sizes[group] === this.max || left < (this.groups - 1 - group) * this.min) continue;
      sizes[group]++;
      this.first(sizes, group + 1, left);
      return true;
    }
    this.first(sizes);
    return false;
  }
}
