import type { Algorithm } from '../engine/algorithm.js';
import { createAlgorithm } from '../engine/create-algorithm.js';
import { costSign } from '../engine/goal.js';
import type { ResolvedOptions } from '../engine/options.js';
import type { Population } from '../engine/population.js';
import { beats, createScores, type Scores, tied } from '../engine/ranking.js';
import type { StopReason } from '../runlog/events.js';
import { createEvaluator, type Evaluate, type Outcome, storeOutcome } from './evaluation.js';
import { ImprovementList } from './improvements.js';
import type { CheckedProblem } from './problem.js';
import { Slot, Tally } from './tally.js';

export interface SearchHooks {
  /** `advance` returns after the evaluation during which its first element became non-zero. */
  attention?: Int32Array;
  tally?: Tally;
}

/** The run loop and its stop rules. It counts every evaluation, and stops at the very one that meets a rule. */
export class Search {
  readonly algorithm: Algorithm;
  readonly tally: Tally;
  stopReason?: StopReason;
  tiedGenerations = 0;
  /** The sum and count of finite fitness values, for whoever takes their mean and clears them. */
  readonly window = { sum: 0, count: 0 };
  readonly improvements = new ImprovementList();
  onGeneration?: () => void;

  private readonly evaluate: Evaluate;
  private readonly attention: Int32Array;
  private readonly scores: Scores;
  private readonly sign: number;
  private readonly targetCost: number;
  private population!: Population;
  private evaluating = false;
  private scored = 0;
  private loneCost = NaN;
  private loneViolation = NaN;
  private bestCost = Infinity;
  private bestViolation = Infinity;
  /** The evaluation at which the budget or the patience runs out. */
  private lastEvaluation: number;
  private pastMilliseconds = 0;
  private resumedAt?: number;

  constructor(
    readonly problem: CheckedProblem,
    readonly options: ResolvedOptions,
    hooks: SearchHooks = {},
  ) {
    this.algorithm = createAlgorithm(problem.bits, options);
    this.tally = hooks.tally ?? new Tally(new ArrayBuffer(Tally.bytesFor(problem.bits)));
    this.attention = hooks.attention ?? new Int32Array(1);
    this.evaluate = createEvaluator(problem);
    this.scores = createScores(this.algorithm.populationSize);
    this.sign = costSign(problem.goal);
    this.targetCost = this.sign * (problem.target ?? NaN);
    this.lastEvaluation = options.maxEvaluations;
  }

  /** The string being scored; after a throw, the one that caused it. */
  get input(): Uint8Array | undefined {
    return this.evaluating ? this.population.at(this.scored) : undefined;
  }

  /** The last evaluation's own fitness; null if it was infeasible or has not finished. */
  get lastFitness(): number | null {
    if (this.evaluating || this.tally.evaluations === 0) return null;
    const index = (this.scored || this.population.size) - 1;
    return this.scores.violations[index] > 0 ? null : this.sign * this.scores.costs[index];
  }

  /** The time spent inside `advance`. */
  get seconds(): number {
    return (
      (this.pastMilliseconds + (this.resumedAt === undefined ? 0 : performance.now() - this.resumedAt)) / 1000
    );
  }

  /** Searches until it stops, attention is asked for, or either count is reached. Rejects with the user's error. */
  async advance(untilEvaluation = Infinity, untilGeneration = Infinity): Promise<void> {
    this.resumedAt = performance.now();
    try {
      for (let pending; (pending = this.advanceWhileSynchronous(untilEvaluation, untilGeneration));) {
        this.record(await pending);
        if (this.attention[0] !== 0) break;
      }
    } finally {
      this.pastMilliseconds = 1000 * this.seconds;
      this.resumedAt = undefined;
    }
  }

  private advanceWhileSynchronous(
    untilEvaluation: number,
    untilGeneration: number,
  ): Promise<Outcome> | undefined {
    const { numbers } = this.tally;
    while (
      this.stopReason === undefined &&
      numbers[Slot.evaluations] < untilEvaluation &&
      numbers[Slot.generations] < untilGeneration
    ) {
      if (this.scored === 0) this.population = this.algorithm.draw();
      numbers[Slot.evaluations]++;
      this.evaluating = true;
      const outcome = this.evaluate(this.population, this.scored);
      if (typeof outcome !== 'number' && outcome instanceof Promise) return outcome;
      this.record(outcome);
      if (this.attention[0] !== 0) break;
    }
    return undefined;
  }

  private record(outcome: Outcome): void {
    storeOutcome(outcome, this.sign, this.scores, this.scored);
    const cost = this.scores.costs[this.scored];
    const violation = this.scores.violations[this.scored];
    this.evaluating = false;
    if (typeof outcome === 'number' && Number.isFinite(outcome)) {
      this.window.sum += outcome;
      this.window.count++;
    }
    if (beats(cost, violation, this.bestCost, this.bestViolation)) this.improve(cost, violation);
    if (++this.scored === this.population.size) this.finishGeneration();

    const { evaluations } = this.tally;
    const { maxEvaluations, maxSeconds } = this.options;
    if (evaluations >= this.lastEvaluation) {
      this.stopReason ??= evaluations >= maxEvaluations ? 'maxEvaluations' : 'maxStall';
    }
    if (maxSeconds !== undefined && this.seconds >= maxSeconds) this.stopReason ??= 'maxSeconds';
  }

  private improve(cost: number, violation: number): void {
    const { maxEvaluations, maxStall = Infinity } = this.options;
    this.bestCost = cost;
    this.bestViolation = violation;
    this.tally.setBest(this.population.at(this.scored), this.sign * cost, violation);
    this.lastEvaluation = Math.min(maxEvaluations, this.tally.evaluations + maxStall);
    if (violation > 0) return;
    this.improvements.add(this.tally.evaluations, this.sign * cost);
    if (cost <= this.targetCost) this.stopReason = 'target';
  }

  private finishGeneration(): void {
    const size = this.population.size;
    let equal = 1;
    while (equal < size && tied(this.scores, 0, equal)) equal++;
    // A lone string can only tie with the one before.
    const level =
      size > 1
        ? equal === size
        : this.scores.costs[0] === this.loneCost && this.scores.violations[0] === this.loneViolation;
    this.tiedGenerations = level ? this.tiedGenerations + 1 : 0;
    this.loneCost = this.scores.costs[0];
    this.loneViolation = this.scores.violations[0];

    this.algorithm.learn(this.scores);
    this.scored = 0;
    this.tally.numbers[Slot.generations]++;
    if (this.algorithm.hasConverged()) this.stopReason ??= 'converged';
    this.onGeneration?.();
  }
}
