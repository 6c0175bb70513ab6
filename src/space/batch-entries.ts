// The list that `batchFitness` returns.
import type { Bits } from './bits.js';
import { isPromise } from './rules.js';
import { BadValueError, quoteWithType } from './usage-error.js';

/** Checks the list, and waits for whatever is promised. An entry that rejects becomes its error. */
export function entriesOf(returned: unknown, count: number): unknown[] | Promise<unknown[]> {
  if (isPromise(returned)) return Promise.resolve(returned).then((list) => entriesOf(list, count));
  if (!Array.isArray(returned) && !ArrayBuffer.isView(returned)) {
    const hint = returned === undefined ? ' Is a return missing?' : '';
    throw new BadValueError(
      `batchFitness returned ${quoteWithType(returned)}, but it must return a list with a score for each solution.${hint}`,
      'batchFitness',
    );
  }
  const entries = Array.from(returned as ArrayLike<unknown>);
  if (entries.length !== count) {
    throw new BadValueError(
      `batchFitness was given ${count} ${count === 1 ? 'solution' : 'solutions'}, but returned a list of ${entries.length}. It must return a score for each, in the same order. For one that failed, put NaN or an Error in its place.`,
      'batchFitness',
    );
  }
  if (!entries.some(isPromise)) return entries;
  const asError = (reason: unknown): Error => (reason instanceof Error ? reason : new Error(String(reason)));
  return Promise.all(entries.map((entry) => Promise.resolve(entry).catch(asError)));
}

/** For whatever needs the score of one solution alone. */
export function fitnessFrom(batchFitness: (solutions: Bits[]) => unknown): (x: Bits) => unknown {
  const only = ([entry]: unknown[]): unknown => {
    if (entry instanceof Error) throw entry;
    return entry;
  };
  return (x) => {
    const entries = entriesOf(batchFitness([x]), 1);
    return entries instanceof Promise ? entries.then(only) : only(entries);
  };
}
