import type { Point } from '../../../space/objectives.js';
import type { Population } from '../../../space/population.js';
import type { FrontRun, Result } from '../front-method.js';
import { Breeder, type Parent } from './breeder.js';
import { memberNearest } from './excess.js';
import { addToLine, bestOfLine, bottomOfLine, dipsOfLine, gapOfLine, type Line } from './line.js';
import type { RoundMethod } from './round.js';

/** Rounds take turns to put at least this many points on each axis. */
const POINTS = [4, 10, 6, 20];
/** An axis gets up to so many more to refine a dip, or so many for each dip after the first. */
const MORE_POINTS = { refining: 6, aDip: 15, most: 120 };
/** A round takes at most this many axes, and at most this share of the evaluations that are left. */
const MOST_AXES = 40;
const MOST_SHARE = 0.6;

interface AxisLine extends Line {
  axis: number;
  /** The position that waits for its score. None once the line is done. */
  asked?: number;
}

/** Searches the whole range of each number of one member, and then joins what it found. That leaves a local front. */
export class Scanning implements RoundMethod {
  readonly phase = 'scanning';
  isUnderWay = false;
  found?: Uint8Array = undefined;
  depth = 0;
  /** For each number, how many of its changes moved all objectives the same way, less how many traded one for another. */
  readonly agreements: Float64Array;
  private rounds = 0;
  private generation = 0;
  private mostPoints = 0;
  private parent: Parent = { genes: new Float64Array(0), point: new Float64Array(0) };
  private origin: Point = [];
  private widths: Point = [];
  private lines: AxisLine[] = [];
  readonly #run: FrontRun;
  readonly #breeder: Breeder;

  constructor(run: FrontRun) {
    this.#run = run;
    this.#breeder = new Breeder(run);
    this.agreements = new Float64Array(this.#breeder.numbers.count);
  }

  get isReady(): boolean {
    return this.#breeder.canBreed;
  }

  ask(): Population {
    if (!this.isUnderWay) this.begin();
    const { lines, parent } = this;
    const breeder = this.#breeder;
    const population = breeder.begin(lines.length);
    const point = parent.point.slice();
    for (const line of lines) {
      const { axis } = line;
      if (line.asked !== undefined) line.asked = this.nextOn(line);
      if (line.asked === undefined) continue;
      point[axis] = line.asked;
      breeder.add(parent.genes, point);
      point[axis] = parent.point[axis];
    }
    if (population.size === 0) this.join(point);
    return population;
  }

  tell(population: Population, results: readonly Result[]): void {
    const open = this.lines.filter(({ asked }) => asked !== undefined);
    this.isUnderWay = open.length > 0;
    this.generation++;
    results.forEach(({ costs }, j) => {
      const { better, worse } = this.changeTo(costs);
      // A trade counts only where it is a bargain.
      const cost = (worse - better) / this.origin.length + Math.min(better, worse);
      if (worse === 0 && -cost > this.depth) [this.depth, this.found] = [-cost, population.at(j).slice()];
      if (!this.isUnderWay) return;
      addToLine(open[j], open[j].asked ?? 0, cost);
      if (costs && better + worse > 0) this.agreements[open[j].axis] += better > 0 && worse > 0 ? -2 : 1;
    });
  }

  /** The sums of what the objectives gained and lost, in widths. */
  private changeTo(costs?: Point): { better: number; worse: number } {
    const change = { better: 0, worse: costs ? 0 : Infinity };
    costs?.forEach((cost, k) => {
      const rise = (cost - this.origin[k]) / this.widths[k];
      change[rise > 0 ? 'worse' : 'better'] += Math.abs(rise);
    });
    return change;
  }

  private begin(): void {
    const { front, random, least, widths, evaluationsLeft } = this.#run;
    const breeder = this.#breeder;
    const member = memberNearest(
      front,
      least.map((cost, k) => cost + (random.uniform() / 2) * widths[k]),
      widths,
    );
    const parent = (this.parent = breeder.parentOf(member));
    [this.origin, this.widths] = [member.costs, widths];
    [this.isUnderWay, this.generation, this.depth, this.found] = [true, 0, 0, undefined];
    this.rounds++;
    this.lines = random
      .permutation(breeder.numbers.count)
      .filter((axis) => breeder.applies(axis, parent) && !breeder.numbers.fields[axis].isSelector)
      .slice(0, MOST_AXES)
      .map((axis) => ({ axis, asked: 0, positions: [parent.point[axis]], costs: [0] }));
    this.mostPoints = Math.min(MORE_POINTS.most, (MOST_SHARE * evaluationsLeft) / this.lines.length);
  }

  /** The bounds first, and then dips and gaps by turns. A whole number may have no new value there. */
  private nextOn(line: AxisLine): number | undefined {
    const { generation } = this;
    const { numbers } = this.#breeder;
    if (generation < 2) return numbers.snap(line.axis, generation);
    const ifNew = (position?: number): number | undefined => {
      const snapped = position === undefined ? undefined : numbers.snap(line.axis, position);
      return snapped === undefined || line.positions.includes(snapped) ? undefined : snapped;
    };
    // Noise makes dips of its own.
    const dips = this.#run.isNoisy ? 1 : dipsOfLine(line);
    const usual = POINTS[(this.rounds - 1) % POINTS.length] + MORE_POINTS.aDip * (dips - 1);
    const wanted = Math.max(POINTS[0], Math.min(usual, this.mostPoints - MORE_POINTS.refining));
    if (generation >= wanted + MORE_POINTS.refining) return undefined;
    const bottom = generation >= wanted || generation % 2 === 0 ? ifNew(bottomOfLine(line)) : undefined;
    if (generation >= wanted) return bottom;
    return bottom ?? ifNew(gapOfLine(line, 0.35 + 0.3 * this.#run.random.uniform()));
  }

  /** Adds the parent with its best two changes, its best four, and so on up to all. */
  private join(point: Float64Array): void {
    const changes = this.lines
      .map((line) => ({ axis: line.axis, ...bestOfLine(line) }))
      .filter(({ cost }) => cost < 0)
      .sort((a, b) => a.cost - b.cost);
    const agreeing = changes.filter(({ axis }) => this.agreements[axis] > 0);
    [...agreeing, ...changes.filter((change) => !agreeing.includes(change))].forEach(
      ({ axis, position }, i) => {
        point[axis] = position;
        const isDue = (i & (i + 1)) === 0 || i === agreeing.length - 1 || i === changes.length - 1;
        if (i > 0 && isDue) this.#breeder.add(this.parent.genes, point);
      },
    );
  }
}
