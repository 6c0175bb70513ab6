import { log } from '../../../space/math.js';
import { beats } from '../../ranking.js';
import type { Axes, Point } from './axes.js';
import { GaussianProcess } from './gaussian-process.js';

export interface Trial {
  point: Point;
  cost: number;
  violation: number;
  /** Under noise: how many calls its cost is worth, if it is a mean, and how many times their variance it seems to have. */
  calls?: number;
  doubt?: number;
}

/** The model sees only the trials nearest the centre. That bounds its time, and sharpens it as the search closes in. */
const WINDOW = { least: 50, perAxis: 5, most: 110 };
/** Room for the proposals of one generation. Those past it do not repel the later ones. */
const MOST_EXPECTED = 64;
/** Steps on the model's parameters in a generation: more while trials are few, since they are then cheap and the parameters unsettled. */
const ROUNDS = { early: 4, late: 2, earlyTrials: 40, unsettled: 12 };
/**
 * Costs above a quantile count by their logarithm, and at most as `WORST`, so that outliers do not flatten the rest.
 * Under noise the bend is smooth and late, since it is the far trials that tell where the bottom is.
 */
const WARPS = {
  exact: { quantile: 0.75, bend: (share: number) => (share <= 1 ? share : 1 + log(share)) },
  noisy: { quantile: 0.95, bend: (share: number) => log(1 + share) },
};
const WORST = 5;
/** What it costs a point, in those units, for each unit by which it is expected on the infeasible side. */
const INFEASIBLE_PENALTY = 20;
/** Feasible trials are labelled −1 and the others from 1 up, so a point is safer than not below 0. */
const SAFE_LABEL = -0.3;

/** Noise is taken to follow Student's t with these degrees of freedom, so that a timing that was held up counts for little. */
const DEGREES = 4;
/** Two trials are pooled if that shifts their value by less than this share of the noise. */
const POOLING_ERROR = 0.3;

export const windowOf = (axes: number): number => Math.min(WINDOW.most, WINDOW.least + WINDOW.perAxis * axes);

/** About the nanoseconds that fitting and proposing take for each trial, once there are this many. */
export function workOfTrial(axes: number, trials: number): number {
  const seen = Math.min(trials, windowOf(axes));
  return 1e5 + seen * seen * (55 + 0.2 * seen + 0.6 * axes);
}

export function outdoes(a: Trial, b: Trial): boolean {
  return beats(a.cost, a.violation, b.cost, b.violation);
}

/** The least becomes 0, and the `quantile` of the rest the unit, whatever the shift and the scale. */
function warp(values: readonly number[], { quantile, bend } = WARPS.exact): number[] {
  const sorted = values.filter(Number.isFinite).sort((a, b) => a - b);
  // Halves, since the difference of two finite numbers can overflow.
  const excess = (value: number): number => value / 2 - sorted[0] / 2;
  const above = sorted.map(excess).filter((each) => each > 0);
  const unit = above[Math.floor(quantile * (above.length - 1))] ?? 1;
  return values.map((value) => {
    if (!Number.isFinite(value)) return value < 0 ? -1 : 1;
    return Math.min(WORST, bend(excess(value) / unit));
  });
}

const weightOf = ({ calls = 1, doubt = 1 }: Trial): number => calls / doubt;

function isUsable({ cost, violation }: Trial): boolean {
  return violation === 0 && cost < Infinity;
}

/** Predicts near a centre what a point will cost, and whether it will be feasible. */
export class Surrogate {
  /** Whether the next fit must find the parameters from scratch. */
  isUnsettled = false;
  private readonly cost: GaussianProcess;
  private readonly feasibility: GaussianProcess;
  readonly #axes: Axes;
  readonly #window: number;
  #isConstrained = false;
  /** Under noise: the feasible trials of the last fit, and the mean at each. */
  #fitted: Trial[] = [];
  #means: number[] = [];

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

