import { Curvature } from './curvature.js';
import { Cuts } from './cuts.js';
import { Differences, type Reading } from './differences.js';
import type { Numbers } from './numbers.js';
import { solveQuadratic } from './quadratic-program.js';

/** The share of a cost that rounding may change. */
const ROUNDING = 2e-15;
/** A cost near 0 may be the difference of large terms, so its error is taken to be at least this share of the last gain. */
const HIDDEN_NOISE = 1e-8;
/** Differences, as shares of a range: to measure curvature, to measure a rule, and their limits. */
const WIDTH = { first: 1e-4, rule: 1e-8, least: 1e-13, most: 0.02 };
/** A step goes at most this far at first, and later this many times as far as the last, or less if that met a constraint. */
const REACH = { first: 0.2, growth: 10, hemmedGrowth: 2 };
/** A line search tries this many steps, and ends sooner if another promises less than this share of the gain. */
const LINE = { tries: 8, seekingTries: 4, worth: 0.03 };
/** A step is corrected this often before it is shortened. Old slopes serve while each correction leaves this share. */
const REPAIR = { most: 8, shrinkage: 0.4 };
/** An infeasible start gets this many steps to become feasible. */
const MOST_SEEKING = 40;

/** The search for a good multiple of the model's step. */
interface Line {
  length: number;
  tooLong: number;
  /** No number moves further. Scaling the length alone would not shorten a step that ends at a bound. */
  radius: number;
  tries: number;
  found?: { point: Float64Array; reading: Reading; length: number };
  /** Whether it has met a constraint, how often the present trial has been corrected, and what that left. */
  isHemmed: boolean;
  repairs: number;
  lastViolation: number;
}

function freshLine(): Line {
  return {
    length: 1,
    tooLong: Infinity,
    radius: Infinity,
    tries: 0,
    isHemmed: false,
    repairs: 0,
    lastViolation: Infinity,
  };
}

const violationOf = (reading: Reading): number =>
  reading.reduce((sum, amount, part) => sum + (part > 0 && amount > 0 ? amount : 0), 0);

/**
 * Goes downhill by the steps of a local quadratic model, within bounds and constraints: sequential quadratic programming
 * with slopes from differences. Its centre stays feasible once it is, and it uses no cost of an infeasible point.
 */
export class Descent {
  stage: 'start' | 'slope' | 'step' | 'rules' | 'done' = 'done';
  centre = new Float64Array(0);
  reading: Reading = [];
  steps = 0;
  /** What the model expected its last full step to gain. */
  hope = Infinity;
  /** What two scores of one point may differ by. */
  jitter = 0;
  readonly curvature: Curvature;
  private readonly differences: Differences;
  private readonly cuts = new Cuts();
  private slope: Float64Array = new Float64Array(0);
  private widths: Float64Array = new Float64Array(0);
  private lastStep?: Float64Array = undefined;
  private gain = 0;
  private reach = REACH.first;
  private failures = 0;
  /** After a failed step it measures slopes on both sides, and after another it starts its curvature afresh. */
  private isCareful = false;
  private line = freshLine();
  private trial = new Float64Array(0);
  private prices = new Float64Array(0);
  readonly #numbers: Numbers;

  constructor(numbers: Numbers) {
    this.#numbers = numbers;
    this.curvature = new Curvature(numbers.count);
    this.differences = new Differences(numbers);
  }

  get isFeasible(): boolean {
    return !Number.isNaN(this.reading[0]);
  }

  /** It scores `point` first. It keeps its curvature unless told that it `isElsewhere`. */
  start(point: Float64Array, isElsewhere: boolean): void {
    this.trial = point.slice();
    this.stage = 'start';
    this.cuts.clear();
    this.curvature.isKnown &&= !isElsewhere;
    [this.steps, this.failures, this.isCareful, this.reach, this.hope] = [0, 0, false, REACH.first, Infinity];
    [this.lastStep, this.gain] = [undefined, 0];
  }

  /** What is to be scored next. */
  get points(): Float64Array[] {
    return this.stage === 'slope' || this.stage === 'rules' ? this.differences.points : [this.trial];
  }

  tell(readings: readonly Reading[]): void {
    if (this.stage === 'start') this.moveTo(this.trial, readings[0]);
    else if (this.stage === 'step') this.judge(readings[0]);
    else if (!this.differences.tell(readings)) return;
    else if (this.stage === 'slope') this.learnSlope();
    else if (this.cuts.addBroken(this.differences, !this.isFeasible)) this.propose();
    else this.shorten();
  }

