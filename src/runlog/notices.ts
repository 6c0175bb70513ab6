import type { RunState } from './state.js';

const MANY_GENERATIONS = 30;

/** Plain sentences about a run that every front end shows beside its result. */
export function noticesOf(state: RunState): string[] {
  return [noSignal(state)].filter((notice) => notice !== undefined);
}

function noSignal({ latest }: RunState): string | undefined {
  if (!latest || latest.tiedGenerations < Math.max(MANY_GENERATIONS, latest.generations / 2))
    return undefined;
  return (
    `No signal: every sample has tied for ${latest.tiedGenerations.toLocaleString('en')} generations. ` +
    'If most strings are infeasible, export `violation` to grade them, or set `initial` to start nearer to good ones.'
  );
}
