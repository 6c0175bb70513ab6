// `batchFitness`, which scores many solutions in one call.
import type { CheckedProblem } from '../problem/problem.js';
import { entriesOf } from '../space/batch-entries.js';
import { BitsCopier } from '../space/bits.js';
import { Population } from '../space/population.js';
import { type Draws, withSeededRandom, withStreamOf } from '../space/seeded-random.js';
import { BadValueError, NotANumberError } from '../space/usage-error.js';
import { createConcurrentEvaluator } from './evaluator.js';
import { type FailurePolicy, isSkippable, skip, timed } from './failed-calls.js';
import { type Call, type CallResult, type EvaluateBatch, type Settled, Thrown } from './outcome.js';
import { createJointReader, readFitness, readObjectives } from './returned.js';

/** How many solutions the call had, for each error that ended a whole call of several. */
export const failedBatches = new WeakMap<object, number>();

/** `violation` sees each solution in turn, and `batchFitness` gets the feasible ones. `policy` applies to each of those calls. */
export function createBatchEvaluator(
  problem: CheckedProblem,
  seed = 0,
  draws: Draws = { happened: false },
  policy: FailurePolicy = {},
  onLinger?: () => void,
): EvaluateBatch {
  const { batchFitness, violation, objectives, bits } = problem;
  const feasible = objectives ? Object.fromEntries(objectives.map(({ name }) => [name, 0])) : 0;
  const screen =
    violation &&
    createConcurrentEvaluator({ ...problem, fitness: () => feasible }, seed, draws, policy, onLinger);
  const copier = new BitsCopier(bits);
  const reader = violation ? undefined : createJointReader();
  const call = timed(
    (calls: Call[]) =>
      withStreamOf(seed, calls[0].evaluation, draws, () =>
        entriesOf(batchFitness?.(calls.map(({ string }) => copier.copy(string))), calls.length),
      ),
    policy.evaluationTimeout,
    onLinger,
  );
  const failed = (error: unknown): Settled =>
    policy.onFailure === 'skip' && isSkippable(error) ? skip(error) : new Thrown(error);

  const read = (entry: unknown, place: number, screened: Settled): Settled => {
    if (entry instanceof Error) return failed(entry);
    let score: CallResult;
    try {
      score = objectives ? readObjectives(entry, objectives, reader) : readFitness(entry, reader);
    } catch (error) {
      return failed(asEntryError(error, place));
    }
    if (typeof screened === 'number' || screened instanceof Thrown) return score;
    const { amounts, rules } = screened;
    return { ...(typeof score === 'number' ? { fitness: score } : score), amounts, rules };
  };

  return async (calls) => {
    const results: Settled[] = calls.map(() => 0);
    for (let j = 0; screen && j < calls.length; j++) {
      const { string, evaluation } = calls[j];
      try {
        const screened = withSeededRandom(() => screen(new Population(string, bits), 0, evaluation));
        results[j] = screened instanceof Promise ? await screened : screened;
      } catch (error) {
        // The run ends at this solution, so the later ones are not worth paying for.
        results.fill(new Thrown(error), j);
        break;
      }
    }
    const places = calls.map((_, j) => j).filter((j) => isFeasible(results[j]));
    if (places.length === 0) return results;
    try {
      const entries = await call(places.map((j) => calls[j]));
      places.forEach((j, place) => (results[j] = read(entries[place], place, results[j])));
    } catch (error) {
      if (places.length > 1 && error instanceof Object) failedBatches.set(error, places.length);
      for (const j of places) results[j] = failed(error);
    }
    return results;
  };
}

function isFeasible(screened: Settled): boolean {
  return typeof screened === 'number' || 'fitness' in screened;
}

/** An entry is read as a result of `fitness` is. A NaN gets no index, so that skipped ones count as one cause. */
function asEntryError(error: unknown, place: number): unknown {
  if (!(error instanceof BadValueError)) return error;
  const renamed = (text: string): string => text.replace('fitness returned', 'batchFitness returned');
  return error instanceof NotANumberError
    ? new NotANumberError(`${renamed(error.finding)} for a solution`, 'batchFitness')
    : new BadValueError(`The score at index ${place} is wrong. ${renamed(error.message)}`, 'batchFitness');
}
