import type { CompleteAlgorithm } from '../algorithms/algorithm.js';
import { createAlgorithm } from '../algorithms/create-algorithm.js';
import { isBuiltIn, type ResolvedOptions } from '../algorithms/options.js';
import { beats, createScores, type Scores } from '../algorithms/ranking.js';
import { valueSpaceOf } from '../algorithms/values/value-kernel.js';
import {
  type Evaluate,
  type Infeasible,
  type Outcome,
  sameScore,
  storeOutcome,
} from '../evaluation/outcome.js';
import type { CheckedProblem } from '../problem/problem.js';
import type { Best, EndEvent, StopReason, TwoScores } from '../records/events.js';
import { restoreFields, saveFields } from '../space/fields.js';
import { costSign } from '../space/goal.js';
import { Population, type SavedPopulation } from '../space/population.js';
import { watchingDraws, withSeededRandom } from '../space/seeded-random.js';
import { UsageError } from '../space/usage-error.js';
import { hasContinuous } from '../space/variables.js';
import type { EvaluationLog } from './evaluation-log.js';
import { FinishedCalls } from './finished-calls.js';
import { ImprovementList } from './improvements.js';
import { NoiseWatch } from './noise-watch.js';
import { lanesFor, ParallelEvaluator, type ParallelUse, type Thread } from './parallel.js';
import { type Measured, Remeasuring } from './remeasuring.js';
import type { StoredScore } from './rescore.js';
import { ScoreWindow, TieStreak } from './score-statistics.js';
import { SkippedCalls } from './skipped-calls.js';
import { Stopwatch } from './stopwatch.js';
import { Slot, Tally } from './tally.js';
import { Top } from './top.js';

interface SearchHooks {
  /** `advance` returns after the evaluation during which its first element became non-zero, many times a second. */
  attention?: Int32Array;
  tally?: Tally;
  /** Whether `save` will be called. */
  resumable?: boolean;
  /** Gets the run's first evaluations. */
  evaluationLog?: EvaluationLog;
  /** False where only the best solution will be read. */
  keepsTop?: boolean;
  /** One for each of `workers`; each can have `concurrency` calls in flight. */
  threads?: readonly Thread[];
}

/** The supervisor's interrupts check the clock, so the loop need not until `maxSeconds` is this near. */
const NEAR_SECONDS = 0.5;
/** Without `maxSeconds`, this many fast calls share one reading of the clock. */
const FAST_CALLS_A_READING = 64;
/** A noisy run plans with this size until it has seen a generation. */
const USUAL_GENERATION = 10;
const FEW_STRINGS = 64;
/** The checks for noise draw their random numbers from streams that count down from here. */
const CHECK_STREAMS = 2 ** 31;

// prettier-ignore
const SAVED_FIELDS = [
  'tally', 'window', 'ties', 'improvements', 'noiseWatch', 'scores',
  'drawn', 'scored', 'evaluating', 'bestCost', 'bestViolation', 'improvedAt', 'last',
  'top', 'skipped', 'adopting', 'wasEdited', 'finishedCalls', 'evaluationLog',
];

export interface SavedSearch {
  algorithm: { version: number; state: unknown };
  /** Only under noise. */
  remeasuring?: unknown;
  /** The generation under way. */
  population?: SavedPopulation;
  fields: unknown;
}

/** The run loop and its stop rules. It counts every evaluation, and stops at the very one that meets a rule. */
export class Search {
  readonly algorithm: CompleteAlgorithm;
  readonly stopwatch = new Stopwatch();
  readonly tally: Tally;
  readonly window = new ScoreWindow();
  readonly ties = new TieStreak();
  readonly improvements = new ImprovementList();
  readonly skipped = new SkippedCalls();
  readonly evaluationLog?: EvaluationLog;
  /** The first string and the first feasible one, by which a resumed run knows its problem. */
  witnesses: StoredScore[] = [];
  stopReason?: StopReason;
  /** Whether some of its scores come from earlier code or data. */
  wasEdited = false;
  onGeneration?: () => void;
  /** One of several calls in flight has finished, so `save` has more to keep. */
  onParallelCall?: () => void;

