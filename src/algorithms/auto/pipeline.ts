import { hashOfBits } from '../../space/bits.js';
import { Population } from '../../space/population.js';
import type { Run } from '../methods/method.js';
import { type Amounts, createScores, type Scores } from '../ranking.js';
import type { Unfinished } from './batches.js';

/** A generation that waits for scores. */
export interface Waiting {
  id: number;
  /** The turn of the plan in which it was asked. Its method hears it only while that lasts. */
  turn: number;
  strings: Uint8Array;
  scores: Scores;
  missing: number;
  /** What its method set aside, if that can go on without the scores. */
  aside?: unknown;
}

/** A string to evaluate, with each generation that has it, and its place there. */
interface Order {
  string: Uint8Array;
  /** NaN if the cache does not keep it. */
  hash: number;
  places: [id: number, place: number][];
}

/** As `Batches`, for several generations at once. A batch may span them, and batches are told in the order asked. */
export class Pipeline {
  private generations: Waiting[] = [];
  private added = 0;
  /** What has not been handed out yet, and the batches that have not been told. */
  private queue: Order[] = [];
  private asked: Order[][] = [];
  readonly #run: Run;

  constructor(run: Run) {
    this.#run = run;
  }

  get isEmpty(): boolean {
    return this.generations.length === 0 && this.asked.length === 0;
  }

  get queued(): number {
    return this.queue.length;
  }

  /** How many generations wait, of that turn. */
  waitingIn(turn: number): number {
    return this.generations.filter((each) => each.turn === turn).length;
  }

  /** Queues the strings that the cache lacks, or all of them unless it `remembers`. */
  add(generation: Population, remembers: boolean, turn: number, aside?: unknown): void {
    const { cache } = this.#run.archive;
    const waiting = this.open(generation, createScores(generation.size), turn, aside);
    for (let j = 0; j < generation.size; j++) {
      const hash = remembers ? hashOfBits(generation, j) : NaN;
      const entry = remembers ? cache.find(hash) : -1;
      if (entry >= 0 && cache.violationAt(entry) >= 0) cache.recall(entry, waiting.scores, j);
      else {
        if (remembers && entry < 0) cache.add(hash);
        const order = (entry >= 0 && this.orderOf(hash)) || this.enqueue(generation.at(j), hash);
        this.link(order, waiting, j);
      }
    }
  }

  /** Goes on with a generation of `Batches`. The first `handed` of the strings that are `left` are a batch that has been asked for. */
  takeOver(
    generation: Population,
    { scores, left, handed }: Unfinished,
    turn: number,
    aside?: unknown,
  ): void {
    const waiting = this.open(generation, structuredClone(scores), turn, aside);
    const linked = new Set(left.map(({ place }) => place));
    for (const { string, hash, place } of left) {
      const order = this.enqueue(string, hash);
      if (place >= 0) this.link(order, waiting, place);
    }
    // A string that came twice has no score yet.
    for (let j = 0; j < generation.size; j++) {
      if (linked.has(j) || !Number.isNaN(scores.violations[j])) continue;
      const { cache } = this.#run.archive;
      const hash = hashOfBits(generation, j);
      const order = this.orderOf(hash);
      if (order) this.link(order, waiting, j);
      else cache.recall(cache.find(hash), waiting.scores, j);
    }
    this.asked.push(this.queue.splice(0, handed));
  }

  /** The next strings to evaluate. */
  hand(most: number): Population {
    const batch = this.queue.splice(0, most);
    this.asked.push(batch);
    return this.populationOf(batch);
  }

  /** Takes the scores of the oldest batch, and adds its solutions to the archive. */
  tell(costs: Float64Array, violations: Float64Array, amounts?: Amounts): void {
    const { archive } = this.#run;
    const batch = this.asked.shift() ?? [];
    const population = this.populationOf(batch);
    batch.forEach(({ hash, places }, k) => {
      const entry = Number.isNaN(hash) ? -1 : archive.cache.find(hash);
      if (entry >= 0) archive.cache.store(entry, costs[k], violations[k]);
      archive.add(population, k, costs[k], violations[k], hash);
      for (const [id, place] of places) {
        const waiting = this.generations[id - this.generations[0].id];
        waiting.scores.costs[place] = costs[k];
        waiting.scores.violations[place] = violations[k];
        if (amounts) (waiting.scores.amounts ??= [])[place] = amounts[k];
        waiting.missing--;
      }
    });
  }

  /** Gives up the oldest generation, once it has all its scores. */
  takeScored(): Waiting | undefined {
    return this.generations[0]?.missing === 0 ? this.generations.shift() : undefined;
  }

  private open(generation: Population, scores: Scores, turn: number, aside: unknown): Waiting {
    const waiting = { id: this.added++, turn, strings: generation.copy().bytes, scores, missing: 0, aside };
    this.generations.push(waiting);
    return waiting;
  }

  private enqueue(string: Uint8Array, hash: number): Order {
    const order = { string: string.slice(), hash, places: [] };
    this.queue.push(order);
    return order;
  }

  private link(order: Order, waiting: Waiting, place: number): void {
    order.places.push([waiting.id, place]);
    waiting.missing++;
  }

  private orderOf(hash: number): Order | undefined {
    return [...this.asked.flat(), ...this.queue].find((order) => order.hash === hash);
  }

  private populationOf(orders: readonly Order[]): Population {
    return Population.of(
      orders.map(({ string }) => string),
      this.#run.bits,
    );
  }
}
