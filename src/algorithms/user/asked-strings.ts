import { hashOfBits } from '../../space/bits.js';
import { checkLimit, MAX_GENERATION_BITS, MAX_POPULATION } from '../../space/limits.js';
import { Population, type SavedPopulation } from '../../space/population.js';
import type { SearchSpace } from '../../space/search-space.js';
import { BadValueError, quote } from '../../space/usage-error.js';
import type { SolutionTools } from './solution-tools.js';

/** The share of ones is over the last generation, or as many as it takes to have this many strings. */
const RECENT_STRINGS = 20;

/** Checks and copies what a user's `ask` returns, and remembers the latest generations. */
export class AskedStrings {
  /** Oldest first. */
  private recent: Population[] = [];
  private count = 0;

  private readonly bits: number;

  constructor(private readonly tools: SolutionTools) {
    this.bits = tools.bits;
  }

  take(asked: unknown, subject: string): Population {
    const { tools } = this;
    const [noun, form] = tools.hasVariables ? ['solution', 'named values or'] : ['string', 'of'];
    const wrong = (fault: string): Error =>
      new BadValueError(
        `ask must return a list of one or more ${noun}s, each ${form} ${this.bits} zeros and ones, but ${fault}.`,
        subject,
      );
    if (asked instanceof Promise) throw wrong('it is async');
    if (!Array.isArray(asked) || asked.length === 0) throw wrong(`it returned ${quote(asked)}`);
    checkLimit('The number of strings asked for', asked.length, MAX_POPULATION, subject);
    checkLimit('bits × the strings asked for', asked.length * this.bits, MAX_GENERATION_BITS, subject);

    const population = new Population(new Uint8Array(asked.length * this.bits), this.bits);
    for (let j = 0; j < asked.length; j++) {
      const fault = tools.writeHeld(asked[j], population.at(j));
      if (fault) throw wrong(`${noun} ${j} ${fault}`);
    }
    this.recent.push(population);
    this.count += population.size;
    while (this.count - this.recent[0].size >= RECENT_STRINGS) this.count -= this.recent.splice(0, 1)[0].size;
    return population;
  }

  shareOfOnes(shares: Float64Array): void {
    shares.fill(0);
    for (const { bytes } of this.recent)
      for (let from = 0; from < bytes.length; from += this.bits)
        for (let bit = 0; bit < this.bits; bit++) shares[bit] += bytes[from + bit];
    for (let bit = 0; bit < this.bits; bit++) shares[bit] = this.count > 0 ? shares[bit] / this.count : 0.5;
  }

  /** By cell; undefined before the first string. */
  shareOfValues(space: SearchSpace): Float64Array | undefined {
    if (this.count === 0) return undefined;
    const [genes, counts] = [new Float64Array(space.genes), new Float64Array(space.cells)];
    for (const { bytes } of this.recent)
      for (let from = 0; from < bytes.length; from += this.bits) {
        space.read(bytes, genes, from);
        space.tally(genes, counts);
      }
    return counts.map((count) => count / this.count);
  }

  digest(): number {
    const bytes = this.recent.at(-1)?.bytes;
    return bytes ? hashOfBits(new Population(bytes, bytes.length), 0) : 0;
  }

  save(): unknown[] {
    return this.recent.map((population) => population.save());
  }

  restore(saved: SavedPopulation[]): void {
    this.recent = saved.map((each) => Population.from(each));
    this.count = this.recent.reduce((count, { size }) => count + size, 0);
  }
}
