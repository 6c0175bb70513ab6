import { least } from 'd3-array';
import { exp, log } from '../../../space/math.js';
import type { Random } from '../../../space/random.js';
import { BestScore, beats } from '../../ranking.js';
import type { Axes, Point } from './axes.js';
import { outdoes, Surrogate, type Trial } from './surrogate.js';

/** How far a number may go from the centre, as a share of its range. Below `least`, a restart gains more than polishing. */
const RADIUS = { first: 0.4, least: 0.002 };
/** The centre's move, over its reach. A long one doubles the radius, and `HALVING_TRIALS` with only short ones halve it. */
const STRIDE = { short: 0.1, long: 0.5 };
const HALVING_TRIALS = 10;
/** An axis's reach is the radius times its length scale over the usual one, within this factor. */
const MOST_STRETCH = 4;
/** It has stalled after this many trials without a gain. */
const PATIENCE = { least: 40, perAxis: 1 };
/** Proposals take turns to be this optimistic, in standard deviations: from the model's best guess to a look around. */
const OPTIMISM = [0, 2, 1, 3];
/** Predictions spent on a proposal. They are most of the time that this method takes. */
const PREDICTIONS = { least: 160, perAxis: 10, most: 250 };
/** A move changes one more axis with this chance, again and again. */
const FURTHER_AXIS = 0.4;
/** A number's steps range over this many powers of e below its reach. */
const STEP_SPAN = 3;

/** One proposal in this many has other branches or lengths than the centre. It starts from the best of so many such points. */
const RIVALS = { period: 3, draws: 12 };

/** Under noise the region stays so wide that the cost rises by this many deviations of the noise towards its edges. */
const LEAST_RISE = 10;
/** The answer is the best point if it turned out this many standard deviations worse than expected. */
const CAUTION = 0.5;

/** One local search: a trust region about the best of its trials, in which it proposes what the surrogate likes best. */
export class Region {
  trials: Trial[] = [];
  /** The best score of all its regions. */
  readonly record = new BestScore();
  private best = 0;
  private radius = RADIUS.first;
  private sinceGain = 0;
  private proposals = 0;
  /** Whether it is as narrow as the noise allows. */
  private isAtNoise = false;
  /** Whether the surrogate's parameters have been fitted to the latest trials. */
  private isTuned = false;
  private readonly surrogate: Surrogate;
  readonly #axes: Axes;
  readonly #random: Random;

  readonly #isNoisy: () => boolean;

  constructor(axes: Axes, random: Random, isNoisy: () => boolean) {
    this.#isNoisy = isNoisy;
    this.#axes = axes;
    this.#random = random;
    this.surrogate = new Surrogate(axes);
  }

  get centre(): Trial {
    return this.trials[this.best];
  }

  /** Whether all trials tie, which leaves nothing to model. */
  get isFlat(): boolean {
    return !this.trials.some((trial) => outdoes(this.centre, trial) || outdoes(trial, this.centre));
  }

  get hasStalled(): boolean {
    const { count, ordered } = this.#axes;
    if (this.sinceGain >= PATIENCE.least + PATIENCE.perAxis * count) return true;
    const others = ordered.filter((isNumber) => !isNumber).length;
    return this.radius < RADIUS.least && others < count && this.sinceGain >= others;
  }

  clear(): void {
    this.trials = [];
    this.best = this.sinceGain = 0;
    this.radius = RADIUS.first;
    this.isAtNoise = false;
    this.surrogate.forget();
  }

  /** Takes many trials at once, so the surrogate has not had the generations in which its parameters settle. */
  learn(trials: readonly Trial[]): void {
    this.add(trials, false);
    this.surrogate.isUnsettled = true;
  }

  /** Only trials that it `proposed` move the radius. One that was proposed ahead says less by failing, and counts as its `weight`. */
  add(trials: readonly Trial[], proposed: boolean, weight = 1): void {
    const before = this.centre;
    const goesByModel = proposed && this.#isNoisy() && before.violation === 0;
    for (const trial of trials) {
      this.trials.push(trial);
      const { cost, violation } = trial;
      if (beats(cost, violation, this.record.cost, this.record.violation))
        Object.assign(this.record, { cost, violation });
      if (!goesByModel && outdoes(trial, this.centre)) this.best = this.trials.length - 1;
    }
    if (!proposed) return;
    if (goesByModel) this.followModel(trials.length);
    if (this.isAtNoise) {
      this.sinceGain = 0;
      this.radius = Math.min(RADIUS.first, Math.SQRT2 * this.radius);
      return;
    }
    const { point } = this.centre;
    this.sinceGain = this.centre === before ? this.sinceGain + weight * trials.length : 0;
    const reaches = this.reaches();
    const strides = point.map((at, i) =>
      this.#axes.ordered[i]
        ? Math.abs(at - before.point[i]) / reaches[i]
        : STRIDE.short * Number(at !== before.point[i]),
    );
    const stride = Math.max(...strides);
    if (stride > STRIDE.long) this.radius = Math.min(RADIUS.first, 2 * this.radius);
    else if (stride < STRIDE.short)
      this.radius *= exp(-Math.LN2 * Math.min(1, (weight * trials.length) / HALVING_TRIALS));
  }