  /** `centre` is the best of the trials. While that is infeasible, the violation stands in for the cost. If it `isTuned`, the parameters stay as they are. */
  fit(trials: readonly Trial[], centre: Trial, isNoisy: boolean, isTuned: boolean): void {
    const near = trials
      .map((trial) => ({ trial, distance: this.#axes.distance(trial.point, centre.point, this.weights) }))
      .sort((a, b) => a.distance - b.distance)
      .slice(0, this.#window)
      .map(({ trial }) => trial);
    const usual = trials.length <= ROUNDS.earlyTrials ? ROUNDS.early : ROUNDS.late;
    const rounds = isTuned ? 0 : this.isUnsettled ? ROUNDS.unsettled : usual;
    this.isUnsettled = false;
    const fit = (process: GaussianProcess, some: Trial[], values: number[]): void =>
      process.fit(
        some.map(({ point }) => point),
        values,
        rounds,
      );
    const usable = near.filter(isUsable);
    const violations = warp(near.map((trial) => (isUsable(trial) ? 0 : trial.violation || Infinity)));
    this.#isConstrained = usable.length > 0 && usable.length < near.length;
    [this.#fitted, this.#means] = [isNoisy ? usable : [], []];
    if (usable.length === 0) fit(this.cost, near, violations);
    else if (isNoisy) this.fitThroughNoise(usable, rounds);
    else fit(this.cost, usable, warp(usable.map(({ cost }) => cost)));
    if (this.#isConstrained)
      fit(
        this.feasibility,
        near,
        near.map((trial, j) => (isUsable(trial) ? -1 : 1 + violations[j])),
      );
  }

  /** After a fit under noise: the feasible trial that is best by all the evidence, if there is one. */
  get favourite(): Trial | undefined {
    return this.#fitted[this.#means.indexOf(Math.min(...this.#means))];
  }

  /** The standard deviation of the noise, in the units of `hopeAt`. */
  get scatter(): number {
    return this.cost.scatter;
  }

  private fitThroughNoise(trials: Trial[], rounds: number): void {
    const { cost } = this;
    const points = trials.map(({ point }) => point);
    const values = warp(
      trials.map((trial) => trial.cost),
      WARPS.noisy,
    );
    const noises = trials.map((trial) => 1 / weightOf(trial));
    cost.fit(points, values, rounds, noises);
    this.#means = values.map((value, i) => value - cost.residual(i));
    if (rounds === 0) return;
    trials.forEach((trial, i) => {
      const square = (trial.calls ?? 1) * (cost.residual(i) / cost.scatter) ** 2 || 0;
      trial.doubt = Math.max(1, (DEGREES + square) / (DEGREES + 1));
    });
  }

  /**
   * After a fit under noise: makes room in the window for `room` trials, by pooling close pairs that the noise does not
   * let it tell apart. The first of a pair takes their mean. Returns the second ones, of which `centre` is none.
   */
  pool(room: number, centre: Trial): Set<Trial> {
    const [axes, trials, means] = [this.#axes, this.#fitted, this.#means];
    const pooled = new Set<Trial>();
    const wanted = trials.length + room - this.#window;
    if (wanted <= 0) return pooled;
    const pairs = trials.map((a, i) => {
      let [j, loss] = [i, Infinity];
      for (let k = 0; k < i; k++) {
        const b = trials[k];
        // Ward's criterion, which keeps the pools of a size.
        const each = axes.distance(a.point, b.point, this.weights) / (1 / weightOf(a) + 1 / weightOf(b));
        if (each < loss && a.point.every((at, axis) => axes.ordered[axis] || at === b.point[axis]))
          [j, loss] = [k, each];
      }
      return { i, j, loss };
    });
    const used = new Set<number>();
    for (const { i, j } of pairs.filter(({ loss }) => loss < Infinity).sort((a, b) => a.loss - b.loss)) {
      if (pooled.size === wanted) break;
      if (used.has(i) || used.has(j) || trials[i] === centre) continue;
      const [a, b] = [trials[j], trials[i]];
      const calls = weightOf(a) + weightOf(b);
      const between = (x: number, y: number): number => x + ((y - x) * weightOf(b)) / calls;
      const point = a.point.map((at, axis) => between(at, b.point[axis]));
      const error = Math.abs(this.cost.meanAt(point) - between(means[j], means[i]));
      const cost = between(a.cost, b.cost);
      if (!(error <= POOLING_ERROR * this.scatter && Number.isFinite(cost))) continue;
      Object.assign(a, { point, cost, calls, doubt: 1 });
      used.add(i).add(j);
      pooled.add(b);
    }
    return pooled;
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
