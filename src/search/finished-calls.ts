import type { CallResult, Evaluate } from '../evaluation/outcome.js';

/** The outcomes of a generation's parallel calls, so that a resumed run does not pay again for those that finished ahead of their turn. */
export class FinishedCalls {
  /** By the number of the evaluation. */
  readonly outcomes = new Map<number, CallResult>();

  /** A lane that notes its outcomes here. Failures and the names of rules are left out, since they may hold secrets. */
  noting(lane: Evaluate, onNoted: () => void): Evaluate {
    return this.reusing((population, index, evaluation = 0) => {
      const note = (outcome: CallResult): CallResult => {
        if (typeof outcome === 'number') this.outcomes.set(evaluation, outcome);
        else if (!('failure' in outcome)) this.outcomes.set(evaluation, { ...outcome, rules: undefined });
        onNoted();
        return outcome;
      };
      const outcome = lane(population, index, evaluation);
      return outcome instanceof Promise ? outcome.then(note) : note(outcome);
    });
  }

  reusing(lane: Evaluate): Evaluate {
    return (population, index, evaluation = 0) =>
      this.outcomes.get(evaluation) ?? lane(population, index, evaluation);
  }
}
