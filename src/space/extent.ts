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

/** The fewest and the most members of a set. */
export interface SizeLimits {
  readonly min: number;
  readonly max: number;
}
