import { parse, stringify } from 'devalue';
import type { Algorithms } from '../../algorithms/algorithm.js';
import { checkAlgorithms } from '../../algorithms/create-algorithm.js';
import type { Options, ResolvedOptions } from '../../algorithms/options.js';
import { createScores } from '../../algorithms/ranking.js';
import { resolveOptions } from '../../algorithms/resolve-options.js';
import type { CallResult } from '../../evaluation/outcome.js';
import { describeShortfall } from '../../format/outside.js';
import { loggable } from '../../problem/check-variables.js';
import { checkHistory, type ScoredSolution } from '../../problem/history.js';
import { checkStart, type Start } from '../../problem/start.js';
import type { Best, Told } from '../../records/events.js';
import { membersOf } from '../../records/fronts.js';
import { addRound, applyTold, createOutside, idOf, type Outside, waitingOf } from '../../records/outside.js';
import { type Bits, BitsCopier, formatBits, populationOf } from '../../space/bits.js';
import { chancesByName, type NamedChances } from '../../space/chances.js';
import { checkVariables } from '../../space/check-variables.js';
import { costSign, type Goal, parseGoal } from '../../space/goal.js';
import { parseBitCount } from '../../space/limits.js';
import { type Goals, parseObjectives } from '../../space/objectives.js';
import type { Population } from '../../space/population.js';
import { isRecord, type Violation } from '../../space/rules.js';
import { withSeededRandom } from '../../space/seeded-random.js';
import { UsageError } from '../../space/usage-error.js';
import { createValueDecoder } from '../../space/values.js';
import { lengthOf, type PlacedVariable, type Values, type Variables } from '../../space/variables.js';
import { Desk, type DeskProblem, type SavedDesk } from './desk.js';
import { Findings } from './findings.js';
import { checkCount, checkScores, ScoreReader, scoresOf } from './scores.js';

/** Options of the run loop, which here is the caller's. */
const LOOP_OPTIONS = ['maxSeconds', 'maxStall', 'workers', 'concurrency'] as const;
/** Whole generations are listed, and so can be corrected, up to this many solutions and bits. A list of all would slow a long loop. */
const LISTED = { solutions: 2000, bits: 2_000_000 };
const FORMAT = 'pbil-lab optimizer 1';
/** Lets `restore` pass a problem that has been checked. */
const CHECKED = Symbol();

export interface OptimizerSettings<V extends Variables = Variables> extends Omit<
  Options,
  (typeof LOOP_OPTIONS)[number]
> {
  /** The length of a string, unless there are `variables`. */
  bits?: number;
  /** Named variables, whose values `decode` gives. */
  variables?: V;
  /** For several objectives, give each a goal by its name. */
  goal: Goals;
  /** Tells `auto` that one string can score differently. Re-measuring the answer is then up to you. */
  noisy?: boolean;
  /** Algorithms of your own, by the names that `algorithm` may give. */
  algorithms?: Algorithms;
  /** Known solutions, which `ask(count)` hands out first. */
  start?: Start<NoInfer<Values<V>>>;
  /** Solutions whose scores are known. The search learns from them, and does not ask for them. */
  history?: readonly ScoredSolution[];
}

/** A solution to score. Without variables, its `values` are its bits as numbers. */
export interface Asked<V extends Variables = Variables> {
  id: number;
  values: Values<V>;
  /** Zeros and ones, bit 0 first. */
  bits: string;
}

/** It has no `id` if its score was given, or once a long loop of whole generations has stopped listing them. */
export type Found<V extends Variables = Variables> = Best & { id?: number; values: Values<V> };

/** A number, `{ fitness, violation }`, or each objective by its name. A failure is `'failed'` or NaN. */
export type OutsideScore = number | 'failed' | { readonly [name: string]: Violation | null | undefined };
export type ScoresById = Readonly<Record<number, OutsideScore>> | ReadonlyMap<number, OutsideScore>;

/** What `save` gives: plain JSON. */
export interface SavedOptimizer {
  format: string;
  state: string;
}

interface State {
  problem: DeskProblem;
  options: ResolvedOptions;
  outside: Outside;
  progress: Progress;
  desk: SavedDesk;
  findings: ReturnType<Findings['save']>;
}

interface Progress {
  generations: number;
  /** False where the algorithm plans as for expensive scores. */
  hasBudget: boolean;
  /** Whether the first `ask(count)` is to make that so. */
  lacksBudget: boolean;
  /** Whether `outside` has every score. */
  isListed: boolean;
  /** Of the last `ask`, until `tell` takes a list of its scores. */
  latest?: { ids: number[]; isGeneration: boolean };
  shortfall?: string;
}

