import type { GroupSizes } from '../group-sizes.js';
import { log, power } from '../math.js';
import type { Random } from '../random.js';

/** The losses that a sweep over all pairs should take for each item, at the start and the end. */
const HOT = 0.35;
const COLD = 0.025;
/** How far one sweep may change the temperature. */
const STEERING = 1.15;
/** A loss below this share of the temperature is a level step, and one above that multiple is never taken. */
const LOSS = { least: 0.1, most: 7 };

/** The group of each item, and what that changes. */
interface Outcome {
  groups: Int32Array;
  change: number;
}

/** Anneals the weights of `Affinities`, with no calls. A table of what each item would cost in each group prices a step at once. */
export class AffinityAnnealer {
  readonly #groups: Int32Array;
  readonly #counts: Int32Array;
  /** By pair, both ways round. */
  readonly #pairs: Float64Array;
  /** By group and item. */
  readonly #pulls: Float64Array;
  readonly #sizes: GroupSizes;
  #cost = 0;
  #best?: Outcome;

  constructor(sizes: GroupSizes, weights: Float64Array, start: Float64Array) {
    const n = sizes.items;
    this.#sizes = sizes;
    const groups = (this.#groups = Int32Array.from(start));
    const pairs = (this.#pairs = weights.slice(0, n * n));
    const pulls = (this.#pulls = weights.slice(n * n));
    this.#counts = new Int32Array(sizes.groups);
    for (let b = 0; b < n; b++) {
      this.#counts[groups[b]]++;
      for (let a = 0; a < b; a++) {
        const pair = (pairs[b * n + a] = pairs[a * n + b]);
        pulls[groups[a] * n + b] += pair;
        pulls[groups[b] * n + a] += pair;
      }
    }
  }

  /** Gives the best of its colder half. */
  run(sweeps: number, temperature: number, random: Random): Outcome {
    for (let sweep = 0; sweep < sweeps; sweep++) {
      const wanted = this.#sizes.items * HOT * power(COLD / HOT, sweep / sweeps);
      if (sweep === sweeps >> 1) this.#best = { groups: this.#groups.slice(), change: this.#cost };
      const losses = this.sweep(temperature, random);
      temperature *= losses < wanted ? STEERING : 1 / STEERING;
    }
    return this.#best as Outcome;
  }

  /** Gives how many losses it took. */
  private sweep(temperature: number, random: Random): number {
    const [groups, counts, pairs, pulls] = [this.#groups, this.#counts, this.#pairs, this.#pulls];
    const { items: n, groups: k, min, max, isFixed } = this.#sizes;
    const best = this.#best;
    let losses = 0;
    for (let turn = 0, first = random.pick(n); turn < n; turn++) {
      const a = (first + turn) % n;
      // Each b past the items stands for going alone to a group.
      for (let b = a + 1, end = isFixed ? n : n + k; b < end; b++) {
        const from = groups[a];
        const to = b < n ? groups[b] : b - n;
        let change = pulls[to * n + a] - pulls[from * n + a];
        if (b < n) change += pulls[from * n + b] - pulls[to * n + b] - 2 * pairs[a * n + b];
        else if (counts[from] === min || counts[to] === max) continue;
        if (change > LOSS.most * temperature || to === from) continue;
        if (change > 0 && change > -temperature * log(1 - random.uniform())) continue;
        if (change > LOSS.least * temperature) losses++;
        this.place(a, to);
        if (b < n) this.place(b, from);
        this.#cost += change;
        if (!best || this.#cost >= best.change) continue;
        best.change = this.#cost;
        best.groups.set(groups);
      }
    }
    return losses;
  }

  private place(item: number, to: number): void {
    const [pairs, pulls] = [this.#pairs, this.#pulls];
    const n = this.#groups.length;
    const from = this.#groups[item];
    this.#groups[item] = to;
    this.#counts[from]--;
    this.#counts[to]++;
    for (let other = 0; other < n; other++) {
      const pair = pairs[item * n + other];
      pulls[from * n + other] -= pair;
      pulls[to * n + other] += pair;
    }
  }
}
