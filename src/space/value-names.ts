// Variables and their values as text.
import type { Field } from './field.js';
import { shownItems } from './items.js';
import { mapItems, type PlacedVariable } from './variables.js';

const namedVariables = new WeakMap<object, PlacedVariable[]>();

/** With each choice or item that is an object replaced by its name. It is the same array if there is none. */
export function withNames(variables: readonly PlacedVariable[]): PlacedVariable[] {
  const named = namedVariables.get(variables) ?? mapItems(variables, shownItems);
  namedVariables.set(variables, named);
  return named;
}

/** The members of a list share their variable, and so their names. */
const namesByVariable = new WeakMap<object, string[]>();

/** A label for each cell: "kind = b", "depth 5–6", "sensors: 17" or "tour[2] = Paris". */
export function cellLabels(field: Field): string[] {
  const names = namesByVariable.get(field.variable) ?? field.valueNames();
  namesByVariable.set(field.variable, names);
  return field.cellLabels(names);
}
