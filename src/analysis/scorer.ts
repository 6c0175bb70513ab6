import { parseOptions } from '../algorithms/options.js';
import type { Scores } from '../algorithms/ranking.js';
import { createBatchEvaluator } from '../evaluation/batch.js';
import { createEvaluator } from '../evaluation/evaluator.js';
import { guarded } from '../evaluation/failed-calls.js';
import {
  type CallResult,
  type Evaluate,
  type EvaluateBatch,
  type Outcome,
  resultOrThrow,
  type Settled,
  outcomeOf,
  type Ruled,
  type Scored,
  storeOutcome,
} from '../evaluation/outcome.js';
import type { CheckedProblem } from '../problem/problem.js';
import { costSign } from '../space/goal.js';
import { type Objective, valuesByName } from '../space/objectives.js';
import { Population } from '../space/population.js';
import { violationsOf } from '../space/rules.js';
import type { BasinsReport, Progress, SolutionScore } from './reports.js';

/** Writes the score of string j to place `offset` + j. */
export type Score = (population: Population, scores: Scores, offset?: number) => Promise<void>;

/** The most solutions in a call of `batchFitness`, where the problem sets no `batchSize`. */
const BATCH_SIZE = 100;

interface ProgressHooks {
  /** While its first element is non-zero, `onAttention` is awaited between evaluations. */
  attention: Int32Array;
  /** It may reject to cancel the question. */
  onAttention(progress: Progress): Promise<void>;
}

/** Calls the user's function for an analysis, and reports progress. Its promises reject when the question is cancelled. */
export class Scorer {
  readonly bits: number;
  /** Empty unless there are several. */
  readonly objectives: readonly Objective[];
  /** Which of those stands for the fitness. */
  objective?: Objective;
  /** Why the first call failed that `onFailure: 'skip'` passed over. As in a run, its violation is Infinity. */
  firstFailure?: string;
  /** Some call has not failed. */
  answered = false;
  /** Since the present question was asked. */
  evaluations = 0;
  private readonly evaluate: Evaluate;
  private readonly evaluateBatch?: EvaluateBatch;
  private readonly batchSize: number;
  /** All that were ever sent in batches, so that each batch has random numbers of its own. */
  private batched = 0;
  private hasMetRules = false;
  private stage = { name: '', from: 0, evaluations: 0 };
  private population?: Population;
  private index = 0;

  constructor(
    private readonly whole: CheckedProblem,
    private readonly hooks?: ProgressHooks,
  ) {
    this.bits = whole.bits;
    this.objectives = whole.objectives ?? [];
    const options = parseOptions(whole.options);
    this.evaluate = guarded(createEvaluator(whole), options);
    this.evaluateBatch = whole.batchFitness && createBatchEvaluator(whole, 0, undefined, options);
    this.batchSize = options.batchSize ?? BATCH_SIZE;
  }

  /** It has one objective, which is the chosen one. */
  get problem(): CheckedProblem {
    const { whole, objective } = this;
    return whole.objectives
      ? { ...whole, objectives: undefined, goal: objective?.goal ?? whole.goal }
      : whole;
  }

  /** A fitness is this times its cost. */
  get sign(): number {
    return costSign((this.objective ?? this.whole).goal);
  }

  /** Strings can be infeasible: the problem has a `violation`, `fitness` has returned one, or a call has been skipped. */
  get constrained(): boolean {
    return this.problem.violation !== undefined || this.hasMetRules || this.firstFailure !== undefined;
  }

  /** The string being scored; after a throw, the one that caused it. */
  get input(): Uint8Array | undefined {
    return this.population?.at(this.index);
  }

  beginQuestion(): void {
    this.evaluations = 0;
    this.population = undefined;
  }

  readonly score: Score = async (population, scores, offset = 0) => {
    const { sign, evaluateBatch, batchSize } = this;
    let batch: Settled[] = [];
    for (let index = 0; index < population.size; index++) {
      this.population = population;
      this.index = index;
      this.evaluations++;
      if (evaluateBatch && index % batchSize === 0)
        batch = await evaluateBatch(
          Array.from({ length: Math.min(batchSize, population.size - index) }, (_, j) => ({
            string: population.at(index + j),
            evaluation: ++this.batched,
          })),
        );
      const called = evaluateBatch
        ? resultOrThrow(batch[index % batchSize])
        : this.evaluate(population, index);
      const result = typeof called === 'number' ? called : await called;
      const outcome = this.outcomeOf(result);
      this.hasMetRules ||= typeof result !== 'number' && result.amounts !== undefined;
      if (typeof outcome === 'number' || outcome.failure === undefined) this.answered = true;
      else this.firstFailure ??= outcome.failure;
      storeOutcome(outcome, sign, scores, offset + index);
      this.population = undefined;
      if (this.hooks?.attention[0])
        await this.progress((this.evaluations - this.stage.from) / this.stage.evaluations);
    }
  };

  /** One string's score, with the amount of each rule. It rejects if the call fails, whatever `onFailure` says. */
  async scoreOne(string: Uint8Array): Promise<SolutionScore> {
    this.population = new Population(string, this.bits);
    this.index = 0;
    this.evaluations++;
    const result = await this.evaluate(this.population, 0);
    const outcome = this.outcomeOf(result);
    if (typeof outcome !== 'number' && outcome.failure !== undefined) throw new Error(outcome.failure);
    this.answered = true;
    const { rules, amounts, objectives }: Ruled & Partial<Scored> = typeof result === 'number' ? {} : result;
    const violations = rules && amounts && violationsOf(rules, amounts);
    return {
      ...(typeof outcome === 'number'
        ? { fitness: outcome, violation: 0 }
        : { fitness: null, violation: outcome.violation }),
      ...(objectives && { objectives: valuesByName(this.objectives, objectives) }),
      ...(violations && { violations }),
    };
  }

  /** Names the stage that follows. Its progress is the share of these `evaluations` that have been made. */
  begin(name: string, evaluations = 0): void {
    this.stage = { name, from: this.evaluations, evaluations };
  }

  /** A stage that makes no evaluations reports its own progress with this. */
  async progress(fraction: number, partial?: () => BasinsReport): Promise<void> {
    if (!this.hooks?.attention[0]) return;
    const { evaluations } = this;
    await this.hooks.onAttention({
      fraction: Math.min(1, fraction),
      stage: this.stage.name,
      evaluations,
      partial: partial?.(),
    });
  }

  private outcomeOf(result: CallResult): Outcome {
    const { objective } = this;
    const values = objective && typeof result !== 'number' && 'fitness' in result && result.objectives;
    return values ? values[this.objectives.indexOf(objective)] : outcomeOf(result);
  }
}
