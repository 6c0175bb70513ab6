import type { Population } from '../../space/population.js';
import type { SearchSpace } from '../../space/search-space.js';
import type { Model } from '../model.js';
import { Elite } from './elite.js';
import { type Ballots, countAgreeing } from './outvoting.js';

/** It keeps this many solutions, or as many as fit in `MOST_BITS` bits, but no fewer than `least`. */
const KEPT = { most: 64, least: 8 };
const MOST_BITS = 360_000;
/** With this many solutions tied for the best, they alone show which values matter. */
const ENOUGH_TIES = 16;
/** Otherwise it shows the best and one neighbour a gene, so that each value of a clear optimum has a share near 1. */
const MOST_SHOWN = 32;

/** The best distinct solutions, feasible or not. The share of each value among them is the picture of a search that has no model. */
export class Shares {
  readonly elite: Elite;
  private ties = 0;
  readonly #bits: number;
  readonly #space?: SearchSpace;
  #model?: Model;
  #wasNoisy = false;
  /** For each bit, how many of the kept solutions have it at 1. */
  #ones?: Int32Array;

  constructor(bits: number, space?: SearchSpace) {
    this.#bits = bits;
    this.#space = space;
    this.elite = new Elite(bits, Math.max(KEPT.least, Math.min(KEPT.most, Math.floor(MOST_BITS / bits))));
  }

  admits(cost: number, violation: number): boolean {
    return this.elite.admits(cost, violation) && violation < Infinity;
  }

  /** `hash` is NaN where it is not known. */
  offer(population: Population, index: number, cost: number, violation: number, hash: number): void {
    const { elite } = this;
    const last = elite.costs.length - 1;
    const isFullOfTies =
      elite.count > last && cost === elite.costs[last] && violation === elite.violations[last];
    // A plateau has no end of ties, so they are left alone once a run is too long to look its strings up.
    if (isFullOfTies) return Number.isNaN(hash) ? undefined : this.offerTie(population, index, cost);
    if (elite.offer(population, index, cost, violation, 0, Number.isNaN(hash) ? undefined : hash) >= 0)
      this.#model = this.#ones = undefined;
  }

  /** A search lingers near a few ties, whose free bits would seem to matter. So one replaces another where that takes the shares towards ½. */
  private offerTie(population: Population, index: number, cost: number): void {
    const { elite } = this;
    const rank = this.ties++ % elite.count;
    if (!this.tiesWithBest(elite.count - 1)) return;
    const ones = (this.#ones ??= this.countOnes(elite.count));
    const [kept, string] = [elite.at(rank), population.at(index)];
    // The change of Σ (ones − count / 2)².
    let change = 0;
    for (let bit = 0; bit < ones.length; bit++)
      change += (string[bit] - kept[bit]) * (2 * ones[bit] - elite.count) + (string[bit] ^ kept[bit]);
    if (change >= 0 || elite.has(population, index, cost)) return;
    for (let bit = 0; bit < ones.length; bit++) ones[bit] += string[bit] - kept[bit];
    kept.set(string);
    this.#model = undefined;
  }

  private countOnes(among: number): Int32Array {
    const ones = new Int32Array(this.#bits);
    for (let rank = 0; rank < among; rank++) {
      const string = this.elite.at(rank);
      for (let bit = 0; bit < ones.length; bit++) ones[bit] += string[bit];
    }
    return ones;
  }

  /** It counts fewer runners-up where they would outvote the best, except under noise, where the best may be luck. */
  model(isNoisy: boolean): Model {
    if (isNoisy !== this.#wasNoisy) [this.#model, this.#wasNoisy] = [undefined, isNoisy];
    return (this.#model ??= this.countShares(isNoisy ? this.countShown() : countAgreeing(this.ballots())));
  }

  private ballots(): Ballots {
    const space = this.#space;
    const ties = this.countTies();
    const strings = Array.from({ length: this.countShown() }, (_, rank) => this.elite.at(rank));
    // The genes of a subset are its bits.
    if (!space || space.fields.every(({ members }) => members) || strings.length === ties)
      return { rows: strings, ties, values: 2 };
    const isStretch = new Uint8Array(space.genes);
    for (const { gene } of space.binned) isStretch[gene] = 1;
    const rows = strings.map((string) => {
      const genes = new Float64Array(space.genes);
      space.read(string, genes);
      const shown = space.normalised(genes);
      for (const { gene, scale } of space.binned) shown[gene] = scale.binOf(shown[gene]);
      return shown;
    });
    const values = space.fields.reduce((most, { cells }) => Math.max(most, cells), 2);
    return { rows, ties, values, isStretch };
  }

  private tiesWithBest(rank: number): boolean {
    const { costs, violations, count } = this.elite;
    return rank < count && costs[rank] === costs[0] && violations[rank] === violations[0];
  }

  private countTies(): number {
    let ties = 1;
    while (this.tiesWithBest(ties)) ties++;
    return ties;
  }

  private countShown(): number {
    const { elite } = this;
    const [bits, space] = [this.#bits, this.#space];
    let among = this.countTies();
    const most = among >= ENOUGH_TIES ? among : Math.min(elite.count, MOST_SHOWN, (space?.genes ?? bits) + 1);
    // Infeasible solutions are shown only while there is no other.
    while (among < most && (elite.violations[among] === 0 || elite.violations[0] > 0)) among++;
    return among;
  }

  private countShares(among: number): Model {
    const { elite } = this;
    const space = this.#space;
    const probabilities = new Float64Array(this.countOnes(among));
    const chances = space && new Float64Array(space.cells);
    const genes = new Float64Array(space?.genes ?? 0);
    const binned = space?.binned ?? [];
    const [means, squares, counts] = [0, 1, 2].map(() => new Float64Array(binned.length));
    for (let rank = 0; space && rank < among; rank++) {
      space.read(elite.at(rank), genes);
      space.tally(genes, chances as Float64Array);
      const shown = space.normalised(genes);
      binned.forEach((field, i) => {
        if (!field.appliesIn(genes)) return;
        const before = counts[i]++;
        // Welford's method keeps a spread that is tiny beside its mean.
        const gap = field.scale.positionOf(shown[field.gene] + 0.5) - means[i];
        means[i] += gap / (before + 1);
        squares[i] += (gap * gap * before) / (before + 1);
      });
    }
    for (const sums of [probabilities, chances ?? []]) for (let k = 0; k < sums.length; k++) sums[k] /= among;
    const bands = { means, deviations: squares.map((sum, i) => Math.sqrt(sum / (counts[i] || 1))) };
    return { probabilities, chances, margin: 0, drift: 0, among, ...(binned.length > 0 && { bands }) };
  }
}
