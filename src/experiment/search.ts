import type { Algorithm } from '../engine/algorithm.js';
import { createAlgorithm } from '../engine/create-algorithm.js';
import { costSign } from '../engine/goal.js';
import type { ResolvedOptions } from '../engine/options.js';
import type { Population } from '../engine/population.js';
import { beats, createScores, type Scores } from '../engine/ranking.js';
import { UsageError } from '../engine/usage-error.js';
import type { StopReason } from '../runlog/events.js';
import { createEvaluator, type Evaluate, type Outcome, storeOutcome } from './evaluation.js';
import { ImprovementList } from './improvements.js';
import { NoiseWatch } from './noise-watch.js';
import { ParallelEvaluator } from './parallel.js';
import type { CheckedProblem } from './problem.js';
import { type Measured, Remeasuring } from './remeasuring.js';
import { ScoreWindow, TieStreak } from './score-statistics.js';
import type { Snapshotted } from './snapshot.js';
import { Slot, Tally } from './tally.js';

interface SearchHooks {
  /** `advance` returns after the evaluation during which its first element became non-zero, many times a second. */
  attention?: Int32Array;
  tally?: Tally;
  /** One for each of `workers`; each can have `concurrency` calls in flight. */
  threads?: readonly Evaluate[];
}

/** A search that is called to attention reads the clock only then, until `maxSeconds` is this near. */
const NEAR_SECONDS = 0.5;

/** The run loop and its stop rules. It counts every evaluation, and stops at the very one that meets a rule. */
export class Search implements Snapshotted {
  // prettier-ignore
  readonly savedFields = [
    'algorithm', 'tally', 'window', 'ties', 'improvements', 'noiseWatch', 'costs', 'violations',
    'drawn', 'scored', 'evaluating', 'bestCost', 'bestViolation', 'improvedAt',
  ];
  readonly algorithm: Algorithm;
  readonly tally: Tally;
  readonly window = new ScoreWindow();
  readonly ties = new TieStreak();
  readonly improvements = new ImprovementList();
  stopReason?: StopReason;
  onGeneration?: () => void;

  private readonly evaluate: Evaluate;
  private readonly parallel?: ParallelEvaluator;
  private readonly remeasuring?: Remeasuring;
  private readonly noiseWatch = new NoiseWatch();
  private readonly attention: Int32Array;
  private readonly scores: Scores;
  private readonly costs: Float64Array;
  private readonly violations: Float64Array;
  private readonly sign: number;
  private readonly targetCost: number;
  private population: Population;
  private drawn = false;
  private scored = 0;
  private evaluating = false;
  private bestCost = Infinity;
  private bestViolation = Infinity;
  private improvedAt = 0;
  /** The evaluation at which the budget or the patience runs out. */
  private lastEvaluation: number;
  private readonly attended: boolean;
  private watchingClock = false;
  private pastMilliseconds = 0;
  private resumedAt?: number;

  constructor(
    readonly problem: CheckedProblem,
    readonly options: ResolvedOptions,
    hooks: SearchHooks = {},
  ) {
    const { bits, noisy } = problem;
    this.sign = costSign(problem.goal);
    this.targetCost = this.sign * (problem.target ?? NaN);
    this.lastEvaluation = options.maxEvaluations;
    this.tally = hooks.tally ?? new Tally(new ArrayBuffer(Tally.bytesFor(bits)));
    this.attention = hooks.attention ?? new Int32Array(1);
    this.attended = hooks.attention !== undefined;

    const algorithm = createAlgorithm(bits, options, noisy);
    if (noisy) {
      const onAnswer = (answer: Measured): void => this.acceptAnswer(answer);
      this.remeasuring = new Remeasuring(algorithm, {
        bits,
        budget: options.maxEvaluations,
        targetCost: this.targetCost,
        onAnswer,
      });
      this.noiseWatch.dueAt = Infinity;
    }
    this.algorithm = this.remeasuring ?? algorithm;
    this.population = this.algorithm.population;
    this.scores = createScores(this.algorithm.populationSize);
    ({ costs: this.costs, violations: this.violations } = this.scores);

    const lanes = lanesFor(problem, options, hooks);
    if (lanes.length > 1)
      this.parallel = new ParallelEvaluator(lanes, () => this.lastEvaluation - this.tally.evaluations + 1);
    this.evaluate = this.parallel?.evaluate ?? lanes[0];
  }

  /** The string being scored; after a throw, the one that caused it. */
  get input(): Uint8Array | undefined {
    return this.evaluating ? this.population.at(this.scored) : undefined;
  }

  /** The last evaluation's own fitness; null if it was infeasible or has not finished. */
  get lastFitness(): number | null {
    if (this.evaluating || this.tally.evaluations === 0) return null;
    const index = (this.scored || this.population.size) - 1;
    return this.violations[index] > 0 ? null : this.sign * this.costs[index];
  }

  /** Two values that one string has been seen to score. */
  get twoScores(): [number, number] | undefined {
    const [first, second] = this.noiseWatch.costs;
    return first === undefined ? undefined : [this.sign * first, this.sign * second];
  }

  /** Calls that `workers` or `concurrency` made ahead of the evaluation at which the run stopped. */
  get unusedCalls(): number {
    return this.parallel?.unused ?? 0;
  }

  /** The time spent inside `advance`. */
  get seconds(): number {
    return (
      (this.pastMilliseconds + (this.resumedAt === undefined ? 0 : performance.now() - this.resumedAt)) / 1000
    );
  }

  /** For a resumed run, the time that it had already spent. */
  addSeconds(seconds: number): void {
    this.pastMilliseconds += 1000 * seconds;
  }