/** An ask/tell optimiser, for callers who write their own loop. With `ask()`, a seed gives the same strings as `pbil run` with `ahead: 0`. */
export class Optimizer<V extends Variables = Variables> {
  readonly bits: number;
  /** With several objectives, that of the first. */
  readonly goal: Goal;
  readonly options: ResolvedOptions;
  private readonly problem: DeskProblem;
  private readonly outside: Outside;
  private readonly progress: Progress;
  private readonly copier: BitsCopier;
  private readonly decoder?: (x: ArrayLike<number>) => unknown;
  private desk: Desk;
  private findings: Findings;
  private reader: ScoreReader;
  private scores = createScores(0);
  /** A generation that waits in the algorithm's own memory, and of which the desk knows nothing. */
  private unlisted?: Population;

  constructor(settings: OptimizerSettings<V>) {
    const saved = (settings as { [CHECKED]?: State })[CHECKED];
    const { problem, options } = saved ?? checkSettings(settings);
    [this.problem, this.options, this.bits, this.goal] = [problem, options, problem.bits, problem.goal];
    this.decoder = problem.variables && createValueDecoder(problem.variables);
    this.copier = new BitsCopier(this.bits);
    this.reader = new ScoreReader(problem.objectives);
    this.outside = saved?.outside ?? createOutside();
    const lacksBudget = settings.maxEvaluations === undefined;
    this.progress = saved?.progress ?? { generations: 0, hasBudget: true, lacksBudget, isListed: true };
    this.desk = new Desk(problem, options, this.outside, this.progress.hasBudget);
    this.findings = new Findings(problem);
    if (saved) {
      this.desk.skipTo(this.outside.rounds.length);
      this.desk.restore(saved.desk);
      this.findings.restore(saved.findings);
    } else {
      this.desk.beginAfresh();
      this.findings.takeHistory(this.desk.history);
    }
  }

  /** Goes on from what `save` gave. Pass `algorithms` again if one of yours ran, and `variables` if a choice is more than JSON holds. */
  static restore<V extends Variables = Variables>(
    saved: SavedOptimizer,
    { variables, algorithms }: Pick<OptimizerSettings<V>, 'variables' | 'algorithms'> = {},
  ): Optimizer<V> {
    const state = readSaved(saved);
    const { problem, options } = state;
    if (variables) {
      const given = checkVariables(variables);
      if (JSON.stringify(loggable(given)) !== JSON.stringify(problem.variables))
        throw new UsageError('These variables are not those of the saved Optimizer.', 'variables');
      problem.variables = given;
    }
    problem.algorithms = checkAlgorithms(algorithms);
    // It refuses an algorithm of the user's that is not given again.
    resolveOptions({ algorithm: options.algorithm }, problem);
    return new Optimizer({ goal: problem.goal, [CHECKED]: state } as OptimizerSettings<V>);
  }

  /** How often it has been told. */
  get generations(): number {
    return this.progress.generations;
  }

  /** How many scores it has been told. */
  get evaluations(): number {
    return this.findings.tally.evaluations;
  }

  /** A copy of each bit's probability of being 1. */
  get probabilities(): Float64Array {
    return this.desk.algorithm.model().probabilities.slice();
  }

  /** The chance of each value, by the variable's name. Undefined without `variables`, or if your own algorithm gives only bits. */
  get chances(): Record<keyof V, NamedChances> | undefined {
    const { variables } = this.problem;
    const named = variables && chancesByName(variables, this.desk.algorithm.model());
    return named as Record<keyof V, NamedChances> | undefined;
  }

  /** True when `margin` is 0 and every probability is within 10⁻⁹ of 0 or 1. */
  get converged(): boolean {
    return this.desk.algorithm.hasConverged();
  }

  /** The best solution so far, or the nearest miss while none is feasible. With several objectives it is a balanced one. */
  get best(): Found<V> | null {
    const best = this.findings.best();
    return best && this.found(best);
  }

  /** With several objectives: the solutions that nothing beats, best in the first objective first. */
  get front(): Found<V>[] | undefined {
    const front = this.findings.frontAnswer?.snapshot(this.evaluations);
    return front && membersOf(front, this.problem).map((member) => this.found(member));
  }

  /** The solutions that have no score yet. */
  get waiting(): Asked<V>[] {
    this.list();
    return waitingOf({ outside: this.outside }).map(({ id }) => this.asked(id));
  }

  /** Why the last `ask(count)` gave fewer solutions than that, if it did. */
  get shortfall(): string | undefined {
    return this.progress.shortfall;
  }

  /** The values that a string stands for. */
  readonly decode = (x: ArrayLike<number>): Values<V> => {
    if (!this.decoder) throw new UsageError('decode needs an Optimizer that was given variables.');
    return this.decoder(x) as Values<V>;
  };

