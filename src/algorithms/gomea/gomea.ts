import { hashOfBits } from '../../space/bits.js';
import type { Population } from '../../space/population.js';
import { Random } from '../../space/random.js';
import { fillInitial, type Setting } from '../algorithm.js';
import { Archive } from '../archive/archive.js';
import { REMEMBERED_EVALUATIONS } from '../archive/cache.js';
import { BuiltIn } from '../built-in.js';
import type { Model } from '../model.js';
import type { ResolvedOptions } from '../options.js';
import { bestOf, createScores } from '../ranking.js';
import { Pyramid } from './pyramid.js';

/** Known strings are answered from the cache this often in a row, and then evaluated, so that a small space cannot hold it for ever. */
const FREE_STRINGS = { most: 200, each: 4 };

/** Gene-pool optimal mixing, one string at a time. docs/algorithms.md explains it. */
export class Gomea extends BuiltIn {
  readonly archive: Archive;
  private readonly random: Random;
  private readonly pyramid: Pyramid;
  private credit = FREE_STRINGS.most;
  private noisy: boolean;
  /** Of the string last asked for. */
  private hash = 0;
  readonly #recalled = createScores(1);
  readonly #initial: Float64Array;

  constructor({ bits, noisy = false }: Setting, options: ResolvedOptions) {
    super();
    this.noisy = noisy;
    this.archive = new Archive(bits);
    this.random = new Random(options.seed);
    this.pyramid = new Pyramid(bits, 1, options.initial, this.random);
    fillInitial((this.#initial = new Float64Array(bits)), options.initial);
  }

  get stateVersion(): number {
    return 2;
  }

  get incumbent(): Uint8Array {
    return this.archive.best.string;
  }

  expectNoise(): void {
    this.noisy = true;
  }

  adopt(population: Population, costs: Float64Array, violations: Float64Array): void {
    for (let j = 0; j < population.size; j++)
      this.note(population, j, costs, violations, hashOfBits(population, j));
    const best = bestOf({ costs, violations });
    if (best >= 0) this.pyramid.startAt(population.at(best), costs[best], violations[best]);
  }

  ask(): Population {
    const { pyramid } = this;
    const { cache } = this.archive;
    for (; ; this.credit--) {
      this.hash = hashOfBits(pyramid.ask(), 0);
      const entry = this.noisy || this.credit === 0 ? -1 : cache.find(this.hash);
      if (entry < 0) return pyramid.population;
      cache.recall(entry, this.#recalled, 0);
      pyramid.tell(this.#recalled);
    }
  }

  tell(costs: Float64Array, violations: Float64Array): void {
    this.credit = Math.min(FREE_STRINGS.most, this.credit + FREE_STRINGS.each);
    this.note(this.pyramid.population, 0, costs, violations, this.hash);
    this.pyramid.tell({ costs, violations });
  }

  model(): Model {
    if (!this.archive.best.exists) return { probabilities: this.#initial, margin: 0, drift: 0 };
    return { ...this.archive.shares.model(this.noisy), interactions: this.pyramid.interactions };
  }

  private note(
    population: Population,
    j: number,
    costs: Float64Array,
    violations: Float64Array,
    hash: number,
  ): void {
    const { cache } = this.archive;
    if (cache.find(hash) >= 0) return;
    this.archive.add(population, j, costs[j], violations[j], hash);
    if (cache.isWhole && cache.count >= REMEMBERED_EVALUATIONS) cache.forget();
    cache.store(cache.add(hash), costs[j], violations[j]);
  }
}
