import { hasGateStalled } from './gate-stall.js';
import type { RunState } from './state.js';
import { countOf } from './wording.js';

const MANY_GENERATIONS = 30;

/** Plain sentences about a run that every front end shows beside its result. */
export function noticesOf(state: RunState): string[] {
  return [
    noSignal(state),
    gateStall(state),
    undeclaredNoise(state.latest?.twoScores),
    unusedCalls(state),
  ].filter((notice) => notice !== undefined);
}

function noSignal({ latest }: RunState): string | undefined {
  if (!latest || latest.tiedGenerations < Math.max(MANY_GENERATIONS, latest.generations / 2))
    return undefined;
  return (
    `No signal: every sample has tied for ${latest.tiedGenerations.toLocaleString('en')} generations. ` +
    'If most strings are infeasible, export `violation` to grade them, or set `initial` to start nearer to good ones.'
  );
}

function gateStall(state: RunState): string | undefined {
  if (!hasGateStalled(state)) return undefined;
  return (
    'The cumulation gate has stalled this run: some bits feel a steady push, but it is too weak to open their gates. ' +
    'Lower `cumulationRate` or `cumulationThreshold`.'
  );
}

export function undeclaredNoise(twoScores: [number, number] | undefined): string | undefined {
  return (
    twoScores &&
    `One string scored both ${twoScores[0]} and ${twoScores[1]}, so the best value may be luck. ` +
      'Export `noisy = true` to have the answer re-measured.'
  );
}

function unusedCalls({ end }: RunState): string | undefined {
  if (!end?.unusedCalls) return undefined;
  return `${countOf(end.unusedCalls, 'further call')} had been started in parallel when the run stopped, and went unused.`;
}
