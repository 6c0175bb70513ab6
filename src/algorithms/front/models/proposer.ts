import { exp } from '../../../space/math.js';
import type { Point as Costs } from '../../../space/objectives.js';
import type { Axes, Point } from '../../methods/modelling/axes.js';
import type { FrontRun } from '../front-method.js';
import { excessOver } from '../numbers/excess.js';
import type { FrontSurrogate } from './front-surrogate.js';

/** Predictions spent on a proposal: on starts near several members, and then on a climb from the best. */
export const PREDICTIONS = { starts: 50, climb: 250 };
/** A move changes one more axis with this chance, again and again. */
const FURTHER_AXIS = 0.4;
/** A number's steps range over `span` powers of e below this share of its range. */
const STEP = { most: 0.5, span: 4 };
/** The chances that a start is a blend of two members, that it has another branch or length, and that it has one number drawn anew. */
const CHANCES = { blend: 0.4, reshape: 0.25, leap: 0.5 };
/** What a unit of risk costs, in widths of the front. */
const RISK_PENALTY = 5;

/** Searches a fitted surrogate for the points of one generation. */
export class Proposer {
  /** The costs that it expects of the earlier proposals. */
  private readonly expected: Costs[] = [];

  /** `parents` are the best of the fitted points. With an `origin`, all that counts is to get below it. */
  constructor(
    private readonly run: FrontRun,
    private readonly axes: Axes,
    private readonly surrogate: FrontSurrogate,
    private readonly parents: readonly Point[],
    private readonly origin?: Costs,
  ) {}

  /** The most promising point that `isNew`, if it meets one. No number moves more than `reach` in the climb. */
  propose(optimism: number, reach: number, isNew: (point: Point) => boolean): Point | undefined {
    const { surrogate } = this;
    const { random } = this.run;
    let best: Point | undefined;
    let bestPromise = -Infinity;
    const offer = (point: Point): void => {
      const promise = this.promiseOf(point, optimism);
      if (promise > bestPromise && isNew(point)) [best, bestPromise] = [point, promise];
    };
    for (let i = 0; i < PREDICTIONS.starts; i++) offer(this.drawStart(reach));
    if (!best) return undefined;
    const start: Point = best;
    const open = random.shuffle(this.openAxesOf(start));
    for (let i = 0; i < PREDICTIONS.climb && open.length > 0; i++) {
      const next: Point = (best as Point).slice();
      this.move(next, open[i % open.length], start, reach);
      while (random.uniform() < FURTHER_AXIS) this.move(next, open[random.pick(open.length)], start, reach);
      offer(next);
    }
    this.expected.push(surrogate.hopesAt(best, optimism / 2));
    surrogate.expect(best);
    return best;
  }

  /** The hoped-for gain, or below 0 how far the point falls short of any. */
  private promiseOf(point: Point, optimism: number): number {
    const { run, surrogate } = this;
    const risk = RISK_PENALTY * surrogate.riskAt(point);
    const hopes = surrogate.hopesAt(point, optimism);
    if (hopes.length === 0) return -risk;
    if (this.origin) return -excessOver(this.origin, run.widths, hopes) - risk;
    let lead = Infinity;
    for (const { costs } of run.front.members) lead = Math.min(lead, this.leadOver(costs, hopes));
    const ownLead = this.expected.reduce(
      (least, costs) => Math.min(least, this.leadOver(costs, hopes)),
      lead,
    );
    if (ownLead <= 0 || risk > 0) return Math.min(0, ownLead) - risk;
    return (run.gainOf(hopes) * ownLead) / lead;
  }

  /** How much `hopes` could worsen in every objective before `costs` cover them. */
  private leadOver(costs: Costs, hopes: Costs): number {
    const { widths } = this.run;
    let lead = -Infinity;
    for (let k = 0; k < costs.length; k++) lead = Math.max(lead, (costs[k] - hopes[k]) / widths[k]);
    return lead;
  }

  private openAxesOf(point: Point): number[] {
    const { fields } = this.axes;
    return this.axes
      .applyingIn(point)
      .filter((axis) => !fields[axis].isSelector && fields[axis].scale.count > 1);
  }

  private drawStart(reach: number): Point {
    const { axes, parents } = this;
    const { random } = this.run;
    const [parent, other] = [0, 1].map(() => parents[random.pick(parents.length)]);
    if (axes.hasForks && random.uniform() < CHANCES.reshape) return axes.reshaped(parent, random);
    if (parent !== other && axes.areAlike(parent, other) && random.uniform() < CHANCES.blend) {
      const share = random.uniform();
      return parent.map((at, axis) => {
        if (axes.ordered[axis]) return axes.snap(axis, at + share * (other[axis] - at));
        return axes.fields[axis].isScalar && random.uniform() < share ? other[axis] : at;
      });
    }
    const [point, open] = [parent.slice(), this.openAxesOf(parent)];
    if (open.length === 0) return point;
    if (random.uniform() < CHANCES.leap) {
      const axis = open[random.pick(open.length)];
      if (axes.ordered[axis]) return point.fill(axes.snap(axis, random.uniform()), axis, axis + 1);
    }
    do this.move(point, open[random.pick(open.length)], parent, Math.max(reach, random.uniform()));
    while (random.uniform() < FURTHER_AXIS);
    return point;
  }

  private move(point: Point, axis: number, start: Point, reach: number): void {
    const { axes } = this;
    const { random } = this.run;
    if (!axes.ordered[axis]) return axes.change(point, axis, random);
    const from = point[axis];
    const step =
      Math.min(STEP.most, 2 * reach) *
      random.normal() *
      exp(-STEP.span * random.uniform() * random.uniform());
    point[axis] = axes.snap(axis, Math.max(start[axis] - reach, Math.min(start[axis] + reach, from + step)));
    if (point[axis] === from) point[axis] = axes.snap(axis, from, Math.sign(step));
  }
}
