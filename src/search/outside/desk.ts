import type { CompleteAlgorithm, Setting } from '../../algorithms/algorithm.js';
import { createAlgorithm } from '../../algorithms/create-algorithm.js';
import { lessonOf, teach } from '../../algorithms/lesson.js';
import { isBuiltIn, type ResolvedOptions } from '../../algorithms/options.js';
import { BestScore, type Lesson } from '../../algorithms/ranking.js';
import { type CallResult, objectivesOf, outcomeOf } from '../../evaluation/outcome.js';
import type { AskedEvent } from '../../records/events.js';
import type { Outside } from '../../records/outside.js';
import { formatBits, populationOf } from '../../space/bits.js';
import { restoreFields, saveFields } from '../../space/fields.js';
import { bySolution, fittingHold, type GivenScore, merged } from '../../space/given.js';
import { costSign } from '../../space/goal.js';
import { Holding } from '../../space/holding.js';
import { MAX_BATCH_BITS, MAX_BATCH_SIZE, MAX_STARTS } from '../../space/limits.js';
import { withSeededRandom } from '../../space/seeded-random.js';
import { UsageError } from '../../space/usage-error.js';
import type { Shape } from './findings.js';
import { Novelty } from './novelty.js';
import { Patience } from './patience.js';
import { FAILED, ScoreReader, scoresOf } from './scores.js';

/** With no budget, an algorithm that plans for one gets the first, and a new one so many times the last when that is spent. */
const HORIZON = { first: 500, growth: 10 };
/** `auto` starts afresh if the solutions that are out change by this factor, or it has missed this share of the scores, once those have grown by this factor. */
const OUT_OF_STEP = { width: 2.5, missed: 0.2, growth: 1.3 };
const PLANNING = ['auto', 'annealing'];
/** After this many known solutions in a row from the algorithm, the desk makes one up. */
const MOST_REPEATS = 300;
/** A round gives up after this many solutions in a row that it cannot hand out. */
const MOST_TRIES = 100_000;

const SAVED_FIELDS = [
  'batches',
  'spares',
  'best',
  'isBestSpare',
  'missed',
  'asked',
  'told',
  'hasAsked',
  'patience',
  'novelty',
];

export type DeskProblem = Setting & Shape & { history?: readonly GivenScore[] };

/** What one `ask` of the algorithm gave. */
interface Batch {
  strings: string[];
  /** For each string that has been dealt with: the id whose score it waits for, or 0 if it has its result. */
  ids: number[];
  /** What the history or the problem's own `violation` said. */
  screened: (CallResult | undefined)[];
}

/** What the algorithm was created with, in place of the options of those names. */
type Plan = Pick<ResolvedOptions, 'seed' | 'maxEvaluations' | 'batchSize'> & {
  start?: readonly string[];
  /** The number of scores at which it began, and at which another takes over. */
  since: number;
  until: number;
};

export interface SavedDesk {
  plan: Plan;
  version: number;
  algorithm: unknown;
  fields: unknown;
}

export type Proposal = Pick<AskedEvent, 'wanted' | 'afresh' | 'ending'> & { strings: string[] };

/** It yields each candidate, and takes what the problem's own `violation` says of it, if there is one. */
export type Proposing<Result = Proposal> = Generator<string, Result, CallResult | undefined>;

/**
 * Stands between an algorithm, which wants whole generations scored in turn, and someone who takes any number of
 * solutions and scores them in any order, or never. It reads `outside`, to which its caller adds rounds and scores.
 * It has no algorithm until it is restored or begins afresh.
 */
export class Desk {
  algorithm!: CompleteAlgorithm;
  /** The given scores that have the held values. */
  readonly history: readonly GivenScore[];
  private plan!: Plan;
  /** Those that the algorithm has not been told, oldest first. */
  private batches: Batch[] = [];
  /** Ids with a score for which no batch waits. */
  private spares: number[] = [];
  private readonly best = new BestScore();
  private isBestSpare = false;
  /** How many spares the algorithm has never learnt from. */
  private missed = 0;
  /** How much of `outside` it has taken in. That is less than all while rounds are played again. */
  private asked = 0;
  private told = 0;
  private hasAsked = false;
  private readonly patience: Patience;
  private readonly novelty: Novelty;
  private reader: ScoreReader;
  /** The algorithm's probabilities, read once a round. */
  #model?: Float64Array;