  private get noise(): number {
    return Math.max(this.jitter, ROUNDING * Math.abs(this.reading[0]));
  }

  private moveTo(point: Float64Array, reading: Reading): void {
    [this.centre, this.reading] = [point.slice(), reading];
    if (this.isFeasible) return this.measureSlope();
    if (this.steps >= MOST_SEEKING || !Number.isFinite(violationOf(reading))) return this.end();
    // With no slope and a round bowl, the model's step is the shortest that meets the rules.
    this.slope = point.map(() => 0);
    this.widths = point.map(() => WIDTH.rule);
    this.curvature.reset(point.map(() => 1));
    this.curvature.isKnown = false;
    this.cuts.clear();
    this.beginLine();
    this.measureRules(point, reading);
  }

  /** A difference is as wide as makes its two errors alike: that of rounding, and that of curvature. */
  private bestWidths(): Float64Array {
    const { curvature } = this;
    const noise = Math.max(this.noise, this.gain * HIDDEN_NOISE);
    return this.centre.map((_, i) => {
      const best = (this.isCareful ? 30 : 2) * Math.sqrt(noise / curvature.along(i));
      return Math.min(WIDTH.most, Math.max(WIDTH.least, best));
    });
  }

  private measureSlope(): void {
    const { isKnown } = this.curvature;
    const widths = isKnown ? this.bestWidths() : this.centre.map(() => WIDTH.first);
    this.differences.begin(this.centre, this.reading, widths, this.isCareful || !isKnown);
    this.stage = 'slope';
  }

  private measureRules(point: Float64Array, reading: Reading): void {
    this.differences.begin(
      point,
      reading,
      point.map(() => WIDTH.rule),
      false,
    );
    this.stage = 'rules';
  }

  private learnSlope(): void {
    const { curvature, differences, lastStep } = this;
    const slope = differences.slopes(0, (axis) => (curvature.isKnown ? curvature.along(axis) : 0));
    const turn = this.cuts.moveTo(differences);
    const steepest = slope.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
    if (!(steepest > 0 && steepest < Infinity)) return this.end();
    if (!curvature.isKnown) {
      // Where it is nearly straight, a step of the first reach is as good a guess as any.
      const least = (value: number): number => Math.max(Math.abs(value), 1e-6 * steepest) / REACH.first;
      curvature.reset(
        slope.map((value, i) => Math.max(Math.abs(differences.bend(i)) || 0, least(value) / 10)),
      );
      curvature.isKnown = true;
    } else if (lastStep)
      curvature.update(
        lastStep,
        slope.map((value, i) => value - this.slope[i] + turn[i]),
      );
    this.slope = slope;
    this.widths = this.bestWidths();
    this.beginLine();
    this.propose();
  }

  private beginLine(): void {
    this.line = freshLine();
    this.lastStep = undefined;
  }

  private solve(): Float64Array | undefined {
    const { centre, cuts } = this;
    const { length, radius } = this.line;
    const numbers = this.#numbers;
    const [low, high] = [0, 1].map((end) =>
      centre.map((at, i) => Math.max(-radius, Math.min(radius, numbers.snap(i, end) - at))),
    );
    const limits = cuts.limitsAt(centre, this.widths, this.isFeasible ? 1 : length);
    const slope = this.slope.map((value) => length * value);
    const solution = solveQuadratic(this.curvature.factor, slope, limits, low, high);
    if (solution) this.prices = solution.prices.map((price) => price / length);
    return solution?.step;
  }

