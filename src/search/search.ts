import type { ResolvedOptions } from '../algorithms/options.js';
import { beats } from '../algorithms/ranking.js';
import type { CheckedProblem } from '../problem/problem.js';
import type { Best } from '../records/events.js';
import { flipped, type Point } from '../space/objectives.js';
import { Population } from '../space/population.js';
import { watchingDraws, withSeededRandom } from '../space/seeded-random.js';
import { isCheckDue, watchExhaustion, watchTarget } from './claims.js';
import {
  type CallResult,
  type Evaluate,
  objectivesOf,
  type Outcome,
  outcomeOf,
  storeOutcome,
} from '../evaluation/outcome.js';
import { Limits } from './limits.js';
import { lanesFor, ParallelEvaluator, type ParallelUse, type Thread } from './parallel.js';
import { type SavedSearch, SearchState, type StateHooks } from './search-state.js';
import { Slot } from './tally.js';

interface SearchHooks extends StateHooks {
  /** `advance` returns after the evaluation during which its first element became non-zero, many times a second. */
  attention?: Int32Array;
  /** One for each of `workers`; each can have `concurrency` calls in flight. */
  threads?: readonly Thread[];
}

/** The checks for noise draw their random numbers from streams that count down from here. */
const CHECK_STREAMS = 2 ** 31;

/** The run loop. It evaluates and records a generation at a time, and breaks one off at the very evaluation that meets a rule. */
export class Search extends SearchState {
  onGeneration?: () => void = undefined;
  /** One of several calls in flight has finished, so `save` has more to keep. */
  onParallelCall?: () => void = undefined;

  private evaluate: Evaluate;
  private readonly parallel?: ParallelEvaluator;
  private readonly limits: Limits;
  private readonly attention: Int32Array;
  private readonly attended: boolean;
  private checking = false;
  /** Copying each string to the tally costs too much only where calls are fast. */
  private showsInput = false;

  constructor(problem: CheckedProblem, options: ResolvedOptions, hooks: SearchHooks = {}) {
    super(problem, options, hooks);
    this.attention = hooks.attention ?? new Int32Array(1);
    this.attended = hooks.attention !== undefined;
    this.limits = new Limits(this, this.attention);

    const lanes = lanesFor(problem, options, this.noiseWatch.draws, hooks.threads);
    if (lanes.length > 1 || problem.batchFitness)
      this.parallel = new ParallelEvaluator(lanes, {
        allowance: () => this.allowance,
        upcoming: () => this.lookahead.generations,
        recall: (evaluation) => this.finishedCalls.outcomes.get(evaluation),
        onFinished: (evaluation, outcome) => {
          if (!hooks.resumable) return;
          this.finishedCalls.note(evaluation, outcome);
          this.onParallelCall?.();
        },
      });
    this.evaluate = this.parallel?.evaluate ?? lanes[0];
  }

  /** How long a call may take before it counts as hung. */
  get patienceSeconds(): number {
    return this.stopwatch.patienceAfter(this.tally.evaluations);
  }

  /** The string being scored; after a throw, the one that caused it. */
  get input(): Uint8Array | undefined {
    if (!this.evaluating) return undefined;
    return this.checking
      ? this.noiseWatch.checked.bytes
      : this.generation.population.at(this.generation.scored);
  }

  /** Calls that `workers` or `concurrency` made ahead of the evaluation at which the run stopped. */
  get unusedCalls(): number {
    return this.parallel?.unused ?? 0;
  }

  get parallelUse(): ParallelUse | undefined {
    return this.parallel?.use;
  }

  /** The evaluations that may be started, with the one under way. It keeps back those that would confirm a `target`. */
  private get allowance(): number {
    const { limits, tally, options, problem, noiseWatch } = this;
    const kept = problem.target === undefined || this.noisy ? 0 : noiseWatch.confirmations;
    return Math.min(limits.lastEvaluation, options.maxEvaluations - kept) - tally.evaluations + 1;
  }

