import { MAX_GOMEA_BITS } from '../../space/limits.js';
import { log } from '../../space/math.js';
import { Population } from '../../space/population.js';
import { Pyramid } from '../gomea/pyramid.js';
import type { Interactions } from '../model.js';
import type { Scores } from '../ranking.js';
import { FreeBits } from './free-bits.js';
import { Lazy } from './lazy.js';
import type { Method, Run } from './method.js';

/** Solutions mixed side by side. More of them learn less from each other. */
const LANES = 4;
/** Groups show after about this many evaluations a bit, or this many passes of each lane. */
const TRIAL = { aBit: 80, passes: 8 };
/** Where neighbours' scores are unrelated, a climb gains about ln(bits) times. Mixing needs this many times more. */
const LEAST_GAINS = 1.5;

/** Mixes good solutions along learnt groups of bits, as `gomea` does. Its one round has no end. */
export class Mixing implements Method {
  readonly phase = 'mixing';
  work = 0;
  private spent = 0;
  private isHopeless = false;
  /** The whole strings, where some bits are held. */
  private strings = new Uint8Array(0);
  private readonly pyramid: Lazy<Pyramid>;
  readonly #run: Run;
  readonly #free: FreeBits;
  readonly #lanes: number;
  #shown?: { of: Interactions; placed: Interactions };

  constructor(run: Run) {
    const { initial, random, batchSize = 0 } = (this.#run = run);
    const free = (this.#free = new FreeBits(run, 1));
    this.#lanes = Math.max(LANES, batchSize);
    this.pyramid = new Lazy(
      () => new Pyramid(free.count, this.#lanes, free.areAll ? initial : 0.5, random),
      random,
    );
  }

  get population(): Population {
    return this.#free.areAll ? this.pyramid.get().population : new Population(this.strings, this.#run.bits);
  }

  get reach(): number {
    return this.#free.reach;
  }

  get evaluationsNeeded(): number {
    return Math.max(0, this.#free.count * Math.max(TRIAL.aBit, TRIAL.passes * this.#lanes) - this.spent);
  }

  get isPromising(): boolean {
    return this.evaluationsNeeded > 0 || (this.pyramid.made?.isLinked ?? false);
  }

  get interactions(): Interactions | undefined {
    const links = this.pyramid.made?.interactions;
    if (links && this.#shown?.of !== links) this.#shown = { of: links, placed: this.#free.placed(links) };
    return links && this.#shown?.placed;
  }

  begin(): boolean {
    const { bits, archive } = this.#run;
    const { count, areAll } = this.#free;
    if (this.isHopeless || count < 2 || count > MAX_GOMEA_BITS) return false;
    if (areAll || this.strings.length > 0) return true;
    if (!archive.best.exists) return false;
    this.strings = new Uint8Array(this.#lanes * bits).map((_, k) => archive.best.string[k % bits]);
    return true;
  }

  ask(): Population {
    const free = this.#free;
    const { bytes } = this.pyramid.get().ask();
    for (let j = 0; !free.areAll && j < this.#lanes; j++)
      for (let bit = 0; bit < free.count; bit++)
        this.strings[j * this.#run.bits + free.placeOf(bit)] = bytes[j * free.count + bit];
    return this.population;
  }

  tell(scores: Scores): boolean {
    const pyramid = this.pyramid.get();
    pyramid.tell(scores);
    this.spent += scores.costs.length;
    this.work = pyramid.work;
    this.isHopeless = pyramid.climbingGains < LEAST_GAINS * log(this.#free.count) * pyramid.climbs;
    return this.isHopeless;
  }
}
