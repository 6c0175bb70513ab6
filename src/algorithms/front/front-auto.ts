import { hashOfBits } from '../../space/bits.js';
import { Population, unpackBits } from '../../space/population.js';
import type { Setting } from '../algorithm.js';
import { REMEMBERED_EVALUATIONS } from '../archive/cache.js';
import { Shares } from '../archive/shares.js';
import { makeNew } from '../auto/batches.js';
import { BuiltIn } from '../built-in.js';
import { Enumerating } from '../methods/enumerating.js';
import type { Ground } from '../methods/method.js';
import type { Model } from '../model.js';
import type { ResolvedOptions } from '../options.js';
import type { Amounts, Lesson, Points } from '../ranking.js';
import { blankModel, valueSpaceOf } from '../values/value-kernel.js';
import type { Result } from './front-method.js';
import { FrontPlan } from './front-plan.js';
import { FrontState } from './front-state.js';

/** A run begins with this many random solutions. */
const OPENING = 10;
/** After this many generations in a row with nothing new, it makes up new solutions by chance. */
const MOST_IDLE = 20;
/** The picture is of this many members, spread along the front. */
const MOST_SHOWN = 32;

/** A method's generation that waits for scores. */
interface Turn {
  method: number;
  strings: Uint8Array;
  results: Result[];
  evaluations: number;
  missing: number;
}

/** A string to evaluate, and its place in the turn of a method, unless none waits for it. */
interface Order {
  string: Uint8Array;
  hash: number;
  method?: number;
  place?: number;
}

/** `auto` for several objectives. It runs the methods that its plan picks, and evaluates only what is new. */
export class FrontAuto extends BuiltIn {
  private readonly run: FrontState;
  private readonly plan: FrontPlan;
  private readonly enumerating: Enumerating;
  private enumeration: 'ahead' | 'begun' | 'done' = 'ahead';
  private phase = 'sampling';
  private hasOpened = false;
  private isStarved = false;
  private turns: Turn[] = [];
  /** What has not been asked for yet, and the batches that have not been told, oldest first. */
  private queue: Order[] = [];
  private asked: Order[][] = [];
  readonly #ground: Ground;

