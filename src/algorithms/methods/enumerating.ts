import { hashOfBits } from '../../space/bits.js';
import { Population } from '../../space/population.js';
import { SearchSpace } from '../../space/search-space.js';
import type { Ground, Method } from './method.js';

/** A larger budget is a way of saying "no limit", and no wish to try everything. */
const MOST_ENUMERATED = 2 ** 24;

/** Tries in order every solution that the cache lacks. */
export class Enumerating implements Method {
  readonly phase = 'enumerating';
  private strings = new Uint8Array(0);
  private size = 0;
  /** The next solution to try; empty before the round and after it. */
  private genes: Float64Array = new Float64Array(0);
  readonly #run: Ground;
  #solutions?: number;
  #space?: SearchSpace;
  #population?: Population;

  constructor(run: Ground) {
    this.#run = run;
  }

  get population(): Population {
    if (this.#population?.bytes !== this.strings)
      this.#population = new Population(this.strings, this.#run.bits);
    this.#population.size = this.size;
    return this.#population;
  }

  private get space(): SearchSpace {
    return (this.#space ??= this.#run.space ?? SearchSpace.ofBits(this.#run.bits));
  }

  /** How many solutions there are; Infinity past 2⁵³. */
  get solutions(): number {
    const { space, bits } = this.#run;
    return (this.#solutions ??= space?.count() ?? (bits > 53 ? Infinity : 2 ** bits));
  }

  /** Once half of all solutions are known, or sooner if the budget covers the rest and the other methods `areSpent`. */
  isDue(evaluationsLeft: number, areSpent: boolean): boolean {
    const { count } = this.#run.archive.cache;
    const untried = this.solutions - count;
    return untried <= count || (areSpent && untried <= Math.min(MOST_ENUMERATED, evaluationsLeft));
  }

  begin(): boolean {
    this.genes = this.space.first();
    this.strings = new Uint8Array(this.#run.size * this.#run.bits);
    return true;
  }

  ask(): Population {
    const { space, population } = this;
    const { size, archive } = this.#run;
    for (this.size = 0; this.size < size && this.genes.length > 0;) {
      space.write(this.genes, this.strings, this.size * space.bits);
      if (archive.cache.find(hashOfBits(population, this.size)) < 0) this.size++;
      if (!space.next(this.genes)) this.genes = new Float64Array(0);
    }
    return this.population;
  }

  /** It needs no score, so it notes only whether these are the last. */
  setAside(): boolean {
    return this.tell();
  }

  get mustWait(): boolean {
    return this.tell();
  }

  tellLate(_: unknown, __: unknown, wereLast: boolean): boolean {
    return wereLast;
  }

  tell(): boolean {
    return this.genes.length === 0;
  }
}
