// Between strings and the named values that the user's functions get.
import { checkArgumentCount, demand } from './arguments.js';
import { checkDeclarations } from './check-variables.js';
import { createFinder, shownItems } from './items.js';
import { type Field, SearchSpace } from './search-space.js';
import { quote } from './usage-error.js';
import { lengthOf, type PlacedVariable, type Values, type Variable, type Variables } from './variables.js';

/** V8 turns an object with more properties into a hash table. */
const MAX_FAST_PROPERTIES = 1020;

type Reader = (genes: Float64Array) => unknown;

/** Takes as many `fields` as the variable has. */
function readerOf(variable: Variable, fields: Iterator<Field, never>): Reader {
  if (variable.kind === 'list') {
    const { length, of } = variable;
    if (of.kind === 'list' || 'items' in of) {
      const members = Array.from({ length }, () => readerOf(of, fields));
      return (genes) => members.map((read) => read(genes));
    }
    const [{ gene, scale }] = Array.from({ length }, () => fields.next().value);
    return of.kind === 'choice' ? lookUp(of.choices, gene, length) : convert(scale.valueAt, gene, length);
  }
  const { gene, genes: n, scale } = fields.next().value;
  if (variable.kind === 'permutation') return lookUp(variable.items, gene, n);
  if (variable.kind !== 'subset') return (genes) => scale.valueAt(genes[gene]);
  const { items } = variable;
  return (genes) => {
    const values: unknown[] = [];
    for (let i = 0; i < n; i++) if (genes[gene + i] === 1) values.push(items[i]);
    return values;
  };
}

function lookUp(items: readonly unknown[], gene: number, length: number): Reader {
  // A copy of an array of the right kind of elements is quicker to fill than a new one.
  const blank = Array.from({ length }, () => items[0]);
  return (genes) => {
    const values = blank.slice();
    for (let i = 0; i < length; i++) values[i] = items[genes[gene + i] | 0];
    return values;
  };
}

function convert(valueAt: (level: number) => unknown, gene: number, length: number): Reader {
  const blank = Array.from({ length }, () => valueAt(0));
  return (genes) => {
    const values = blank.slice();
    for (let i = 0; i < length; i++) values[i] = valueAt(genes[gene + i]);
    return values;
  };
}

/** Each call gives a new object of the values that a string stands for. */
export function createValueDecoder(
  variables: readonly PlacedVariable[],
): (x: ArrayLike<number>) => Record<string, unknown> {
  const space = new SearchSpace(variables);
  const fields = space.fields.values() as Iterator<Field, never>;
  const readers = variables.map((variable) => ({ name: variable.name, read: readerOf(variable, fields) }));
  const genes = new Float64Array(space.genes);
  // Copying an object that has every name is faster than adding them.
  const blank: Record<string, unknown> =
    readers.length > MAX_FAST_PROPERTIES ? {} : Object.fromEntries(readers.map(({ name }) => [name, null]));
  return (x) => {
    space.read(x, genes);
    const values = { ...blank };
    for (const { name, read } of readers) values[name] = read(genes);
    return values;
  };
}

/** The same from "0110…", as results and logs hold a string. */
export function valuesOfText(variables: readonly PlacedVariable[], bits: string): Record<string, unknown> {
  return createValueDecoder(variables)(Array.from(bits, Number));
}

/** The string of these values. A real without a step goes to its nearest value. Throws where one is missing or invalid. */
export function encodeValues(space: SearchSpace, values: unknown): Uint8Array {
  const { variables } = space;
  demand(
    typeof values === 'object' && values !== null,
    `Give the values as an object by name, not ${quote(values)}.`,
  );
  const given = values as Record<string, unknown>;
  const names = new Set(variables.map(({ name }) => name));
  const unknown = Object.keys(given).find((name) => !names.has(name));
  demand(unknown === undefined, `There is no variable ${quote(unknown)}.`);
  const genes = new Float64Array(space.genes);
  const fields = space.fields.values() as Iterator<Field, never>;
  const visit = (variable: Variable, name: string, value: unknown): void => {
    if (variable.kind !== 'list') return storeGenes(fields.next().value, value, genes);
    const members = listOf(value, variable.length);
    demand(
      members?.length === variable.length,
      `${name} must be a list of ${variable.length} values, not ${quote(value)}.`,
    );
    members?.forEach((member, index) => visit(variable.of, `${name}[${index}]`, member));
  };
  for (const variable of variables) visit(variable, variable.name, given[variable.name]);
  const string = new Uint8Array(space.bits);
  space.write(genes, string);
  return string;
}

/** Undefined if it is no list, or has more than `most` members. */
function listOf(value: unknown, most: number): unknown[] | undefined {
  if (typeof value !== 'object' || value === null || !(Symbol.iterator in value)) return undefined;
  const members: unknown[] = [];
  for (const member of value as Iterable<unknown>) if (members.push(member) > most) return undefined;
  return members;
}

function storeGenes(
  { name, variable, scale, gene, genes: n, min, max }: Field,
  value: unknown,
  genes: Float64Array,
): void {
  const refuse = (expected: string): void =>
    demand(false, `${name} must be ${expected}, not ${quote(value)}.`);
  if (variable.kind === 'permutation' || variable.kind === 'subset') {
    const take = createFinder(variable.items);
    const indices = listOf(value, variable.items.length)?.map(take);
    const isOrdering = variable.kind === 'permutation';
    const [least, most] = isOrdering ? [n, n] : [min, max];
    if (!indices || indices.includes(-1) || indices.length < least || indices.length > most)
      return refuse(
        `a list of ${least === most ? least : `${least} to ${most}`} of its items, each at most once`,
      );
    return indices.forEach((item, position) =>
      isOrdering ? (genes[gene + position] = item) : (genes[gene + item] = 1),
    );
  }
  const choices =
    variable.kind === 'choice' ? variable.choices : variable.kind === 'flag' ? [false, true] : undefined;
  const level = choices
    ? placeAmong(choices, value)
    : ((typeof value === 'number' ? scale.levelOfNumber(value) : -1) ?? -1);
  if (level >= 0) genes[gene] = level;
  else if (!('min' in variable)) refuse(`one of ${quote(shownItems(choices ?? []))}`);
  else {
    const steps = variable.step ? ` in steps of ${variable.step}` : '';
    refuse(
      `a ${variable.kind === 'integer' ? 'whole ' : ''}number from ${variable.min} to ${variable.max}${steps}`,
    );
  }
}

/** Most values are found as they are, with no table of a million choices. */
function placeAmong(choices: readonly unknown[], value: unknown): number {
  const place = choices.indexOf(value);
  return place >= 0 ? place : createFinder(choices)(value);
}

/** For a loop of your own: the length of the string, the values that a string stands for, and the string of some values. */
export function encoding<V extends Variables>(
  variables: V,
): { bits: number; decode(x: ArrayLike<number>): Values<V>; encode(values: Values<V>): Uint8Array } {
  checkArgumentCount('encoding(variables)', arguments.length);
  const placed = checkDeclarations(variables);
  const space = new SearchSpace(placed);
  return {
    bits: lengthOf(placed),
    decode: createValueDecoder(placed) as (x: ArrayLike<number>) => Values<V>,
    encode: (values) => encodeValues(space, values),
  };
}
