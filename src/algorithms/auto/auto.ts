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
import type { Amounts, Lesson } from '../ranking.js';
import { blankModel, valueSpaceOf } from '../values/value-kernel.js';
import { Batches, makeNew } from './batches.js';
import { Plan } from './plan.js';
import { RunState } from './run-state.js';

/** The default. It runs the methods that its plan picks, and evaluates only what the archive lacks. */
export class Auto extends BuiltIn {
  private readonly run: RunState;
  private readonly batches: Batches;
  private readonly plan: Plan;
  private readonly enumerating: Enumerating;
  private enumeration: 'ahead' | 'begun' | 'done' = 'ahead';
  /** The evaluations before the method's present generation. */
  private before = 0;
  /** What has been asked for and not told, oldest first: strings asked ahead, or null for the method's own. */
  private waiting: (Uint8Array | null)[] = [];
  #blank?: Model;

  constructor(
    { bits, variables, noisy = false, tables = tablesOf(variables) }: Setting & { tables?: Table[] },
    options: ResolvedOptions,
  ) {
    super();
    const run = (this.run = new RunState(bits, valueSpaceOf(variables), tables, options));
    this.batches = new Batches(run);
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
    return !this.run.isNoisy && this.batches.isDone && this.waiting.length === 0 && this.hasAskedAll;
  }

  private get hasAskedAll(): boolean {
    return this.archive.cache.count >= this.enumerating.solutions || this.enumeration === 'done';
  }

  private get method(): Method {
    return this.enumeration === 'begun' ? this.enumerating : this.plan.method;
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
    const { batches, run } = this;
    if (this.waiting.includes(null)) return this.askAhead();
    while (batches.isDone) {
      // A caller who goes on past the last solution gets old ones again.
      batches.load(this.method.ask(), !run.isNoisy && this.enumeration !== 'begun' && !this.hasAskedAll);
      if (batches.isDone) this.endGeneration();
    }
    this.waiting.push(null);
    return batches.batchOf(this.method.population);
  }

  tell(costs: Float64Array, violations: Float64Array, amounts?: Amounts): void {
    const { batches, run, method } = this;
    const ahead = this.waiting.shift();
    run.evaluations += costs.length;
    if (ahead) {
      const population = new Population(ahead, run.bits);
      costs.forEach((cost, j) => this.remember(population, j, cost, violations[j]));
      if (population.size > 0)
        run.observe(population, { costs: costs.slice(), violations: violations.slice() }, true);
      return;
    }
    if (amounts && method.readsAmounts) batches.noteAmounts(amounts);
    batches.tell(method.population, costs, violations);
    if (batches.isDone) this.endGeneration();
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

  /** While the method waits for its scores, it gives new solutions near that method's. There may be none left. */
  private askAhead(): Population {
    const { run } = this;
    const generation = this.method.population;
    const strings = new Population(new Uint8Array(generation.size * run.bits), run.bits);
    let count = 0;
    for (; count < generation.size && this.enumeration !== 'begun'; count++) {
      strings.at(count).set(generation.at(count));
      const hash = makeNew(run, strings, count);
      if (Number.isNaN(hash)) break;
      run.archive.cache.add(hash);
    }
    const bytes = strings.bytes.subarray(0, count * run.bits);
    this.waiting.push(bytes);
    return new Population(bytes, run.bits);
  }

  private endGeneration(): void {
    const { run, plan, method } = this;
    const { population } = method;
    const { scores } = this.batches;
    const evaluations = run.evaluations - this.before;
    this.before = run.evaluations;
    if (population.size > 0) run.observe(population, scores, plan.outlastsRestarts && method === plan.method);
    if (!run.isAveraging) plan.showOthers(method, population, scores);
    const isRoundOver = method.tell(scores);
    if (method !== this.enumerating) plan.endGeneration(scores, evaluations, isRoundOver);
    else if (isRoundOver) this.enumeration = 'done';
    if (this.enumeration !== 'ahead' || !run.archive.cache.isWhole) return;
    const areSpent = this.batches.isStarved || run.evaluations >= REMEMBERED_EVALUATIONS;
    if (!run.isNoisy && this.enumerating.isDue(run.evaluationsLeft, areSpent) && this.enumerating.begin())
      this.enumeration = 'begun';
    else if (run.evaluations >= REMEMBERED_EVALUATIONS) run.archive.cache.forget();
  }
}
