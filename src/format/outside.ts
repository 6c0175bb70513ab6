// Phrases for a search whose scores come from outside.
import type { StartEvent } from '../records/events.js';
import { frontAt } from '../records/fronts.js';
import { type AskedSolution, idOf, waitingOf } from '../records/outside.js';
import type { RunState } from '../records/state.js';
import { valuesOfText } from '../space/values.js';
import { namesOf } from './answer.js';
import { countOf, formatCount, STOP_PHRASES } from './wording.js';

/** A solution that is to be scored. Without variables, its `values` are its bits as numbers. */
export interface SolutionToScore {
  id: number;
  values: Record<string, unknown> | number[];
  bits: string;
}

export function solutionAsJson({ variables }: StartEvent, { id, bits }: AskedSolution): SolutionToScore {
  return { id, values: variables ? valuesOfText(variables, bits) : Array.from(bits, Number), bits };
}

/** One line with no number rounded, since someone is to score just these values. */
export function describeInFull(start: StartEvent, bits: string): string {
  return start.variables || start.labels ? namesOf(start, bits).join(', ') || 'none set' : bits;
}

export function describeCounts(state: RunState): string {
  return `${formatCount(state.outside?.scored.length ?? 0)} scored, ${formatCount(waitingOf(state).length)} waiting`;
}

/** "7 scored, 3 waiting. The best is 4.5, of solution 2." */
export function describeProgress(state: RunState): string {
  const { outside, best, end } = state;
  const counts = `${describeCounts(state)}.`;
  const ending = end && end.stopReason !== 'waiting' ? ` ${STOP_PHRASES[end.stopReason]}.` : '';
  const front = frontAt(state);
  if (front) return `${counts} The front has ${countOf(front.found.length, 'solution')}.${ending}`;
  if (!best || best.fitness === null) return `${counts} None is feasible so far.${ending}`;
  const origin = best.given ? 'from the history' : `of solution ${idOf(outside, best)}`;
  return `${counts} The best is ${best.fitness}, ${origin}.${ending}`;
}

/** Why an `ask` gave fewer solutions than it was asked for. */
export function describeShortfall(
  state: Pick<RunState, 'outside' | 'end'> & { start: Pick<StartEvent, 'options'> },
): string {
  const { outside, end, start } = state;
  const waiting = waitingOf(state).length;
  const rest =
    waiting > 0 ? ` ${countOf(waiting, 'score')} ${waiting === 1 ? 'has' : 'have'} yet to come.` : '';
  if (end?.stopReason === 'target') return 'The target is met, so the search looks no further.';
  if (outside?.ending?.reason === 'exhausted') return `No solution is left to ask for.${rest}`;
  if ((outside?.solutions.length ?? 0) >= start.options.maxEvaluations)
    return `The budget of ${formatCount(start.options.maxEvaluations)} is spent. Raise maxEvaluations to go on.${rest}`;
  return `The search finds no new solution that is feasible.${rest}`;
}

/** The status of a run that is scored from outside, until it ends. */
export function describeWaiting(state: RunState): string | undefined {
  if (state.end?.stopReason !== 'waiting') return undefined;
  const { length } = waitingOf(state);
  return length > 0 ? `Waits for ${countOf(length, 'score')}` : 'All scored so far';
}
