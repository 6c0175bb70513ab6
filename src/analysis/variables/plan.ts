import { range } from 'd3-array';
import type { Field } from '../../space/field.js';

/** Up to these counts every value is tried. */
const ALL_VALUES = { number: 16, choice: 64 };
const SPREAD_NUMBERS = 9;
/** In each sample, for a field that is no scalar. */
export const MOVES_TRIED = 3;

/** The levels that every sample tries: all of them, or an even spread from the first to the last. */
export function candidatesOf({ isScalar, scale }: Field): number[] {
  if (!isScalar) return [];
  if (scale.count <= ALL_VALUES[scale.ordered ? 'number' : 'choice']) return range(scale.count);
  const count = scale.ordered ? SPREAD_NUMBERS : ALL_VALUES.choice;
  return [...new Set(range(count).map((index) => scale.levelAt(index / (count - 1))))];
}

/** About how many evaluations a field takes in each sample. */
export function costOfTrying(field: Field): number {
  if (!field.isScalar) return 4 * MOVES_TRIED;
  const { length } = candidatesOf(field);
  return length < field.scale.count ? length + 3 : length;
}
