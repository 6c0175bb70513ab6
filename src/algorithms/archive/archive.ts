import type { Population } from '../../space/population.js';
import type { SearchSpace } from '../../space/search-space.js';
import { beats } from '../ranking.js';
import { Cache } from './cache.js';
import { Shares } from './shares.js';
import { Top } from './top.js';

/** This many of a run's first costs show how ordinary solutions score. */
export const FIRST_COSTS = 32;
/** Noise is slight up to this share of the spread. */
export const SLIGHT = 3e-3;
/** The noise is the mean of about this many repeats, so that it follows the level of the scores. */
const RECENT_REPEATS = 30;
/** Few differences between repeats are more than this many times their mean. */
const LARGEST_OVER_MEAN = 3;

/** How far the best lies below the median of the first costs: the size of the differences that the search has met. */
export function spreadOf(firstCosts: readonly number[], best: number): number {
  const sorted = firstCosts.filter(Number.isFinite).sort((a, b) => a - b);
  return sorted.length > 0 ? sorted[sorted.length >> 1] - best : 0;
}

/** The best solution of those offered. Its violation is infinite until there is one. */
export class Incumbent {
  cost = Infinity;
  violation = Infinity;
  readonly string: Uint8Array;

  constructor(bits: number) {
    this.string = new Uint8Array(bits);
  }

  get exists(): boolean {
    return this.violation < Infinity;
  }

  clear(): void {
    this.cost = this.violation = Infinity;
  }

  /** Whether it is the new best. A failed call never is. */
  offer(population: Population, index: number, cost: number, violation: number): boolean {
    if (violation === Infinity || !beats(cost, violation, this.cost, this.violation)) return false;
    this.cost = cost;
    this.violation = violation;
    this.string.set(population.at(index));
    return true;
  }
}

/**
 * All that a run knows of the solutions that it has evaluated. An algorithm that searches from it fills the cache and
 * the shares as it is told. The run adds each new best at once, and keeps the ten best and the repeats.
 */
export class Archive {
  readonly best: Incumbent;
  readonly top: Top;
  readonly cache = new Cache();
  readonly shares: Shares;
  /** The first feasible costs, in order. */
  readonly firstCosts: number[] = [];
  /** The largest difference seen between two scores of one solution. */
  jitter = 0;
  /** In a noisy run: the mean difference between two scores of a good solution, NaN until it is measured, and the answer so far. */
  noise = NaN;
  answer?: Uint8Array = undefined;
  private noiseSamples = 0;
  /** How often the best has been evaluated again. */
  repeats = 0;

  /** Set `hasAliases` where the strings may be several codes of one solution, as those of a user's algorithm. */
  constructor(bits: number, space?: SearchSpace, hasAliases = false) {
    this.best = new Incumbent(bits);
    this.top = new Top(bits, space, hasAliases);
    this.shares = new Shares(bits, space);
  }

  get spread(): number {
    return spreadOf(this.firstCosts, this.best.cost);
  }

  /** The largest difference between repeats that is slight beside the spread. */
  get slightDifference(): number {
    return SLIGHT * this.spread;
  }

  /** In a noisy run: takes the difference between two scores of one solution. */
  noteRepeat(difference: number): void {
    if (!Number.isFinite(difference)) return;
    const rate = 1 / Math.min(RECENT_REPEATS, ++this.noiseSamples);
    this.noise = rate === 1 ? difference : this.noise + rate * (difference - this.noise);
    this.jitter = LARGEST_OVER_MEAN * this.noise;
  }

  /** For a run that goes on among other solutions. What it knows of noise stays. */
  forgetSolutions(): void {
    this.best.clear();
    this.top.clear();
    this.cache.forget();
    this.answer = undefined;
  }

  /** For the archive of a smaller problem: takes what the `run` has measured. `shrink` gives its own form of a string. */
  learnFrom(run: Archive, shrink: (string: Uint8Array) => Uint8Array): void {
    const { firstCosts } = this;
    this.jitter = run.jitter;
    this.noise = run.noise;
    this.answer = run.answer && shrink(run.answer);
    while (firstCosts.length < run.firstCosts.length) firstCosts.push(run.firstCosts[firstCosts.length]);
  }

  /** Takes a solution's first score. Pass its `hashOfBits`, or NaN where that would cost too much. */
  add(population: Population, index: number, cost: number, violation: number, hash: number): void {
    if (!this.shares.admits(cost, violation)) return;
    this.offerBest(population, index, cost, violation);
    this.shares.offer(population, index, cost, violation, hash);
  }

  offerBest(population: Population, index: number, cost: number, violation: number): void {
    if (this.best.offer(population, index, cost, violation)) this.repeats = 0;
  }

  /** Takes the feasible strings from `from` up to `end`, of which the first was that `evaluation` of the run. */
  record(population: Population, costs: Float64Array, from: number, end: number, evaluation: number): void {
    const { top, firstCosts } = this;
    for (let j = from; j < end && firstCosts.length < FIRST_COSTS; j++) firstCosts.push(costs[j]);
    top.offerAll(population, costs, from, end, evaluation, this.jitter > 0);
  }
}
