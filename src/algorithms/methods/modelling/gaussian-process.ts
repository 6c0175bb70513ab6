import { exp, log } from '../../../space/math.js';
import type { Axes, Point } from './axes.js';
import { Cholesky, dot } from '../../numbers/cholesky.js';

/** The noise's variance over the signal's. The least keeps the matrix positive definite; ripples pass for noise. */
const LEAST_LOG_NOISE = log(1e-10);
/**
 * The priors, in logarithms: the usual noise, and the standard deviations of that and of an axis's weight about the others'.
 * Where there is known to be noise, it must not pass for one axis's ripples, nor hide another's slope.
 */
const PRIORS = {
  exact: { noise: log(1e-4), noiseDoubt: 5, axisDoubt: 1.5 },
  noisy: { noise: log(1e-2), noiseDoubt: 2, axisDoubt: 0.8 },
};
/** The standard deviation of the axes' mean weight. */
const SHARED_DOUBT = 2;
/** Rprop: a parameter's step grows while its slope keeps its sign, and halves when it turns. */
const STEP = { first: 0.4, least: 0.05, most: 1, growth: 1.3 };

/** Matérn's correlation of order 5/2, at a squared distance. */
function correlation(square: number): number {
  const distance = Math.sqrt(square);
  return (1 + distance + square / 3) * exp(-distance);
}

/** A Gaussian process that learns how much each axis matters. Only what it has learnt is saved; `fit` makes the rest. */
export class GaussianProcess {
  /** Logarithms: the weight of each axis over the spread of the points along it, and last the noise. */
  private readonly parameters: Float64Array;
  /** Signed as the last step was. */
  private readonly steps: Float64Array;
  /** Of each axis in a squared distance, at the last fit. */
  readonly weights: Float64Array;
  readonly #axes: Axes;
  readonly #factor: Cholesky;
  /** A row of coordinates for each axis. */
  readonly #coordinates: Float64Array;
  /** Square matrices: the squared distances between points, and scratch. */
  readonly #squares: Float64Array;
  readonly #matrix: Float64Array;
  readonly #coefficients: Float64Array;
  /** The point of the last prediction, with its squared distances and its correlations to the others. */
  readonly #query: Float64Array;
  readonly #querySquares: Float64Array;
  readonly #row: Float64Array;
  #noises?: readonly number[];
  #fitted = 0;
  #mean = 0;
  #variance = 0;

  constructor(axes: Axes, capacity: number) {
    this.#axes = axes;
    this.parameters = new Float64Array(axes.count + 1);
    this.steps = new Float64Array(axes.count + 1);
    this.weights = new Float64Array(axes.count).fill(1);
    this.#factor = new Cholesky(capacity);
    this.#coordinates = new Float64Array(axes.count * capacity);
    this.#squares = new Float64Array(capacity * capacity);
    this.#matrix = new Float64Array(capacity * capacity);
    this.#coefficients = new Float64Array(capacity);
    this.#query = new Float64Array(axes.count);
    this.#querySquares = new Float64Array(capacity);
    this.#row = new Float64Array(capacity);
    this.forget();
  }

