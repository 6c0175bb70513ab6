// Which numbers of an answer lie at an end of their range.
import type { RunState } from '../records/state.js';
import { currentOptions } from '../records/steering.js';
import { bitsOfText } from '../space/bits.js';
import { SearchSpace } from '../space/search-space.js';
import { holderOf } from './hold.js';
import { listOf } from './wording.js';

/** A number this share of its range from a bound is on it. */
const HAIR = 1e-12;

/** Such as "rate is at its upper bound; a wider range may hold a better answer". Undefined if none is. */
export function describeBounds(state: RunState): string | undefined {
  const named = nameBounds(state);
  return named && `${named}; a wider range may hold a better answer`;
}

/** The same without the advice, where room is short. */
export function nameBounds(state: RunState): string | undefined {
  const {
    best,
    start: { variables },
  } = state;
  const { hold } = currentOptions(state);
  if (!best || !variables) return undefined;
  const space = SearchSpace.of(variables);
  const genes = new Float64Array(space.genes);
  space.read(bitsOfText(best.bits), genes);
  // With two values every answer is on a bound, and the range of a share cannot be widened.
  const free = space.fields.filter(
    ({ name, scale, isPortion }) =>
      scale.ordered && scale.count > 2 && !isPortion && holderOf(name, hold) === undefined,
  );
  const clauses = (['lower', 'upper'] as const).flatMap((side) => {
    const names = free
      .filter((field) => field.appliesIn(genes))
      .filter(({ gene, scale: { count, range } }) => {
        const levelsAway = side === 'lower' ? genes[gene] : count - 1 - genes[gene];
        return levelsAway <= (range?.isFine ? HAIR * count : 0);
      })
      .map(({ name }) => name);
    if (names.length === 0) return [];
    return names.length === 1
      ? `${names[0]} is at its ${side} bound`
      : `${listOf(names)} are at their ${side} bounds`;
  });
  return clauses.join(', and ') || undefined;
}
