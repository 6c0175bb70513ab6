import type { Best } from '../records/events.js';
import { BitsCopier } from '../space/bits.js';
import { cut } from '../space/cut.js';
import type { Search } from './search.js';

export const MAX_DESCRIPTION = 100_000;

/** The search's best string, with what the problem's `describe` makes of it if it is feasible. */
export async function describeBest(search: Search): Promise<Best | null> {
  const { problem, tally } = search;
  const best = search.best();
  if (!best || best.fitness === null || !problem.describe) return best;
  tally.member = 'describe';
  try {
    const description = textOf(await problem.describe(new BitsCopier(problem.bits).copy(tally.bestBits)));
    return { ...best, description: cut(description, MAX_DESCRIPTION) };
  } finally {
    tally.member = undefined;
  }
}

function textOf(value: unknown): string {
  if (typeof value !== 'object' || value === null) return String(value);
  // Each value takes a character or more, so those past the limit are never shown.
  let valuesLeft = MAX_DESCRIPTION;
  return JSON.stringify(value, (_key, item: unknown) => {
    if (valuesLeft < 0) return undefined;
    if (item !== undefined) valuesLeft--;
    if (item instanceof Map) return Object.fromEntries(firstOf(item, valuesLeft + 1));
    if (
      Array.isArray(item) ||
      item instanceof Set ||
      (ArrayBuffer.isView(item) && !(item instanceof DataView))
    )
      return firstOf(item as Iterable<unknown>, valuesLeft + 1);
    return typeof item === 'bigint' || (typeof item === 'number' && !Number.isFinite(item))
      ? String(item)
      : item;
  });
}

function firstOf<T>(items: Iterable<T>, count: number): T[] {
  const first: T[] = [];
  for (const item of items) if (first.push(item) >= count) break;
  return first;
}
