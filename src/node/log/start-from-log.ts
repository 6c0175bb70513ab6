import { isDeepStrictEqual } from 'node:util';
import { loggable } from '../../problem/check-variables.js';
import { checkStart, type Shape } from '../../problem/start.js';
import { topOf } from '../../records/state.js';
import { isPlain } from '../../space/items.js';
import { SearchSpace } from '../../space/search-space.js';
import { UsageError } from '../../space/usage-error.js';
import { encodeValues, valuesOfText } from '../../space/values.js';
import { mapItems } from '../../space/variables.js';
import { readLog } from './reader.js';

const asInFormat2 = (items: readonly unknown[]): unknown[] =>
  items.map((item) => (isPlain(item) ? item : JSON.stringify(item).slice(0, 200)));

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
  const best = state.best ? [state.best, ...topOf(state).slice(1)].map(({ bits }) => bits) : undefined;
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
