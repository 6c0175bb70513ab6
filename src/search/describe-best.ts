import { callDescribe } from '../evaluation/call-describe.js';
import type { Best } from '../records/events.js';
import type { Search } from './search.js';

/** The search's best string, with what the problem's `describe` makes of it if it is feasible. */
export async function describeBest(search: Search): Promise<Best | null> {
  const { problem, tally } = search;
  const best = search.best();
  if (!best || best.fitness === null || !problem.describe) return best;
  tally.member = 'describe';
  try {
    return { ...best, description: await callDescribe(problem.describe, tally.bestBits) };
  } finally {
    tally.member = undefined;
  }
}
