import type { Population } from '../../space/population.js';
import { Random } from '../../space/random.js';
import type { Setting } from '../algorithm.js';
import { BuiltIn } from '../built-in.js';
import type { Model } from '../model.js';
import type { ResolvedOptions } from '../options.js';
import { beats, bestOf } from '../ranking.js';
import { valueSpaceOf } from '../values/value-kernel.js';
import { BitMover, type Mover, ValueMover } from './movers.js';

/** A search that keeps one solution, tries one change to it in each generation, and takes the change or undoes it. */
export abstract class Walk extends BuiltIn {
  protected readonly random: Random;
  protected readonly mover: Mover;
  /** How many different single changes there are, roughly. */
  protected readonly neighbours: number;
  protected cost = 0;
  protected violation = 0;
  /** True while the next string is to be drawn from `initial`. */
  protected starting = true;
  readonly #options: ResolvedOptions;

  constructor({ bits, variables }: Setting, options: ResolvedOptions) {
    super();
    const space = valueSpaceOf(variables);
    this.#options = options;
    this.random = new Random(options.seed);
    this.mover = space
      ? new ValueMover(space, options.initial, this.random)
      : new BitMover(bits, options.initial, this.random);
    this.neighbours = space ? Math.max(space.cells, space.neighboursOf()) : bits;
  }

  get stateVersion(): number {
    return 1;
  }

  get incumbent(): Uint8Array {
    return this.mover.incumbent;
  }

  protected get options(): ResolvedOptions {
    return this.#options;
  }

  /** Makes the change, by calling the mover's for different places. */
  protected mutate(): void {
    this.mover.change(this.random.below(this.mover.places));
  }

  protected abstract accepts(cost: number, violation: number): boolean;

  adopt(population: Population, costs: Float64Array, violations: Float64Array): void {
    const best = bestOf({ costs, violations });
    if (best < 0) return;
    this.mover.standOn(population.at(best));
    [this.cost, this.violation, this.starting] = [costs[best], violations[best], false];
  }

  ask(): Population {
    if (this.starting) this.mover.start();
    else this.mutate();
    return this.mover.population;
  }

  tell(costs: Float64Array, violations: Float64Array): void {
    const { starting } = this;
    this.starting = false;
    const accepted = starting || this.accepts(costs[0], violations[0]);
    this.mover.settle(accepted, beats(costs[0], violations[0], this.cost, this.violation));
    if (!accepted) return;
    this.cost = costs[0];
    this.violation = violations[0];
  }

  model(): Model {
    return this.mover.model(this.starting ? undefined : this.changeChance());
  }

  protected changeChance(): number {
    return 1 / this.mover.places;
  }
}