  /** The strings of the algorithm's next generation. Until `tell`, asking again gives the same ones. */
  ask(): Bits[];
  /** That many new solutions, whatever still waits. There are fewer once the budget or the solutions run out. */
  ask(count: number): Asked<V>[];
  ask(count?: number): Bits[] | Asked<V>[] {
    if (count !== undefined) return this.askRound(count);
    const population = this.unlisted ?? this.openGeneration();
    const strings: Bits[] = [];
    for (let j = 0; j < population.size; j++) strings.push(this.copier.next(population, j));
    return strings;
  }

  /** Takes scores by id, in any order and any number. If one is refused, none is taken. */
  tell(scores: ScoresById): void;
  /**
   * Takes the scores of the last `ask`, in order, with null for one that has not come. Each violation is a number, a list or
   * `{ name: amount }`. Where an amount is above 0, the fitness is not read.
   */
  tell(scores: ArrayLike<OutsideScore | null>, violations?: ArrayLike<Violation>): void;
  tell(scores: ScoresById | ArrayLike<OutsideScore | null>, violations?: ArrayLike<Violation>): void {
    if (Object(scores).length === undefined) this.tellById(entriesOf(scores as ScoresById));
    else this.tellInOrder(scores as ArrayLike<OutsideScore | null>, violations);
    this.progress.generations++;
  }

  /** Replaces scores that were told. The best, the front and the search forget the wrong ones. */
  correct(scores: ScoresById): void {
    const { outside, problem, desk } = this;
    if (!this.progress.isListed) {
      throw new UsageError(
        `After ${LISTED.solutions} strings from ask(), their scores are not kept, and none can be corrected. Use ask(count).`,
      );
    }
    this.list();
    applyTold(outside, checkScores(outside, problem.objectives, entriesOf(scores), true));
    this.findings = new Findings(problem);
    this.findings.takeHistory(desk.history);
    this.reader = new ScoreReader(problem.objectives);
    outside.scored.forEach((id) => this.offer(id));
    desk.beginAfresh();
  }

  /** All its state as plain JSON, with the solutions that wait. */
  save(): SavedOptimizer {
    const { problem, options, outside, progress, desk } = this;
    if (desk.algorithm.whyNotResumable)
      throw new UsageError(`The algorithm ${options.algorithm} has no save and restore.`, options.algorithm);
    this.list();
    const variables = problem.variables && loggable(problem.variables);
    const state: State = {
      problem: { ...problem, variables, algorithms: undefined },
      options,
      outside,
      progress,
      desk: desk.save(),
      findings: this.findings.save(),
    };
    return { format: FORMAT, state: stringify(state) };
  }

  private askRound(count: number): Asked<V>[] {
    const { outside, options, progress } = this;
    checkCount(count);
    this.list();
    const wanted = Math.min(count, options.maxEvaluations - outside.solutions.length);
    checkCount(count, outside.solutions.length, this.bits);
    const isFirst = outside.rounds.length === 0 && progress.isListed;
    if (isFirst) {
      progress.hasBudget = !progress.lacksBudget;
      this.desk = new Desk(this.problem, options, outside, progress.hasBudget);
    }
    const proposing = this.desk.propose(Math.max(0, wanted), isFirst || outside.corrected !== undefined);
    let step = proposing.next();
    while (!step.done) step = proposing.next();
    const ids = addRound(outside, step.value.strings, step.value).map(({ id }) => id);
    progress.latest = { ids, isGeneration: false };
    progress.shortfall = ids.length < count ? describeShortfall({ outside, start: { options } }) : undefined;
    return ids.map((id) => this.asked(id));
  }

  private openGeneration(): Population {
    const { desk, outside, progress, bits } = this;
    if (progress.latest?.isGeneration) {
      const strings = progress.latest.ids.map((id) => outside.solutions[id - 1].bits);
      return populationOf(strings, bits);
    }
    progress.latest = undefined;
    desk.clear();
    const population = (this.unlisted = withSeededRandom(() => desk.algorithm.ask()));
    const count = outside.solutions.length + population.size;
    if (progress.isListed && count <= LISTED.solutions && count * bits <= LISTED.bits) this.list();
    return population;
  }

  /** Gives ids to the generation that waits, if it has none. */
  private list(): void {
    const { unlisted, outside } = this;
    if (!unlisted) return;
    const strings = Array.from({ length: unlisted.size }, (_, j) => formatBits(unlisted.at(j)));
    const ids = addRound(outside, strings, { wanted: strings.length }).map(({ id }) => id);
    this.desk.takeGeneration(strings);
    this.progress.latest = { ids, isGeneration: true };
    this.unlisted = undefined;
  }