  constructor(setting: Setting, options: ResolvedOptions) {
    super();
    const { bits, size, random, cache } = (this.run = new FrontState(setting, options));
    this.#ground = { bits, size, random, space: valueSpaceOf(setting.variables), archive: { cache } };
    this.plan = new FrontPlan(this.run);
    this.enumerating = new Enumerating(this.#ground);
  }

  get stateVersion(): number {
    return 1;
  }

  get isExhausted(): boolean {
    return !this.run.isNoisy && this.hasQueuedAll && this.queue.length + this.asked.length === 0;
  }

  private get hasQueuedAll(): boolean {
    return this.run.cache.count >= this.enumerating.solutions || this.enumeration === 'done';
  }

  expectNoise(): void {
    this.run.isNoisy = true;
  }

  /** A string that it knows gets the new score. */
  adopt(population: Population, _: Float64Array, violations: Float64Array, points: Points = []): void {
    this.run.retract(population);
    for (let j = 0; j < population.size; j++)
      this.take(population, j, hashOfBits(population, j), {
        costs: points[j],
        violation: violations[j],
        gain: 0,
      });
    this.run.rescale();
  }

  learn({ population, costs, violations, points }: Lesson): void {
    this.run.given += population.size;
    this.adopt(population, costs, violations, points);
  }

  /** It may be called again before `tell`, which then takes the batches in the order asked. */
  ask(): Population {
    if (!this.hasOpened) this.open();
    this.fillQueue(true);
    // A caller who goes on past the last solution gets old ones again.
    if (this.queue.length + this.asked.length === 0) this.queue.push(this.drawOrder());
    return this.hand();
  }

  /** The methods that wait for no scores take turns meanwhile. */
  askAhead(): Population | undefined {
    this.fillQueue(false);
    return this.queue.length > 0 ? this.hand() : undefined;
  }

  tell(_: Float64Array, violations: Float64Array, amounts?: Amounts, points: Points = []): void {
    const { run } = this;
    const batch = this.asked.shift() ?? [];
    const population = populationOf(batch, run.bits);
    batch.forEach(({ hash, method, place = 0 }, j) => {
      const result = { costs: points[j], violation: violations[j], amounts: amounts?.[j], gain: 0 };
      const turn = this.turns.find((each) => each.method === method);
      this.take(population, j, hash, result, method);
      if (turn) turn.results[place] = result;
      if (turn && --turn.missing === 0) this.endTurn(turn);
    });
    run.rescale();
    if (run.evaluations < REMEMBERED_EVALUATIONS || !run.cache.isWhole) return;
    this.watchEnumeration();
    if (this.enumeration === 'ahead') run.cache.forget();
  }

  model(): Model {
    const { bits, front, options } = this.run;
    const { space } = this.#ground;
    const cycle = { phase: this.phase, restarts: 0 };
    const count = Math.min(MOST_SHOWN, front.members.length);
    if (count === 0) return { ...blankModel(bits, space, options.initial), cycle };
    const shares = new Shares(bits, space);
    const one = new Population(new Uint8Array(bits), bits);
    for (let i = 0; i < count; i++) {
      unpackBits(front.members[Math.floor(((i + 0.5) * front.members.length) / count)].packed, one.bytes);
      shares.offer(one, 0, 0, 0, hashOfBits(one, 0));
    }
    return { ...shares.model(true), cycle };
  }

  private fillQueue(makesUp: boolean): void {
    const { batchSize } = this.run.options;
    const wanted = batchSize ?? 1;
    for (let idle = 0; this.queue.length < wanted && !this.hasQueuedAll; idle++) {
      this.run.room = batchSize && wanted - this.queue.length;
      this.watchEnumeration();
      if (this.enumeration === 'begun') this.enumerate();
      else if (idle >= MOST_IDLE || !this.beginTurn()) {
        if (!makesUp) return;
        this.isStarved ||= idle >= MOST_IDLE;
        if (!this.makeUp()) return;
      }
    }
  }

  private hand(): Population {
    const batch = this.queue.splice(0, this.run.options.batchSize ?? Infinity);
    this.asked.push(batch);
    return populationOf(batch, this.run.bits);
  }

  private open(): void {
    this.hasOpened = true;
    for (let count = this.run.evaluations; count < OPENING; count++) this.enqueue(this.drawOrder());
  }

  /** Any size of a subset is equally likely, and so is any number of ones among plain bits, since a front often spans them. */
  private drawOrder(): Order {
    const { space, random, bits } = this.run;
    const [genes, string] = [new Float64Array(space.genes), new Uint8Array(bits)];
    space.draw(random, genes);
    space.write(genes, string);
    return { string, hash: hashOfBits(new Population(string, bits), 0) };
  }

  /** False if the string is known. */
  private enqueue(order: Order): boolean {
    const { cache } = this.run;
    if (cache.find(order.hash) >= 0) return false;
    cache.add(order.hash);
    this.queue.push(order);
    return true;
  }

  /** Queues a new solution near a member, for no method. False if it finds none. */
  private makeUp(): boolean {
    const { front, random, bits } = this.run;
    const { string } = this.drawOrder();
    if (front.members.length > 0) unpackBits(front.members[random.pick(front.members.length)].packed, string);
    const hash = makeNew(this.#ground, new Population(string, bits), 0);
    return !Number.isNaN(hash) && this.enqueue({ string, hash });
  }

  private watchEnumeration(): void {
    const { cache, evaluations, evaluationsLeft } = this.run;
    const areSpent = this.isStarved || evaluations >= REMEMBERED_EVALUATIONS;
    if (
      this.enumeration === 'ahead' &&
      cache.isWhole &&
      this.enumerating.isDue(evaluationsLeft, areSpent) &&
      this.enumerating.begin()
    )
      [this.enumeration, this.phase] = ['begun', this.enumerating.phase];
  }

  private enumerate(): void {
    const untried = this.enumerating.ask();
    for (let j = 0; j < untried.size; j++)
      this.enqueue({ string: untried.at(j).slice(), hash: hashOfBits(untried, j) });
    if (this.enumerating.tell()) this.enumeration = 'done';
  }

  /** False if every method that is ready waits for scores. */
  private beginTurn(): boolean {
    const { run, plan } = this;
    const method = plan.pick(this.turns.map((turn) => turn.method));
    if (method < 0) return false;
    const asked = plan.methods[method].ask();
    const strings = new Population(new Uint8Array(asked.size * run.bits), run.bits);
    const turn: Turn = { method, strings: strings.bytes, results: [], evaluations: 0, missing: 0 };
    for (let place = 0; place < asked.size; place++) {
      const string = strings.at(place);
      string.set(asked.at(place));
      if (this.enqueue({ string, hash: hashOfBits(strings, place), method, place }))
        turn.missing = ++turn.evaluations;
    }
    this.turns.push(turn);
    if (turn.missing === 0) this.endTurn(turn);
    else this.phase = plan.methods[method].phase;
    return true;
  }

  private endTurn(turn: Turn): void {
    const { run, plan } = this;
    const population = new Population(turn.strings, run.bits);
    const results: Result[] = [];
    let gain = 0;
    for (let j = 0; j < population.size; j++) {
      results.push(turn.results[j] ?? run.recall(hashOfBits(population, j)));
      gain += results[j].gain;
    }
    this.turns.splice(this.turns.indexOf(turn), 1);
    plan.methods[turn.method].tell(population, results);
    plan.review(turn.method, gain, turn.evaluations);
  }

  private take(population: Population, index: number, hash: number, result: Result, author?: number): void {
    this.run.add(population, index, hash, result);
    this.plan.notes.add(result);
    this.plan.methods.forEach((method, i) => i !== author && method.observe?.(population, index, result));
  }
}

function populationOf(orders: readonly Order[], bits: number): Population {
  return Population.of(
    orders.map(({ string }) => string),
    bits,
  );
}
