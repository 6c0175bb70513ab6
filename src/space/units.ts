import { SearchSpace } from './search-space.js';
import { cellLabels } from './value-names.js';
import type { PlacedVariable } from './variables.js';

/** What interactions are between: bits, or else variables, with each member of a list and item of a subset on its own. */
export interface Units {
  count: number;
  noun: 'bit' | 'variable' | 'item';
  labels?: string[];
  /** With variables: the unit of each bit. */
  ofBit?: number[];
}

const known = new WeakMap<object, Units>();

export function unitsOf(problem: {
  bits: number;
  labels?: string[];
  variables?: readonly PlacedVariable[];
}): Units {
  const { bits, variables } = problem;
  if (!variables) return { count: bits, noun: 'bit', labels: problem.labels };
  const units = known.get(variables) ?? unitsOfSpace(SearchSpace.of(variables));
  known.set(variables, units);
  return units;
}

function unitsOfSpace({ fields }: SearchSpace): Units {
  const labels: string[] = [];
  const ofBit: number[] = [];
  for (const field of fields) {
    const isSet = field.members !== undefined;
    for (let bit = 0; bit < field.bits; bit++) ofBit.push(labels.length + (isSet ? bit : 0));
    for (const label of isSet ? cellLabels(field) : [field.name]) labels.push(label);
  }
  const noun = fields.every(({ members }) => members) ? 'item' : 'variable';
  return { count: labels.length, noun, labels, ofBit };
}
