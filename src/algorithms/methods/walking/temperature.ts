import { exp, log } from '../../../space/math.js';
import type { Random } from '../../../space/random.js';

/** How strongly one generation changes the temperature. Rare losses weigh more, down to `LEAST_HEAT`. */
const STEERING_RATE = 0.15;
const LEAST_HEAT = 0.02;
/** It starts far below the least loss seen, and never rises far above it. */
const FIRST_SHARE = 0.1;
const GREATEST_MULTIPLE = 100;
/** This share of the losses of unscreened steps lies below a small loss. Each moves it at a rate that falls to `leastRate`. */
const SMALL_LOSS = { share: 0.1, firstRate: 2, leastRate: 0.05 };
/** A loss of this many temperatures is never taken. */
const HOPELESS = 20;

/** Metropolis's temperature, steered to a wanted rate of losses, so that the unit of the fitness does not matter. */
export class Temperature {
  /** The share of generations without a gain in which a loss should be taken. */
  heat = 0;
  /** Trivial losses alone can meet that rate, so a round starts this many times hotter than it asks. */
  boost = 1;
  /** A sharp forecast finds trivial losses without end, so the temperature is at least this many small losses. */
  floor = 0;
  /** Both are 0 until a loss has been seen. */
  private steered = 0;
  private smallLoss = 0;
  private losses = 0;
  #leastLoss = Infinity;
  #wouldLose = false;

  get value(): number {
    return Math.max(this.boost * this.steered, this.floor * this.smallLoss);
  }

  /** For when the cost takes another unit. */
  reset(): void {
    this.steered = this.smallLoss = this.losses = 0;
  }

  /** The greatest loss at which a step will be taken, for a `uniform` number. */
  allowance(uniform: number): number {
    return -this.value * log(1 - uniform);
  }

  accepts(change: number, random: Random): boolean {
    return change <= 0 || (change < HOPELESS * this.value && change <= this.allowance(random.uniform()));
  }

  observe(loss: number, allowance: number, isUnscreened: boolean): void {
    this.#leastLoss = Math.min(this.#leastLoss, loss);
    this.#wouldLose ||= loss <= allowance * (this.steered / this.value);
    if (!isUnscreened || loss === Infinity) return;
    const { share, firstRate, leastRate } = SMALL_LOSS;
    const rate = Math.max(leastRate, firstRate / Math.sqrt(++this.losses));
    this.smallLoss = this.smallLoss * exp(rate * (share - Number(loss < this.smallLoss))) || loss;
  }

  endGeneration(gained: boolean): void {
    const leastLoss = this.#leastLoss;
    if (leastLoss < Infinity) {
      const error = gained
        ? 0
        : (this.heat - Number(this.#wouldLose)) / Math.sqrt(Math.max(LEAST_HEAT, this.heat));
      const steered = this.steered * exp(STEERING_RATE * error) || FIRST_SHARE * leastLoss;
      this.steered = Math.min(steered, GREATEST_MULTIPLE * leastLoss);
    }
    this.#leastLoss = Infinity;
    this.#wouldLose = false;
  }
}
