import { type Points, type Scores, tied } from '../algorithms/ranking.js';

/** Values past this size are summed apart and scaled down, so that a sum of finite values stays finite. */
const LARGE = 1e280;
const SCALE = 2 ** 64;

/** The outcomes since it was last cleared. */
export class ScoreWindow {
  private sum = 0;
  private scaledSum = 0;
  private finite = 0;
  private infinite = 0;
  private infeasible = 0;

  /** Of the finite values; NaN without one. */
  get mean(): number {
    const mean = this.sum / this.finite + (this.scaledSum / this.finite) * SCALE;
    return Math.max(-Number.MAX_VALUE, Math.min(Number.MAX_VALUE, mean));
  }

  /** NaN without an outcome. */
  get feasibleShare(): number {
    return (this.finite + this.infinite) / (this.finite + this.infinite + this.infeasible);
  }

  /** Takes the costs from `from` up to `end`, which `sign` turns into fitness values. */
  add(costs: Float64Array, from: number, end: number, sign: number): void {
    let { sum } = this;
    let usual = 0;
    for (let j = from; j < end; j++) {
      const fitness = sign * costs[j];
      if (Math.abs(fitness) < LARGE) {
        sum += fitness;
        usual++;
      } else this.addLarge(fitness);
    }
    this.sum = sum;
    this.finite += usual;
  }

  private addLarge(fitness: number): void {
    if (Number.isFinite(fitness)) {
      this.scaledSum += fitness / SCALE;
      this.finite++;
    } else this.infinite++;
  }

  addInfeasible(): void {
    this.infeasible++;
  }

  clear(): void {
    this.sum = this.scaledSum = this.finite = this.infinite = this.infeasible = 0;
  }
}

/** Counts the generations in a row in which every sample tied. A lone string ties with the one before it. */
export class TieStreak {
  generations = 0;
  private cost = NaN;
  private violation = NaN;
  private point: Points[number] = undefined;

  /** With several objectives, `points` has all the costs. */
  add(scores: Scores, size: number, points?: Points): void {
    let equal = 1;
    while (equal < size && tied(scores, 0, equal)) equal++;
    const level =
      size > 1 ? equal === size : scores.costs[0] === this.cost && scores.violations[0] === this.violation;
    const other = size > 1 ? points?.[0] : this.point;
    const isTied =
      level && (!points || points.every((point) => point?.every((cost, k) => cost === other?.[k])));
    this.generations = isTied ? this.generations + 1 : 0;
    if (points) this.point = points[0];
    this.cost = scores.costs[0];
    this.violation = scores.violations[0];
  }
}
