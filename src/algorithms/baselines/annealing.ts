import { exp, log } from '../../space/math.js';
import { Walk } from './walk.js';

const CALIBRATION_STEPS = 100;
/** A longer budget is spent on cooling again. */
const MAX_PASSES = 10_000;

/** Simulated annealing with single flips. It learns the scale from a short random walk, then cools geometrically over the budget. */
export class Annealing extends Walk {
  readonly #period = Math.min(this.options.maxEvaluations, MAX_PASSES * this.neighbours);
  private readonly changes = new Float64Array(CALIBRATION_STEPS);
  private calibrated = 0;
  private steps = 0;
  private hot = 0;
  private logCooling = 0;

  protected accepts(cost: number, violation: number): boolean {
    this.steps++;
    if (violation !== this.violation) return violation < this.violation;
    const loss = cost - this.cost;
    if (loss === 0 || !Number.isFinite(loss)) return cost <= this.cost;
    if (this.calibrated < CALIBRATION_STEPS) {
      this.calibrate(Math.abs(loss));
      return true;
    }
    if (loss < 0) return true;
    const temperature = this.hot * exp((this.logCooling * (this.steps % this.#period)) / this.#period);
    return this.random.uniform() < exp(-loss / temperature);
  }

  /** At first the median change is taken with chance e⁻¹·⁵; at last a small one is taken once in ten passes over the bits. */
  private calibrate(change: number): void {
    this.changes[this.calibrated++] = change;
    if (this.calibrated < CALIBRATION_STEPS) return;
    this.changes.sort();
    this.hot = this.changes[CALIBRATION_STEPS / 2] / 1.5;
    this.logCooling = log(this.changes[CALIBRATION_STEPS / 10] / log(10 * this.neighbours) / this.hot);
  }
}
