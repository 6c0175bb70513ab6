import type { Evaluate, Outcome } from '../evaluation/outcome.js';

/** The outcomes of a generation's parallel calls, so that a resumed run does not pay again for those that finished ahead of their turn. */
export class FinishedCalls {
  /** By the number of the evaluation. */
  readonly outcomes = new Map<number, Outcome>();

  /** A lane that notes its outcomes here. A failure is left out, since its cause may hold a secret. */
  noting(lane: Evaluate, onNoted: () => void): Evaluate {
    return this.reusing((population, index, evaluation = 0) => {
      const note = (outcome: Outcome): Outcome => {
        if (typeof outcome === 'number' || outcome.failure === undefined)
          this.outcomes.set(evaluation, outcome);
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
