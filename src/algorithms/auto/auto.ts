import { hashOfBits } from '../../space/bits.js';
import { Population } from '../../space/population.js';
import { type Table, tablesOf } from '../../space/tables.js';
import type { Setting } from '../algorithm.js';
import type { Archive } from '../archive/archive.js';
import { REMEMBERED_EVALUATIONS } from '../archive/cache.js';
import { BuiltIn } from '../built-in.js';
import { Enumerating } from '../methods/enumerating.js';
import type { Method } from '../methods/method.js';
import type { Interactions, Model } from '../model.js';
import type { ResolvedOptions } from '../options.js';
import type { Amounts, Lesson, Scores } from '../ranking.js';
import { blankModel, valueSpaceOf } from '../values/value-kernel.js';
import { Batches, makeNew } from './batches.js';
import { Pipeline } from './pipeline.js';
import { Plan } from './plan.js';
import { RunState } from './run-state.js';

/** In place of a turn of the plan: of enumerating, and of strings that no method asked for. */
const TURN = { enumerating: -1, none: -2 };
/** It stops asking ahead after this many generations that bring too little that is new. */
const MOST_IDLE = 4;
/** Where more than this share of strings is infeasible, a method must hear where the limit is before it goes on. */
const AT_A_LIMIT = 0.05;

/** The default. It runs the methods that its plan picks, and evaluates only what the archive lacks. */
export class Auto extends BuiltIn {
  private readonly run: RunState;
  private readonly batches: Batches;
  private readonly plan: Plan;
  private readonly enumerating: Enumerating;
  private enumeration: 'ahead' | 'begun' | 'done' = 'ahead';
  /** The evaluations before the method's present generation. */
  private before = 0;
  /** Whether a batch of `batches` has been asked for and not told. To ask again, the pipeline takes it over. */
  private isWaiting = false;
  private readonly pipeline: Pipeline;
  #blank?: Model;

  constructor(
    { bits, variables, noisy = false, tables = tablesOf(variables) }: Setting & { tables?: Table[] },
    options: ResolvedOptions,
  ) {
    super();
    const run = (this.run = new RunState(bits, valueSpaceOf(variables), tables, options));
    this.batches = new Batches(run);
    this.pipeline = new Pipeline(run);
    this.plan = new Plan(run, options.methods);
    this.enumerating = new Enumerating(run);
    run.isNoisy = noisy;
    this.plan.beginTurn();
  }

  get stateVersion(): number {
    return 4;
  }

  get archive(): Archive {
    return this.run.archive;
  }

  get isExhausted(): boolean {
    return !this.run.isNoisy && this.batches.isDone && this.pipeline.isEmpty && this.hasAskedAll;
  }

  private get hasAskedAll(): boolean {
    return this.archive.cache.count >= this.enumerating.solutions || this.enumeration === 'done';
  }

  private get method(): Method {
    return this.enumeration === 'begun' ? this.enumerating : this.plan.method;
  }

  private get turn(): number {
    return this.enumeration === 'begun' ? TURN.enumerating : this.plan.turns;
  }

  /** A caller who goes on past the last solution gets old ones again. */
  private get mayRemember(): boolean {
    return !this.run.isNoisy && this.enumeration !== 'begun' && !this.hasAskedAll;
  }

  /** Which bits act together, as far as its methods know. */
  get interactions(): Interactions | undefined {
    const knowing = this.plan.methods.filter(({ interactions }) => interactions);
    return (knowing.find(({ explainsAll }) => explainsAll) ?? knowing.at(-1))?.interactions;
  }

  /** Whether it is learning a model of the whole function, which gains nothing until it is done. */
  get isStudying(): boolean {
    return ['fitting', 'solving'].includes(this.method.phase);
  }

  /** Asking may refit a model, and so change the rest of the run. */
  get incumbent(): Uint8Array | undefined {
    return this.method.answer?.();
  }

  /** A score may be luck, so none is answered from the cache from here on. */
  expectNoise(): void {
    this.run.isNoisy = true;
    if (this.enumeration === 'ahead') return;
    this.enumeration = 'ahead';
    this.batches.drop();
    this.plan.beginTurn();
  }

  adopt(population: Population, costs: Float64Array, violations: Float64Array): void {
    this.before = this.run.evaluations += population.size;
    this.goOnFrom({ population, costs, violations });
  }

  learn(lesson: Lesson): void {
    this.plan.learn(lesson);
    this.goOnFrom(lesson);
  }

  private goOnFrom({ population, costs, violations }: Lesson): void {
    const { run } = this;
    for (let j = 0; j < population.size; j++) this.remember(population, j, costs[j], violations[j]);
    run.observe(population, { costs: costs.slice(), violations: violations.slice() }, false);
    // Solutions that the user chose say nothing of how random ones score.
    [run.isFlat, run.infeasibleShare] = [false, 0];
    this.plan.beginTurn();
  }

  /** It may be called again before `tell`, which then takes the batches in the order asked. */
  ask(): Population {
    const { batches } = this;
    if (this.isWaiting || !this.pipeline.isEmpty) return this.askAhead(true) ?? this.askFillers();
    while (batches.isDone) {
      batches.load(this.method.ask(), this.mayRemember);
      if (batches.isDone) this.endGeneration(this.method.population, batches.scores);
    }
    this.isWaiting = true;
    return batches.batchOf(this.method.population);
  }

