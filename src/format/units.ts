import type { Interactions } from '../algorithms/model.js';
import { SearchSpace } from '../space/search-space.js';
import type { PlacedVariable } from '../space/variables.js';
import { cellLabels } from './values.js';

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
  const units = known.get(variables) ?? unitsOfSpace(new SearchSpace(variables));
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

/** Two variables are linked as strongly as their strongest pair of bits. */
export function betweenUnits(interactions: Interactions, { count, ofBit }: Units): Interactions {
  if (!ofBit) return interactions;
  const pairs = new Map<number, Interactions['pairs'][number]>();
  for (const [i, j, strength] of interactions.pairs) {
    const key = ofBit[i] * count + ofBit[j];
    if (ofBit[i] !== ofBit[j] && !pairs.has(key)) pairs.set(key, [ofBit[i], ofBit[j], strength]);
  }
  const idleBits = new Set(interactions.idle);
  const acting = new Set(ofBit.filter((_, bit) => !idleBits.has(bit)));
  const idle = interactions.idle && [...Array(count).keys()].filter((unit) => !acting.has(unit));
  return { ...interactions, pairs: [...pairs.values()], idle };
}
