import { checkArgumentCount, checkFields } from '../space/arguments.js';
import { cut } from '../space/cut.js';

/** The engine's limit. A test keeps the two equal, since this folder imports only types from it. */
export const MAX_BITS = 1_000_000;

/** What a message calls a value. A function saves making the names of a million items that are all in order. */
type Name = string | (() => string);

const textOf = (name: Name): string => (typeof name === 'string' ? name : name());

/** A value as it was typed, cut short for a message. */
export function shown(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(cut(value, 40));
  return typeof value === 'object' && value !== null ? 'an object' : String(value);
}

export function isWhole(value: number, least: number, most: number): boolean {
  return Number.isInteger(value) && value >= least && value <= most;
}

export function notWhole(name: string, value: unknown, least: number, most: number): string {
  const [from, to] = [least, most].map((limit) => limit.toLocaleString('en'));
  return `${name} must be a whole number from ${from} to ${to}, not ${shown(value)}.`;
}

export function checkWhole(name: Name, value: number, least: number, most: number): number {
  if (!isWhole(value, least, most)) throw new RangeError(notWhole(textOf(name), value, least, most));
  return value;
}

export function checkBits(bits: number): number {
  return checkWhole('bits', bits, 1, MAX_BITS);
}

export function wrongLength(x: Uint8Array, bits: number): RangeError {
  return new RangeError(`This problem was made for ${bits} bits, but the string has ${x.length}.`);
}

export function checkNumber(name: Name, value: number): number {
  if (!Number.isFinite(value))
    throw new RangeError(`${textOf(name)} must be a finite number, not ${shown(value)}.`);
  return value;
}

/** Any array, typed or not, as a plain one with no holes. */
export function checkList<Item>(name: Name, list: ArrayLike<Item>): Item[] {
  if (Array.isArray(list) || ArrayBuffer.isView(list)) return Array.from<Item>(list);
  throw new TypeError(`${textOf(name)} must be a list, not ${shown(list)}.`);
}

export function checkNumbers(name: string, list: ArrayLike<number>): Float64Array {
  const numbers = checkList(name, list);
  numbers.forEach((value, i) => checkNumber(() => `${name}[${i}]`, value));
  return new Float64Array(numbers);
}

export function checkName(name: string | undefined): void {
  if (name !== undefined && typeof name !== 'string')
    throw new TypeError(`name must be a string, not ${shown(name)}.`);
}

/** The one argument of a helper that was given `count`: an object with these `keys` and a name. */
export function checkData<Data extends { name?: string }>(
  helper: string,
  count: number,
  data: Data,
  keys: (keyof Data & string)[],
): Data {
  checkArgumentCount(`${helper}(data)`, count);
  checkFields(helper, data, [...keys, 'name']);
  checkName(data.name);
  return data;
}
