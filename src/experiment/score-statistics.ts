import { type Scores, tied } from '../engine/ranking.js';
import type { Outcome } from './evaluation.js';

/** The outcomes since it was last cleared. */
export class ScoreWindow {
  private sum = 0;
  private finite = 0;
  private infinite = 0;
  private infeasible = 0;

  /** Of the finite values; NaN without one. */
  get mean(): number {
    return this.sum / this.finite;
  }

  /** NaN without an outcome. */
  get feasibleShare(): number {
    return (this.finite + this.infinite) / (this.finite + this.infinite + this.infeasible);
  }

  add(outcome: Outcome): void {
    if (typeof outcome !== 'number') this.infeasible++;
    else if (!Number.isFinite(outcome)) this.infinite++;
    else {
      this.sum += outcome;
      this.finite++;
    }
  }

  clear(): void {
    this.sum = this.finite = this.infinite = this.infeasible = 0;
  }
}

/** Counts the generations in a row in which every sample tied. A lone string ties with the one before it. */
export class TieStreak {
  generations = 0;
  private cost = NaN;
  private violation = NaN;

  add(scores: Scores, size: number): void {
    let equal = 1;
    while (equal < size && tied(scores, 0, equal)) equal++;
    const level =
      size > 1 ? equal === size : scores.costs[0] === this.cost && scores.violations[0] === this.violation;
    this.generations = level ? this.generations + 1 : 0;
    this.cost = scores.costs[0];
    this.violation = scores.violations[0];
  }
}
