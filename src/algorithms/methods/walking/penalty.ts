import { exp } from '../../../space/math.js';

/** How strongly one generation changes the price. */
const STEERING_RATE = 0.1;
/** The share of its time that the walk may spend on infeasible ground. Moves that aim at repairs make it pay more. */
const OUTSIDE = { least: 0.05, leastWithRepairs: 0.25, most: 0.55 };
/** Counts are halved after this many generations, so that they describe the present. */
const MEMORY = 200;
/** At first a violation costs this many times the temperature, so that the walk starts by staying feasible. */
const FIRST_MULTIPLE = 10;
const GREATEST_PRICE = 1e300;

/** The price of a unit of violation. It lets the walk be infeasible for about the share of its finds that are made that way. */
export class Penalty {
  /** 0 until it can be put in the unit of the fitness. */
  price = 0;
  /** Generations since the walk was last feasible. */
  outsideFor = 0;
  /** New feasible solutions and generations: inside, then outside. */
  private readonly finds = [1, 1];
  private readonly times = [10, 10];
  readonly #leastOutside: number;

  constructor(hasRepairs = false) {
    this.#leastOutside = hasRepairs ? OUTSIDE.leastWithRepairs : OUTSIDE.least;
  }

  meet(violation: number, temperature: number): void {
    if (this.price === 0) this.price = (FIRST_MULTIPLE * temperature) / violation;
  }

  countFind(fromOutside: boolean): void {
    this.finds[Number(fromOutside)]++;
  }

  endGeneration(isOutside: boolean): void {
    const { finds, times } = this;
    const side = Number(isOutside);
    if (++times[side] > MEMORY) [times[side], finds[side]] = [times[side] / 2, (finds[side] + 1) / 2];
    const outer = finds[1] / times[1];
    const wanted = Math.max(
      this.#leastOutside,
      Math.min(OUTSIDE.most, outer / (outer + finds[0] / times[0])),
    );
    this.price = Math.min(GREATEST_PRICE, this.price * exp(STEERING_RATE * (side - wanted)));
    this.outsideFor = isOutside ? this.outsideFor + 1 : 0;
  }
}
