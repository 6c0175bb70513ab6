import { type Algorithm, fillInitial, type Model } from '../algorithm.js';
import { Kernel } from '../kernel/kernel.js';
import type { ResolvedOptions } from '../options.js';
import type { Population } from '../population.js';
import { Random } from '../random.js';

/** Draws every string from `initial`, and learns nothing. */
export class RandomSearch implements Algorithm {
  readonly populationSize = 10;
  private readonly kernel: Kernel;

  constructor(bits: number, { seed, initial }: ResolvedOptions) {
    this.kernel = new Kernel(bits, this.populationSize, false, new Random(seed));
    fillInitial(this.kernel.probabilities, initial);
    this.kernel.refresh();
  }

  draw(): Population {
    this.kernel.sample();
    return this.kernel.population;
  }

  learn(): void {}

  hasConverged(): boolean {
    return false;
  }

  model(): Model {
    return { probabilities: this.kernel.probabilities, margin: 0, drift: 0 };
  }
}
