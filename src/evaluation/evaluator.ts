import type { CheckedProblem } from '../problem/problem.js';
import { type Bits, BitsCopier } from '../space/bits.js';
import { CallStream, type Draws, streams } from '../space/seeded-random.js';
import { BadValueError, quote } from '../space/usage-error.js';
import { type FailurePolicy, guarded, NotANumberError } from './failed-calls.js';
import type { Evaluate, Outcome } from './outcome.js';

/** Each call of the user's functions gets a copy of its own. */
export function createEvaluator(
  { fitness, violation, bits }: CheckedProblem,
  seed = 0,
  draws?: Draws,
): Evaluate {
  const copier = new BitsCopier(bits);
  const stream = new CallStream(seed, 0, draws);
  if (!violation) {
    return (population, index, evaluation = stream.evaluation + 1) => {
      stream.begin(evaluation);
      return checked(fitness(copier.next(population, index)), 'fitness');
    };
  }

  const violationCopier = new BitsCopier(bits);
  const scoreIfFeasible = (x: Bits, distance: number): Outcome | Promise<Outcome> =>
    distance > 0 ? { violation: distance } : checked(fitness(x), 'fitness');
  return (population, index, evaluation = stream.evaluation + 1) => {
    stream.begin(evaluation);
    const x = copier.next(population, index);
    const distance = checked(violation(violationCopier.next(population, index)), 'violation');
    return typeof distance === 'number'
      ? scoreIfFeasible(x, distance)
      : distance.then((settled) => scoreIfFeasible(x, settled));
  };
}

/** For calls that are in flight together: each keeps its own random numbers across `await`. */
export function createConcurrentEvaluator(
  problem: CheckedProblem,
  seed: number,
  draws: Draws,
  policy: FailurePolicy = {},
  onLinger?: () => void,
): Evaluate {
  const evaluate = guarded(createEvaluator(problem, seed, draws), policy, onLinger);
  return (population, index, evaluation) => {
    const call = (): Outcome | Promise<Outcome> => evaluate(population, index, evaluation);
    return streams.scope ? streams.scope.run(new CallStream(seed, evaluation, draws), call) : call();
  };
}

function checked(value: unknown, subject: 'fitness' | 'violation'): number | Promise<number> {
  return typeof value === 'number' && !Number.isNaN(value) ? value : awaited(value, subject);
}

/** Anything but a number must be the promise of one. */
function awaited(value: unknown, subject: 'fitness' | 'violation'): Promise<number> {
  if (typeof (value as PromiseLike<unknown> | undefined)?.then !== 'function') {
    const kind = ['string', 'boolean', 'bigint'].includes(typeof value) ? `the ${typeof value} ` : '';
    const hint = value === undefined ? ' Is a return missing?' : '';
    throw new (typeof value === 'number' ? NotANumberError : BadValueError)(
      `${subject} returned ${kind}${quote(value)}, but it must return a number.${hint}`,
      subject,
    );
  }
  return Promise.resolve(value).then((settled) => checked(settled, subject));
}
