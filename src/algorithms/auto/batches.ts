import { hashOfBits } from '../../space/bits.js';
import { Population } from '../../space/population.js';
import type { Ground, Run } from '../methods/method.js';
import { type Amounts, createScores, type Scores } from '../ranking.js';

/**
 * A known string costs no evaluation, but it costs time, and a method can circle among them for ever. So it gets
 * this many, and then so many more for each evaluation.
 */
const FREE_STRINGS = { first: 50_000, each: 0.5 };
/** Once it forgets, it looks strings up for one stretch of generations in this many, since that costs as much as a cheap fitness. */
const LATER = { stretch: 512, period: 8 };
/** A filler gets this many flips to become new. */
const FILLER_FLIPS = 200;

export interface Unfinished {
  scores: Scores;
  left: { string: Uint8Array; hash: number; place: number }[];
  handed: number;
}

/** Answers the known strings of a generation from the cache, and hands out the rest in batches. */
export class Batches {
  /** The scores of the method's generation, which are whole once `isDone`. */
  scores = createScores(0);
  private generations = 0;
  private credit = FREE_STRINGS.first;
  /** The hash of each string of the generation. */
  private hashes = new Float64Array(0);
  /** What is to be evaluated: each string's place in the generation, or −1 for a filler, and its hash. */
  private places = new Int32Array(0);
  private queuedHashes = new Float64Array(0);
  /** Its entry in the cache, or −1 for one that is evaluated again. */
  private entries = new Int32Array(0);
  private queued = 0;
  private told = 0;
  private batchSize = 0;
  /** Copies of those strings, unless they are the whole generation. */
  private copies = new Uint8Array(0);
  private isCopied = false;
  /** Whether the generation goes through whole and unseen, so that none of these lists is filled. */
  private isBypassed = false;
  readonly #run: Run;
  #batch?: Population;
  #all?: Population;

  constructor(run: Run) {
    this.#run = run;
  }

  get isDone(): boolean {
    return this.told === this.queued;
  }

  /** Whether the methods have run out of new ideas. */
  get isStarved(): boolean {
    return this.credit <= 0;
  }