  private tellInOrder(scores: ArrayLike<OutsideScore | null>, violations?: ArrayLike<Violation>): void {
    const { progress, unlisted } = this;
    const size = unlisted?.size ?? progress.latest?.ids.length;
    if (size === undefined) throw new Error('Call ask() before tell().');
    if (scores.length !== size || (violations && violations.length !== size)) {
      throw new RangeError(
        `tell() needs one value for each of the ${size} strings that ask() gave, with null for one that has not come.`,
      );
    }
    // A first call that was refused does not settle the rules.
    if (this.evaluations === 0) this.reader = new ScoreReader(this.problem.objectives);
    const results: CallResult[] = [];
    for (let j = 0; j < size; j++) {
      const score = violations ? this.reader.joined(scores[j], violations[j], j) : scores[j];
      if (score !== null) results[j] = this.reader.read(score, 'string', j);
    }
    if (unlisted && !results.includes(undefined as never) && results.length === size)
      return this.tellUnlisted(unlisted, results);
    this.list();
    const { ids = [] } = progress.latest ?? {};
    this.tellById(results.flatMap((result, j): [[number, Told]] => [[ids[j], this.reader.toldOf(result)]]));
    progress.latest = undefined;
  }

  private tellUnlisted(population: Population, results: CallResult[]): void {
    const { findings, problem } = this;
    if (this.scores.costs.length !== results.length) this.scores = createScores(results.length);
    const told = scoresOf(results, costSign(this.goal), problem.objectives, this.scores);
    for (let j = 0; j < results.length; j++) findings.offer(population, j, results[j]);
    withSeededRandom(() => this.desk.algorithm.tell(told.costs, told.violations, told.amounts, told.points));
    this.unlisted = undefined;
    this.progress.isListed = false;
  }

  private tellById(scores: Iterable<readonly [unknown, unknown]>): void {
    const { outside, progress } = this;
    this.list();
    const told = checkScores(outside, this.problem.objectives, scores);
    applyTold(outside, told);
    for (const { id } of told.scores) this.offer(id);
    if (told.scores.some(({ id }) => id >= (progress.latest?.ids[0] ?? Infinity)))
      progress.latest = undefined;
    this.desk.catchUp();
  }

  private offer(id: number): void {
    const { bits, score } = this.outside.solutions[id - 1];
    this.findings.offer(populationOf([bits], this.bits), 0, this.reader.read(score, 'solution', id));
  }

  private asked(id: number): Asked<V> {
    const { bits } = this.outside.solutions[id - 1];
    return { id, values: this.valuesOf(bits), bits };
  }

  private found(best: Best): Found<V> {
    const id = this.progress.isListed ? idOf(this.outside, best) : undefined;
    return { ...(id && { id }), ...best, values: this.valuesOf(best.bits) };
  }

  private valuesOf(bits: string): Values<V> {
    const string = Array.from(bits, Number);
    return (this.decoder?.(string) ?? string) as Values<V>;
  }
}

function checkSettings({
  bits: length,
  variables: declared,
  goal,
  noisy,
  algorithms,
  start,
  history,
  ...given
}: Omit<OptimizerSettings, 'start'> & { start?: unknown }): Pick<State, 'problem' | 'options'> {
  const variables: PlacedVariable[] | undefined =
    declared === undefined ? undefined : checkVariables(declared);
  const bits = variables ? lengthOf(variables) : parseBitCount(length);
  if ((length ?? bits) !== bits)
    throw new UsageError('bits follows from variables, so it cannot be given too.', 'bits');
  const objectives = parseObjectives(goal);
  const shape = { bits, variables, objectives };
  const problem = {
    ...shape,
    goal: objectives?.[0].goal ?? parseGoal(goal),
    noisy,
    algorithms: checkAlgorithms(algorithms),
    start: checkStart(start, shape),
    history: history === undefined ? undefined : checkHistory(history, shape),
  };
  const options = resolveOptions(given, problem);
  const defaults: Options = { workers: 1, concurrency: 1 };
  const unusable = LOOP_OPTIONS.find((name) => options[name] !== defaults[name]);
  if (unusable)
    throw new UsageError(`${unusable} is for optimize(); with ask and tell, the loop is yours.`, unusable);
  return { problem, options };
}

function readSaved(saved: SavedOptimizer): State {
  try {
    if (saved.format === FORMAT) return parse(saved.state);
  } catch {
    // The error below says what it takes.
  }
  const hint = typeof saved === 'string' ? ' Pass text through JSON.parse first.' : '';
  throw new UsageError(`Optimizer.restore takes what save() gave, whole and unchanged.${hint}`);
}

function entriesOf(scores: ScoresById): Iterable<readonly [unknown, unknown]> {
  if (scores instanceof Map) return scores;
  if (isRecord(scores)) return Object.entries(scores);
  throw new UsageError('Give scores by id, as in { 3: 0.75 }.');
}
