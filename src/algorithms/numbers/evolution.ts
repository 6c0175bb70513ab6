import { Population } from '../../space/population.js';
import type { Random } from '../../space/random.js';
import type { SearchSpace } from '../../space/search-space.js';
import type { Archive } from '../archive/archive.js';
import type { Model } from '../model.js';
import { BestScore, rank, type Scores } from '../ranking.js';
import { Correlations } from './correlations.js';
import { Gaussian } from './gaussian.js';
import type { Numbers } from './numbers.js';

/** Within this of a bound, a coordinate bends towards it along a parabola, so that a best value on the bound is a smooth optimum. */
const BEND = 0.05;
/** A whole number keeps a deviation of up to this many steps, so that its neighbours are still tried. */
const MARGIN = 0.2;
/** No number spreads wider than this share of its range. */
const WIDEST = 1 / 3;
/** Costs that differ by less than this share of their size are rounding. */
const ROUNDING = 1e-14;
/** A run is hopeless once its costs vary by less than this share of their distance from the record. */
const HOPELESS = 1e-3;

/** A Gaussian narrows to this share of each range only once it has the shape of its valley. */
const NARROW = 1e-4;
/** Three-point Gauss–Hermite quadrature: deviations and weights. It is exact for a straight line and for a bend. */
const NODES = [
  [-Math.sqrt(3), 1 / 6],
  [0, 2 / 3],
  [Math.sqrt(3), 1 / 6],
];

/** A restart's spread, as a share of each range, and the most that its generations grow. */
export const RESTART = { sigma: 0.2, mostGrowth: 256 };

/** Any coordinate as a position in [0, 1], mirrored at the bounds. */
function fold(coordinate: number): number {
  if (coordinate >= BEND && coordinate <= 1 - BEND) return coordinate;
  const period = 2 + 4 * BEND;
  const along = Math.abs(coordinate + BEND - period * Math.round((coordinate + BEND) / period));
  const left = period / 2 - along;
  if (along < 2 * BEND) return (along * along) / (4 * BEND);
  return left < 2 * BEND ? 1 - (left * left) / (4 * BEND) : along - BEND;
}

function unfold(position: number): number {
  if (position < BEND) return Math.sqrt(4 * BEND * position) - BEND;
  return position > 1 - BEND ? 1 - unfold(1 - position) : position;
}

/** One run of CMA-ES on the numbers of a space, within their bounds. The other variables stay as they were at its start. */
export class Evolution {
  readonly gaussian: Gaussian;
  /** As they were when it last improved on the record. */
  readonly correlations: Correlations;
  readonly best = new BestScore();
  /** The solution whose numbers it changes. */
  readonly genes: Float64Array;
  private readonly median = new BestScore();
  private gainedAt = 0;
  /** The record's cost after the last generation that it was told. */
  private record = Infinity;
  /** The best score of each of the latest generations, as a ring. While none is feasible, it is the violation. */
  private recent = new Float64Array(0);
  private strings = new Uint8Array(0);
  readonly #numbers: Numbers;
  readonly #space: SearchSpace;
  readonly #point: Float64Array;
  #order = new Int32Array(0);
  #population?: Population;

