import { Cholesky, dot } from './cholesky.js';
import { Secants } from './secants.js';

/** Powell's damping: a step may cut the curvature along itself to this share, and no further. */
const LEAST_SHARE = 0.2;

/** The second derivatives of a quadratic model, learnt from how the slope changes along each step: BFGS. */
export class Curvature {
  isKnown = false;
  readonly secants = new Secants();
  readonly factor: Cholesky;
  private readonly matrix: Float64Array;

  constructor(n: number) {
    this.matrix = new Float64Array(n * n);
    this.factor = new Cholesky(n);
  }

  along(axis: number): number {
    return this.matrix[axis * this.factor.capacity + axis];
  }

  /** `diagonal` must be positive. */
  reset(diagonal: Float64Array): void {
    this.matrix.fill(0);
    diagonal.forEach((value, i) => (this.matrix[i * diagonal.length + i] = value));
    this.factor.factorise(this.matrix);
  }

  update(step: Float64Array, slopeChange: Float64Array): void {
    const { matrix } = this;
    const n = step.length;
    this.secants.add(step, slopeChange);
    const expected = step.map((_, i) => dot(matrix, i * n, step, 0, n));
    const [modelled, seen] = [expected, slopeChange].map((change) => dot(change, 0, step, 0, n));
    const weight = seen > 0 ? 1 : ((1 - LEAST_SHARE) * modelled) / (modelled - seen);
    const change = slopeChange.map((value, i) => weight * value + (1 - weight) * expected[i]);
    const bend = dot(change, 0, step, 0, n);
    if (!(modelled > 0 && bend > 0 && Number.isFinite(modelled + bend))) return;
    for (let i = 0; i < n; i++)
      for (let j = 0; j < n; j++)
        matrix[i * n + j] += (change[i] / bend) * change[j] - (expected[i] / modelled) * expected[j];
    this.factor.factorise(matrix);
  }
}
