import type { Move, Step } from '../../../space/moves/move.js';
import type { Solution } from '../../moves/solution.js';
import { Forecast } from './forecast.js';
import { GroupForecast } from './group-forecast.js';
import { Grouping } from './grouping.js';

const DRAWS_PER_SHARPNESS = 2;
/** Remembering the last error alone is this sharp. */
const USELESS_SHARPNESS = 2;
/** A move's steps may be taken on the forecast's word from this sharpness on. */
const SURE_SHARPNESS = 3;

/** Where a walk stands. Until it has been feasible it is `seeking`, and its cost is the violation. */
export class Position {
  seeking = true;
  cost = 0;
  violation = 0;
}

/** All that a walk expects of a step before it pays for it: its cost, its violation, and whether its call fails. */
export class Outlook {
  readonly cost: Forecast;
  readonly groups?: GroupForecast;
  private readonly violation: Forecast;
  /** Of 1 for a failed call and 0 for any other. */
  private readonly failure: Forecast;
  private hasFailed = false;
  readonly #moves: readonly Move[];
  readonly #position: Readonly<Position>;

  constructor(solution: Solution, moves: readonly Move[], position: Readonly<Position>) {
    this.#moves = moves;
    this.#position = position;
    this.cost = new Forecast(solution, moves);
    this.violation = new Forecast(solution, moves);
    this.failure = new Forecast(solution, moves);
    const grouping = Grouping.of(solution.space);
    this.groups = grouping && new GroupForecast(grouping, solution);
  }

  /** How many steps of a move are worth drawing for one that is evaluated. */
  drawsFor(move: number): number {
    if (this.groups?.isUseful) return Infinity;
    return DRAWS_PER_SHARPNESS * (this.cost.sharpness(move) - USELESS_SHARPNESS);
  }

  isSureOf(move: number): boolean {
    return this.cost.sharpness(move) >= SURE_SHARPNESS;
  }

  expectsFailure(step: Step): boolean {
    return this.hasFailed && this.failure.predict(step) > 0.5;
  }

  /** Sets the step's prediction, and returns the least change that it is likely to make at that `price` of violation. */
  hopeOf(step: Step, price: number): number {
    const { cost, groups } = this;
    const { seeking, violation } = this.#position;
    let hope = (step.prediction = cost.predict(step)) - cost.error;
    if (groups?.isUseful) {
      // Looking at the groups takes longer, and cannot save a step that costs too much.
      if (!seeking && !groups.countsGroups && hope - price * violation > step.allowance) return hope;
      this.lookAt(groups, step);
      if (groups.countsGroups) hope = (step.prediction = groups.costChange) || groups.pull;
      if (groups.knowsLoads)
        return seeking ? groups.violationChange : hope + price * Math.max(-violation, groups.violationChange);
    }
    return price > 0 ? hope + price * Math.max(-violation, this.violation.predict(step)) : hope;
  }

  /** Only where it knows the loads. */
  overloads(step: Step): boolean {
    return this.lookAt(this.groups as GroupForecast, step).violationChange > 0;
  }

  /** What a step that leaves the cost as it is should count as. */
  tieBreakOf(step: Step): number {
    return this.groups?.countsGroups ? this.lookAt(this.groups, step).pull : 0;
  }

  learnFailure(step: Step, failed: boolean): void {
    if ((this.hasFailed ||= failed)) this.failure.learn(step, Number(failed));
  }

  /** Learns from a step that is judged and not yet taken. `anchor` is the last feasible solution. */
  learn(step: Step, price: number, anchor: Float64Array, anchorCost: number): void {
    const { seeking, cost, violation } = this.#position;
    if (step.violation === 0 && violation === 0) {
      this.cost.learn(step, step.cost - cost);
      if (!seeking) this.groups?.learnCost(step, step.cost - cost);
    } else if (step.violation === 0) this.cost.learnSince(anchor, step, step.cost - anchorCost);
    // A feasible step says only that the violation is not above 0, which corrects no forecast that agrees.
    if (
      (step.violation > 0 && step.violation < Infinity) ||
      (price > 0 && violation + this.violation.predict(step) > 0)
    )
      this.violation.learn(step, step.violation - violation);
  }

  private lookAt(groups: GroupForecast, step: Step): GroupForecast {
    this.#moves[step.move].spellOut?.(step);
    groups.lookAt(step);
    return groups;
  }
}
