import { checkArgumentCount, checkFields, demand } from '../arguments.js';
import type { FieldKind } from '../field.js';
import { MAX_GROUPS, MAX_PERMUTATION, MAX_VARIABLES } from '../limits.js';
import { groupingMoves } from '../moves/grouping-moves.js';
import { quote } from '../usage-error.js';
import { GroupingField } from './grouping.js';
import type { PartitionVariable } from './groups.js';
import { RoutesField } from './routes.js';
import { itemsOf } from './shared.js';

export interface PartitionOptions {
  /** How many items each group has, or the fewest and the most. By default a group may be empty, or hold them all. */
  size?: number | { min?: number; max?: number };
  /** Whether the order inside a group counts, as it does for the stops of a van. */
  ordered?: boolean;
}

/** The items, or 0 … n − 1, shared out among `k` groups: `k` arrays that hold each item once. */
export function partition(n: number, k: number, options?: PartitionOptions): PartitionVariable<number>;
export function partition<const T>(
  items: readonly T[],
  k: number,
  options?: PartitionOptions,
): PartitionVariable<T>;
export function partition(
  given: number | readonly unknown[],
  groups: number,
  options: PartitionOptions = {},
): PartitionVariable {
  checkArgumentCount('partition(items, k, options)', arguments.length);
  checkFields("partition's third argument", options, ['size', 'ordered']);
  const { size = {}, ordered = false } = options;
  demand(typeof ordered === 'boolean', `partition's ordered must be true or false, not ${quote(ordered)}.`);
  const items = itemsOf('partition', given, ordered ? MAX_PERMUTATION : MAX_VARIABLES);
  const n = items.length;
  checkDistinct(items);
  demand(
    Number.isInteger(groups) && groups >= 1,
    `partition needs the number of groups second, as in partition(12, 3), not ${quote(groups)}.`,
  );
  demand(
    groups <= MAX_GROUPS,
    `partition has ${groups.toLocaleString('en')} groups, above the limit of ${MAX_GROUPS.toLocaleString('en')}.`,
  );
  if (typeof size !== 'number') checkFields("partition's size, unless it is a number,", size, ['min', 'max']);
  const { min = 0, max = Infinity } = typeof size === 'number' ? { min: size, max: size } : size;
  demand(
    Number.isInteger(min) && (Number.isInteger(max) || max === Infinity) && min >= 0 && min <= max,
    `partition's size must be a whole number, or { min, max } with 0 ≤ min ≤ max, not ${quote(size)}.`,
  );
  const even = `{ min: ${Math.floor(n / groups)}, max: ${Math.ceil(n / groups)} }`;
  const misfit = (bound: string, each: number): string =>
    `partition has ${n} items, but ${groups} groups of ${min === max ? '' : bound}${each} hold ${bound}${groups * each}. For even groups, give size: ${n % groups ? even : n / groups}.`;
  demand(groups * min <= n, misfit(min === max ? '' : 'at least ', min));
  demand(groups * max >= n, misfit(min === max ? '' : 'at most ', max));
  return { kind: 'partition', items, groups, min, max: Math.min(max, n), ordered };
}

function checkDistinct(items: unknown[]): void {
  const seen = new Set<unknown>();
  for (const item of items)
    if (seen.size === seen.add(item).size)
      demand(
        false,
        `partition has the item ${quote(item)} twice. Give the number of items, and look each one up by its index.`,
      );
}

export const PARTITION: FieldKind<PartitionVariable> = {
  name: 'partition',
  itemsAt: 'items',
  redeclare: ({ items, groups, min, max, ordered }) =>
    partition(items, groups, { size: { min, max }, ordered }),
  createField: (variable, place) => new (variable.ordered ? RoutesField : GroupingField)(variable, place),
  moves: groupingMoves,
};
