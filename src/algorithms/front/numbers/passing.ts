import type { Population } from '../../../space/population.js';
import type { FrontMethod, FrontRun, Result } from '../front-method.js';
import { Breeder } from './breeder.js';

/** It goes on while at least this share of a generation joins the front, for up to so many strings an objective. */
const LEAST_SUCCESS = 0.5;
const MOST_STRINGS = 10;
/** The chance that a number that trades goes to a bound. Otherwise it is a member's, or drawn anew, equally often. */
const BOUND_CHANCE = 0.3;

/** Spreads a better solution along the front: it keeps the numbers that all objectives agree on, and changes the rest. */
export class Passing implements FrontMethod {
  readonly phase = 'passing';
  private genes = new Float64Array(0);
  private trading: number[] = [];
  private left = 0;
  readonly #run: FrontRun;
  readonly #breeder: Breeder;

  constructor(run: FrontRun) {
    this.#run = run;
    this.#breeder = new Breeder(run);
  }

  get isReady(): boolean {
    return this.left > 0;
  }

  /** `agreements` are those of `Scanning`. */
  begin(string: Uint8Array, agreements: Float64Array): void {
    const { space, front } = this.#run;
    space.read(string, (this.genes = new Float64Array(space.genes)));
    this.trading = [...agreements.keys()].filter((axis) => agreements[axis] <= 0);
    const isUseful = this.trading.length > 0 && this.trading.length < agreements.length;
    this.left = isUseful ? MOST_STRINGS * front.objectives : 0;
  }

  ask(): Population {
    const { front, random, size } = this.#run;
    const breeder = this.#breeder;
    const population = breeder.begin(size);
    const point = breeder.numbers.pointOf(this.genes);
    for (let j = 0; j < size; j++) {
      const other = j % 2 ? breeder.parentOf(front.members[random.pick(front.members.length)]) : undefined;
      for (const axis of this.trading)
        point[axis] =
          other?.point[axis] ?? (random.uniform() < BOUND_CHANCE ? random.pick(2) : random.uniform());
      breeder.add(this.genes, point);
    }
    return population;
  }

  tell(_: Population, results: readonly Result[]): void {
    const successes = results.filter(({ gain }) => gain > 0).length;
    this.left = successes < LEAST_SUCCESS * results.length ? 0 : this.left - results.length;
  }
}