  private evaluate: Evaluate;
  private readonly top: Top;
  private readonly finishedCalls = new FinishedCalls();
  /** True until the known solutions of `start` have been scored. */
  private adopting: boolean;
  /** The evaluation that `evaluationLog` takes next, or 0. */
  private logAt: number;
  /** How many different solutions there are; Infinity unless the algorithm can try them all. */
  private readonly solutions: number;
  private readonly parallel?: ParallelEvaluator;
  private remeasuring?: Remeasuring;
  /** The algorithm, or under noise its wrapper. */
  private driven: CompleteAlgorithm;
  private readonly noiseWatch: NoiseWatch;
  private readonly attention: Int32Array;
  private scores = createScores(0);
  /** By size, since the generations of `auto` vary. */
  private readonly fewScores: Scores[] = [];
  private readonly sign: number;
  private readonly targetCost: number;
  private population = new Population(new Uint8Array(), 1);
  private drawn = false;
  private scored = 0;
  private evaluating = false;
  private checking = false;
  /** The last evaluation's fitness; NaN if it was infeasible. */
  private last = NaN;
  private bestCost = Infinity;
  private bestViolation = Infinity;
  private improvedAt = 0;
  /** The evaluation at which the budget or the patience runs out. */
  private lastEvaluation: number;
  private readonly attended: boolean;
  /** Copying each string to the tally costs too much only where calls are fast. */
  private showsInput = false;
  private clockAt = Infinity;
  private untilSeconds = Infinity;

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

    this.noiseWatch = new NoiseWatch(bits);
    this.algorithm = this.driven = createAlgorithm(problem, options, hooks.resumable);
    const space = valueSpaceOf(problem.variables);
    const canExhaust = 'isExhausted' in this.algorithm && (space !== undefined || bits <= 53);
    this.solutions = canExhaust ? (space?.count() ?? 2 ** bits) : Infinity;
    this.top = new Top(bits, isBuiltIn(options.algorithm) ? undefined : space);
    if (hooks.keepsTop === false) this.top.close();
    this.evaluationLog = hooks.evaluationLog;
    this.logAt = this.evaluationLog?.next ?? 0;
    this.adopting = this.starts > 0;
    if (this.starts * (noisy ? 2 : 1) > options.maxEvaluations) {
      throw new UsageError(
        `maxEvaluations is ${options.maxEvaluations}, too few for the ${this.starts} known solutions in start.`,
        'start',
      );
    }
    if (noisy) this.startRemeasuring();