  constructor(
    private readonly problem: DeskProblem,
    private readonly options: ResolvedOptions,
    private readonly outside: Outside,
    private readonly hasBudget: boolean,
  ) {
    this.patience = new Patience(outside);
    this.novelty = new Novelty(problem, options);
    this.reader = new ScoreReader(problem.objectives);
    this.history = fittingHold(problem.history ?? [], Holding.of(problem, options.hold));
    for (const row of bySolution(this.history).map(merged)) this.novelty.give(row.bits, resultOfGiven(row));
  }

  private get isIdle(): boolean {
    return this.batches.length === 0;
  }

  /** The next round, of up to `wanted` solutions. With `afresh`, a new algorithm goes on from the scores so far. */
  *propose(wanted: number, afresh = false, told = this.outside.scored.length): Proposing {
    const before = this.asked;
    const isLost = (id: number): boolean => id <= before && this.patience.isOverdue(id, told);
    if (!afresh) this.catchUp(told);
    const awaited = this.batches.flatMap(({ ids }) => ids.filter((id) => id > 0 && !this.hasScore(id)));
    const width = wanted + awaited.filter((id) => !isLost(id)).length;
    afresh ||= told >= this.plan.until || this.isOutOfStep(width, told);
    if (afresh) this.beginAfresh(told, width);

    const { novelty, problem } = this;
    const strings: string[] = [];
    this.#model = undefined;
    const starts = (problem.start ?? []).map((bits) => novelty.standard(Uint8Array.from(bits, Number)));
    let [tries, repeats] = [0, 0];
    let mayAskAhead = this.options.algorithm === 'auto';
    const isExhausted = (): boolean => !problem.noisy && novelty.isExhausted;
    while (strings.length < wanted && tries++ < MOST_TRIES && !isExhausted()) {
      this.deliver(isLost);
      let batch = this.batches.at(-1);
      let bits = starts.shift();
      if (bits !== undefined) batch = undefined;
      else if (batch && batch.ids.length < batch.strings.length && repeats < MOST_REPEATS)
        bits = batch.strings[batch.ids.length];
      else if (repeats < MOST_REPEATS && (!batch || mayAskAhead)) {
        if (!batch && this.hasAsked && this.algorithm.hasConverged()) break;
        if (this.askAlgorithm().length === 0) mayAskAhead = false;
        continue;
      } else [bits, batch, repeats] = [this.makeUp(), undefined, 0];
      if (bits === undefined) break;

      // Under noise a solution is worth scoring again.
      const isRepeatable = problem.noisy && batch;
      const given = isRepeatable ? undefined : novelty.givenOf(bits);
      let id = isRepeatable ? undefined : novelty.idOf(bits);
      const screened: CallResult | undefined = given ?? (yield bits);
      if (id !== undefined || given) repeats += Number(batch !== undefined);
      else if (isRuledOut(screened)) novelty.ruleOut(bits);
      else {
        novelty.add(bits, (id = ++this.asked));
        strings.push(bits);
        tries = repeats = 0;
      }
      batch?.ids.push(id ?? 0);
      batch?.screened.push(screened);
    }
    const ending = isExhausted()
      ? { reason: 'exhausted' as const, solutions: novelty.solutions }
      : strings.length < wanted && { reason: 'converged' as const };
    return { strings, wanted, ...(afresh && { afresh: true as const }), ...(ending && { ending }) };
  }

  /** For a caller who takes whole generations: makes a round of the strings that the algorithm has just given. */
  takeGeneration(strings: string[]): void {
    const ids = strings.map(() => ++this.asked);
    strings.forEach((bits, j) => this.novelty.add(bits, ids[j]));
    this.batches.push({ strings, ids, screened: [] });
    this.hasAsked = true;
  }

  /** For the same caller: gives up on all that the algorithm waits for, so that it can be asked. */
  clear(): void {
    for (const { strings, ids } of this.batches) while (ids.length < strings.length) ids.push(0);
    this.deliver(() => true);
    this.adoptSpares();
  }

