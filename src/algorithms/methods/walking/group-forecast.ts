import type { Step } from '../../../space/moves/move.js';
import type { Solution } from '../../moves/solution.js';
import type { Grouping } from './grouping.js';

const ERROR_RATE = 0.01;
/** The loads are trusted while their errors are this many times smaller than the violations. */
const TRUSTED_SHARPNESS = 4;
/** The share of a correction that a group's own capacity takes, beside the one that they all share. */
const OWN_CAPACITY = 0.2;
/** The fitness counts groups if nearly every opening of one costs something, and some steps that open none are level. */
const COUNTING = { costly: 0.9, level: 0.05, rate: 0.1 };
/** Fuller groups are worth this little beside a group saved, so they only break ties. */
const PULL = 0.1;

/** What a solution's groups come to. */
class Totals {
  overload = 0;
  used = 0;
  /** The sum of the squared loads, which grows as they gather in fewer groups. */
  squares = 0;
  total = 0;
}

/**
 * Two guesses about items in groups, each used only while the scores bear it out. One is that items have weights, and the
 * violation is the load above each group's capacity. The other is that the fitness counts the groups in use.
 */
export class GroupForecast {
  private readonly weights: Float64Array;
  private readonly capacities: Float64Array;
  /** Means over the steps that were infeasible, or forecast to be. */
  private error = 1;
  private size = 0;
  /** The walk's violation for each unit of the user's, which differ where rules are weighted. */
  private exchange = 1;
  /** The shares of openings that cost something and of other steps that were level, and the least that an opening cost. */
  private costly = 0;
  private level = 0;
  private opening = Infinity;
  readonly #grouping: Grouping;
  readonly #solution: Solution;
  readonly #loads: Float64Array;
  readonly #sizes: Int32Array;
  /** The groups that may be overloaded, and each item's group before a step. */
  readonly #suspects: Uint8Array;
  readonly #before: Int32Array;
  readonly #here = new Totals();
  readonly #there = new Totals();
  /** The hash of the solution that `#here` describes. */
  #hash = NaN;

  constructor(grouping: Grouping, solution: Solution) {
    this.#grouping = grouping;
    this.#solution = solution;
    this.weights = new Float64Array(grouping.groupOf.length);
    this.capacities = new Float64Array(grouping.groups);
    this.#loads = new Float64Array(grouping.groups);
    this.#suspects = new Uint8Array(grouping.groups);
    this.#before = grouping.groupOf.slice();
    this.#sizes = new Int32Array(grouping.groups);
  }

  get isUseful(): boolean {
    return this.knowsLoads || this.countsGroups;
  }

  get knowsLoads(): boolean {
    return this.size > TRUSTED_SHARPNESS * this.error;
  }

  get countsGroups(): boolean {
    return this.costly > COUNTING.costly && this.level > COUNTING.level;
  }

  /** Sums up a step that is spelt out, for the three forecasts that follow. */
  lookAt(step: Step): void {
    if (this.#hash !== this.#solution.hash) this.sumUp(this.#here);
    this.#hash = this.#solution.hash;
    this.sumUp(this.#there, step);
  }

  /** The least change that it is likely to make to the violation. */
  get violationChange(): number {
    return (
      this.exchange *
      (Math.max(0, this.#there.overload - this.error) - Math.max(0, this.#here.overload - this.error))
    );
  }

  /** Where the fitness counts groups. */
  get costChange(): number {
    return this.opening * (this.#there.used - this.#here.used);
  }

  /** A count gives no hint of the way to a lower one, so a level step gains a little by gathering the load. */
  get pull(): number {
    const { squares, used, total } = this.#here;
    return (PULL * this.opening * (squares - this.#there.squares)) / ((total / used) * (total / used));
  }

  learnCost(step: Step, change: number): void {
    this.lookAt(step);
    const opened = this.#there.used - this.#here.used;
    if (opened === 0) this.level += ERROR_RATE * (Number(change === 0) - this.level);
    if (opened <= 0) return;
    this.costly += COUNTING.rate * (Number(change > 0) - this.costly);
    if (change > 0) this.opening = Math.min(this.opening, change / opened);
  }

  learnViolation(step: Step, violation: number, weighted: number, standsFeasible: boolean): void {
    const { groupOf } = this.#grouping;
    const suspects = this.#suspects;
    suspects.fill(Number(!standsFeasible));
    if (standsFeasible) {
      this.sumUp(this.#here);
      this.#before.set(groupOf);
      if (this.#here.overload > 0) this.correct(-this.#here.overload);
    }
    this.sumUp(this.#there, step);
    const error = violation - this.#there.overload;
    if (violation === 0 && error === 0) return;
    this.error += ERROR_RATE * (Math.abs(error) - this.error);
    this.size += ERROR_RATE * (violation - this.size);
    if (violation > 0) this.exchange += ERROR_RATE * (weighted / violation - this.exchange);
    // From a feasible solution, only a group that gains an item can become overloaded.
    for (let item = 0; standsFeasible && item < groupOf.length; item++)
      if (groupOf[item] !== this.#before[item]) suspects[groupOf[item]] = 1;
    this.correct(error);
  }

  /** Adds `error` to the overload last summed up, by the least change to the model: normalised least mean squares. */
  private correct(error: number): void {
    const { weights, capacities } = this;
    const { groupOf } = this.#grouping;
    const excess = this.#loads;
    // If no suspect seems overloaded, the one that comes nearest must be.
    let edge = -Infinity;
    for (let group = 0; group < excess.length; group++) {
      excess[group] -= capacities[group];
      if (error > 0 && !this.#suspects[group]) excess[group] = -Infinity;
      edge = Math.max(edge, excess[group]);
    }
    if (edge === -Infinity) return;
    edge = Math.min(0, edge);
    let [items, groups] = [0, 0];
    for (let group = 0; group < excess.length; group++)
      if (excess[group] >= edge && this.#sizes[group] > 0)
        [items, groups] = [items + this.#sizes[group], groups + 1];
    if (groups === 0) return;
    const each = (error - edge) / (items + groups * (groups + OWN_CAPACITY));
    for (let item = 0; item < weights.length; item++)
      if (excess[groupOf[item]] >= edge) weights[item] = Math.max(0, weights[item] + each);
    for (let group = 0; group < excess.length; group++) {
      const share = groups + (excess[group] >= edge && this.#sizes[group] > 0 ? OWN_CAPACITY : 0);
      capacities[group] = Math.max(0, capacities[group] - each * share);
    }
    this.#hash = NaN;
  }

  private sumUp(totals: Totals, step?: Step): void {
    const { weights, capacities, knowsLoads } = this;
    const { groupOf } = this.#grouping;
    const [loads, sizes] = [this.#loads, this.#sizes];
    this.#grouping.assign(this.#solution.genes, step);
    for (let group = 0; group < loads.length; group++) loads[group] = sizes[group] = 0;
    for (let item = 0; item < weights.length; item++) {
      loads[groupOf[item]] += weights[item];
      sizes[groupOf[item]]++;
    }
    let [overload, used, squares, total] = [0, 0, 0, 0];
    for (let group = 0; group < loads.length; group++) {
      const load = knowsLoads ? loads[group] : sizes[group];
      if (loads[group] > capacities[group]) overload += loads[group] - capacities[group];
      if (sizes[group] > 0) used++;
      squares += load * load;
      total += load;
    }
    totals.overload = overload;
    totals.used = used;
    totals.squares = squares;
    totals.total = total;
  }
}
