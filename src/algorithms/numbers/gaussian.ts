// CMA-ES. Equation numbers are those of Hansen's "The CMA Evolution Strategy: A Tutorial" (arXiv:1604.00772).
import { exp, log, power } from '../../space/math.js';
import type { Random } from '../../space/random.js';
import { Cholesky } from './cholesky.js';

/** With more numbers it learns only their variances (Ros and Hansen, 2008), so that an evaluation's cost grows linearly. */
export const MOST_CORRELATED = 100;

export const usualSize = (count: number): number => 4 + Math.floor(3 * log(count));

/** The weights and learning rates for `n` numbers and generations of `size`. */
export interface Rates {
  weights: Float64Array;
  /** μ_eff. */
  mass: number;
  cSigma: number;
  damping: number;
  cPath: number;
  cOne: number;
  cMu: number;
}

/** (49) to (58). */
export function ratesOf(n: number, size: number): Rates {
  const raw = Float64Array.from({ length: size }, (_, k) => log((size + 1) / 2) - log(k + 1));
  const sum = (values: Float64Array): number => values.reduce((total, value) => total + value, 0);
  const massOf = (values: Float64Array): number => sum(values) ** 2 / sum(values.map((w) => w * w));
  const [good, bad] = [raw.filter((w) => w > 0), raw.filter((w) => w < 0)];
  const mass = massOf(good);
  const speed = n > MOST_CORRELATED ? (n + 2) / 3 : 1;
  const cOne = Math.min(0.5, (2 * speed) / ((n + 1.3) * (n + 1.3) + mass));
  const cMu = Math.min(1 - cOne, (2 * speed * (0.25 + mass + 1 / mass - 2)) / ((n + 2) * (n + 2) + mass));
  const negative = Math.min(1 + cOne / cMu, 1 + (2 * massOf(bad)) / (mass + 2), (1 - cOne - cMu) / (n * cMu));
  const [perGood, perBad] = [1 / sum(good), -negative / sum(bad)];
  const cSigma = (mass + 2) / (n + mass + 5);
  return {
    weights: raw.map((w) => w * (w > 0 ? perGood : perBad)),
    mass,
    cSigma,
    damping: 1 + 2 * Math.max(0, Math.sqrt((mass - 1) / (n + 1)) - 1) + cSigma,
    cPath: (4 + mass / n) / (n + 4 + (2 * mass) / n),
    cOne,
    cMu,
  };
}

/** A normal distribution that adapts its mean, step size and covariance C to the ranks of its samples. */
export class Gaussian {
  readonly mean: Float64Array;
  sigma = 1;
  size = 0;
  generations = 0;
  /** Its lower triangle, or only the variances. */
  readonly covariance: Float64Array;
  /** Widens a number beyond what C says, where it must keep a least spread. */
  readonly stretch: Float64Array;
  private readonly sigmaPath: Float64Array;
  private readonly path: Float64Array;
  /** Any L with L Lᵀ = C serves as its root (Krause, Arbonès and Igel, 2016), so no eigenvalues are needed. */
  private readonly factor?: Cholesky;
  private factoredAt = 0;
  /** A row for each sample: z from N(0, I), and y = L z. */
  private normals = new Float64Array(0);
  private steps = new Float64Array(0);
  readonly #n: number;
  readonly #random: Random;
  readonly #row: Float64Array;
  #rates?: Rates;

  constructor(n: number, random: Random) {
    this.#n = n;
    this.#random = random;
    [this.mean, this.stretch, this.sigmaPath, this.path, this.#row] = [0, 1, 2, 3, 4].map(
      () => new Float64Array(n),
    );
    this.factor = n > MOST_CORRELATED ? undefined : new Cholesky(n);
    this.covariance = new Float64Array(this.factor ? n * n : n);
  }

