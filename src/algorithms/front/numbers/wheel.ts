import type { Random } from '../../../space/random.js';

/** A wheel follows about this many of an option's last gains, and spreads this share of its draws evenly. */
const WHEEL = { memory: 20, evenShare: 0.3 };

/** Draws options in proportion to what each has lately gained. */
export class Wheel {
  private readonly rates: Float64Array;

  constructor(options: number) {
    this.rates = new Float64Array(options);
  }

  draw(random: Random): number {
    const { rates } = this;
    let total = 0;
    for (let i = 0; i < rates.length; i++) total += rates[i];
    if (total === 0 || random.uniform() < WHEEL.evenShare) return random.pick(rates.length);
    let option = 0;
    for (let left = total * random.uniform(); option < rates.length - 1 && (left -= rates[option]) > 0;)
      option++;
    return option;
  }

  reward(option: number, gain: number): void {
    this.rates[option] += (Math.sqrt(gain) - this.rates[option]) / WHEEL.memory;
  }
}
