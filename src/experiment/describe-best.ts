import { BitsCopier } from '../engine/bits.js';
import type { Best } from '../runlog/events.js';
import type { Search } from './search.js';

const MAX_DESCRIPTION = 100_000;

/** The search's best string, with what the problem's `describe` makes of it if it is feasible. */
export async function describeBest({ problem, tally }: Search): Promise<Best | null> {
  const best = tally.best();
  if (!best || best.fitness === null || !problem.describe) return best;
  const description = textOf(await problem.describe(new BitsCopier(problem.bits).copy(tally.bestBits)));
  return {
    ...best,
    description:
      description.length > MAX_DESCRIPTION ? `${description.slice(0, MAX_DESCRIPTION)}…` : description,
  };
}

function textOf(value: unknown): string {
  if (typeof value !== 'object' || value === null) return String(value);
  return JSON.stringify(value, (_key, item: unknown) => {
    if (item instanceof Map) return Object.fromEntries(item);
    if (item instanceof Set || ArrayBuffer.isView(item)) return Array.from(item as Iterable<unknown>);
    return typeof item === 'bigint' || (typeof item === 'number' && !Number.isFinite(item))
      ? String(item)
      : item;
  });
}