  /** A view of all of `copies`, which is kept, since making one takes as long as a few evaluations. */
  private get all(): Population {
    if (this.#all?.bytes !== this.copies) this.#all = new Population(this.copies, this.#run.bits);
    return this.#all;
  }

  /** Gives up what is left of the generation, and all that it remembers. */
  drop(): void {
    this.told = this.queued;
    this.#run.archive.cache.forget();
  }

  /** With `mayRemember` false, every string is evaluated. */
  load(generation: Population, mayRemember: boolean): void {
    const { cache } = this.#run.archive;
    const { size } = generation;
    const { batchSize } = this.#run;
    const remembers =
      mayRemember && (cache.isWhole || (this.generations++ / LATER.stretch) % LATER.period < 1);
    this.fit(size);
    this.isBypassed = !remembers && size <= (batchSize ?? size);
    this.scores.amounts = undefined;
    this.isCopied = false;
    this.told = 0;
    this.queued = this.isBypassed ? size : 0;
    if (!this.isBypassed) this.sift(generation, remembers);
  }

  private sift(generation: Population, remembers: boolean): void {
    const { cache } = this.#run.archive;
    const { size } = generation;
    const { batchSize } = this.#run;
    for (let j = 0; j < size; j++) {
      const hash = (this.hashes[j] = remembers ? hashOfBits(generation, j) : NaN);
      const entry = remembers ? cache.find(hash) : -1;
      if (entry >= 0) cache.recall(entry, this.scores, j);
      // Once it forgets, a repeat is evaluated sooner than waited for or searched around.
      if (entry >= 0 && (cache.isWhole || (this.credit > 0 && this.scores.violations[j] >= 0))) this.credit--;
      else this.enqueue(j, hash, remembers && entry < 0);
    }
    this.isCopied = this.queued < size || (batchSize ?? size) !== size;
    if (!this.isCopied) return;
    for (let k = 0; k < this.queued; k++) this.copies.set(generation.at(this.places[k]), k * generation.bits);
    if (remembers && cache.isWhole && (batchSize !== undefined || this.isStarved)) this.fill(generation);
    this.credit = Math.max(0, this.credit);
  }

  /** The next strings to evaluate. */
  batchOf(generation: Population): Population {
    const { bits, batchSize = Infinity } = this.#run;
    this.batchSize = Math.min(batchSize, this.queued - this.told);
    if (!this.isCopied) return generation;
    const batch =
      this.told === 0
        ? this.all
        : new Population(this.copies.subarray(this.told * bits, (this.told + this.batchSize) * bits), bits);
    batch.size = this.batchSize;
    return (this.#batch = batch);
  }

  /** Gives up the strings that have no score yet, of which the first were `handed` out. A filler's place is −1. */
  handOver(generation: Population): Unfinished {
    const { scores, isBypassed, told, batchSize: handed } = this;
    const left = Array.from({ length: this.queued - told }, (_, k) => ({
      string: (this.isCopied ? this.all : generation).at(told + k),
      hash: isBypassed ? NaN : this.queuedHashes[told + k],
      place: isBypassed ? k : this.places[told + k],
    }));
    this.told = this.queued;
    return { scores, left, handed };
  }

  /** Call it before `tell`. The cache keeps no amounts, so a known string has none. */
  noteAmounts(amounts: Amounts): void {
    const all = (this.scores.amounts ??= []);
    for (let k = 0; k < this.batchSize; k++) {
      const place = this.isBypassed ? k : this.places[this.told + k];
      if (place >= 0) all[place] = amounts[k];
    }
  }

  /** Takes the scores of the last batch, and adds its solutions to the archive. */
  tell(generation: Population, costs: Float64Array, violations: Float64Array): void {
    if (!this.isBypassed) return this.tellSifted(generation, costs, violations);
    const { scores, queued } = this;
    const { archive } = this.#run;
    for (let j = 0; j < queued; j++) {
      scores.costs[j] = costs[j];
      scores.violations[j] = violations[j];
      archive.add(generation, j, costs[j], violations[j], NaN);
    }
    this.told = queued;
  }

  private tellSifted(generation: Population, costs: Float64Array, violations: Float64Array): void {
    const { scores } = this;
    const { archive } = this.#run;
    const { cache } = archive;
    const batch = this.isCopied ? (this.#batch ?? this.batchOf(generation)) : generation;
    for (let k = 0; k < this.batchSize; k++, this.told++) {
      const place = this.places[this.told];
      const hash = this.queuedHashes[this.told];
      const entry = this.entries[this.told];
      if (entry >= 0) cache.store(entry, costs[k], violations[k]);
      if (place >= 0) {
        scores.costs[place] = costs[k];
        scores.violations[place] = violations[k];
      }
      if (entry >= 0 || Number.isNaN(hash)) archive.add(batch, k, costs[k], violations[k], hash);
    }
    if (!Number.isNaN(this.hashes[0])) this.credit += this.batchSize * FREE_STRINGS.each;
    if (!this.isDone || !this.isCopied) return;
    // A string that came twice in the generation has its score only now.
    for (let j = 0; j < generation.size; j++)
      if (Number.isNaN(scores.violations[j])) cache.recall(cache.find(this.hashes[j]), scores, j);
  }

  private fit(size: number): void {
    if (this.hashes.length === size) return;
    this.scores = createScores(size);
    this.hashes = new Float64Array(size);
    // Fillers make up the last batch.
    const { batchSize = 1, bits } = this.#run;
    const room = Math.ceil(size / batchSize) * batchSize;
    this.queuedHashes = new Float64Array(room);
    this.places = new Int32Array(room);
    this.entries = new Int32Array(room);
    this.copies = new Uint8Array(room * bits);
  }

  private enqueue(place: number, hash: number, isNew: boolean): void {
    this.entries[this.queued] = isNew ? this.#run.archive.cache.add(hash) : -1;
    this.places[this.queued] = place;
    this.queuedHashes[this.queued++] = hash;
  }

  /** Puts new solutions near the generation's in the places of its known ones. The method does not hear of them. */
  private fill(generation: Population): void {
    for (let j = this.queued; j < this.places.length; j++) {
      this.all.at(this.queued).set(generation.at(j % generation.size));
      const hash = makeNew(this.#run, this.all, this.queued);
      if (Number.isNaN(hash)) return;
      this.enqueue(-1, hash, true);
    }
  }
}

/** Flips bits of a string until the cache lacks it. Returns its hash, or NaN if it found none. */
export function makeNew(
  { space, bits, random, archive }: Ground,
  strings: Population,
  index: number,
): number {
  const string = strings.at(index);
  for (let flips = 0; flips < FILLER_FLIPS; flips++) {
    string[space?.forks.length ? space.drawBit(string, random) : random.pick(bits)] ^= 1;
    space?.tidy(string);
    const hash = hashOfBits(strings, index);
    if (archive.cache.find(hash) < 0) return hash;
  }
  return NaN;
}
