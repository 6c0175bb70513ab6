// Between strings and the named values that the user's functions get.
import { checkArgumentCount, demand } from './arguments.js';
import { bitsOfText } from './bits.js';
import { checkDeclarations } from './check-variables.js';
import { createGeneReader } from './gene-reader.js';
import { SearchSpace } from './search-space.js';
import { quote } from './usage-error.js';
import { lengthOf, type PlacedVariable, type Values, type Variables } from './variables.js';

/** V8 turns an object with more properties into a hash table. */
const MAX_FAST_PROPERTIES = 1020;

/** Each call gives a new object of the values that a string stands for. */
export function createValueDecoder(
  variables: readonly PlacedVariable[],
): (x: ArrayLike<number>) => Record<string, unknown> {
  const space = SearchSpace.of(variables);
  const readers = variables.map(({ name }, v) => ({ name, read: space.slots[v].createReader() }));
  const readGenes = createGeneReader(space);
  // Copying an object that has every name is faster than adding them.
  const blank: Record<string, unknown> =
    readers.length > MAX_FAST_PROPERTIES ? {} : Object.fromEntries(readers.map(({ name }) => [name, null]));
  return (x) => {
    const genes = readGenes(x);
    const values = { ...blank };
    for (const { name, read } of readers) values[name] = read(genes);
    return values;
  };
}

const decoders = new WeakMap<object, ReturnType<typeof createValueDecoder>>();

/** The same from "0110…", as results and logs hold a string. */
export function valuesOfText(variables: readonly PlacedVariable[], bits: string): Record<string, unknown> {
  const decode = decoders.get(variables) ?? createValueDecoder(variables);
  decoders.set(variables, decode);
  return decode(bitsOfText(bits));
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
  variables.forEach(({ name }, v) => space.slots[v].store(given[name], genes));
  const string = new Uint8Array(space.bits);
  space.write(genes, string);
  return string;
}

/** For a loop of your own: the length of the string, the values that a string stands for, and the string of some values. */
export function encoding<V extends Variables>(
  variables: V,
): { bits: number; decode(x: ArrayLike<number>): Values<V>; encode(values: Values<V>): Uint8Array } {
  checkArgumentCount('encoding(variables)', arguments.length);
  const placed = checkDeclarations(variables);
  const space = SearchSpace.of(placed);
  return {
    bits: lengthOf(placed),
    decode: createValueDecoder(placed) as (x: ArrayLike<number>) => Values<V>,
    encode: (values) => encodeValues(space, values),
  };
}
