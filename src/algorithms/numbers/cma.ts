import type { Population } from '../../space/population.js';
import { Random } from '../../space/random.js';
import { SearchSpace } from '../../space/search-space.js';
import type { Setting } from '../algorithm.js';
import { Archive } from '../archive/archive.js';
import { BuiltIn } from '../built-in.js';
import type { Model } from '../model.js';
import type { ResolvedOptions } from '../options.js';
import { bestOf } from '../ranking.js';
import { blankModel } from '../values/value-kernel.js';
import { Evolution, RESTART } from './evolution.js';
import { usualSize } from './gaussian.js';
import { Numbers } from './numbers.js';

/** CMA-ES alone. Each restart begins at a random point, with generations twice as large. docs/algorithms.md explains it. */
export class Cma extends BuiltIn {
  readonly archive: Archive;
  private readonly random: Random;
  private readonly evolution: Evolution;
  private restarts = 0;
  private noisy: boolean;
  readonly #space: SearchSpace;
  readonly #numbers: Numbers;
  #blank?: Model;

  constructor({ bits, variables = [], noisy = false }: Setting, options: ResolvedOptions) {
    super();
    this.noisy = noisy;
    this.#space = SearchSpace.of(variables);
    this.#numbers = new Numbers(this.#space, 2);
    this.archive = new Archive(bits, this.#space);
    this.random = new Random(options.seed);
    this.evolution = new Evolution(this.#numbers, this.random);
    this.startAt();
  }

  get stateVersion(): number {
    return 1;
  }

  /** Under noise the mean is a better answer than the luckiest sample. */
  get incumbent(): Uint8Array {
    return this.evolution.meanString();
  }

  expectNoise(): void {
    this.noisy = true;
  }

  adopt(population: Population, costs: Float64Array, violations: Float64Array): void {
    this.note(population, costs, violations);
    const best = bestOf({ costs, violations });
    if (best >= 0) this.startAt(population.at(best));
  }

  ask(): Population {
    return this.evolution.ask();
  }

  tell(costs: Float64Array, violations: Float64Array): void {
    const { evolution, archive } = this;
    this.note(evolution.population, costs, violations);
    // Under noise a restart would throw away the mean, which is the answer.
    if (!evolution.tell({ costs, violations }, archive) || this.noisy) return;
    this.restarts++;
    this.startAt();
  }

  model(): Model {
    const { best, shares } = this.archive;
    if (!best.exists) return (this.#blank ??= blankModel(this.#space.bits, this.#space, 0.5));
    return {
      ...this.evolution.show(shares.model(this.noisy)),
      interactions: this.evolution.correlations.interactions,
    };
  }

  private note(population: Population, costs: Float64Array, violations: Float64Array): void {
    for (let j = 0; j < population.size; j++) this.archive.add(population, j, costs[j], violations[j], NaN);
  }

  private startAt(string?: Uint8Array): void {
    const genes = new Float64Array(this.#space.genes);
    if (string) this.#space.read(string, genes);
    else this.#space.draw(this.random, genes);
    const growth = Math.min(RESTART.mostGrowth, 2 ** this.restarts);
    this.evolution.start(genes, RESTART.sigma, usualSize(this.#numbers.count) * growth);
  }
}