  get rates(): Rates {
    if (this.#rates?.weights.length !== this.size) this.#rates = ratesOf(this.#n, this.size);
    return this.#rates;
  }

  /** About the nanoseconds that a sample costs. */
  get workOfSample(): number {
    return this.#n * (60 + (this.factor ? 2 * this.#n : 0));
  }

  start(mean: ArrayLike<number>, sigma: number, size: number): void {
    this.mean.set(mean);
    [this.sigma, this.size, this.generations, this.factoredAt] = [sigma, size, 0, 0];
    for (const vector of [this.covariance, this.sigmaPath, this.path]) vector.fill(0);
    for (let i = 0; i < this.#n; i++) this.covariance[this.diagonal(i)] = this.stretch[i] = 1;
    this.factor?.factorise(this.covariance);
    [this.normals, this.steps] = [0, 1].map(() => new Float64Array(size * this.#n));
  }

  private diagonal(i: number): number {
    return this.factor ? i * this.#n + i : i;
  }

  deviation(i: number): number {
    return this.sigma * this.stretch[i] * Math.sqrt(this.covariance[this.diagonal(i)]);
  }

  /** For j < i. Undefined where it learns none. */
  correlation(i: number, j: number): number | undefined {
    const { covariance } = this;
    const n = this.#n;
    return this.factor && covariance[i * n + j] / Math.sqrt(covariance[i * n + i] * covariance[j * n + j]);
  }

  /** Draws sample j of the generation into `point`: (38) to (40). */
  sample(j: number, point: Float64Array): void {
    const { mean, sigma, stretch, factor, covariance, normals, steps } = this;
    const n = this.#n;
    for (let i = 0; i < n; i++) point[i] = normals[j * n + i] = this.#random.normal();
    if (factor) factor.multiply(point);
    else for (let i = 0; i < n; i++) point[i] *= Math.sqrt(covariance[i]);
    for (let i = 0; i < n; i++) point[i] = mean[i] + sigma * stretch[i] * (steps[j * n + i] = point[i]);
  }

  /** `order` lists the samples, best first. */
  update(order: Int32Array): void {
    const { mean, sigmaPath, path, normals, steps, stretch } = this;
    const { weights, mass, cSigma, damping, cPath, cOne, cMu } = this.rates;
    const [n, shift] = [this.#n, this.#row];
    this.generations++;

    let square = 0;
    for (let i = 0; i < n; i++) {
      let normal = 0;
      shift[i] = 0;
      for (let k = 0; weights[k] > 0; k++) {
        normal += weights[k] * normals[order[k] * n + i];
        shift[i] += weights[k] * steps[order[k] * n + i]; // (41)
      }
      mean[i] += this.sigma * stretch[i] * shift[i]; // (42)
      sigmaPath[i] = (1 - cSigma) * sigmaPath[i] + Math.sqrt(cSigma * (2 - cSigma) * mass) * normal; // (43)
      square += sigmaPath[i] * sigmaPath[i];
    }
    const length = Math.sqrt(square) / (Math.sqrt(n) * (1 - 1 / (4 * n) + 1 / (21 * n * n)));
    this.sigma *= exp(Math.min(1, (cSigma / damping) * (length - 1))); // (44)

    // h_σ: while σ is far too small, the path would stretch C instead.
    const isSettled = length / Math.sqrt(1 - power(1 - cSigma, 2 * this.generations)) < 1.4 + 2 / (n + 1);
    const gain = isSettled ? Math.sqrt(cPath * (2 - cPath) * mass) : 0;
    for (let i = 0; i < n; i++) path[i] = (1 - cPath) * path[i] + gain * shift[i]; // (45)

    // (47)
    let kept = 1 - cOne + (isSettled ? 0 : cOne * cPath * (2 - cPath));
    for (const weight of weights) kept -= cMu * weight;
    for (let k = 0; k < this.covariance.length; k++) this.covariance[k] *= kept;
    this.addSquare(cOne, path, 0);
    for (let k = 0; k < weights.length; k++) {
      const from = order[k] * n;
      let norm = 0;
      for (let i = 0; weights[k] < 0 && i < n; i++) norm += normals[from + i] * normals[from + i];
      this.addSquare(cMu * weights[k] * (weights[k] < 0 ? n / norm : 1), steps, from); // (46)
    }
    if ((this.generations - this.factoredAt) * (cOne + cMu) * n * 10 < 1) return;
    this.factor?.factorise(this.covariance);
    this.factoredAt = this.generations;
  }

  private addSquare(weight: number, vectors: Float64Array, from: number): void {
    const { covariance, factor } = this;
    const n = this.#n;
    for (let i = 0; i < n; i++) {
      const scaled = weight * vectors[from + i];
      if (!factor) covariance[i] += scaled * vectors[from + i];
      else for (let j = 0; j <= i; j++) covariance[i * n + j] += scaled * vectors[from + j];
    }
  }
}