  /** The rest of the method's generation, and then its next ones, if it can go on without the scores. A caller who `insists` gets those of a method that would rather wait. */
  askAhead(insists = false): Population | undefined {
    const { pipeline, run } = this;
    if (this.isWaiting) {
      const { population } = this.method;
      pipeline.takeOver(population, this.batches.handOver(population), this.turn, this.method.setAside?.());
      this.isWaiting = false;
    }
    for (
      let idle = 0;
      pipeline.queued < (run.batchSize ?? 1) && idle < MOST_IDLE && this.canGoOn(insists);
      idle++
    ) {
      const { method, turn } = this;
      pipeline.add(method.ask().copy(), this.mayRemember, turn, method.setAside?.());
      this.endScored();
    }
    return pipeline.queued > 0 ? pipeline.hand(run.batchSize ?? Infinity) : undefined;
  }

  tell(costs: Float64Array, violations: Float64Array, amounts?: Amounts): void {
    const { batches, run, method } = this;
    run.evaluations += costs.length;
    if (!this.isWaiting) {
      this.pipeline.tell(costs, violations, amounts);
      return this.endScored();
    }
    this.isWaiting = false;
    if (amounts && method.readsAmounts) batches.noteAmounts(amounts);
    batches.tell(method.population, costs, violations);
    if (batches.isDone) this.endGeneration(method.population, batches.scores);
  }

  model(): Model {
    return this.withCycle(this.method.model?.() ?? this.shares());
  }

  finalModel(): Model {
    return this.run.isAveraging ? this.model() : this.withCycle(this.shares());
  }

  private shares(): Model {
    const { archive, bits, space, initial, isNoisy } = this.run;
    return archive.best.exists
      ? archive.shares.model(isNoisy)
      : (this.#blank ??= blankModel(bits, space, initial));
  }

  private withCycle(model: Model): Model {
    const { restarts, isNoisy, reached } = this.run;
    return {
      ...model,
      interactions: isNoisy ? undefined : this.interactions,
      cycle: { phase: this.method.phase, restarts, ...(!isNoisy && { reached }) },
    };
  }

  private remember(population: Population, index: number, cost: number, violation: number): void {
    const { archive } = this;
    const hash = hashOfBits(population, index);
    const entry = archive.cache.find(hash);
    archive.cache.store(entry < 0 ? archive.cache.add(hash) : entry, cost, violation);
    archive.add(population, index, cost, violation, hash);
  }

  private canGoOn(insists: boolean): boolean {
    const { method } = this;
    if (this.hasAskedAll && !this.run.isNoisy) return false;
    if (this.pipeline.waitingIn(this.turn) === 0) return true;
    const isAtLimit = method !== this.enumerating && this.run.infeasibleShare > AT_A_LIMIT;
    return (
      method.setAside !== undefined && !method.mustWait && (insists || !(method.prefersToWait || isAtLimit))
    );
  }

  /** For a caller who must have more than the method can give: new solutions near the method's. There may be none left. */
  private askFillers(): Population {
    const { run, pipeline } = this;
    const generation = this.method.population;
    const one = new Population(new Uint8Array(run.bits), run.bits);
    for (let j = 0; j < generation.size && this.enumeration !== 'begun'; j++) {
      one.bytes.set(generation.at(j));
      if (Number.isNaN(makeNew(run, one, 0))) break;
      pipeline.add(one, true, TURN.none);
    }
    return pipeline.hand(run.batchSize ?? Infinity);
  }

  /** Of a generation whose turn is over, only the gains count. */
  private endScored(): void {
    const { run, pipeline } = this;
    for (let waiting; (waiting = pipeline.takeScored());) {
      const population = new Population(waiting.strings, run.bits);
      if (waiting.turn === this.turn) this.endGeneration(population, waiting.scores, waiting.aside);
      else {
        this.before = run.evaluations;
        if (population.size > 0) run.observe(population, waiting.scores, true);
      }
    }
  }

  private endGeneration(population: Population, scores: Scores, aside?: unknown): void {
    const { run, plan, method } = this;
    const evaluations = run.evaluations - this.before;
    this.before = run.evaluations;
    if (population.size > 0) run.observe(population, scores, plan.outlastsRestarts && method === plan.method);
    if (!run.isAveraging) plan.showOthers(method, population, scores);
    const isRoundOver =
      aside !== undefined && method.tellLate
        ? method.tellLate(scores, population, aside)
        : method.tell(scores);
    if (method !== this.enumerating) plan.endGeneration(scores, evaluations, isRoundOver);
    else if (isRoundOver) this.enumeration = 'done';
    if (this.enumeration !== 'ahead' || !run.archive.cache.isWhole) return;
    const areSpent = this.batches.isStarved || run.evaluations >= REMEMBERED_EVALUATIONS;
    if (!run.isNoisy && this.enumerating.isDue(run.evaluationsLeft, areSpent) && this.enumerating.begin())
      this.enumeration = 'begun';
    else if (run.evaluations >= REMEMBERED_EVALUATIONS) run.archive.cache.forget();
  }
}