  /** Takes in the scores that have come, and tells the algorithm each batch that is complete. */
  catchUp(told = this.outside.scored.length): void {
    const awaited = new Set(this.batches.flatMap(({ ids }) => ids));
    for (const id of this.outside.scored.slice(this.told, told)) {
      this.patience.note(id, this.told);
      if (this.best.offer(this.scoresOf([this.resultOf(id)]), 0)) this.isBestSpare = !awaited.has(id);
      if (!awaited.has(id)) this.spares.push(id);
    }
    this.told = told;
    this.deliver(() => false);
  }

  /** A new algorithm, which learns from the history and the first `told` scores. Those that still wait will be spares. */
  beginAfresh(told = this.outside.scored.length, width = this.plan?.batchSize ?? 1): void {
    const { options, problem, outside } = this;
    const { algorithm, seed } = options;
    let until = Infinity;
    if (!this.hasBudget && PLANNING.includes(algorithm))
      for (until = HORIZON.first; until <= told;) until *= HORIZON.growth;
    this.reader = new ScoreReader(problem.objectives);
    [this.batches, this.spares, this.told, this.hasAsked] = [[], [], told, false];
    const rows = [...this.history, ...outside.scored.slice(0, told).map((id) => this.rowOf(id))];
    const lesson = lessonOf(
      problem.noisy && !problem.objectives ? rows : bySolution(rows).map(merged),
      problem,
    );
    this.create({
      // With the same seed it would draw what the first algorithm drew.
      seed: Math.abs(seed - this.asked),
      maxEvaluations: Math.max(1, Math.min(until, options.maxEvaluations) - told),
      // An algorithm of the user's can be taught nothing, but it is given known solutions.
      start: told > 0 && !isBuiltIn(algorithm) ? bestFirst(lesson) : problem.start,
      batchSize: options.batchSize ?? (algorithm === 'auto' ? batchSizeFor(width, problem.bits) : undefined),
      since: told,
      until,
    });
    [this.isBestSpare, this.missed] = [false, 0];
    this.best.clear();
    lesson.costs.forEach((_, j) => this.best.offer(lesson, j));
    if (rows.length > 0) teach(this.algorithm, lesson);
  }

  /** Takes the solutions of that many rounds as asked, without a word to the algorithm. */
  skipTo(rounds: number): void {
    const { solutions } = this.outside;
    const asked = this.outside.rounds[rounds]?.asked ?? solutions.length;
    for (const { bits, id } of solutions.slice(0, (this.asked = asked))) this.novelty.add(bits, id);
  }

  save(): SavedDesk {
    const { plan, algorithm } = this;
    const fields = saveFields(this, SAVED_FIELDS);
    return { plan, version: algorithm.stateVersion, algorithm: algorithm.save(), fields };
  }

  /** Call `skipTo` first. */
  restore({ plan, version, algorithm, fields }: SavedDesk): void {
    this.create(plan);
    if (version !== this.algorithm.stateVersion) {
      throw new UsageError(
        `It holds version ${version} of the state of ${this.options.algorithm}, which now has version ${this.algorithm.stateVersion}.`,
      );
    }
    this.algorithm.restore(algorithm);
    restoreFields(this, fields);
  }

  /** Whether `auto` plans for far more or fewer solutions than are out, or lacks scores that matter. A new one first has its chance. */
  private isOutOfStep(width: number, told: number): boolean {
    const { options, plan, problem } = this;
    if (options.algorithm !== 'auto' || told <= OUT_OF_STEP.growth * plan.since) return false;
    if (this.missed + this.spares.length > OUT_OF_STEP.missed * told) return true;
    if (this.isBestSpare && !this.isIdle) return true;
    const ratio = (options.batchSize ?? batchSizeFor(width, problem.bits) ?? 1) / (plan.batchSize ?? 1);
    return Math.max(ratio, 1 / ratio) > OUT_OF_STEP.width;
  }

  private create(plan: Plan): void {
    const { start, seed, maxEvaluations, batchSize } = (this.plan = plan);
    this.algorithm = createAlgorithm(
      { ...this.problem, start },
      { ...this.options, seed, maxEvaluations, batchSize },
      true,
    );
  }

