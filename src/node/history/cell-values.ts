// What a cell of a table says of a variable.
import type { Slot } from '../../space/field.js';
import { shownItems } from '../../space/items.js';
import { quote } from '../../space/usage-error.js';
import { fieldKindOf, isScalar, type PlacedVariable } from '../../space/variables.js';
import type { CellNumbers } from './cell-numbers.js';
import { loosely, unescaped } from './columns.js';

const TRUTHS = new Map([
  ...['1', '1.0', '1,0', 'true', 'yes', 'y', 'on'].map((word) => [word, true] as const),
  ...['0', '0.0', '0,0', 'false', 'no', 'n', 'off'].map((word) => [word, false] as const),
]);

export function bitOf(cell: string): string {
  const truth = TRUTHS.get(cell) ?? TRUTHS.get(loosely(cell));
  if (truth === undefined) throw new Error(`A bit must be 0 or 1, not ${quote(cell)}.`);
  return truth ? '1' : '0';
}

/** Whether its cells show how the file writes numbers. A choice may be text that looks like one. */
export const isWrittenAsNumber = (variable: PlacedVariable): boolean =>
  isScalar(variable) && fieldKindOf(variable).itemsAt === undefined;

/** Gives what puts a cell's value into the genes, or throws if it is none of the variable's. */
export function createCellStore(
  variable: PlacedVariable,
  slot: Slot,
  numbers: CellNumbers,
): (cell: string, genes: Float64Array) => void {
  if (!isScalar(variable)) {
    return (cell, genes) => {
      const value = jsonIn(cell);
      if (value === undefined)
        throw new Error(
          `${variable.name} must be written as JSON, as in [1, 2] or {"a": 1}, not ${quote(cell)}.`,
        );
      slot.store(value, genes);
    };
  }
  const { itemsAt } = fieldKindOf(variable);
  const items = shownItems(itemsAt ? Object(variable)[itemsAt] : []);
  const byLooseName = new Map<string, unknown[]>();
  for (const item of items) {
    const name = loosely(String(item));
    if (!byLooseName.get(name)?.push(item)) byLooseName.set(name, [item]);
  }
  const byText = new Map(
    items.filter((item) => ['string', 'number'].includes(typeof item)).map((item) => [String(item), item]),
  );
  // A cell does not say whether it is text, a number or a truth, so each is tried. The first gives the error.
  const readingsOf = (cell: string): unknown[] => {
    const text = [unescaped(cell), cell].find((each) => byText.has(each));
    if (text !== undefined) return [byText.get(text)];
    const [number, name] = [numbers.read(cell), loosely(cell)];
    const alike = byLooseName.get(name) ?? [];
    const first = Number.isNaN(number) ? cell : number;
    return [first, alike.length === 1 ? alike[0] : undefined, TRUTHS.get(name), jsonIn(cell)];
  };
  return (cell, genes) => {
    let refusal: unknown;
    for (const reading of readingsOf(cell)) {
      try {
        if (reading !== undefined) return slot.store(reading, genes);
      } catch (error) {
        refusal ??= error;
      }
    }
    throw refusal;
  };
}

function jsonIn(cell: string): unknown {
  try {
    return JSON.parse(cell);
  } catch {
    return undefined;
  }
}
