// Choices and items that are no plain values, such as objects and functions: their names, and their JSON.
import { MAX_ITEM_TEXT, MAX_TEXT } from './limits.js';

const NAME_FIELDS = ['name', 'label', 'id'];
const LONGEST_NAME = 100;
const MOST_LEVELS = 32;

export function isPlain(value: unknown): boolean {
  return value === null || typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value);
}

/** A plain value stands for itself. Another is named by its `name`, `label` or `id`, and by its index if it has none or shares it. */
function namesOfItems(items: readonly unknown[]): unknown[] {
  if (items.every(isPlain)) return [...items];
  const names = items.map(ownNameOf);
  // In a log, one of those that share a name may be that name with its index.
  const unindexed = names.flatMap((name, index) =>
    name.endsWith(` #${index}`) ? name.replace(/ #\d+$/, '') : [],
  );
  const counts = countEach([...names, ...unindexed]);
  return items.map((item, index) => {
    const name = names[index];
    if (isPlain(item)) return item;
    if (name && counts.get(name) === 1) return name;
    let indexed = `${name} #${index}`.trimStart();
    while (counts.has(indexed)) indexed += ` #${index}`;
    return indexed;
  });
}

function ownNameOf(item: unknown): string {
  if (item !== Object(item)) return String(item);
  const names = NAME_FIELDS.map((field) => Object(item)[field]);
  const isName = (name: unknown): boolean =>
    typeof name === 'string' ? name.trim() !== '' && name.length <= LONGEST_NAME : Number.isFinite(name);
  return String(names.find(isName) ?? '');
}

/** For showing. A short list of plain values, such as [64, 32], says more than its index. */
export function shownItems(items: readonly unknown[]): unknown[] {
  const isShort = (item: unknown): boolean =>
    Array.isArray(item) && jsonOf(item, LONGEST_NAME)?.text.includes('{') === false;
  return namesOfItems(items).map((name, index) => (isShort(items[index]) ? items[index] : name));
}

/** Each as data. One that takes over `most` characters, or that its JSON would not tell from another, is its name. */
export function itemsAsData(items: readonly unknown[], most: number): unknown[] {
  const names = namesOfItems(items);
  const jsons = items.map((item) =>
    typeof item === 'object' || isPlain(item) ? jsonOf(item, most) : undefined,
  );
  const counts = countEach(jsons.map((json) => json?.text));
  return jsons.map((json, index) =>
    json && (json.isWhole || counts.get(json.text) === 1) ? JSON.parse(json.text) : names[index],
  );
}

/** It reads little more than `most` characters, since an item may be a whole data set, or hold itself. */
function jsonOf(
  item: unknown,
  most: number,
  isSorted = false,
): { text: string; isWhole: boolean } | undefined {
  let [left, isWhole] = [most, true];
  const convert = (value: unknown, level: number): unknown => {
    left -= typeof value === 'string' ? 1 + value.length : 1;
    if (left < 0 || level > MOST_LEVELS) throw new RangeError();
    if (isPlain(value)) return value;
    isWhole &&= value instanceof Object && [Object, Array].includes(value.constructor as ObjectConstructor);
    if (value === undefined || typeof value === 'function') return undefined;
    if (typeof value !== 'object' || value instanceof RegExp) return String(value);
    if (typeof (value as Date).toJSON === 'function' && !ArrayBuffer.isView(value))
      return convert((value as Date).toJSON(), level + 1);
    if (Array.isArray(value) || value instanceof Set || value instanceof Map || ArrayBuffer.isView(value))
      return Array.from(value as Iterable<unknown>, (each) => convert(each, level + 1));
    const keys = Object.keys(value as object);
    return Object.fromEntries(
      (isSorted ? keys.sort() : keys).map((key) => [
        convert(key, level),
        convert(Object(value)[key], level + 1),
      ]),
    );
  };
  try {
    const text = JSON.stringify(convert(item, 0));
    return text.length <= most ? { text, isWhole } : undefined;
  } catch {
    return undefined;
  }
}

/** By their list, the indices of the items that a JSON text stands for. */
const spellings = new WeakMap<object, Map<string | undefined, number[]>>();

/** Gives the index of an item that it has not given before, from the item, a copy of it or its name; else −1. */
export function createFinder(items: readonly unknown[]): (value: unknown) => number {
  const places = new Map<unknown, number[]>();
  for (let index = items.length - 1; index >= 0; index--) addTo(places, items[index], index);
  const most = Math.max(MAX_ITEM_TEXT, MAX_TEXT / items.length);
  const textOf = (value: unknown): string | undefined => jsonOf(value, most, true)?.text;
  const spell = (): Map<string | undefined, number[]> => {
    const spelt = new Map<string | undefined, number[]>();
    const partial: [string, number][] = [];
    namesOfItems(items).forEach((name, index) => {
      if (isPlain(items[index])) return;
      const json = jsonOf(items[index], most, true);
      // A text stands first for the items of which it is the whole.
      if (json?.isWhole) addTo(spelt, json.text, index);
      else if (json) partial.push([json.text, index]);
      const id = Number(name);
      for (const form of [name, `#${index}`, ...(Number.isFinite(id) && String(id) === name ? [id] : [])])
        addTo(spelt, textOf(form), index);
    });
    for (const [text, index] of partial) addTo(spelt, text, index);
    spellings.set(items, spelt);
    return spelt;
  };
  return (value) => {
    if (places.has(value)) return places.get(value)?.pop() ?? -1;
    const meant = (spellings.get(items) ?? spell()).get(textOf(value));
    const index = meant?.find((each) => places.get(items[each])?.length);
    return index === undefined ? -1 : (places.get(items[index])?.pop() as number);
  };
}

function addTo<Key, T>(groups: Map<Key, T[]>, key: Key, member: T): void {
  if (!groups.get(key)?.push(member)) groups.set(key, [member]);
}

function countEach<T>(values: T[]): Map<T, number> {
  const counts = new Map<T, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return counts;
}
