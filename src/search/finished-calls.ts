import { type CallResult, type Evaluate, type Settled, Thrown } from '../evaluation/outcome.js';

/** The outcomes of parallel calls and batches, so that a resumed run does not pay again for those that finished ahead of their turn. */
export class FinishedCalls {
  /** By the number of the evaluation. */
  readonly outcomes = new Map<number, CallResult>();

  /** Failures and the names of rules are left out, since they may hold secrets. */
  note(evaluation: number, outcome: Settled): void {
    if (typeof outcome === 'number') this.outcomes.set(evaluation, outcome);
    else if (!(outcome instanceof Thrown || 'failure' in outcome))
      this.outcomes.set(evaluation, { ...outcome, rules: undefined });
  }

  /** Keeps only the `count` evaluations that follow that one. */
  keepAfter(evaluation: number, count: number): void {
    for (const each of this.outcomes.keys())
      if (each <= evaluation || each > evaluation + count) this.outcomes.delete(each);
  }

  reusing(lane: Evaluate): Evaluate {
    return (population, index, evaluation = 0) =>
      this.outcomes.get(evaluation) ?? lane(population, index, evaluation);
  }
}