  /** Searches until it stops, attention is asked for, or either count is reached. Rejects with the user's error. */
  async advance(untilEvaluation = Infinity, untilGeneration = Infinity): Promise<void> {
    const { maxSeconds } = this.options;
    this.resumedAt = performance.now();
    this.watchingClock =
      maxSeconds !== undefined &&
      (!this.attended || this.problem.noisy || maxSeconds - this.seconds < NEAR_SECONDS);
    try {
      for (let pending; (pending = this.advanceWhileSynchronous(untilEvaluation, untilGeneration));) {
        this.record(await pending);
        if (this.attention[0] !== 0) break;
      }
      if (maxSeconds !== undefined) this.watchClock();
    } finally {
      this.pastMilliseconds = 1000 * this.seconds;
      this.resumedAt = undefined;
    }
  }

  /** Makes no more calls, and resolves once none is in flight. */
  async close(): Promise<void> {
    await this.parallel?.close();
  }

  /** An evaluation that was cut short is made again. The budgets may be new, so the stop rules are too. */
  restored(): void {
    if (this.evaluating) this.tally.numbers[Slot.evaluations]--;
    this.evaluating = false;
    this.population = this.algorithm.population;
    this.setDeadline();
    const conclusion = this.remeasuring?.conclusion;
    const overdue = this.tally.evaluations >= this.lastEvaluation;
    if (conclusion === 'target' || conclusion === 'converged' || (conclusion === 'maxStall' && overdue))
      this.stopReason = conclusion;
    if (!this.remeasuring && this.bestViolation === 0 && this.bestCost <= this.targetCost)
      this.stopReason = 'target';
    if (this.tally.generations > 0 && this.algorithm.hasConverged()) this.stopReason ??= 'converged';
    if (overdue) this.onDeadline();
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
      if (!this.drawn) {
        this.population = this.algorithm.draw();
        this.drawn = true;
      }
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
    const { scores, scored } = this;
    storeOutcome(outcome, this.sign, scores, scored);
    this.evaluating = false;
    this.window.add(outcome);
    if (beats(scores.costs[scored], scores.violations[scored], this.bestCost, this.bestViolation))
      this.acceptBest();
    if (++this.scored === this.population.size) this.finishGeneration();
    if (this.tally.evaluations >= this.lastEvaluation) this.onDeadline();
    if (this.watchingClock) this.watchClock();
  }

  private acceptBest(): void {
    if (this.remeasuring) return;
    const cost = this.costs[this.scored];
    const violation = this.violations[this.scored];
    this.tally.setBest(this.population.at(this.scored), this.sign * cost, violation);
    this.improve(cost, violation);
    if (violation === 0 && cost <= this.targetCost) this.stopReason = 'target';
  }

  /** Under noise the answer is the latest measurement, never the luckiest, unless that one is infeasible. */
  private acceptAnswer({ string, cost, violation, samples, standardError }: Measured): void {
    if (violation > 0 && this.bestViolation === 0) return;
    this.tally.setBest(string, this.sign * cost, violation, samples, standardError);
    if (beats(cost, violation, this.bestCost, this.bestViolation)) this.improve(cost, violation);
  }

  private improve(cost: number, violation: number): void {
    this.bestCost = cost;
    this.bestViolation = violation;
    this.improvedAt = this.tally.evaluations;
    this.setDeadline();
    if (violation === 0) this.improvements.add(this.improvedAt, this.sign * cost);
  }

  private setDeadline(): void {
    const { maxEvaluations, maxStall = Infinity } = this.options;
    this.lastEvaluation =
      this.improvedAt > 0 ? Math.min(maxEvaluations, this.improvedAt + maxStall) : maxEvaluations;
  }

  private onDeadline(): void {
    if (this.tally.evaluations >= this.options.maxEvaluations) this.stopReason ??= 'maxEvaluations';
    else if (!this.remeasuring) this.stopReason ??= 'maxStall';
    else {
      this.remeasuring.conclude('maxStall');
      this.lastEvaluation = this.options.maxEvaluations;
    }
  }

  private watchClock(): void {
    const { maxSeconds = Infinity } = this.options;
    const { seconds, remeasuring } = this;
    if (seconds >= maxSeconds) this.stopReason ??= 'maxSeconds';
    else if (remeasuring) {
      // At the pace so far, with room to spare, but not before half the time is gone.
      const needed = Math.min(1, (1.5 * remeasuring.concludingCost) / this.tally.evaluations);
      if (seconds * (1 + needed) >= maxSeconds) remeasuring.conclude('maxSeconds');
    }
  }

  private finishGeneration(): void {
    const { population, scores, tally, noiseWatch } = this;
    this.ties.add(scores, population.size);
    if (tally.evaluations >= noiseWatch.dueAt) noiseWatch.inspect(population, scores, tally.evaluations);
    this.algorithm.learn(scores);
    this.drawn = false;
    this.scored = 0;
    tally.numbers[Slot.generations]++;
    if (this.remeasuring) this.stopReason ??= this.remeasuring.conclusion;
    else if (this.algorithm.hasConverged()) this.stopReason ??= 'converged';
    this.onGeneration?.();
  }
}

function lanesFor(
  problem: CheckedProblem,
  { workers = 1, concurrency = 1 }: ResolvedOptions,
  { threads }: SearchHooks,
): Evaluate[] {
  if (workers > 1 && !threads) {
    throw new UsageError(
      "workers needs a file for its threads to load: use runFile from 'pbil-lab/node'.",
      'workers',
    );
  }
  const each = threads ?? [createEvaluator(problem)];
  return Array.from({ length: concurrency }, () => each).flat();
}
