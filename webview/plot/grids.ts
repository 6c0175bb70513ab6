import { hasChances } from '../../src/format/chances.js';
import type { Frame } from '../../src/records/events.js';
import type { Field } from '../../src/space/field.js';
import { isPartition } from '../../src/space/kinds/groups.js';
import type { SearchSpace } from '../../src/space/search-space.js';
import { sizeOf } from '../../src/space/variables.js';
import { laneOf } from './lanes.js';

/** The cells of an ordering or a list as a table. The cell of a column and a row is `cell` + column · rows + row. */
export interface Grid {
  name: string;
  cell: number;
  /** Its cells lie row by row instead. */
  isByRow?: boolean;
  across: 'Position' | 'Member' | 'Group';
  down: 'Item' | 'Value';
  /** Such as "tour[3]". */
  columns: string[];
  rows: string[];
}

interface Stretch {
  name: string;
  fields: Field[];
  isSingle: boolean;
}

/** The fields of each variable. One with a selector falls into stretches: each list's like members, and every other field alone. */
function stretchesOf({ variables, fields: all }: SearchSpace): Stretch[] {
  let next = 0;
  return variables.flatMap((variable) => {
    const fields = all.slice(next, (next += sizeOf([variable]).fields));
    if (!fields.some(({ isSelector }) => isSelector))
      return { name: variable.name, fields, isSingle: fields[0].variable === variable };
    const stretches: Stretch[] = [];
    for (const field of fields) {
      const [name, last] = [field.name.replace(/(\[\d+\])+$/, ''), stretches.at(-1)];
      if (last?.name === name) last.fields.push(field);
      else stretches.push({ name, fields: [field], isSingle: name === field.name });
    }
    return stretches;
  });
}

/** Which chart shows what: a panel for each single variable, and a grid for each list and each ordering. */
export function layOut(space: SearchSpace, frame: Frame): { singles: Field[]; grids: Grid[] } {
  const singles: Field[] = [];
  const grids: Grid[] = [];
  for (const { name: title, fields, isSingle } of stretchesOf(space)) {
    const [first] = fields;
    if (!hasChances(first, frame)) continue;
    const { histogram, noun } = laneOf(first);
    // Members with names of their own are shown as variables are.
    if (histogram && (isSingle || !first.name.endsWith('[0]'))) {
      for (const field of fields) singles.push(field);
      continue;
    }
    const rows = first.valueNames();
    if (!histogram)
      for (const field of fields) {
        const { name, cell, cells, isGrouping } = field;
        const columns = Array.from({ length: cells / rows.length }, (_, index) =>
          isPartition(field) && !isGrouping ? `${name}, position ${index}` : `${name}[${index}]`,
        );
        const across = isGrouping ? 'Group' : 'Position';
        grids.push({ name, cell, isByRow: isGrouping, across, down: 'Item', columns, rows });
      }
    else {
      const columns = fields.map(({ name }) => name);
      const down = noun === 'item' ? 'Item' : 'Value';
      grids.push({ name: title, cell: first.cell, across: 'Member', down, columns, rows });
    }
  }
  return { singles, grids };
}

/** A string's genes, and a 1 in the cell of each of its values. */
export function placeSolution(
  space: SearchSpace,
  bits: string | Uint8Array,
): { genes: Float64Array; cells: Uint8Array } {
  const [genes, cells] = [new Float64Array(space.genes), new Uint8Array(space.cells)];
  space.read(Uint8Array.from(bits as ArrayLike<unknown>, Number), genes);
  space.tally(genes, cells);
  return { genes: space.normalised(genes), cells };
}

/** Where on the palette a value's chance lies: from its neutral middle to the colour of 1. The root lets small chances show. */
export function shadeOf(chance: number): number {
  return (1 + Math.sqrt(chance)) / 2;
}
