import type { Trial } from '../records/sweep.js';
import type { Search } from './search.js';
import { lastFrontOf } from './trial-fronts.js';

export type TrialIdentity = Pick<Trial, 'cell' | 'trial' | 'seed'>;

/** The record of a trial that ended by its stop rules, or failed; a failure may come before there is a search. */
export function trialOf(identity: TrialIdentity, search?: Search, failure?: Trial['failure']): Trial {
  const best = search?.tally.best() ?? null;
  // As in the papers, a runtime ends at the evaluation that first met the target, before the calls that confirmed it.
  const runtime = search?.stopReason === 'target' && !search.noisy ? best?.evaluation : undefined;
  const front = search && lastFrontOf(search);
  return {
    ...identity,
    stopReason: failure ? 'error' : (search?.stopReason as Trial['stopReason']),
    evaluations: runtime ?? search?.tally.evaluations ?? 0,
    seconds: search?.seconds ?? 0,
    best,
    ...(front && { front }),
    improvements: search?.answer.improvements.take(true) ?? { evaluations: [], values: [] },
    last: search?.lastFitness ?? null,
    ...search?.noiseWatch.findings,
    ...(failure && {
      failure: { message: failure.message, location: failure.location, input: failure.input },
    }),
  };
}