  forget(): void {
    this.parameters.fill(0)[this.#axes.count] = PRIORS.exact.noise;
    this.steps.fill(STEP.first);
  }

  /**
   * Takes `rounds` steps towards the likeliest parameters, and then is ready to predict.
   * Only noisy values have `noises`: the variance of each, as a multiple of the noise that it learns.
   */
  fit(points: readonly Point[], values: readonly number[], rounds: number, noises?: readonly number[]): void {
    this.#noises = noises;
    const axes = this.#axes;
    const { capacity } = this.#factor;
    this.#fitted = points.length;
    this.#mean = values.reduce((sum, value) => sum + value) / values.length;
    const spreads = this.weights.map((_, axis) => {
      let total = 0;
      points.forEach((point, j) => {
        this.#coordinates[axis * capacity + j] = point[axis];
        total += axes.gap(axis, point[axis], points[0][axis]);
      });
      return axes.ordered[axis] && total > 0 ? total / points.length : 1 / 2;
    });
    for (let round = 0; ; round++) {
      spreads.forEach((spread, i) => (this.weights[i] = exp(this.parameters[i]) / spread / axes.count));
      this.factorise(points, values);
      if (round === rounds || !(this.#variance > 0)) break;
      this.climb(this.slopes(points));
    }
  }

  meanAt(point: Point): number {
    const { size } = this.#factor;
    const [query, squares, row] = [this.#query, this.#querySquares, this.#row];
    // A search changes few coordinates at a time.
    for (let axis = 0; axis < point.length; axis++) {
      if (point[axis] === query[axis]) continue;
      this.addGaps(axis, query[axis], -this.weights[axis], size);
      this.addGaps(axis, (query[axis] = point[axis]), this.weights[axis], size);
    }
    for (let j = 0; j < size; j++) row[j] = correlation(Math.abs(squares[j]));
    return this.#mean + dot(row, 0, this.#coefficients, 0, this.#fitted);
  }

  /** The standard deviation where the mean was last asked for. Ask only once. */
  deviation(): number {
    return Math.sqrt(this.#variance * Math.max(0, 1 - this.#factor.solveLower(this.#row)));
  }

  /** The standard deviation of a value's noise. */
  get scatter(): number {
    return Math.sqrt(this.#variance * this.noise);
  }

  /** How far value i of the last fit lies above the mean there. */
  residual(i: number): number {
    return this.noiseOf(i) * this.#coefficients[i];
  }

  /** Takes a point as known to have its predicted value, so that the rest of a generation looks elsewhere. */
  expect(point: Point): void {
    const factor = this.#factor;
    if (factor.size === factor.capacity) return;
    this.meanAt(point);
    point.forEach(
      (coordinate, axis) => (this.#coordinates[axis * factor.capacity + factor.size] = coordinate),
    );
    this.#querySquares[factor.size] = 0;
    factor.append(this.#row, 1 + this.noise, this.noise);
  }

  private get noise(): number {
    return exp(this.parameters[this.#axes.count]);
  }

  private noiseOf(i: number): number {
    return this.noise * (this.#noises?.[i] ?? 1);
  }

  private addGaps(axis: number, coordinate: number, weight: number, count: number): void {
    const [coordinates, squares] = [this.#coordinates, this.#querySquares];
    const from = axis * this.#factor.capacity;
    if (this.#axes.isMetric[axis]) {
      for (let j = 0; j < count; j++) {
        const gap = coordinates[from + j] - coordinate;
        squares[j] += weight * gap * gap;
      }
    } else for (let j = 0; j < count; j++) if (coordinates[from + j] !== coordinate) squares[j] += weight;
  }

  private factorise(points: readonly Point[], values: readonly number[]): void {
    const [factor, squares, row, coefficients] = [
      this.#factor,
      this.#querySquares,
      this.#row,
      this.#coefficients,
    ];
    const { weights } = this;
    factor.size = 0;
    for (let i = 0; i < points.length; i++) {
      squares.fill(0);
      for (let axis = 0; axis < weights.length; axis++) this.addGaps(axis, points[i][axis], weights[axis], i);
      for (let j = 0; j < i; j++) row[j] = correlation((this.#squares[i * factor.capacity + j] = squares[j]));
      const noise = this.noiseOf(i);
      factor.append(row, 1 + noise, noise);
      coefficients[i] = values[i] - this.#mean;
    }
    this.#query.set(points[points.length - 1]);
    factor.solve(coefficients);
    this.#variance =
      values.reduce((sum, value, i) => sum + (value - this.#mean) * coefficients[i], 0) / values.length;
  }

  /** Of the log likelihood: ½ tr((α αᵀ / σ² − K⁻¹) ∂K), with α the coefficients and σ² the variance. */
  private slopes(points: readonly Point[]): Float64Array {
    const [axes, matrix, coefficients, gaps] = [
      this.#axes,
      this.#matrix,
      this.#coefficients,
      this.#querySquares,
    ];
    const { capacity } = this.#factor;
    const slopes = new Float64Array(axes.count + 1);
    this.#factor.invert(matrix);
    for (let i = 0; i < points.length; i++) {
      const from = i * capacity;
      const scaled = coefficients[i] / this.#variance;
      slopes[axes.count] += (this.noiseOf(i) * (scaled * coefficients[i] - matrix[from + i])) / 2;
      for (let j = 0; j < i; j++) {
        const distance = Math.sqrt(this.#squares[from + j]);
        matrix[from + j] =
          ((matrix[from + j] - scaled * coefficients[j]) * (1 + distance) * exp(-distance)) / 6;
      }
      for (let axis = 0; axis < axes.count; axis++) {
        gaps.fill(0, 0, i);
        this.addGaps(axis, points[i][axis], this.weights[axis], i);
        slopes[axis] += dot(matrix, from, gaps, 0, i);
      }
    }
    return slopes;
  }

  private climb(slopes: Float64Array): void {
    const { parameters, steps } = this;
    const { count } = this.#axes;
    const shared = parameters.subarray(0, count).reduce((sum, each) => sum + each) / count;
    const prior = this.#noises ? PRIORS.noisy : PRIORS.exact;
    slopes.forEach((slope, i) => {
      const pull =
        i < count
          ? (parameters[i] - shared) / prior.axisDoubt ** 2 + shared / SHARED_DOUBT ** 2 / count
          : (parameters[i] - prior.noise) / prior.noiseDoubt ** 2;
      const sign = slope > pull ? 1 : -1;
      const length = Math.abs(steps[i]) * (sign * steps[i] > 0 ? STEP.growth : 1 / 2);
      parameters[i] += steps[i] = sign * Math.max(STEP.least, Math.min(STEP.most, length));
    });
    parameters[count] = Math.max(LEAST_LOG_NOISE, Math.min(0, parameters[count]));
  }
}
