import { sum } from 'd3-array';
import { checkArgumentCount, demand } from '../arguments.js';
import type { ChanceOf, Declared, FieldKind, NamedChances, Place, Reader } from '../field.js';
import { createFinder } from '../items.js';
import { MAX_PERMUTATION } from '../limits.js';
import { orderingMoves } from '../moves/ordering-moves.js';
import { Scale } from '../scale.js';
import { quote } from '../usage-error.js';
import { OrderingField } from './ordering.js';
import { itemChances, itemNames, itemsOf, listOf, lookUp, refuse } from './shared.js';

export interface PermutationVariable<T = unknown> extends Declared<T[]> {
  kind: 'permutation';
  items: readonly T[];
  /** How often each item occurs, if some occur more than once. */
  counts?: readonly number[];
  /** How many are picked, if not all. */
  length?: number;
}

/** The items, or 0 … n − 1, in some order: all of them, or any `k`. Equal items are interchangeable. */
export function permutation(n: number, k?: number): PermutationVariable<number>;
export function permutation<const T>(items: readonly T[], k?: number): PermutationVariable<T>;
export function permutation(items: number | readonly unknown[], k?: number): PermutationVariable {
  checkArgumentCount('permutation(items, k)', arguments.length);
  const counts = new Map<unknown, number>();
  for (const item of itemsOf('permutation', items, MAX_PERMUTATION))
    counts.set(item, (counts.get(item) ?? 0) + 1);
  return declare([...counts.keys()], [...counts.values()], k);
}

function declare(
  items: unknown[],
  counts: readonly number[] | undefined,
  length?: number,
): PermutationVariable {
  const areCounts =
    counts === undefined ||
    (counts.length === items.length && counts.every((count) => Number.isInteger(count) && count >= 1));
  const total = counts && areCounts ? sum(counts) : items.length;
  demand(areCounts && total <= MAX_PERMUTATION, 'permutation needs a list of items, or their number.');
  demand(
    length === undefined || (Number.isInteger(length) && length >= 1 && length <= total),
    `permutation can pick from 1 to ${total} of its items, not ${quote(length)}.`,
  );
  return {
    kind: 'permutation',
    items,
    ...(total > items.length && { counts }),
    ...(length !== undefined && length < total && { length }),
  };
}

export const PERMUTATION: FieldKind<PermutationVariable> = {
  name: 'permutation',
  itemsAt: 'items',
  redeclare: ({ items, counts, length }) =>
    declare(itemsOf('permutation', items, MAX_PERMUTATION), counts, length),
  createField: (variable, place) => new PermutationField(variable, place),
  moves: orderingMoves,
};

/** A level for each distinct item. */
class PermutationField extends OrderingField<PermutationVariable> {
  constructor(variable: PermutationVariable, place: Place) {
    const { items, length } = variable;
    const counts = Int32Array.from(items, (_, level) => variable.counts?.[level] ?? 1);
    const scale = place.scale ?? new Scale(items.length, (level) => items[level]);
    super(variable, place, scale, counts, length ?? sum(counts));
  }

  createReader(): Reader {
    return lookUp(this.variable.items, this.gene, this.genes);
  }

  store(value: unknown, genes: Float64Array): void {
    const { items, counts } = this.variable;
    // A finder gives each item once, so an item's nth use goes to the nth finder.
    const finders: ((item: unknown) => number)[] = [];
    const levels = listOf(value, this.genes)?.map((item) => {
      for (let use = 0; use < this.total; use++) {
        const level = (finders[use] ??= createFinder(items))(item);
        if (level >= 0) return use < this.counts[level] ? level : -1;
      }
      return -1;
    });
    if (levels?.length === this.genes && !levels.includes(-1)) return genes.set(levels, this.gene);
    const limit = counts ? 'none more often than it is listed' : 'each at most once';
    refuse(this.name, value, `a list of ${this.genes} of its items, ${limit}`);
  }

  nameChances(chanceOf: ChanceOf): NamedChances {
    const { items } = this.variable;
    return Array.from({ length: this.genes }, (_, position) =>
      itemChances(items, this, chanceOf, position * items.length),
    );
  }

  valueNames(): string[] {
    return itemNames(this.variable.items);
  }

  cellLabels(names: string[]): string[] {
    return Array.from({ length: this.genes }, (_, position) =>
      names.map((item) => `${this.name}[${position}] = ${item}`),
    ).flat();
  }
}