    let lanes = lanesFor(problem, options, this.noiseWatch.draws, hooks.threads);
    if (lanes.length > 1 && hooks.resumable)
      lanes = lanes.map((lane) => this.finishedCalls.noting(lane, () => this.onParallelCall?.()));
    if (lanes.length > 1)
      this.parallel = new ParallelEvaluator(lanes, () => this.lastEvaluation - this.tally.evaluations + 1);
    this.evaluate = this.parallel?.evaluate ?? lanes[0];
  }

  /** Declared so, or found to be. The answer is then re-measured. */
  get noisy(): boolean {
    return this.remeasuring !== undefined;
  }

  private get starts(): number {
    return this.problem.start?.length ?? 0;
  }

  /** How many solutions there are, once every one has been tried. */
  get solutionsTried(): number | undefined {
    return !this.noisy && this.algorithm.isExhausted ? this.solutions : undefined;
  }

  /** Why trying every solution would prove nothing, apart from failed calls. */
  get unproved(): EndEvent['unproved'] {
    const { draws, isConfirmed, violationVaries } = this.noiseWatch;
    if (draws.happened || violationVaries) return 'random';
    if (this.wasEdited) return 'edited';
    if (hasContinuous(this.problem.variables)) return 'continuous';
    return isConfirmed ? undefined : 'unconfirmed';
  }

  /** `best` and its runners-up. Under noise there are none, since their scores would be luck. */
  topWith(best: Best | null): Best[] {
    return this.top.list(best, this.sign);
  }

  private startRemeasuring(): Remeasuring {
    this.top.close();
    this.noiseWatch.stop();
    return (this.driven = this.remeasuring ??=
      new Remeasuring(this.algorithm, {
        bits: this.problem.bits,
        budget: this.options.maxEvaluations,
        targetCost: this.targetCost,
        firstSize: this.options.populationSize ?? (this.population.size || USUAL_GENERATION),
        asked: () => this.population,
        onAnswer: (answer) => this.acceptAnswer(answer),
      }));
  }

  /** How long a call may take before it counts as hung. */
  get patienceSeconds(): number {
    return this.stopwatch.patienceAfter(this.tally.evaluations);
  }

  /** The string being scored; after a throw, the one that caused it. */
  get input(): Uint8Array | undefined {
    if (!this.evaluating) return undefined;
    return this.checking ? this.noiseWatch.checked.bytes : this.population.at(this.scored);
  }

  /** The last evaluation's own fitness; null if it was infeasible or has not finished. */
  get lastFitness(): number | null {
    return this.evaluating || Number.isNaN(this.last) ? null : this.last;
  }

  /** Two values that one string has been seen to score. */
  get twoScores(): TwoScores | undefined {
    const [first, second] = this.noiseWatch.costs;
    if (first === undefined) return undefined;
    return [this.sign * first, Number.isNaN(second) ? null : this.sign * second];
  }

  /** Calls that `workers` or `concurrency` made ahead of the evaluation at which the run stopped. */
  get unusedCalls(): number {
    return this.parallel?.unused ?? 0;
  }

  get parallelUse(): ParallelUse | undefined {
    return this.parallel?.use;
  }

  /** The time spent inside `advance`. */
  get seconds(): number {
    return this.stopwatch.seconds;
  }

  /** Searches until it stops, attention is asked for, or a limit is reached. Rejects with the user's error. */
  async advance(
    untilEvaluation = Infinity,
    untilGeneration = Infinity,
    forSeconds = Infinity,
  ): Promise<void> {
    const { maxSeconds } = this.options;
    this.stopwatch.start();
    this.untilSeconds = this.seconds + forSeconds;
    this.showsInput = this.attended && !this.stopwatch.areFast(this.tally.evaluations);
    if (!this.attended) this.attention[0] = 0;
    const watchingClock =
      forSeconds < Infinity ||
      (maxSeconds !== undefined &&
        (!this.attended || this.noisy || maxSeconds - this.seconds < NEAR_SECONDS));
    this.clockAt = watchingClock ? 0 : Infinity;
    const stretch = (): Promise<Outcome> | undefined =>
      this.advanceWhileSynchronous(untilEvaluation, untilGeneration);
    try {
      for (let pending; (pending = withSeededRandom(stretch));) {
        const outcome = await (this.solutions < Infinity
          ? watchingDraws(this.noiseWatch.draws, pending)
          : pending);
        withSeededRandom(() => this.record(outcome));
        if (this.attention[0] !== 0) break;
      }
      if (maxSeconds !== undefined) this.watchClock();
      this.refuseEndWithoutFitness();
    } finally {
      this.stopwatch.stop();
    }
  }

  /** Makes no more calls, and resolves once none is in flight. */
  async close(): Promise<void> {
    await this.parallel?.close();
  }

  save(): SavedSearch {
    return {
      algorithm: { version: this.algorithm.stateVersion, state: this.algorithm.save() },
      remeasuring: this.remeasuring?.save(),
      population: this.drawn ? this.population.save() : undefined,
      fields: saveFields(this, SAVED_FIELDS),
    };
  }

  /** An evaluation that was cut short is made again. The budgets may be new, so the stop rules are too. */
  restore({ algorithm, remeasuring, population, fields }: SavedSearch): void {
    if (algorithm.version !== this.algorithm.stateVersion) {
      throw new UsageError(
        `The run saved version ${algorithm.version} of the state of ${this.options.algorithm}, which now has version ${this.algorithm.stateVersion}, so it cannot be resumed.`,
      );
    }
    this.algorithm.restore(algorithm.state);
    if (remeasuring) this.startRemeasuring().restore(remeasuring);
    if (population) this.population = Population.from(population);
    restoreFields(this, fields);
    this.logAt = this.evaluationLog?.next ?? 0;
    if (!this.parallel && this.finishedCalls.outcomes.size > 0)
      this.evaluate = this.finishedCalls.reusing(this.evaluate);
    if (this.evaluating) this.tally.numbers[Slot.evaluations]--;
    this.evaluating = false;
    this.setDeadline();
    const conclusion = this.remeasuring?.conclusion;
    const overdue = this.tally.evaluations >= this.lastEvaluation;
    if (conclusion === 'target' || conclusion === 'converged' || (conclusion === 'maxStall' && overdue))
      this.stopReason = conclusion;
    this.watchTarget();
    // The run ended because `tell` threw, so it is told again.
    if (this.drawn && this.scored === this.population.size) this.finishGeneration();
    if (this.tally.generations > 0 && this.driven.hasConverged()) this.stopReason ??= 'converged';
    if (!this.drawn) this.watchExhaustion();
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
      const checks = numbers[Slot.evaluations] >= this.noiseWatch.checkAt && this.canCheck();
      if (!checks && !this.drawn) this.startGeneration();
      const outcome = checks ? this.check() : this.evaluateUntilEvent(untilEvaluation);
      if (outcome === undefined) this.finishGeneration();
      else if (typeof outcome !== 'number' && outcome instanceof Promise) return outcome;
      else this.record(outcome);
      if (this.attention[0] !== 0) break;
    }
    return undefined;
  }

  /**
   * Scores the generation's strings until one needs all of `record`, and returns that one's outcome, or nothing
   * after the last string. Most need only be stored, and a loop this small leaves V8 room to inline `fitness`.
   */
  private evaluateUntilEvent(untilEvaluation: number): Outcome | Promise<Outcome> | undefined {
    const { population, evaluate, noiseWatch, attention, sign, bestCost } = this;
    const { size } = population;
    const isRoutine = this.bestViolation === 0 && this.logAt === 0 && !(bestCost <= this.targetCost);
    const eventAt = isRoutine ? Math.min(untilEvaluation, this.lastEvaluation, this.clockAt) : 0;
    do {
      const evaluation = this.startEvaluation();
      const outcome = evaluate(population, this.scored, evaluation - noiseWatch.checks);
      if (typeof outcome !== 'number' || sign * outcome < bestCost || evaluation >= eventAt) return outcome;
      if (attention[0] !== 0 || this.stopReason !== undefined) return outcome;
      this.evaluating = false;
      this.noteFitness(outcome);
      this.storeFitness(outcome, evaluation);
    } while (++this.scored < size);
    return undefined;
  }

  /** Returns its number. */
  private startEvaluation(): number {
    const evaluation = ++this.tally.numbers[Slot.evaluations];
    this.evaluating = true;
    if (this.showsInput) this.tally.showInput(this.input);
    return evaluation;
  }

  private startGeneration(): void {
    const { size } = (this.population = this.adopting ? this.knownSolutions() : this.driven.ask());
    if (size !== this.scores.costs.length)
      this.scores = size > FEW_STRINGS ? createScores(size) : (this.fewScores[size] ??= createScores(size));
    this.drawn = true;
  }

  private knownSolutions(): Population {
    const { start = [], bits } = this.problem;
    return new Population(Uint8Array.from(start.join(''), Number), bits);
  }

  /**
   * A check that confirms a claim comes at once. Others wait for a feasible string and the end of a generation,
   * and take nothing from a budget that just covers every solution and the confirmation.
   */
  private canCheck(): boolean {
    if (this.adopting) return false;
    if (this.noiseWatch.checkAt === 0) return true;
    const spare = this.options.maxEvaluations - this.noiseWatch.checks - this.solutions;
    return this.bestViolation === 0 && !this.drawn && spare !== 0 && spare !== 1;
  }

  private check(): Outcome | Promise<Outcome> {
    const { checked, checks } = this.noiseWatch;
    checked.bytes.set(this.tally.bestBits);
    this.checking = true;
    this.startEvaluation();
    return (this.parallel?.evaluateAside ?? this.evaluate)(checked, 0, CHECK_STREAMS - checks);
  }

  private record(outcome: Outcome): void {
    const { evaluations } = this.tally;
    const failed = typeof outcome !== 'number' && this.skip(outcome);
    if (evaluations === this.logAt) this.logEvaluation(outcome);
    this.evaluating = false;
    if (typeof outcome === 'number') this.noteFitness(outcome);
    else {
      this.last = NaN;
      if (!failed) this.window.addInfeasible();
    }
    if (this.checking) this.recordCheck(outcome, failed);
    else this.recordSample(outcome, failed, evaluations);
    if (evaluations >= this.lastEvaluation) this.onDeadline();
    if (evaluations >= this.clockAt) this.watchClock();
  }

  private noteFitness(fitness: number): void {
    this.last = fitness;
    this.window.add(fitness);
  }

  private storeFitness(fitness: number, evaluation: number): void {
    const { scores, scored, top } = this;
    const cost = (scores.costs[scored] = this.sign * fitness);
    scores.violations[scored] = 0;
    if (!(cost >= top.bar)) top.offer(this.population, scored, cost, evaluation);
  }

  /** Notes the outcome of the evaluation under way, if the log wants it. */
  logEvaluation(outcome: Outcome): void {
    const { evaluationLog: log, checking } = this;
    if (!log || !this.evaluating || this.tally.evaluations !== this.logAt) return;
    log.add(checking ? this.noiseWatch.checked : this.population, checking ? 0 : this.scored, outcome);
    this.logAt = log.next;
  }

  /** Whether the call failed. */
  private skip({ failure }: Infeasible): boolean {
    if (failure === undefined) return false;
    this.skipped.add(this.tally.evaluations, failure, this.input as Uint8Array);
    return true;
  }

  /** A run whose calls of `fitness` all failed has no answer. */
  private refuseEndWithoutFitness(): void {
    const { count, first } = this.skipped;
    if (count === 0 || this.tally.bestFitness !== null || !this.stopReason || this.stopReason === 'stopped')
      return;
    const failed = `${count.toLocaleString('en')} of ${this.tally.evaluations.toLocaleString('en')}`;
    this.stopReason = undefined;
    throw new Error(`No call gave a fitness, and ${failed} failed. The first cause: ${first[0]?.message}`);
  }

  /** A check that fails says nothing about noise. */
  private recordCheck(outcome: Outcome, failed: boolean): void {
    const { noiseWatch, bestCost, bestViolation } = this;
    const isFeasible = bestViolation === 0;
    this.checking = false;
    const now = failed || !isFeasible ? bestCost : this.sign * this.last;
    noiseWatch.finishCheck(bestCost, now, this.tally.evaluations);
    if (!failed && !isFeasible)
      noiseWatch.violationVaries ||=
        typeof outcome === 'number' || !sameScore(outcome.violation, bestViolation);
    this.watchTarget();
    if (this.drawn) return;
    this.adaptToNoise();
    this.watchExhaustion();
  }

  private get canConfirm(): boolean {
    return !this.noiseWatch.isConfirmed && this.tally.evaluations < this.options.maxEvaluations;
  }

  /** One lucky value must not end a run. At the end of the budget, only a function that draws nothing is believed. */
  private watchTarget(): void {
    const { noiseWatch } = this;
    const reached = this.bestViolation === 0 && this.bestCost <= this.targetCost;
    if (!reached || this.adopting || this.noisy || noiseWatch.foundNoise) return;
    if (this.canConfirm) noiseWatch.checkAt = 0;
    else if (noiseWatch.isConfirmed || !noiseWatch.draws.happened) this.stopReason = 'target';
  }

  private watchExhaustion(): void {
    if (this.solutions === Infinity || this.solutionsTried === undefined) return;
    if (this.canConfirm && this.tally.bestEvaluation > 0) this.noiseWatch.checkAt = 0;
    else if (this.skipped.count === 0 && !this.unproved) this.stopReason ??= 'exhausted';
    else if (this.unproved !== 'unconfirmed' || this.skipped.count > 0) this.stopReason ??= 'converged';
  }

  /** What was best so far may have been luck, so the improvements start afresh. */
  private adaptToNoise(): void {
    if (this.noisy || !this.noiseWatch.foundNoise) return;
    this.algorithm.expectNoise?.();
    this.startRemeasuring().takeOver(this.tally.evaluations, this.tally.bestBits);
    this.improvements.clear();
    this.bestCost = Infinity;
  }

  private recordSample(outcome: Outcome, failed: boolean, evaluation: number): void {
    const { scores, scored } = this;
    if (typeof outcome === 'number') this.storeFitness(outcome, evaluation);
    else storeOutcome(outcome, this.sign, scores, scored);
    if (beats(scores.costs[scored], scores.violations[scored], this.bestCost, this.bestViolation) && !failed)
      this.acceptBest();
    if (++this.scored === this.population.size) this.finishGeneration();
  }

  private acceptBest(): void {
    if (this.remeasuring) return;
    const cost = this.scores.costs[this.scored];
    const violation = this.scores.violations[this.scored];
    this.tally.setBest(this.population.at(this.scored), this.sign * cost, violation);
    if (this.improvedAt === 0 || (violation === 0 && this.bestViolation > 0)) {
      this.witnesses.push(this.tally.best() as Best);
      this.noiseWatch.scale = Math.min(1, Math.abs(cost));
    }
    this.noiseWatch.agreed = 0;
    this.improve(cost, violation);
    this.watchTarget();
  }

  /** Under noise the answer is the latest measurement, never the luckiest, unless that one is infeasible. */
  private acceptAnswer({ string, cost, violation, samples, standardError }: Measured): void {
    if (violation > 0 && this.bestViolation === 0) return;
    if (violation === Infinity && this.skipped.count > 0) return;
    this.tally.setBest(string, this.sign * cost + 0, violation, samples, standardError);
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
      this.improvedAt > 0
        ? Math.min(maxEvaluations, Math.max(this.improvedAt, this.starts) + maxStall)
        : maxEvaluations;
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
    if (this.clockAt < Infinity && maxSeconds === Infinity)
      this.clockAt =
        this.tally.evaluations + (this.stopwatch.areFast(this.tally.evaluations) ? FAST_CALLS_A_READING : 1);
    if (seconds >= this.untilSeconds) this.attention[0] = 1;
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
    if (this.adopting) this.adopt();
    else this.driven.tell(scores.costs, scores.violations);
    if (this.parallel) this.finishedCalls.outcomes.clear();
    this.drawn = false;
    this.scored = 0;
    tally.numbers[Slot.generations]++;
    if (this.remeasuring) this.stopReason ??= this.remeasuring.conclusion;
    else if (noiseWatch.foundNoise) this.adaptToNoise();
    else if (this.algorithm.hasConverged() && noiseWatch.checkAt > 0) this.stopReason ??= 'converged';
    this.watchExhaustion();
    this.onGeneration?.();
  }

  private adopt(): void {
    this.algorithm.adopt?.(this.population, this.scores.costs, this.scores.violations);
    this.remeasuring?.countStart(this.tally.evaluations);
    this.adopting = false;
    this.watchTarget();
  }
}