  private propose(): void {
    const { centre } = this;
    const { found } = this.line;
    let step = this.solve();
    if (
      step &&
      this.line.tries === 0 &&
      this.line.repairs === 0 &&
      this.isFeasible &&
      sizeOf(step) > this.reach
    ) {
      this.line.length *= this.reach / sizeOf(step);
      this.line.radius = this.reach;
      step = this.solve();
    }
    if (!step) return this.shorten();
    const trial = centre.map((at, i) => this.#numbers.snap(i, at + step[i]));
    const from = found?.point ?? centre;
    const gain = trial.reduce((sum, at, i) => sum + this.slope[i] * (from[i] - at), 0);
    const isWorthless = this.isFeasible && !found && !(gain > this.noise);
    if (this.isFeasible && !found && !this.cuts.areStale)
      this.hope = Math.max(0, gain) / Math.min(1, this.line.length);
    // A plane that was measured far away may cut off more than its rule does.
    if (isWorthless && this.line.repairs > 0 && this.line.tries < 2) return this.shorten(0.1);
    if (isWorthless || trial.every((at, i) => at === from[i])) return this.endLine();
    [this.trial, this.stage] = [trial, 'step'];
  }

  private judge(reading: Reading): void {
    const { trial, centre } = this;
    const { length, found } = this.line;
    const violation = violationOf(reading);
    if (!this.isFeasible) {
      if (violation <= (1 - length / 10) * violationOf(this.reading)) return this.take(trial, reading);
      return length === 1 && this.line.repairs < 2 ? this.repair(reading, violation) : this.shorten();
    }
    if (Number.isNaN(reading[0])) return this.repair(reading, violation);

    const change = reading[0] - this.reading[0];
    const expected = trial.reduce((sum, at, i) => sum + this.slope[i] * (at - centre[i]), 0);
    // The bottom of the parabola with that slope and that change, as a multiple of this step.
    const bottom = change > expected ? -expected / (2 * (change - expected)) : Infinity;
    if (!(reading[0] < (found?.reading ?? this.reading)[0]))
      return found ? this.endLine() : this.shorten(Math.max(0.1, Math.min(0.5, bottom)));
    this.line.found = { point: trial, reading, length };
    this.cuts.setPrices(this.prices);
    const promise = bottom === Infinity ? Infinity : (bottom * expected) / 2 / change - 1;
    if (promise < LINE.worth || ++this.line.tries >= LINE.tries) return this.endLine();
    [this.line.repairs, this.line.lastViolation] = [0, Infinity];
    const growth = Math.min(bottom, bottom < Infinity && !this.line.isHemmed ? 1e3 : 4);
    this.line.length = Math.min(length * growth, (length + this.line.tooLong) / 2);
    this.line.radius *= this.line.length / length;
    this.propose();
  }

  private repair(reading: Reading, violation: number): void {
    if (!(violation > 0 && violation < Infinity) || ++this.line.repairs > REPAIR.most) return this.shorten();
    const isShrinking = violation < REPAIR.shrinkage * this.line.lastViolation;
    [this.line.lastViolation, this.line.isHemmed] = [violation, true];
    if (isShrinking && this.cuts.reuse(this.trial, reading, this.line.repairs === 1)) this.propose();
    else this.measureRules(this.trial, reading);
  }

  private shorten(share = 0.25): void {
    if (this.line.found || ++this.line.tries >= (this.isFeasible ? LINE.tries : LINE.seekingTries))
      return this.endLine();
    this.line.tooLong = this.line.length;
    this.line.length *= share;
    if (this.isFeasible && this.stage !== 'slope')
      this.line.radius = share * sizeOf(this.trial.map((at, i) => at - this.centre[i]));
    if (this.isFeasible) this.cuts.dropCorrections(this.centre);
    [this.line.repairs, this.line.lastViolation] = [0, Infinity];
    this.propose();
  }

  private take(point: Float64Array, reading: Reading): void {
    const step = point.map((at, i) => at - this.centre[i]);
    this.lastStep = step;
    this.gain = this.reading[0] - reading[0] || 0;
    this.reach = this.isFeasible
      ? REACH[this.line.isHemmed ? 'hemmedGrowth' : 'growth'] * sizeOf(step)
      : REACH.first;
    this.steps++;
    this.moveTo(point, reading);
  }

  private endLine(): void {
    const { cuts } = this;
    const { found } = this.line;
    if (found) return this.take(found.point, found.reading);
    if (!this.isFeasible) return this.end();
    if (cuts.areStale) {
      cuts.dropStale();
      this.beginLine();
      return this.propose();
    }
    if (++this.failures > 2 || (!(this.hope > 100 * this.noise) && this.isCareful)) return this.end();
    this.curvature.isKnown = !this.isCareful;
    this.isCareful = true;
    this.reach = REACH.first;
    this.measureSlope();
  }

  private end(): void {
    this.stage = 'done';
  }
}

const sizeOf = (step: Float64Array): number =>
  step.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