  constructor(numbers: Numbers, random: Random) {
    this.#numbers = numbers;
    this.#space = numbers.space as SearchSpace;
    this.#point = new Float64Array(numbers.count);
    this.gaussian = new Gaussian(numbers.count, random);
    this.correlations = new Correlations(numbers, 'gaussian');
    this.genes = new Float64Array(this.#space.genes);
  }

  get population(): Population {
    if (this.#population?.bytes !== this.strings)
      this.#population = new Population(this.strings, this.#space.bits);
    return this.#population;
  }

  /** Centres it on the numbers of `genes`. `sigma` is a share of each range. */
  start(genes: Float64Array, sigma: number, size: number): void {
    const numbers = this.#numbers;
    this.genes.set(genes);
    this.gaussian.start(numbers.pointOf(genes).map(unfold), sigma, size);
    this.best.clear();
    this.median.clear();
    this.gainedAt = 0;
    this.recent = new Float64Array(10 + Math.ceil((30 * numbers.count) / size)).fill(NaN);
    this.strings = new Uint8Array(size * this.#space.bits);
    this.keepSpreads();
  }

  /** Where number i is, this many standard deviations from its mean. */
  positionOf(i: number, deviations = 0): number {
    return fold(this.gaussian.mean[i] + deviations * this.gaussian.deviation(i));
  }

  /** The `shares` of the best solutions, with the Gaussian's bands. It has none for portions, which it does not see as the user does. */
  show(shares: Model): Model {
    if (!shares.bands || this.#space.hasPortions) return shares;
    const [means, deviations] = [shares.bands.means.slice(), shares.bands.deviations.slice()];
    const { binned } = this.#space;
    let place = 0;
    this.#numbers.fields.forEach((field, i) => {
      if (!field.scale.isBinned) return;
      place = binned.indexOf(field, place);
      const expect = (of: (position: number) => number): number =>
        NODES.reduce((sum, [node, weight]) => sum + weight * of(this.positionOf(i, node)), 0);
      const mean = expect((position) => position);
      means[place] = mean;
      deviations[place] = Math.sqrt(expect((position) => (position - mean) ** 2));
    });
    return { ...shares, bands: { means, deviations, gaussian: true } };
  }

  meanString(mean = this.gaussian.mean): Uint8Array {
    const [genes, string] = [this.genes.slice(), new Uint8Array(this.#space.bits)];
    this.#numbers.place(mean.map(fold), genes);
    this.#space.write(genes, string);
    return string;
  }

  ask(): Population {
    const { gaussian, genes, strings } = this;
    const [point, space] = [this.#point, this.#space];
    for (let j = 0; j < gaussian.size; j++) {
      gaussian.sample(j, point);
      for (let i = 0; i < point.length; i++) point[i] = fold(point[i]);
      this.#numbers.place(point, genes);
      space.write(genes, strings, j * space.bits);
    }
    return this.population;
  }

  /** Returns whether the run is over. */
  tell(scores: Scores, { best: record, jitter }: Archive): boolean {
    const { gaussian, recent } = this;
    const { costs, violations } = scores;
    if (this.#order.length !== gaussian.size) this.#order = new Int32Array(gaussian.size);
    const order = this.#order;
    rank(scores, order);
    gaussian.update(order);
    const isFrozen = this.keepSpreads();
    const [first, middle] = [order[0], order[order.length >> 1]];
    const hasGained = this.best.offer(scores, first);
    if (this.median.offer(scores, middle) || hasGained) this.gainedAt = gaussian.generations;
    const isRecord = violations[first] === 0 && costs[first] === record.cost;
    if (isRecord && this.record - record.cost > ROUNDING * Math.abs(record.cost) && this.isNarrow)
      this.correlations.keep(
        gaussian.covariance,
        (i) => this.positionOf(i),
        (i) => this.positionOf(i, 1) < this.positionOf(i, -1),
      );
    this.record = record.cost;
    const value = (recent[gaussian.generations % recent.length] = violations[first] || costs[first]);

    let [least, most] = [value, value];
    for (const each of recent) [least, most] = [Math.min(least, each), Math.max(most, each)];
    const behind = violations[first] > 0 ? 0 : this.best.cost - record.cost;
    if (most - least <= Math.max(ROUNDING * Math.abs(value), HOPELESS * behind, jitter / 4)) return true;
    const stalled = (gaussian.generations - this.gainedAt) / recent.length;
    return stalled > (isFrozen ? 0.5 : 3) || !(gaussian.sigma > 0);
  }

  /** A whole number counts as narrow within a step. */
  private get isNarrow(): boolean {
    return this.#numbers.scales.every(
      ({ count }, i) => this.gaussian.deviation(i) < Math.max(NARROW, 1 / count),
    );
  }

  /** Holds each number's spread within its limits. Returns whether all are at their least. */
  private keepSpreads(): boolean {
    const { gaussian } = this;
    const numbers = this.#numbers;
    const margin = Math.min(MARGIN, gaussian.rates.mass / numbers.count);
    let isFrozen = true;
    for (let i = 0; i < numbers.count; i++) {
      const deviation = gaussian.deviation(i);
      const least = margin * numbers.grain(i, fold(gaussian.mean[i]));
      gaussian.stretch[i] *= Math.min(WIDEST, Math.max(least, deviation)) / deviation;
      isFrozen &&= deviation < 1.5 * least;
    }
    return isFrozen;
  }
}