  /** Searches until it stops, attention is asked for, or a limit is reached. Rejects with the user's error. */
  async advance(
    untilEvaluation = Infinity,
    untilGeneration = Infinity,
    forSeconds = Infinity,
  ): Promise<void> {
    this.stopwatch.start();
    this.limits.startClock(forSeconds, this.attended);
    this.showsInput = this.attended && !this.stopwatch.areFast(this.tally.evaluations);
    if (!this.attended) this.attention[0] = 0;
    const goOn = (): Promise<CallResult> | undefined =>
      this.advanceWhileSynchronous(untilEvaluation, untilGeneration);
    try {
      for (let pending; (pending = withSeededRandom(goOn));) {
        const outcome = await (this.solutions < Infinity
          ? watchingDraws(this.noiseWatch.draws, pending)
          : pending);
        withSeededRandom(() => this.finishStep(outcome));
        if (this.attention[0] !== 0) break;
      }
      if (this.options.maxSeconds !== undefined) this.limits.watchClock();
      this.refuseEndWithoutFitness();
    } finally {
      this.frontAnswer?.showBalanced();
      this.stopwatch.stop();
    }
  }

  /** Makes no more calls, and resolves once none is in flight. */
  async close(): Promise<void> {
    await this.parallel?.close();
  }

  /** Logs the evaluation under way, if there is one, as the call that ended the run. */
  logFailure(failure: string): void {
    const { input } = this;
    const { log } = this.ledger;
    if (input && log?.next === this.tally.evaluations)
      log.add(new Population(input, input.length), 0, { violation: Infinity, failure });
  }

  /** Call it once, before a new run's first `advance`. A restored run has taken it already. */
  override takeHistory(): void {
    super.takeHistory();
    if (this.given === 0) return;
    watchTarget(this);
    watchExhaustion(this);
    this.limits.watch();
  }

  /** The budgets may be new, so the stop rules are applied afresh. */
  override restore(saved: SavedSearch): void {
    super.restore(saved);
    if (!this.parallel && this.finishedCalls.outcomes.size > 0)
      this.evaluate = this.finishedCalls.reusing(this.evaluate);
    this.limits.resume();
    watchTarget(this);
    // The run ended because `tell` threw, so it is told again.
    if (this.generation.isComplete) this.finishGeneration();
    if (this.tally.generations > 0 && !this.noisy && this.algorithm.hasConverged())
      this.stopReason ??= 'converged';
    if (!this.generation.isOpen) watchExhaustion(this);
    this.limits.watch();
  }

  private advanceWhileSynchronous(
    untilEvaluation: number,
    untilGeneration: number,
  ): Promise<CallResult> | undefined {
    const { numbers } = this.tally;
    while (
      this.stopReason === undefined &&
      numbers[Slot.evaluations] < untilEvaluation &&
      numbers[Slot.generations] < untilGeneration
    ) {
      const outcome = isCheckDue(this) ? this.check() : this.scoreGeneration(untilEvaluation);
      this.catchUp();
      if (typeof outcome === 'object' && outcome instanceof Promise) return outcome;
      this.finishStep(outcome);
      if (this.attention[0] !== 0) break;
    }
    return undefined;
  }

  /** Scores as much of the generation as no limit cuts off. */
  private scoreGeneration(untilEvaluation: number): CallResult | Promise<CallResult> | undefined {
    const { generation, tally } = this;
    if (!generation.isOpen) this.openGeneration();
    const { population, scored } = generation;
    const allowed = Math.min(untilEvaluation, this.limits.nextEvent) - tally.evaluations;
    let end = population.size;
    if (this.showsInput || allowed < 1) end = scored + 1;
    else if (allowed < end - scored) end = scored + Math.ceil(allowed);
    if (this.showsInput) tally.showInput(population.at(scored));
    return this.scoreUpTo(end);
  }

  private openGeneration(): void {
    const { generation, lookahead, remeasuring, algorithm } = this;
    const { ahead } = this.options;
    if (this.adopting) generation.open(this.knownSolutions());
    else if (remeasuring || !ahead) generation.open((remeasuring ?? algorithm).ask());
    else generation.open(lookahead.next(algorithm, this.noiseWatch.foundNoise ? 0 : ahead, this.roomAhead));
  }

