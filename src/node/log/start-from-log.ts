import { isDeepStrictEqual } from 'node:util';
import { loggable } from '../../problem/check-variables.js';
import { checkStart, type Shape } from '../../problem/start.js';
import type { Best } from '../../records/events.js';
import { frontAt, membersOf } from '../../records/fronts.js';
import { type RunState, topOf } from '../../records/state.js';
import { atEvenSteps } from '../../space/even-steps.js';
import { isPlain } from '../../space/items.js';
import { MAX_START_BITS, MAX_STARTS } from '../../space/limits.js';
import { SearchSpace } from '../../space/search-space.js';
import { UsageError } from '../../space/usage-error.js';
import { encodeValues, valuesOfText } from '../../space/values.js';
import { mapItems } from '../../space/variables.js';
import { readLog } from './reader.js';

const asInFormat2 = (items: readonly unknown[]): unknown[] =>
  items.map((item) => (isPlain(item) ? item : JSON.stringify(item).slice(0, 200)));

/** The answer, and then its runners-up, or as much of its front as `start` has room for, at even steps. */
export function bestOf(state: RunState, best: Best, { bits }: Shape): string[] {
  const front = frontAt(state);
  const all = front ? membersOf(front, state.start) : topOf(state);
  const others = all.filter((solution) => solution.bits !== best.bits);
  const room = Math.min(MAX_STARTS, Math.floor(MAX_START_BITS / bits)) - 1;
  return [best, ...atEvenSteps(others, room)].map((solution) => solution.bits);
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
  const solutions = which === 'best' ? best : state.start.start;
  if (!solutions) throw refusal('It holds no solution.');

  const [before, now] = [state.start.variables, shape.variables && loggable(shape.variables)];
  if (
    !before ||
    !now ||
    isDeepStrictEqual(before, state.start.format < 3 ? mapItems(now, asInFormat2) : now)
  ) {
    if (state.start.bits !== shape.bits)
      throw refusal(`Its solutions have ${state.start.bits} bits, but the problem has ${shape.bits}.`);
    return checkStart(solutions, shape);
  }

  const added = now.find(({ name }) => !before.some((variable) => variable.name === name));
  if (added) throw refusal(`It has no value for ${added.name}. Export start with a value for each variable.`);
  const space = new SearchSpace(shape.variables ?? []);
  const fitting = solutions.flatMap((bits, rank) => {
    const values = valuesOfText(before, bits);
    try {
      return [encodeValues(space, Object.fromEntries(now.map(({ name }) => [name, values[name]])))];
    } catch (error) {
      if (rank > 0) return [];
      throw refusal(
        `Its ${which === 'best' ? 'best solution' : 'start'} no longer fits: ${(error as Error).message}`,
      );
    }
  });
  return checkStart(fitting, shape);
}
