import type { Point } from '../space/objectives.js';
import type { Population } from '../space/population.js';
import type { Outcome } from '../evaluation/outcome.js';
import type { EvaluationLog } from './evaluation-log.js';
import { ScoreWindow, TieStreak } from './score-statistics.js';
import { SkippedCalls } from './skipped-calls.js';

/** What a run notes of its evaluations for the log and the charts. Nothing in it steers the search. */
export class Ledger {
  readonly window = new ScoreWindow();
  readonly ties = new TieStreak();
  readonly skipped = new SkippedCalls();
  /** The last evaluation's fitness; NaN if it was infeasible. */
  last = NaN;
  readonly #sign: number;
  readonly #one = new Float64Array(1);

  /** `sign` turns a cost into a fitness. */
  constructor(
    sign: number,
    readonly log?: EvaluationLog,
  ) {
    this.#sign = sign;
  }

  /** Takes the feasible strings from `from` up to `end`, of which the first was that `evaluation` of the run. */
  record(population: Population, costs: Float64Array, from: number, end: number, evaluation: number): void {
    const { log } = this;
    const sign = this.#sign;
    this.window.add(costs, from, end, sign);
    this.last = sign * costs[end - 1];
    for (let j = from; j < end && log?.next === evaluation + j - from; j++)
      log.add(population, j, sign * costs[j]);
  }

  recordOne(
    population: Population,
    index: number,
    outcome: Outcome,
    evaluation: number,
    objectives?: Point,
  ): void {
    if (this.log?.next === evaluation) this.log.add(population, index, outcome, objectives);
    this.last = typeof outcome === 'number' ? outcome : NaN;
    if (typeof outcome === 'number') this.window.add(this.#one.fill(outcome), 0, 1, 1);
    else if (outcome.failure === undefined) this.window.addInfeasible();
    else this.skipped.add(evaluation, outcome.failure, population.at(index));
  }
}
