import type { Declared } from './field.js';
import { LIST, type ListVariable } from './kinds/list.js';
import { isScalar, kindOf, type PlacedVariable, sizeOf } from './variables.js';

/** A list of lists of numbers, choices or flags. In a deeper one, each cell has `depth` values. */
export interface Table {
  rows: number;
  columns: number;
  depth: number;
  /** The first bit of each value, row by row, or −1 for one that is held. */
  starts: Int32Array;
}

export function tablesOf(variables: readonly PlacedVariable[] = []): Table[] {
  return variables.flatMap((variable) => {
    const lengths: number[] = [];
    let leaf: Declared = variable;
    for (; kindOf(leaf) === LIST; leaf = (leaf as ListVariable).of)
      lengths.push((leaf as ListVariable).length);
    const [rows, columns, ...inner] = lengths.filter((length) => length > 1);
    if (!columns || !isScalar(leaf)) return [];
    const depth = inner.reduce((product, length) => product * length, 1);
    const { bits } = sizeOf([leaf]);
    // With any other bits, its shape may vary.
    if (bits === 0 || variable.bits !== rows * columns * depth * bits) return [];
    const starts = new Int32Array(rows * columns * depth).map((_, index) => variable.from + index * bits);
    return { rows, columns, depth, starts };
  });
}

/** The same tables in a string that has only the bits at `places`, of `bits` in all. */
export function tablesAt(tables: Table[], places: Int32Array, bits: number): Table[] {
  const indices = new Int32Array(bits).fill(-1);
  places.forEach((bit, index) => (indices[bit] = index));
  return tables.map((table) => ({ ...table, starts: table.starts.map((bit) => indices[bit]) }));
}
