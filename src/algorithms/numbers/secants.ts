import { Cholesky, dot } from './cholesky.js';

/** With more numbers it keeps nothing, since a descent seldom takes a step for each within one quadratic. */
const MOST_NUMBERS = 30;
/** Each step must add this many times more of a new direction than the steps disagree by. */
const TRUST = 30;
const LEAST_DISAGREEMENT = 1e-6;

/**
 * The last steps S of a descent, and the changes Y of the slope along them. On a quadratic, SᵀY is symmetric and
 * S (SᵀY)⁻¹ Sᵀ is the inverse of the second derivatives. BFGS's own matrix steers well but can be far from those.
 */
export class Secants {
  /** How many it has been given. */
  count = 0;
  /** The latest first. */
  private steps: Float64Array[] = [];
  private changes: Float64Array[] = [];

  add(step: Float64Array, slopeChange: Float64Array): void {
    if (step.length > MOST_NUMBERS) return;
    this.count++;
    this.steps = [step, ...this.steps].slice(0, step.length);
    this.changes = [slopeChange, ...this.changes].slice(0, step.length);
  }

  /**
   * The shape of the valley: the covariance of the points within some cost of its bottom, with the numbers held that
   * the last step left alone. Undefined unless the steps span the others and agree on one quadratic.
   */
  covariance(): Float64Array | undefined {
    const { steps, changes } = this;
    const [latest] = steps;
    const n = latest.length;
    const free = latest.filter((along) => along !== 0).length;
    if (free < 2 || steps.length < free) return undefined;
    if (steps.slice(0, free).some((step) => step.some((along, i) => along !== 0 && latest[i] === 0)))
      return undefined;
    const sizes = steps.map((step, a) => Math.sqrt(dot(step, 0, changes[a], 0, n)));
    const bend = (a: number, b: number): number => dot(steps[a], 0, changes[b], 0, n) / sizes[a] / sizes[b];
    const factor = new Cholesky(free);
    const row = new Float64Array(free);
    let [disagreement, leastNew] = [LEAST_DISAGREEMENT, 1];
    for (let a = 0; a < free; a++) {
      for (let b = 0; b < a; b++) {
        row[b] = (bend(a, b) + bend(b, a)) / 2;
        disagreement = Math.max(disagreement, Math.abs(bend(a, b) - bend(b, a)));
      }
      leastNew = Math.min(leastNew, 1 - factor.solveLower(row.slice()));
      if (!(leastNew > TRUST * disagreement)) return undefined;
      factor.append(row, 1, 0);
    }
    const rows = Array.from(latest, (_, i) => row.map((_, a) => steps[a][i] / sizes[a]));
    for (const each of rows) factor.solveLower(each);
    return Float64Array.from({ length: n * n }, (_, k) =>
      dot(rows[Math.floor(k / n)], 0, rows[k % n], 0, free),
    );
  }
}
