// The parts of a solution that "What if?" edits, each as text.
import type { StartEvent } from '../../src/records/events.js';
import { formatBits } from '../../src/space/bits.js';
import type { Field, Slot } from '../../src/space/field.js';
import { isPartition } from '../../src/space/kinds/groups.js';
import { SearchSpace } from '../../src/space/search-space.js';
import { withNames } from '../../src/space/value-names.js';
import { formatValue, MOST_DIGITS } from '../../src/space/value-text.js';
import { fieldKindOf, roundValue, sizeOf } from '../../src/space/variables.js';

/** As in the answer. */
const DIGITS = 8;
const MOST_OPTIONS = 200;
/** An item of a list: in quotes, or else up to the next comma. */
const ITEM = /"(?:[^"\\]|\\.)*"|[^\s,][^,]*/g;
/** The same in a list of lists, or a bracket. */
const NESTED_ITEM = /"(?:[^"\\]|\\.)*"|[[\]]|[^\s,[\]][^,[\]]*/g;

export interface Part {
  name: string;
  /** The texts of all its values, for a flag or a choice. */
  options?: string[];
  /** Absent for one that always applies. */
  appliesIn?(bits: string): boolean;
  read(bits: string): string;
  /** The solution with this part changed, and no other. Throws if the text is none of its values. */
  write(bits: string, text: string): string;
}

function bitPart(bit: number, label?: string): Part {
  return {
    name: label || String(bit),
    options: ['0', '1'],
    read: (bits) => bits[bit],
    write: (bits, text) => bits.slice(0, bit) + text + bits.slice(bit + 1),
  };
}

/** One for each bit, variable or member of a list. Shares change together, and so does a list of varying length, so each is one part. */
export function partsOf({
  bits,
  labels,
  variables,
}: Pick<StartEvent, 'bits' | 'labels' | 'variables'>): Part[] {
  if (!variables) return Array.from({ length: bits }, (_, bit) => bitPart(bit, labels?.[bit]));
  const space = new SearchSpace(withNames(variables));
  const lengths = new Set(space.forks.filter(({ isList }) => isList).map(({ selector }) => selector));
  let next = 0;
  return space.variables.flatMap((variable, v) => {
    const fields = space.fields.slice(next, (next += sizeOf([variable]).fields));
    if (variable.bits === 0) return [];
    if (!fields.some((field) => field.isPortion || lengths.has(field)))
      return fields.map((field) => fieldPart(space, field));
    const show = (value: unknown): string => JSON.stringify(roundValue(variable, value, DIGITS));
    return { name: variable.name, ...codecOf(space, space.slots[v], fields, show, parseJson) };
  });
}

function fieldPart(space: SearchSpace, field: Field): Part {
  const { name, variable, scale, isScalar } = field;
  const { itemsAt } = fieldKindOf(variable);
  const isFlag = isScalar && typeof scale.valueAt(0) === 'boolean';
  const items: unknown[] | undefined = isFlag ? [false, true] : itemsAt && Object(variable)[itemsAt];
  const textOf = (item: unknown): string => formatValue(item, MOST_DIGITS);
  const parseItem = (text: string): unknown => {
    if (!items) return text.trim() === '' || Number.isNaN(Number(text)) ? text : Number(text);
    const index = items.findIndex((item) => textOf(item) === text);
    return index < 0 ? text : items[index];
  };
  const parseList = (text: string): unknown[] =>
    (text.replace(/^\s*\[|\]\s*$/g, '').match(ITEM) ?? []).map((item) =>
      item.startsWith('"') ? parseJson(item) : parseItem(item.trim()),
    );
  const parse = isPartition(field) ? (text: string) => parseGroups(text, parseItem) : parseList;
  const show = (value: unknown): string => textOf(roundValue(variable, value, DIGITS));
  return {
    name,
    options: isScalar && items && items.length <= MOST_OPTIONS ? items.map(textOf) : undefined,
    ...(field.guard && { appliesIn: (bits: string) => field.appliesIn(selectorsIn(space, field, bits)) }),
    ...codecOf(space, field, [field], show, isScalar ? parseItem : parse),
  };
}

/** Reads "[[a, b], [c]]", or the same without its outer brackets. Brackets that lie deeper are those of an item. */
function parseGroups(text: string, parseItem: (text: string) => unknown): unknown {
  const open: unknown[][] = [[]];
  const inner = /^\s*\[\s*\[/.test(text) ? text.replace(/^\s*\[|\]\s*$/g, '') : text;
  for (const token of inner.match(NESTED_ITEM) ?? []) {
    const list = open[open.length - 1];
    if (token === '[') list.push((open[open.length] = []));
    else if (token !== ']')
      list.push(token.startsWith('"') || open.length > 2 ? parseJson(token) : parseItem(token.trim()));
    else if (open.length > 1) open.pop();
  }
  return open[0];
}

/** Genes with only the selectors that a field depends on. */
function selectorsIn(space: SearchSpace, field: Field, bits: string): Float64Array {
  const genes = new Float64Array(space.genes);
  for (let { guard } = field; guard; { guard } = guard.selector) {
    const { selector } = guard;
    selector.read(
      Array.from(bits.slice(selector.from, selector.from + selector.bits), Number),
      genes,
      -selector.from,
    );
  }
  return genes;
}

function codecOf(
  space: SearchSpace,
  slot: Slot,
  fields: Field[],
  show: (value: unknown) => string,
  parse: (text: string) => unknown,
): Pick<Part, 'read' | 'write'> {
  const [{ from }] = fields;
  const length = fields.reduce((sum, { bits }) => sum + bits, 0);
  return {
    read(bits) {
      const genes = new Float64Array(space.genes);
      const string = Array.from(bits.slice(from, from + length), Number);
      for (const field of fields) field.read(string, genes, -from);
      return show(slot.createReader()(genes));
    },
    write(bits, text) {
      const genes = new Float64Array(space.genes);
      const string = new Uint8Array(length);
      slot.store(parse(text), genes);
      for (const field of fields)
        if (field === slot || field.appliesIn(genes)) field.write(genes, string, -from);
        else space.writeBlank(field, string, -from);
      return bits.slice(0, from) + formatBits(string) + bits.slice(from + length);
    },
  };
}

/** Text that is no JSON stays text, so that the variable refuses it in its own words. */
function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
