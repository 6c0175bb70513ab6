import type { Field, NamedChances } from './field.js';
import { SearchSpace } from './search-space.js';
import type { PlacedVariable } from './variables.js';

export type { NamedChances };

/** Undefined where there are no `chances` and the bits are not the variables themselves. */
export function chancesByName(
  variables: readonly PlacedVariable[],
  { chances, probabilities }: { chances?: ArrayLike<number>; probabilities: ArrayLike<number> },
): Record<string, NamedChances> | undefined {
  const space = SearchSpace.of(variables);
  if (!chances && !space.isBinary) return undefined;
  const chanceOf = ({ cell, cells, from, bits }: Field, index: number): number => {
    if (chances) return chances[cell + index];
    if (bits === 0) return 1;
    if (cells === bits) return probabilities[from + index];
    return index === 1 ? probabilities[from] : 1 - probabilities[from];
  };
  return Object.fromEntries(variables.map(({ name }, v) => [name, space.slots[v].nameChances(chanceOf)]));
}
