import type { GroupSizes } from './group-sizes.js';
import type { Scale } from './scale.js';

/**
 * Where a field lies. It has three forms, each a stretch of a longer array: `bits` in the string, `genes` that searches
 * change, and `cells` that hold the chance of each value. Models and moves know no more of a field than this.
 */
export interface Extent {
  readonly from: number;
  readonly bits: number;
  readonly gene: number;
  readonly genes: number;
  readonly cell: number;
  readonly cells: number;
  /** The levels that each of its genes can take. */
  readonly scale: Scale;
  /** Writes its gene `index` into the string that starts at `offset`. */
  writeGene(index: number, level: number, string: Uint8Array, offset: number): void;
}

/** Its genes are positions, and its levels are the items that they hold. */
export interface OrderingExtent extends Extent {
  /** How often each level may be used. */
  readonly counts: Int32Array;
  /** Their sum, which is more than the positions if some items are left out. */
  readonly total: number;
  /** The level that parts one group from the next, if it has groups. */
  readonly separator?: number;
  /** How many items a group may have, if that is limited. */
  readonly sizes?: SizeLimits;
}

/** An ordering in groups. */
export interface RoutesExtent extends OrderingExtent {
  /** Moves its separators so that each group has a size that is allowed. False if each had one. */
  fit(genes: Float64Array): boolean;
}

/** Its genes are items, and its levels are the groups that they are in. */
export interface GroupingExtent extends Extent {
  readonly sizes: GroupSizes;
}

/** The fewest and the most members of a set. */
export interface SizeLimits {
  readonly min: number;
  readonly max: number;
}
