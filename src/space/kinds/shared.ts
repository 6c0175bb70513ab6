// What several kinds are built from.
import { cumsum } from 'd3-array';
import { demand, misuse } from '../arguments.js';
import type { SizeLimits } from '../extent.js';
import type { ChanceOf, Field, NamedChances, Reader } from '../field.js';
import { createFinder, shownItems } from '../items.js';
import type { Random } from '../random.js';
import { quote } from '../usage-error.js';
import { formatValue, MOST_DIGITS } from '../value-text.js';

/** A copy of the items that a helper was given, or 0 … n − 1. */
export function itemsOf(helper: string, items: number | readonly unknown[], most: number): unknown[] {
  const count = Array.isArray(items) ? items.length : (items as number);
  demand(Number.isInteger(count) && count >= 1, `${helper} needs a list of items, or their number.`);
  demand(
    count <= most,
    `${helper} has ${count.toLocaleString('en')} items, above the limit of ${most.toLocaleString('en')}.`,
  );
  return Array.isArray(items) ? [...items] : Array.from({ length: count }, (_, index) => index);
}

export function itemNames(items: readonly unknown[]): string[] {
  return shownItems(items).map((item) => formatValue(item, MOST_DIGITS));
}

/** Each item with its chance, from the field's cell `first` on. */
export function itemChances(
  items: readonly unknown[],
  field: Field,
  chanceOf: ChanceOf,
  first = 0,
): NamedChances {
  return items.map((value, index) => ({ value, chance: chanceOf(field, first + index) }));
}

/** Undefined if it is no list, or has more than `most` members. */
export function listOf(value: unknown, most: number): unknown[] | undefined {
  if (typeof value !== 'object' || value === null || !(Symbol.iterator in value)) return undefined;
  const members: unknown[] = [];
  for (const member of value as Iterable<unknown>) if (members.push(member) > most) return undefined;
  return members;
}

export function refuse(name: string, value: unknown, expected: string): never {
  throw misuse(`${name} must be ${expected}, not ${quote(value)}.`);
}

/** The index of each item that a user's `value` lists. Throws unless it lists from `min` to `max` of them. */
export function indicesOf(
  { name }: Field,
  items: readonly unknown[],
  value: unknown,
  { min, max }: SizeLimits,
): number[] {
  const indices = listOf(value, max)?.map(createFinder(items));
  if (indices && !indices.includes(-1) && indices.length >= min) return indices;
  refuse(name, value, `a list of ${min === max ? min : `${min} to ${max}`} of its items, each at most once`);
}

/** Reads `length` genes, each the index of an item. */
export function lookUp(items: readonly unknown[], gene: number, length: number): Reader {
  // A copy of an array of the right kind of elements is quicker to fill than a new one.
  const blank = Array.from({ length }, () => items[0]);
  return (genes) => {
    const values = blank.slice();
    for (let i = 0; i < length; i++) values[i] = items[genes[gene + i] | 0];
    return values;
  };
}

/** The lowest `width` digits, at most 32, with the highest first. */
export function writeBinary(value: number, string: Uint8Array, from: number, width: number): void {
  for (let bit = from + width - 1, rest = value | 0; bit >= from; bit--, rest >>= 1) string[bit] = rest & 1;
}

/** Takes one of `options` out, by its weight; evenly where none has any. */
export function takeByWeight(
  options: number[],
  random: Random,
  weightOf: (option: number) => number,
): number {
  const sums = cumsum(options, (option) => weightOf(option) + 1e-12);
  const mark = random.uniform() * sums[sums.length - 1];
  const place = sums.findIndex((sum) => sum >= mark);
  return options.splice(place, 1)[0];
}

/** The next arrangement of a field's genes, in dictionary order. After the last it sorts them, and returns false. */
export function rearrange({ gene, genes: n }: Pick<Field, 'gene' | 'genes'>, genes: Float64Array): boolean {
  const end = gene + n;
  let pivot = end - 2;
  while (pivot >= gene && genes[pivot] >= genes[pivot + 1]) pivot--;
  if (pivot >= gene) {
    let larger = end - 1;
    while (genes[larger] <= genes[pivot]) larger--;
    swap(genes, pivot, larger);
  }
  for (let low = pivot + 1, high = end - 1; low < high;) swap(genes, low++, high--);
  return pivot >= gene;
}

function swap(genes: Float64Array, i: number, j: number): void {
  const level = genes[i];
  genes[i] = genes[j];
  genes[j] = level;
}