  /** Call it before a generation's proposals. */
  fit(): void {
    this.surrogate.fit(this.trials, this.centre, this.#isNoisy(), this.isTuned);
    this.isTuned = false;
  }

  /** After `fit`: has the proposals keep away from a point whose score is still to come. */
  expect(point: Point): void {
    this.surrogate.expect(point);
  }

  /** A trial may have been lucky, so the centre is the one that the model likes best. */
  private followModel(room: number): void {
    const { surrogate } = this;
    this.fit();
    this.isTuned = true;
    const centre = surrogate.favourite ?? this.centre;
    this.isAtNoise = !(this.riseAround(centre.point) > LEAST_RISE * surrogate.scatter);
    const pooled = surrogate.pool(room, centre);
    this.trials = this.trials.filter((trial) => !pooled.has(trial));
    this.best = this.trials.indexOf(centre);
  }

  /** The mean rise of the cost from a point to the end of a number's reach. NaN where there is no number. */
  private riseAround(point: Point): number {
    const { surrogate } = this;
    const [middle, edge] = [surrogate.hopeAt(point, 0), point.slice()];
    let [total, count] = [0, 0];
    this.reaches().forEach((reach, axis) => {
      if (!this.#axes.ordered[axis] || !this.#axes.fields[axis].appliesIn(point)) return;
      for (const side of [-1, 1]) {
        edge[axis] = Math.max(0, Math.min(1, point[axis] + side * reach));
        total += Math.abs(surrogate.hopeAt(edge, 0) - middle);
        count++;
      }
      edge[axis] = point[axis];
    });
    return total / count;
  }

  /** Under noise: the point that is best by all the trials, which need not be one of them. */
  answer(): Point {
    this.fit();
    const start = this.pointOf(this.surrogate.favourite ?? this.centre);
    const first = this.climb(start, -CAUTION, () => true).reached;
    return this.climb(first, -CAUTION, () => true).reached;
  }

  /** A pooled trial may lie between the values of a whole number. */
  private pointOf({ point, calls }: Trial): Point {
    const axes = this.#axes;
    return point.map((at, axis) => (calls && axes.ordered[axis] ? axes.snap(axis, at) : at));
  }

  /** Climbs the surrogate from the centre, and returns the best point on the way that `isNew`, if there is one. */
  propose(isNew: (point: Point) => boolean): Point | undefined {
    const optimism = OPTIMISM[this.proposals++ % OPTIMISM.length];
    const rival = this.#axes.hasForks && this.proposals % RIVALS.period === 0 && this.rival(optimism);
    const proposal =
      (rival ? this.climb(rival, optimism, isNew, rival.slice()).proposal : undefined) ??
      this.climb(this.pointOf(this.centre), optimism, isNew).proposal;
    if (proposal) this.surrogate.expect(proposal);
    return proposal;
  }

  /** A point of another shape than the centre: the best trial of the shape that a change leads to, or a likelier point. */
  private rival(optimism: number): Point {
    const [axes, random, { surrogate }] = [this.#axes, this.#random, this];
    const centre = this.pointOf(this.centre);
    const drawn = Array.from({ length: RIVALS.draws }, () => axes.reshaped(centre, random));
    const alike = this.trials.filter(({ point }) => axes.areAlike(point, drawn[0]));
    const best = alike.reduce((a, b) => (outdoes(b, a) ? b : a), alike[0]);
    const points = [
      ...(best ? [this.pointOf(best)] : []),
      ...drawn.filter((point) => axes.areAlike(point, drawn[0])),
    ];
    return least(points, (point) => surrogate.hopeAt(point, optimism)) as Point;
  }

  /** It moves `current` to the point `reached`, and keeps its shape. About a `rival`, the region is as wide as at first. */
  private climb(
    current: Point,
    optimism: number,
    isNew: (point: Point) => boolean,
    rival?: Point,
  ): { reached: Point; proposal?: Point } {
    const { surrogate } = this;
    const reaches = rival ? this.reaches().fill(RADIUS.first) : this.reaches();
    const middle = rival ?? this.centre.point;
    const open = this.#axes.applyingIn(current).filter((axis) => !this.#axes.fields[axis].isSelector);
    const next = current.slice();
    let currentHope = surrogate.hopeAt(current, optimism);
    let proposal = rival && isNew(rival) ? rival : undefined;
    let proposalHope = proposal ? currentHope : Infinity;
    const predictions = Math.min(PREDICTIONS.most, PREDICTIONS.least + PREDICTIONS.perAxis * open.length);
    for (let step = 0; step < predictions && open.length > 0; step++) {
      next.set(current);
      this.move(next, open[step % open.length], middle, reaches);
      while (this.#random.uniform() < FURTHER_AXIS)
        this.move(next, open[this.#random.pick(open.length)], middle, reaches);
      const hope = surrogate.hopeAt(next, optimism);
      if (hope < proposalHope && isNew(next)) [proposal, proposalHope] = [next.slice(), hope];
      if (hope < currentHope) {
        current.set(next);
        currentHope = hope;
      }
    }
    return { reached: current, proposal };
  }

  private reaches(): Float64Array {
    const { weights } = this.surrogate;
    const logs = weights.filter((_, i) => this.#axes.ordered[i]).map(log);
    const usual = exp(logs.reduce((sum, each) => sum + each, 0) / logs.length);
    return weights.map(
      (weight) => this.radius * Math.max(1 / MOST_STRETCH, Math.min(MOST_STRETCH, Math.sqrt(usual / weight))),
    );
  }

  private move(point: Point, axis: number, centre: Point, reaches: Float64Array): void {
    const [axes, random] = [this.#axes, this.#random];
    if (!axes.ordered[axis]) return axes.change(point, axis, random);
    const [middle, reach, from] = [centre[axis], reaches[axis], point[axis]];
    const step = reach * random.normal() * exp(-STEP_SPAN * random.uniform());
    point[axis] = axes.snap(axis, Math.max(middle - reach, Math.min(middle + reach, from + step)));
    // A whole number can always reach its neighbours, however small the region.
    if (point[axis] === from && Math.abs(from - middle) < reach)
      point[axis] = axes.snap(axis, from, Math.sign(step));
  }
}
