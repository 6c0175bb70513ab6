// Checks what `fitness` and `violation` return.
import { isRecord, RuleReader, totalOf } from '../space/rules.js';
import { didYouMean } from '../space/suggestions.js';
import { BadValueError, NotANumberError, quote, quoteWithType } from '../space/usage-error.js';
import type { CallResult } from './outcome.js';

const PARTS = ['fitness', 'violation'];

export function isPromise(value: unknown): value is PromiseLike<unknown> {
  return typeof (value as PromiseLike<unknown> | undefined)?.then === 'function';
}

/** Reads what `fitness` gave, where that is not a plain number. With no `reader`, the problem exports its violation. */
export function readFitness(value: unknown, reader?: RuleReader): CallResult {
  if (!isRecord(value) || !PARTS.some((part) => part in value)) return checkedFitness(value, '');
  for (const key in value) {
    if (PARTS.includes(key)) continue;
    const hint = didYouMean(key, PARTS);
    throw new BadValueError(
      `fitness returned an object with ${quote(key)}, but it may have only fitness and violation.${hint}`,
      'fitness',
    );
  }
  if (!('violation' in value)) return checkedFitness(value.fitness, ' as its fitness');
  if (!reader) {
    throw new BadValueError(
      'fitness returned a violation, and the problem has a violation function too. Give all the rules in one of them.',
      'fitness',
    );
  }
  const amounts = reader.read(value.violation);
  const [violation, { rules }] = [totalOf(amounts), reader];
  if (violation > 0) return { violation, amounts, rules };
  return { fitness: checkedFitness(value.fitness, ' as the fitness of a feasible solution'), amounts, rules };
}

/** For the violations that `fitness` returns. */
export function createJointReader(): RuleReader {
  return new RuleReader('fitness', 'As its violation, fitness returned');
}

function checkedFitness(value: unknown, place: string): number {
  if (typeof value === 'number' && !Number.isNaN(value)) return value;
  if (typeof value === 'number') throw new NotANumberError(`fitness returned NaN${place}`, 'fitness');
  const hint = place
    ? ''
    : value === undefined
      ? ' Is a return missing?'
      : isRecord(value)
        ? ' With constraints it may return { fitness, violation }.'
        : '';
  throw new BadValueError(
    `fitness returned ${quoteWithType(value)}${place}, but it must return a number.${hint}`,
    'fitness',
  );
}
