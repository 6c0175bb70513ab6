import { exp, log } from '../../../space/math.js';

/** How strongly one generation changes the temperature. Rare losses weigh more, down to `LEAST_HEAT`. */
const STEERING_RATE = 0.15;
const LEAST_HEAT = 0.02;
/** It starts far below the least loss seen, and never rises far above it. */
const FIRST_SHARE = 0.1;
const GREATEST_MULTIPLE = 100;

/** Metropolis's temperature, steered to a wanted rate of losses, so that the unit of the fitness does not matter. */
export class Temperature {
  /** The share of generations without a gain in which a loss should be taken. */
  heat = 0;
  /** Trivial losses alone can meet that rate, so a round starts this many times hotter than it asks. */
  boost = 1;
  /** 0 until a loss has been seen. */
  value = 0;
  #leastLoss = Infinity;
  #wouldLose = false;

  /** The greatest loss at which a step will be taken, for a `uniform` number. */
  allowance(uniform: number): number {
    return -this.boost * this.value * log(1 - uniform);
  }

  observe(change: number, allowance: number): void {
    if (!(change > 0)) return;
    this.#leastLoss = Math.min(this.#leastLoss, change);
    this.#wouldLose ||= change * this.boost <= allowance;
  }

  endGeneration(gained: boolean): void {
    const leastLoss = this.#leastLoss;
    if (leastLoss < Infinity) {
      const error = gained
        ? 0
        : (this.heat - Number(this.#wouldLose)) / Math.sqrt(Math.max(LEAST_HEAT, this.heat));
      const steered = this.value * exp(STEERING_RATE * error) || FIRST_SHARE * leastLoss;
      this.value = Math.min(steered, GREATEST_MULTIPLE * leastLoss);
    }
    this.#leastLoss = Infinity;
    this.#wouldLose = false;
  }
}