  /**
   * Stores the costs of the strings up to `end`. It stops at one that needs more than that, and returns its outcome: a new best,
   * an infeasible string or a promise. A loop this small leaves V8 room to inline `fitness`.
   */
  private scoreUpTo(end: number): CallResult | Promise<CallResult> | undefined {
    const { generation, evaluate, attention, sign } = this;
    const { population } = generation;
    const { costs, violations } = generation.scores;
    const { numbers } = this.tally;
    const { checks } = this.noiseWatch;
    const { best } = this.archive;
    // Until a string is feasible, any cost is a new best. Under noise none is. Any may join a front.
    const bar = this.frontAnswer ? NaN : this.noisy ? -Infinity : best.violation === 0 ? best.cost : NaN;
    this.evaluating = true;
    for (let j = generation.scored; j < end; generation.scored = ++j) {
      const result = evaluate(population, j, ++numbers[Slot.evaluations] - checks);
      const cost = sign * (typeof result === 'number' ? result : this.fitnessIn(result));
      if (!(cost >= bar) || attention[0] !== 0 || this.stopReason !== undefined) return result;
      costs[j] = cost;
      violations[j] = 0;
    }
    this.evaluating = false;
    return undefined;
  }

  /** NaN unless the result is feasible. */
  private fitnessIn(result: Exclude<CallResult, number> | Promise<CallResult>): number {
    if (!('fitness' in result)) return NaN;
    this.noteAmounts(result);
    return result.fitness;
  }

  /** Of the evaluation under way. */
  private noteAmounts(result: CallResult): void {
    if (typeof result === 'number' || !result.amounts) return;
    const { generation } = this;
    this.rules.check(result);
    if (!this.checking) (generation.amounts ??= [])[generation.scored] = result.amounts;
  }

  private knownSolutions(): Population {
    const { bits } = this.problem;
    const start = this.known;
    const known = new Population(Uint8Array.from(start.join(''), Number), bits);
    const { holding } = this.algorithm;
    for (let j = 0; holding && j < known.size; j++) known.at(j).set(holding.fit(known.at(j)));
    return known;
  }

  private check(): CallResult | Promise<CallResult> {
    const { checked, checks } = this.noiseWatch;
    this.frontAnswer?.showBalanced();
    checked.bytes.set(this.tally.bestBits);
    if (this.showsInput) this.tally.showInput(checked.bytes);
    this.tally.numbers[Slot.evaluations]++;
    this.checking = this.evaluating = true;
    const { parallel, generation } = this;
    if (!parallel) return this.evaluate(checked, 0, CHECK_STREAMS - checks);
    const call = { string: checked.bytes, evaluation: CHECK_STREAMS - checks };
    if (!parallel.isBatched || this.options.ahead || !this.isCheckFollowedByGeneration)
      return parallel.evaluateAside(call, this.noiseWatch.checkAt > 0 && this.lookahead.count > 0);
    if (!generation.isOpen) this.openGeneration();
    return parallel.evaluateWith(call, generation.population, this.tally.evaluations - checks);
  }

  /** A check that confirms a claim may end the run. */
  private get isCheckFollowedByGeneration(): boolean {
    const { noiseWatch, tally, algorithm } = this;
    if (noiseWatch.checkAt === 0 || noiseWatch.isFollowedAt(tally.evaluations)) return false;
    return this.allowance > 1 && !algorithm.isExhausted;
  }

  /** Takes the outcome of the evaluation under way, if there is one, and applies the stop rules. */
  private finishStep(result: CallResult | undefined): void {
    if (result !== undefined) this.noteAmounts(result);
    this.evaluating = false;
    if (result !== undefined && this.checking) this.finishCheck(outcomeOf(result), objectivesOf(result));
    else if (result !== undefined) this.finishSample(outcomeOf(result), objectivesOf(result));
    if (this.generation.isComplete) this.finishGeneration();
    this.limits.watch();
  }

