import type { BitsCopier } from '../engine/bits.js';
import { quote } from '../engine/usage-error.js';
import type { CheckedProblem } from './problem.js';

/** `fitness` or `violation` returned something that cannot be ranked. */
export class BadValueError extends TypeError {
  constructor(
    readonly subject: 'fitness' | 'violation',
    value: unknown,
  ) {
    const kind = ['string', 'boolean', 'bigint'].includes(typeof value) ? `the ${typeof value} ` : '';
    const hint = value === undefined ? ' Is a return missing?' : '';
    super(`${subject} returned ${kind}${quote(value)}, but it must return a number.${hint}`);
  }
}

export interface Infeasible {
  violation: number;
}

/** A feasible string's fitness, or else its violation. */
export type Outcome = number | Infeasible;

/** Scores strings, with a promise only when the user's function gives one. Each call gets its own copy. */
export function createEvaluator(
  { fitness, violation }: Pick<CheckedProblem, 'fitness' | 'violation'>,
  copier: BitsCopier,
): (string: Uint8Array) => Outcome | Promise<Outcome> {
  const score = (string: Uint8Array): number | Promise<number> =>
    checked(fitness(copier.copy(string)), 'fitness');
  if (!violation) return score;

  const scoreIfFeasible = (string: Uint8Array, distance: number): Outcome | Promise<Outcome> =>
    distance > 0 ? { violation: distance } : score(string);
  return (string) => {
    const distance = checked(violation(copier.copy(string)), 'violation');
    return typeof distance === 'number'
      ? scoreIfFeasible(string, distance)
      : distance.then((settled) => scoreIfFeasible(string, settled));
  };
}

function checked(value: unknown, subject: BadValueError['subject']): number | Promise<number> {
  if (typeof value === 'number' && !Number.isNaN(value)) return value;
  if (typeof (value as PromiseLike<unknown> | undefined)?.then !== 'function')
    throw new BadValueError(subject, value);
  return Promise.resolve(value).then((settled) => checked(settled, subject));
}