  private askAlgorithm(): string[] {
    if (this.isIdle) this.adoptSpares();
    const population = withSeededRandom(() => this.algorithm.ask());
    const strings = Array.from({ length: population.size }, (_, j) =>
      this.novelty.standard(population.at(j)),
    );
    this.batches.push({ strings, ids: [], screened: [] });
    this.hasAsked = true;
    return strings;
  }

  /** A new solution, drawn from the algorithm's probabilities. */
  private makeUp(): string | undefined {
    const model = (this.#model ??= this.algorithm.model().probabilities.slice());
    return this.novelty.drawnFrom(model);
  }

  /** A score that `isLost` counts as a failed call. Should it come after all, it is a spare. */
  private deliver(isLost: (id: number) => boolean): void {
    for (let batch; (batch = this.batches[0]); this.batches.shift()) {
      const { strings, ids, screened } = batch;
      if (ids.length < strings.length) return;
      if (!ids.every((id) => id === 0 || this.hasScore(id) || isLost(id))) return;
      const results = ids.map((id, j) =>
        id === 0
          ? (screened[j] ?? FAILED)
          : this.hasScore(id)
            ? withSlack(this.resultOf(id), screened[j])
            : FAILED,
      );
      const { costs, violations, amounts, points } = this.scoresOf(results);
      withSeededRandom(() => this.algorithm.tell(costs, violations, amounts, points));
    }
  }

  /** Adopting moves the search of one objective to the best of them, so there it takes only a new best. */
  private adoptSpares(): void {
    const { spares, problem, outside, isBestSpare } = this;
    if (spares.length === 0) return;
    [this.spares, this.isBestSpare] = [[], false];
    if (this.hasAsked && !problem.objectives) this.missed += spares.length;
    if (this.hasAsked && !problem.objectives && !isBestSpare) return;
    const strings = spares.map((id) => outside.solutions[id - 1].bits);
    const { costs, violations, points } = this.scoresOf(spares.map((id) => this.resultOf(id)));
    this.algorithm.adopt?.(populationOf(strings, problem.bits), costs, violations, points);
  }

  private rowOf(id: number): GivenScore {
    const { bits } = this.outside.solutions[id - 1];
    const result = this.resultOf(id);
    const outcome = outcomeOf(result);
    if (typeof outcome !== 'number') return { bits, violation: outcome.violation };
    return { bits, scores: objectivesOf(result) ?? [outcome], violation: 0 };
  }

  private hasScore(id: number): boolean {
    return (this.outside.solutions[id - 1]?.evaluation ?? Infinity) <= this.told;
  }

  private resultOf(id: number): CallResult {
    return this.reader.read(this.outside.solutions[id - 1].score, 'solution', id);
  }

  private scoresOf(results: CallResult[]): ReturnType<typeof scoresOf> {
    return scoresOf(results, costSign(this.problem.goal), this.problem.objectives);
  }
}

function batchSizeFor(width: number, bits: number): number | undefined {
  const size = Math.min(width, MAX_BATCH_SIZE, Math.floor(MAX_BATCH_BITS / bits));
  return size > 1 ? size : undefined;
}

function bestFirst({ population, costs, violations }: Lesson): string[] {
  const order = [...costs.keys()].sort((i, j) => violations[i] - violations[j] || costs[i] - costs[j]);
  return order.slice(0, MAX_STARTS).map((j) => formatBits(population.at(j)));
}

function resultOfGiven({ scores, violation }: GivenScore): CallResult {
  return scores ? { fitness: scores[0], objectives: scores } : { violation };
}

function isRuledOut(screened?: CallResult): boolean {
  return typeof screened === 'object' && 'violation' in screened;
}

/** Where the problem has a `violation` of its own, the algorithm gets the amounts of that. */
function withSlack(told: CallResult, screened?: CallResult): CallResult {
  if (told === FAILED || typeof screened !== 'object') return told;
  if (typeof told === 'number') return { fitness: told, amounts: screened.amounts };
  return { ...told, amounts: 'fitness' in told ? screened.amounts : undefined };
}
