import { log } from '../../../space/math.js';
import { beats } from '../../ranking.js';
import type { Axes, Point } from './axes.js';
import { GaussianProcess } from './gaussian-process.js';

export interface Trial {
  point: Point;
  cost: number;
  violation: number;
}

/** The model sees only the trials nearest the centre. That bounds its time, and sharpens it as the search closes in. */
const WINDOW = { least: 50, perAxis: 5, most: 110 };
/** Room for the proposals of one generation. Those past it do not repel the later ones. */
const MOST_EXPECTED = 64;
/** Steps on the model's parameters in a generation: more while trials are few, since they are then cheap and the parameters unsettled. */
const ROUNDS = { early: 4, late: 2, earlyTrials: 40 };
/** Costs above this quantile count by their logarithm, and at most as `WORST`, so that outliers do not flatten the rest. */
const PLAIN_QUANTILE = 0.75;
const WORST = 5;
/** What it costs a point, in those units, for each unit by which it is expected on the infeasible side. */
const INFEASIBLE_PENALTY = 20;
/** Feasible trials are labelled −1 and the others from 1 up, so a point is safer than not below 0. */
const SAFE_LABEL = -0.3;

const windowOf = (axes: number): number => Math.min(WINDOW.most, WINDOW.least + WINDOW.perAxis * axes);

/** About the nanoseconds that fitting and proposing take for each trial, once there are this many. */
export function workOfTrial(axes: number, trials: number): number {
  const seen = Math.min(trials, windowOf(axes));
  return 1e5 + seen * seen * (55 + 0.2 * seen + 0.6 * axes);
}

export function outdoes(a: Trial, b: Trial): boolean {
  return beats(a.cost, a.violation, b.cost, b.violation);
}

/** The least becomes 0, and `PLAIN_QUANTILE` of the rest 1, whatever the shift and the scale. */
function warp(values: readonly number[]): number[] {
  const sorted = values.filter(Number.isFinite).sort((a, b) => a - b);
  // Halves, since the difference of two finite numbers can overflow.
  const excess = (value: number): number => value / 2 - sorted[0] / 2;
  const above = sorted.map(excess).filter((each) => each > 0);
  const unit = above[Math.floor(PLAIN_QUANTILE * (above.length - 1))] ?? 1;
  return values.map((value) => {
    if (!Number.isFinite(value)) return value < 0 ? -1 : 1;
    const share = excess(value) / unit;
    return share <= 1 ? share : Math.min(WORST, 1 + log(share));
  });
}

function isUsable({ cost, violation }: Trial): boolean {
  return violation === 0 && cost < Infinity;
}

/** Predicts near a centre what a point will cost, and whether it will be feasible. */
export class Surrogate {
  private readonly cost: GaussianProcess;
  private readonly feasibility: GaussianProcess;
  readonly #axes: Axes;
  readonly #window: number;
  #isConstrained = false;

  constructor(axes: Axes) {
    this.#axes = axes;
    this.#window = windowOf(axes.count);
    this.cost = new GaussianProcess(axes, this.#window + MOST_EXPECTED);
    this.feasibility = new GaussianProcess(axes, this.#window);
  }

  /** How much each axis matters. */
  get weights(): Float64Array {
    return this.cost.weights;
  }

  forget(): void {
    this.cost.forget();
    this.feasibility.forget();
  }

  /** `centre` is the best of the trials. While that is infeasible, the violation stands in for the cost. */
  fit(trials: readonly Trial[], centre: Trial): void {
    const near = trials
      .map((trial) => ({ trial, distance: this.#axes.distance(trial.point, centre.point, this.weights) }))
      .sort((a, b) => a.distance - b.distance)
      .slice(0, this.#window)
      .map(({ trial }) => trial);
    const rounds = trials.length <= ROUNDS.earlyTrials ? ROUNDS.early : ROUNDS.late;
    const fit = (process: GaussianProcess, some: Trial[], values: number[]): void =>
      process.fit(
        some.map(({ point }) => point),
        values,
        rounds,
      );
    const usable = near.filter(isUsable);
    const violations = warp(near.map((trial) => (isUsable(trial) ? 0 : trial.violation || Infinity)));
    this.#isConstrained = usable.length > 0 && usable.length < near.length;
    if (usable.length === 0) fit(this.cost, near, violations);
    else fit(this.cost, usable, warp(usable.map(({ cost }) => cost)));
    if (this.#isConstrained)
      fit(
        this.feasibility,
        near,
        near.map((trial, j) => (isUsable(trial) ? -1 : 1 + violations[j])),
      );
  }

  /** The cost that a point would have if it turned out `optimism` standard deviations better than expected. */
  hopeAt(point: Point, optimism: number): number {
    const hope = this.cost.meanAt(point) - (optimism && optimism * this.cost.deviation());
    if (!this.#isConstrained) return hope;
    return hope + INFEASIBLE_PENALTY * Math.max(0, this.feasibility.meanAt(point) - SAFE_LABEL);
  }

  expect(point: Point): void {
    this.cost.expect(point);
  }
}
