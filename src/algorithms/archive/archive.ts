import type { Population } from '../../space/population.js';
import type { SearchSpace } from '../../space/search-space.js';
import { beats } from '../ranking.js';
import { Cache } from './cache.js';
import { Shares } from './shares.js';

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

/** All that a run knows of the solutions that it has evaluated. */
export class Archive {
  readonly best: Incumbent;
  readonly cache = new Cache();
  readonly shares: Shares;
  /** The largest difference seen between two scores of one solution. */
  jitter = 0;

  constructor(bits: number, space?: SearchSpace) {
    this.best = new Incumbent(bits);
    this.shares = new Shares(bits, space);
  }

  /** Takes a solution's first score. Pass its `hashOfBits`, or NaN where that would cost too much. */
  add(population: Population, index: number, cost: number, violation: number, hash: number): void {
    if (!this.shares.admits(cost, violation)) return;
    this.best.offer(population, index, cost, violation);
    this.shares.offer(population, index, cost, violation, hash);
  }
}