  private finishCheck(outcome: Outcome, objectives?: Point): void {
    const { noiseWatch } = this;
    const { evaluations } = this.tally;
    this.checking = false;
    this.ledger.recordOne(noiseWatch.checked, 0, outcome, evaluations, objectives);
    noiseWatch.finishCheck(
      outcome,
      evaluations,
      objectives && [Object.values(this.tally.bestObjectives ?? {}), objectives],
    );
    watchTarget(this);
    if (this.generation.isOpen) return;
    this.adaptToNoise();
    watchExhaustion(this);
  }

  private finishSample(outcome: Outcome, objectives?: Point): void {
    const { generation, problem } = this;
    const { population, scores } = generation;
    const index = generation.scored++;
    storeOutcome(outcome, this.sign, scores, index);
    if (typeof outcome === 'number' && !objectives) this.catchUp();
    else {
      generation.recorded++;
      this.ledger.recordOne(population, index, outcome, this.tally.evaluations, objectives);
      if (typeof outcome !== 'number' && outcome.failure !== undefined) return;
    }
    if (objectives && problem.objectives)
      this.offerPoint(population, index, flipped(problem.objectives, objectives));
    else if (!this.noisy || problem.objectives)
      this.offerBest(population, index, scores.costs[index], scores.violations[index]);
  }

  private offerPoint(population: Population, index: number, costs: Point): void {
    (this.generation.points ??= [])[index] = costs;
    if (!this.frontAnswer?.offer(population, index, costs, this.generation.amounts?.[index])) return;
    if (this.archive.best.violation > 0) this.witnesses.push(this.best() as Best);
  }

  private offerBest(population: Population, index: number, cost: number, violation: number): void {
    const { archive, answer } = this;
    const isFirst = !answer.exists;
    const isBetter =
      violation < Infinity && beats(cost, violation, archive.best.cost, archive.best.violation);
    if (!isFirst && !isBetter) return;
    const isWitness = isFirst || (violation === 0 && archive.best.violation > 0);
    // An algorithm with an archive shows its shares, which must hold the best even if the run stops here.
    if (this.algorithm.archive) archive.add(population, index, cost, violation, NaN);
    else archive.offerBest(population, index, cost, violation);
    answer.acceptBest(population, index, cost, violation);
    this.tally.bestViolations = this.rules.violationsOf(this.generation.amounts?.[index]);
    if (isWitness) this.witnesses.push(this.tally.best() as Best);
    watchTarget(this);
  }

  private finishGeneration(): void {
    const { generation, tally, noiseWatch, algorithm, remeasuring } = this;
    const { population, scores } = generation;
    this.ledger.ties.add(scores, population.size, generation.points);
    if (tally.evaluations >= noiseWatch.dueAt)
      noiseWatch.inspect(population, scores, tally.evaluations, generation.points);
    if (this.adopting) this.adopt();
    else
      (remeasuring ?? algorithm).tell(scores.costs, scores.violations, generation.amounts, generation.points);
    if (remeasuring && generation.amounts) this.nameMeasuredRules();
    if (this.parallel)
      this.finishedCalls.keepAfter(tally.evaluations - noiseWatch.checks, this.lookahead.count);
    generation.close();
    tally.numbers[Slot.generations]++;
    if (remeasuring) this.stopReason ??= remeasuring.conclusion;
    else if (noiseWatch.foundNoise) this.adaptToNoise();
    else if (algorithm.hasConverged() && noiseWatch.checkAt > 0) this.stopReason ??= 'converged';
    watchExhaustion(this);
    this.onGeneration?.();
  }

  /** Under noise the answer shows the amounts of its latest call that had its violation. */
  private nameMeasuredRules(): void {
    const { tally, generation } = this;
    const { population, scores, amounts } = generation;
    const index = scores.violations.findLastIndex(
      (violation, j) =>
        violation === tally.numbers[Slot.bestViolation] &&
        population.at(j).every((bit, i) => bit === tally.bestBits[i]),
    );
    if (index >= 0) tally.bestViolations = this.rules.violationsOf(amounts?.[index]);
  }

  private adopt(): void {
    const { population, scores } = this.generation;
    if (!this.reheld?.keptModel)
      this.algorithm.adopt?.(population, scores.costs, scores.violations, this.generation.points);
    this.remeasuring?.observe(population, scores, this.generation.points);
    this.adopting = false;
    watchTarget(this);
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
}
