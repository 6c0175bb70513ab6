import { LEAST_CORRELATION } from '../../space/limits.js';
import type { Interactions } from '../model.js';
import type { Numbers } from './numbers.js';

const MOST_NUMBERS = 100;
/** A number this share of its range from a bound is held by it. */
const ON_BOUND = 1e-6;

/** How the numbers go together near the best solution, for the charts. It keeps a matrix, and works them out when asked. */
export class Correlations {
  /** The lower triangle of a covariance. It is empty until one is kept. */
  private matrix = new Float64Array(0);
  /** For each number: 1, or −1 where the matrix has it mirrored, or 0 where it is left out. */
  private readonly signs: Int8Array;
  readonly #numbers: Numbers;
  readonly #source: NonNullable<Interactions['correlated']>;
  #known?: Interactions;

  constructor(numbers: Numbers, source: NonNullable<Interactions['correlated']>) {
    this.#numbers = numbers;
    this.#source = source;
    this.signs = new Int8Array(numbers.count);
  }

  /** `matrix` belongs to the point with these positions. */
  keep(matrix: Float64Array, positionOf: (i: number) => number, isMirrored?: (i: number) => boolean): void {
    const { count, fields } = this.#numbers;
    if (count < 2 || count > MOST_NUMBERS) return;
    if (this.matrix.length === 0) this.matrix = new Float64Array(matrix.length);
    this.matrix.set(matrix);
    for (let i = 0; i < count; i++) {
      const isFree = !fields[i].isPortion && Math.abs(positionOf(i) - 0.5) < 0.5 - ON_BOUND;
      this.signs[i] = !isFree ? 0 : isMirrored?.(i) ? -1 : 1;
    }
    this.#known = undefined;
  }

  get interactions(): Interactions | undefined {
    if (this.matrix.length === 0) return undefined;
    return (this.#known ??= {
      pairs: this.pairs(),
      measured: false,
      isWhole: false,
      correlated: this.#source,
    });
  }

  private pairs(): Interactions['pairs'] {
    const { signs, matrix: covariance } = this;
    const { count: n, fields } = this.#numbers;
    const pairs: Interactions['pairs'] = [];
    for (let i = 0; i < n; i++)
      for (let j = 0; j < i; j++) {
        const size = Math.sqrt(covariance[i * n + i]) * Math.sqrt(covariance[j * n + j]);
        const correlation = Math.max(-1, Math.min(1, (signs[i] * signs[j] * covariance[i * n + j]) / size));
        if (Math.abs(correlation) >= LEAST_CORRELATION)
          pairs.push([fields[j].from, fields[i].from, correlation]);
      }
    return pairs.sort((a, b) => Math.abs(b[2]) - Math.abs(a[2]));
  }
}
