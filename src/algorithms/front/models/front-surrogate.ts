import { exp, log } from '../../../space/math.js';
import type { Axes, Point } from '../../methods/modelling/axes.js';
import { GaussianProcess } from '../../methods/modelling/gaussian-process.js';
import { windowOf } from '../../methods/modelling/surrogate.js';
import type { Result } from '../front-method.js';

export interface Trial extends Omit<Result, 'gain'> {
  point: Point;
}

/** Room for the proposals of one generation. Those past it do not repel the later ones. */
const MOST_EXPECTED = 16;
/** Steps on the models' parameters in a generation: more while trials are few and the parameters unsettled. */
const ROUNDS = { early: 4, late: 3, earlyTrials: 50 };
/** Values past this quantile count by their logarithm, and at most as `WORST`, so that outliers do not flatten the rest. */
const QUANTILE = 0.75;
const WORST = 5;
/** If this many trials share the best value of an objective, to within this share of its unit, no better one is hoped for. */
const FLOOR_TIES = 3;
const TIE = 1e-9;
/** Rules past this many share their models. One more model is for failed calls and rules that give no slack. */
const RULE_MODELS = 3;
/** That one has the labels −1 and 1, and a point counts as safe below this. */
const SAFE_LABEL = -0.3;
/** A point is to keep this many standard deviations inside a rule. */
const CAUTION = 0.5;

const bend = (share: number): number => (share <= 1 ? share : Math.min(WORST, 1 + log(share)));
const unbend = (value: number): number => (value <= 1 ? value : exp(value - 1));

/** The size of the usual one among the values that are not 0. */
function unitOf(values: readonly number[]): number {
  const sizes = values.map(Math.abs).filter((size) => size > 0 && size < Infinity);
  return sizes.sort((a, b) => a - b)[Math.floor(QUANTILE * (sizes.length - 1))] ?? 1;
}

/** Predicts near a centre what a point will cost in each objective, and whether it will be feasible. */
export class FrontSurrogate {
  private readonly objectives: GaussianProcess[];
  private readonly rules: GaussianProcess[];
  private readonly failures: GaussianProcess;
  readonly #axes: Axes;
  /** Of the last fit: what 0 and 1 stand for in each objective's model and its floor, and the models of what some trial broke. */
  #scales: { least: number; unit: number; floor: number }[] = [];
  #broken: GaussianProcess[] = [];

  constructor(axes: Axes, objectives: number) {
    this.#axes = axes;
    const window = windowOf(axes.count);
    this.objectives = Array.from(
      { length: objectives },
      () => new GaussianProcess(axes, window + MOST_EXPECTED),
    );
    this.rules = Array.from({ length: RULE_MODELS }, () => new GaussianProcess(axes, window));
    this.failures = new GaussianProcess(axes, window);
  }

  /** How many models the last fit used. */
  get models(): number {
    return this.#scales.length + this.#broken.length;
  }

  /** Fits the trials nearest `centre`, and returns them. */
  fit(trials: readonly Trial[], centre: Point, isNoisy: boolean): Trial[] {
    const axes = this.#axes;
    const weights = centre.map((_, i) => this.objectives.reduce((sum, each) => sum + each.weights[i], 0));
    const near = trials
      .map((trial) => ({ trial, distance: axes.distance(trial.point, centre, weights) }))
      .sort((a, b) => a.distance - b.distance)
      .slice(0, windowOf(axes.count))
      .map(({ trial }) => trial);
    const rounds = trials.length <= ROUNDS.earlyTrials ? ROUNDS.early : ROUNDS.late;
    const usable = near.flatMap(({ point, costs }) => (costs ? [{ point, costs }] : []));
    const points = usable.map(({ point }) => point);
    this.#scales = (usable.length > 0 ? this.objectives : []).map((process, k) => {
      const least = Math.min(...usable.map(({ costs }) => costs[k]));
      const excesses = usable.map(({ costs }) => costs[k] - least);
      const unit = unitOf(excesses);
      const values = excesses.map((excess) => bend(excess / unit));
      process.fit(points, values, rounds, isNoisy ? values.map(() => 1) : undefined);
      const lowest = Math.min(...trials.map(({ costs }) => costs?.[k] ?? Infinity));
      const ties = trials.filter(({ costs }) => costs && costs[k] - lowest <= TIE * unit).length;
      return { least, unit, floor: ties >= FLOOR_TIES ? lowest : -Infinity };
    });
    this.fitRules(near, rounds);
    return near;
  }

  private fitRules(trials: readonly Trial[], rounds: number): void {
    this.#broken = [];
    const fit = (process: GaussianProcess, some: readonly Trial[], values: number[]): void => {
      if (!values.some((value) => value > 0)) return;
      process.fit(
        some.map(({ point }) => point),
        values,
        rounds,
      );
      this.#broken.push(process);
    };
    const measured = trials.filter(({ amounts }) => amounts?.length);
    const worst = this.rules.map(() => measured.map(() => -WORST));
    const explained = new Set<Trial>();
    for (let rule = 0; rule < (measured[0]?.amounts?.length ?? 0); rule++) {
      const amounts = measured.map(({ amounts = [] }) => amounts[rule]);
      if (!amounts.some((amount) => amount > 0) || !amounts.some((amount) => amount < 0)) continue;
      const [unit, values] = [unitOf(amounts), worst[rule % RULE_MODELS]];
      amounts.forEach((amount, j) => {
        values[j] = Math.max(values[j], Math.sign(amount) * bend(Math.abs(amount) / unit));
        if (amount > 0) explained.add(measured[j]);
      });
    }
    this.rules.forEach((process, i) => fit(process, measured, worst[i]));
    const others = trials.filter((trial) => !explained.has(trial));
    const unit = unitOf(others.map(({ violation }) => violation));
    const labelOf = ({ costs, violation }: Trial): number =>
      costs ? -1 : 1 + (violation < Infinity ? bend(violation / unit) : 0);
    fit(this.failures, others, others.map(labelOf));
  }

  /** How far a point is expected on the infeasible side. 0 if it seems safe. */
  riskAt(point: Point): number {
    let risk = 0;
    for (const process of this.#broken) {
      const mean = process.meanAt(point);
      risk += Math.max(0, mean + (process === this.failures ? -SAFE_LABEL : CAUTION * process.deviation()));
    }
    return risk;
  }

  /** The costs of a point if each turned out `optimism` standard deviations better than expected. None while no trial is feasible. */
  hopesAt(point: Point, optimism: number): number[] {
    return this.#scales.map(({ least, unit, floor }, k) => {
      const process = this.objectives[k];
      const hope = process.meanAt(point) - (optimism && optimism * process.deviation());
      return Math.max(floor, least + unit * unbend(hope));
    });
  }

  expect(point: Point): void {
    this.#scales.forEach((_, k) => this.objectives[k].expect(point));
  }
}
