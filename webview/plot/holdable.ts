// The rows of a solution that can be held.
import { holderOf } from '../../src/format/hold.js';
import type { StartEvent } from '../../src/records/events.js';
import type { Slot } from '../../src/space/field.js';
import { nameOfBit } from '../../src/space/holding.js';
import { SearchSpace } from '../../src/space/search-space.js';
import { withNames } from '../../src/space/value-names.js';
import { type Part, partsOf } from './editable.js';
import type { Rows } from './rows.js';

export interface HoldableRow extends Pick<Part, 'name' | 'options' | 'read'> {
  /** Of a subset, so it is held in or out. */
  isItem?: boolean;
  /** Its name in a hold. */
  key(): string;
  /** What a hold has for this text. Throws if the text is none of its values. */
  valueOf(bits: string, text: string): unknown;
}

/** One for each bit, variable, member of a list or item of a subset. */
export function holdableRows(start: Pick<StartEvent, 'bits' | 'labels' | 'variables'>): HoldableRow[] {
  const parts = partsOf(start);
  if (!start.variables)
    return parts.map((part, bit) => ({
      ...part,
      key: () => nameOfBit(bit, start.labels),
      valueOf: (_, text) => Number(text),
    }));
  const slots = new Map<string, Slot>();
  const space = new SearchSpace(withNames(start.variables), (name, _variable, slot) => slots.set(name, slot));
  const sets = new Map(space.fields.filter(({ members }) => members).map((field) => [field.name, field]));
  return parts.flatMap((part): HoldableRow | HoldableRow[] => {
    const set = sets.get(part.name);
    if (set) return set.valueNames().map((item, i) => itemRow(`${set.name}.${item}`, set.from + i));
    const valueOf = (bits: string, text: string): unknown => {
      const genes = new Float64Array(space.genes);
      // The text of a real is rounded, and the answer's own value is meant.
      const string = Array.from(text === part.read(bits) ? bits : part.write(bits, text), Number);
      // Each is read, even one that does not apply in the answer.
      for (const field of space.fields) field.read(string, genes, 0);
      return slots.get(part.name)?.createReader()(genes);
    };
    return { ...part, key: () => part.name, valueOf };
  });
}

/** Finds which of `all` some rows of the charts stand for. */
export function holdableFinder(
  all: HoldableRow[],
  { space, groups }: Rows,
): (rows: number[]) => HoldableRow[] {
  if (!space) return (rows) => rows.map((bit) => all[bit]);
  const named = Object.fromEntries(all.map((each) => [each.key(), each]));
  const byRow = groups.flatMap(({ name, count, field }) => {
    if (!field.members) return Array<HoldableRow>(count).fill(named[holderOf(name, named) ?? name]);
    return field.valueNames().map((item) => named[`${name}.${item}`]);
  });
  return (rows) => [...new Set(rows.flatMap((row) => byRow[row] ?? []))];
}

function itemRow(name: string, bit: number): HoldableRow {
  const options = ['out', 'in'];
  return {
    name,
    options,
    isItem: true,
    read: (bits) => options[Number(bits[bit])],
    key: () => name,
    valueOf: (_, text) => text === 'in',
  };
}
