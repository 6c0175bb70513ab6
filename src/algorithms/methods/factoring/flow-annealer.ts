import { log, power } from '../../../space/math.js';
import type { Random } from '../../../space/random.js';
import { type FlowModel, swap } from './flow-model.js';

/** The swaps that a sweep over all pairs should make for each place, at the start and the end of a round. */
const HOT = 0.6;
const COLD = 0.2;
/** How strongly one sweep changes the temperature. */
const STEERING = 0.03;
const STEEPEST_FALL = 3;
/** A change below this share of the temperature is a level step, which says nothing of the heat. */
const LEVEL = 0.05;
/** A round has this many sweeps, and then this many that take only gains. */
const SWEEPS = { cooling: 500, final: 5 };
/** Metropolis's allowances at a temperature of 1, as evenly spaced quantiles. */
const ALLOWANCES = Float64Array.from({ length: 1024 }, (_, k) => -log((k + 0.5) / 1024));
const LARGEST_ALLOWANCE = ALLOWANCES[0];
/** The work of judging one swap. */
const JUDGING = 5;

/** Anneals a `FlowModel`. A table of what each item would cost in each place prices a swap in four look-ups. */
export class FlowAnnealer {
  /** The best order of the last round. */
  readonly best: Uint8Array;
  work = 0;
  /** By the model, up to a constant. */
  private bestCost = Infinity;
  private readonly order: Uint8Array;
  private cost = 0;
  private temperature = 0.1;
  readonly #model: FlowModel;
  readonly #random: Random;
  readonly #prices: Float64Array;
  readonly #gaps: Float64Array;

  constructor(model: FlowModel, random: Random) {
    const { size } = (this.#model = model);
    this.#random = random;
    this.#prices = new Float64Array((size + 1) * size);
    this.#gaps = new Float64Array(size);
    this.order = new Uint8Array(size).map((_, place) => place);
    this.best = this.order.slice();
  }

  /** One round, from where the last one ended. */
  anneal(): void {
    const { size } = this.#model;
    const cooling = power(COLD / HOT, 1 / SWEEPS.cooling);
    this.fillPrices();
    this.bestCost = Infinity;
    for (let left = SWEEPS.cooling, wanted = HOT * size; left > 0; left--, wanted *= cooling)
      this.temperature *= 1 + STEERING * Math.max(-STEEPEST_FALL, 1 - this.sweep(this.temperature) / wanted);
    for (let left = SWEEPS.final; left > 0; left--) this.sweep(0);
  }

  private fillPrices(): void {
    const { size: n, flows, distances, fixed } = this.#model;
    const { order } = this;
    const prices = this.#prices;
    for (let i = 0; i < n; i++)
      for (let item = 0; item < n; item++) {
        let price = fixed[i * n + item];
        for (let k = 0; k < n; k++) price += flows[i * n + k] * distances[item * n + order[k]];
        prices[i * n + item] = price;
      }
    this.work += n * n * n;
  }

  /** Offers each swap once, and returns how many of those made were no level steps. */
  private sweep(temperature: number): number {
    const { size: n, flows, distances } = this.#model;
    const { order } = this;
    const prices = this.#prices;
    const random = this.#random;
    const most = LARGEST_ALLOWANCE * temperature;
    let made = 0;
    for (let i = 1; i < n; i++)
      for (let j = 0; j < i; j++) {
        const a = order[i];
        const b = order[j];
        const moved = prices[i * n + b] + prices[j * n + a] - prices[i * n + a] - prices[j * n + b];
        const change = moved + 2 * flows[i * n + j] * distances[a * n + b];
        if (change > most || change > temperature * ALLOWANCES[random.uint32() >>> 22]) continue;
        if (Math.abs(change) > LEVEL * temperature) made++;
        this.take(i, j, change);
      }
    this.work += (JUDGING * n * n) / 2;
    return made;
  }

  private take(i: number, j: number, change: number): void {
    const { size: n, flows, distances } = this.#model;
    const { order } = this;
    const prices = this.#prices;
    const gaps = this.#gaps;
    for (let item = 0; item < n; item++)
      gaps[item] = distances[order[j] * n + item] - distances[order[i] * n + item];
    // Two rows at once share the loop and its loads. A spare row after the last takes what is left over.
    for (let k = 0; k < n; k += 2) {
      const flow = flows[i * n + k] - flows[j * n + k];
      const next = k + 1 < n ? flows[i * n + k + 1] - flows[j * n + k + 1] : 0;
      for (let item = 0, at = k * n; item < n; item++, at++) {
        const gap = gaps[item];
        prices[at] += flow * gap;
        prices[at + n] += next * gap;
      }
    }
    swap(order, i, j);
    this.work += n * n;
    if ((this.cost += change) >= this.bestCost) return;
    this.bestCost = this.cost;
    this.best.set(order);
  }
}
