import { checkStart, type Shape } from '../../problem/start.js';
import type { Best } from '../../records/events.js';
import { frontAt, membersOf } from '../../records/fronts.js';
import { type RunState, topOf } from '../../records/state.js';
import { givenScores } from '../../records/history.js';
import { costSign } from '../../space/goal.js';
import { atEvenSteps } from '../../space/even-steps.js';
import { MAX_START_BITS, MAX_STARTS, TOP_SIZE } from '../../space/limits.js';
import { UsageError } from '../../space/usage-error.js';
import { readLog } from './reader.js';
import { createRefit } from './refit.js';

/** The answer, and then its runners-up, or as much of its front as `start` has room for, at even steps. */
export function bestOf(state: RunState, best: Best, { bits }: Shape): string[] {
  const front = frontAt(state);
  const all = front ? membersOf(front, state.start) : topOf(state);
  const others = all.filter((solution) => solution.bits !== best.bits);
  const room = Math.min(MAX_STARTS, Math.floor(MAX_START_BITS / bits)) - 1;
  return [best, ...atEvenSteps(others, room)].map((solution) => solution.bits);
}

/** The best that the run was given, or undefined. */
function bestGiven(state: RunState): string[] | undefined {
  const sign = costSign(state.start.goal);
  const scored = givenScores(state).flatMap(({ bits, scores }) =>
    scores ? [{ bits, cost: sign * scores[0] }] : [],
  );
  const best = scored.sort((a, b) => a.cost - b.cost || 0).slice(0, TOP_SIZE);
  return state.history && best.map(({ bits }) => bits);
}

/** The best solutions of a logged run, or those that it started from, as far as they still fit the problem. The first must fit. */
export async function startFromLog(
  path: string,
  shape: Shape,
  which: 'best' | 'start' = 'best',
): Promise<string[]> {
  const state = await readLog(path).catch((error: Error) => {
    throw new UsageError(`start must be zeros and ones, or a log. ${error.message}`, 'start');
  });
  const refusal = (reason: string): Error => new UsageError(`Cannot start from ${path}. ${reason}`, 'start');
  const best = state.best ? bestOf(state, state.best, shape) : undefined;
  const solutions = which === 'best' ? best : (state.start.start ?? bestGiven(state));
  if (!solutions) throw refusal('It holds no solution.');

  let refit: (bits: string) => string;
  try {
    refit = createRefit(state.start, shape);
  } catch (error) {
    const advice =
      shape.variables && state.start.variables ? ' Export start with a value for each variable.' : '';
    throw refusal((error as Error).message + advice);
  }
  const fitting = solutions.flatMap((bits, rank) => {
    try {
      return [refit(bits)];
    } catch (error) {
      if (rank > 0) return [];
      throw refusal(
        `Its ${which === 'best' ? 'best solution' : 'start'} no longer fits: ${(error as Error).message}`,
      );
    }
  });
  return checkStart(fitting, shape);
}
