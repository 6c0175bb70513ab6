import type { Population } from '../../space/population.js';
import { Random } from '../../space/random.js';
import type { Setting } from '../algorithm.js';
import { BuiltIn } from '../built-in.js';
import type { Learner } from '../kernel/kernel.js';
import type { Model } from '../model.js';
import type { ResolvedOptions } from '../options.js';
import { BestScore } from '../ranking.js';
import { createLearner, valueSpaceOf } from '../values/value-kernel.js';

const GENERATION_SIZE = 10;

/** Draws every string from `initial`, and only remembers the best. */
export class RandomSearch extends BuiltIn {
  readonly incumbent: Uint8Array;
  private readonly kernel: Learner;
  private readonly best = new BestScore();

  constructor({ bits, variables }: Setting, { seed, initial }: ResolvedOptions) {
    super();
    this.kernel = createLearner(bits, valueSpaceOf(variables), GENERATION_SIZE, false, new Random(seed));
    this.kernel.start(initial);
    this.incumbent = new Uint8Array(bits);
  }

  get stateVersion(): number {
    return this.kernel.stateVersion;
  }

  ask(): Population {
    this.kernel.sample();
    return this.kernel.population;
  }

  tell(costs: Float64Array, violations: Float64Array): void {
    this.adopt(this.kernel.population, costs, violations);
  }

  adopt(population: Population, costs: Float64Array, violations: Float64Array): void {
    for (let j = 0; j < costs.length; j++)
      if (this.best.offer({ costs, violations }, j)) this.incumbent.set(population.at(j));
  }

  model(): Model {
    return { ...this.kernel.show(), margin: 0, drift: 0 };
  }
}
