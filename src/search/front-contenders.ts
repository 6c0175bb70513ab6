import { thinEvenly } from '../algorithms/archive/thinning.js';
import { hashOfBits } from '../space/bits.js';
import { atEvenSteps } from '../space/even-steps.js';
import type { Point } from '../space/objectives.js';
import type { Population } from '../space/population.js';
import { MOST_FAILURES } from './remeasuring.js';

/** The pool is cut back to this many whenever it has doubled. */
const POOL_SIZE = 1000;
/** A leader with this many calls keeps out the newcomers that it covers. */
const SETTLED_CALLS = 4;

/** A solution that may belong to the front of a noisy function. It is plain data, so that it can be saved. */
export interface Contender {
  hash: number;
  packed: Uint8Array;
  /** The means of all its `calls`, by which it is picked. */
  costs: number[];
  calls: number;
  failures: number;
  /** Its latest call. */
  evaluation: number;
  /** The calls that are reported, which leave out the one that it was found by. */
  fresh: { count: number; means: number[]; squares: number[] };
}

/** Under noise: the solutions that may belong to the front, with their repeats. Those behind it stay, since a leader may fall. */
export class FrontContenders {
  private readonly pool = new Map<number, Contender>();
  private settled: Point[] = [];
  /** For each objective, the squared deviations of all repeats from their solutions' means. */
  private readonly squares: number[] = [];
  private repeats = 0;

  get size(): number {
    return this.pool.size;
  }

  get(hash: number): Contender | undefined {
    return this.pool.get(hash);
  }

  /** Takes one call. One that is not feasible has no `costs`, and rules its solution out unless it only failed. */
  add(
    population: Population,
    index: number,
    costs: Point | undefined,
    violation: number,
    evaluation: number,
  ): void {
    const hash = hashOfBits(population, index);
    const known = this.pool.get(hash);
    if (known && costs) this.repeat(known, costs, evaluation);
    else if (known) {
      // The only solution that ever gave a value is still an answer.
      const isHopeless = ++known.failures >= MOST_FAILURES && known.calls === 1 && this.pool.size > 1;
      if (violation < Infinity || isHopeless) this.pool.delete(hash);
    } else if (costs && !this.settled.some((leader) => covers(leader, costs))) {
      const packed = new Uint8Array(Math.ceil(population.bits / 8));
      population.pack(index * population.stride, population.bits, packed);
      const fresh = noCalls(costs.length);
      this.pool.set(hash, { hash, packed, costs: [...costs], calls: 1, failures: 0, evaluation, fresh });
    }
  }

  /** Those that nothing beats by their means so far. */
  leaders(): Contender[] {
    return unbeaten([...this.pool.values()]);
  }

  /** The same with each mean made worse by its standard error, so that a few lucky calls do not hide a proven solution. */
  favourites(admits: (contender: Contender) => boolean = () => true): Contender[] {
    const deviations = this.squares.map((sum) => Math.sqrt(sum / this.repeats));
    const cautious = [...this.pool.values()].filter(admits).map((contender) => ({
      contender,
      costs: contender.costs.map((cost, k) => cost + (deviations[k] ?? 0) / Math.sqrt(contender.calls)),
    }));
    return unbeaten(cautious).map(({ contender }) => contender);
  }

  /** After a race: notes which leaders are settled. */
  settle(): void {
    this.settled = this.leaders().flatMap(({ calls, costs }) => (calls >= SETTLED_CALLS ? [[...costs]] : []));
  }

  /** Between races: keeps the leaders, then those that only they beat, and so on. What has been measured again goes last. */
  prune(): void {
    const { pool } = this;
    if (pool.size < 2 * POOL_SIZE) return;
    const measured = this.favourites(({ calls }) => calls > 1);
    const kept = new Set(thinned(measured, POOL_SIZE / 2));
    while (kept.size < POOL_SIZE) {
      const layer = unbeaten([...pool.values()].filter((contender) => !kept.has(contender)));
      for (const contender of thinned(layer, POOL_SIZE - kept.size)) kept.add(contender);
    }
    for (const contender of pool.values()) if (!kept.has(contender)) pool.delete(contender.hash);
  }

  private repeat(contender: Contender, costs: Point, evaluation: number): void {
    const { costs: means, fresh } = contender;
    contender.evaluation = evaluation;
    addCall(means, this.squares, ++contender.calls, costs);
    addCall(fresh.means, fresh.squares, ++fresh.count, costs);
    this.repeats++;
  }
}

export function noCalls(objectives: number): Contender['fresh'] {
  return { count: 0, means: new Array(objectives).fill(0), squares: new Array(objectives).fill(0) };
}

/** Welford's method, for the call that makes `count` of them. */
function addCall(means: number[], squares: number[], count: number, costs: Point): void {
  costs.forEach((cost, k) => {
    const deviation = cost - means[k];
    means[k] += deviation / count;
    squares[k] = (squares[k] ?? 0) + deviation * (cost - means[k]);
  });
}

export function covers(costs: Point, others: Point): boolean {
  for (let k = 0; k < costs.length; k++) if (costs[k] > others[k]) return false;
  return true;
}

function sorted<T extends { costs: Point }>(items: T[]): T[] {
  return items.toSorted((a, b) => {
    let k = 0;
    while (k < a.costs.length - 1 && a.costs[k] === b.costs[k]) k++;
    return a.costs[k] - b.costs[k];
  });
}

/** In order of their costs, ties included. */
export function unbeaten<T extends { costs: Point }>(items: T[]): T[] {
  const kept: T[] = [];
  for (const item of sorted(items)) {
    const { costs } = item;
    // Of two objectives, the second falls as the first rises, so the last decides.
    const rivals = costs.length === 2 ? kept.slice(-1) : kept;
    if (!rivals.some((rival) => covers(rival.costs, costs) && !covers(costs, rival.costs))) kept.push(item);
  }
  return kept;
}

/** Up to `count`, spread along them. Too few to hold both ends of every objective are taken at even steps. */
export function thinned<T extends { costs: Point }>(items: T[], count: number): T[] {
  if (items.length <= count) return items;
  const inOrder = sorted(items);
  return count >= 2 * items[0].costs.length ? thinEvenly(inOrder, count) : atEvenSteps(inOrder, count);
}
