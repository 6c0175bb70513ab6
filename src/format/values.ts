// Variables and their values as text.
import { mapItems, shownItems } from '../space/items.js';
import type { Field } from '../space/search-space.js';
import type { PlacedVariable } from '../space/variables.js';
import { formatNumber } from './wording.js';

/** Significant digits of a value in a label. */
export const LABEL_DIGITS = 4;
export const MOST_DIGITS = 17;

const namedVariables = new WeakMap<object, PlacedVariable[]>();

/** With each choice or item that is an object replaced by its name. It is the same array if there is none. */
export function withNames(variables: readonly PlacedVariable[]): PlacedVariable[] {
  const named = namedVariables.get(variables) ?? mapItems(variables, shownItems);
  namedVariables.set(variables, named);
  return named;
}

/** A list reads "[1, 2, 3]", and text has no quotes unless it is empty or could be taken for several items. */
export function formatValue(value: unknown, digits: number): string {
  if (typeof value === 'number') return formatNumber(value, digits);
  if (!Array.isArray(value)) return typeof value === 'object' ? JSON.stringify(value) : String(value);
  const isAmbiguous = (item: unknown): boolean => typeof item === 'string' && /^$|[,[\]]/.test(item);
  return `[${value.map((item) => (isAmbiguous(item) ? JSON.stringify(item) : formatValue(item, digits))).join(', ')}]`;
}

/** The name of each item, choice or bin of a field, such as "Paris" or "5–6". A flag has only "true". */
export function valueNames({ variable, scale }: Field): string[] {
  if ('items' in variable) return shownItems(variable.items).map((item) => formatValue(item, MOST_DIGITS));
  if (variable.kind === 'flag') return ['true'];
  const { bins } = scale;
  const choices = variable.kind === 'choice' && shownItems(variable.choices);
  for (let digits = LABEL_DIGITS; ; digits++) {
    const textAt = (level: number): string =>
      formatValue(choices ? choices[level] : scale.valueAt(level), digits);
    const starts = bins.slice(0, -1).map(textAt);
    // A narrow range far from zero needs more digits.
    if (new Set(starts).size < starts.length && digits < MOST_DIGITS) continue;
    return starts.map((first, bin) => {
      const last = textAt(bins[bin + 1] - 1);
      if (bins[bin + 1] - bins[bin] === 1) return first;
      return first.startsWith('-') ? `${first} to ${last}` : `${first}–${last}`;
    });
  }
}

/** The members of a list share their variable, and so their names. */
const namesByVariable = new WeakMap<object, string[]>();

/** A label for each cell: "kind = b", "depth 5–6", "sensors: 17" or "tour[2] = Paris". */
export function cellLabels(field: Field): string[] {
  const { name, kind, variable, scale } = field;
  if (variable.kind === 'flag') return [name];
  const names = namesByVariable.get(variable) ?? valueNames(field);
  namesByVariable.set(variable, names);
  if (kind === 'subset') return names.map((item) => `${name}: ${item}`);
  if (kind === 'permutation')
    return names.flatMap((_, position) => names.map((item) => `${name}[${position}] = ${item}`));
  return names.map(
    (value, bin) => `${name}${scale.bins[bin + 1] - scale.bins[bin] === 1 ? ' =' : ''} ${value}`,
  );
}
