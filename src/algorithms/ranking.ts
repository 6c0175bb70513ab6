import type { Population } from '../space/population.js';

/** How a generation did. A lower violation wins; among equal violations, a lower cost. */
export interface Scores {
  /** The fitness, negated when maximising; 0 for an infeasible string. */
  readonly costs: Float64Array;
  /** 0 for a feasible string. */
  readonly violations: Float64Array;
  amounts?: Amounts;
}

/** For each string, the amount of each rule, in a fixed order. 0 or less holds. A failed call has none. */
export type Amounts = (readonly number[] | undefined)[];

/** With several objectives: the costs of each string that is feasible. */
export type Points = (readonly number[] | undefined)[];

/** Given scores in the form that an algorithm is told. */
export interface Lesson extends Scores {
  population: Population;
  /** Only with several objectives. */
  points?: Points;
}

export function createScores(size: number): Scores {
  return { costs: new Float64Array(size), violations: new Float64Array(size) };
}

export function beats(cost: number, violation: number, otherCost: number, otherViolation: number): boolean {
  return violation === otherViolation ? cost < otherCost : violation < otherViolation;
}

/** The index of the best, or −1 if every call failed. */
export function bestOf(scores: Scores): number {
  const best = new BestScore();
  best.cost = -Infinity;
  return scores.costs.reduce((winner, _, j) => (best.offer(scores, j) ? j : winner), -1);
}

export function tied({ costs, violations }: Scores, a: number, b: number): boolean {
  return costs[a] === costs[b] && violations[a] === violations[b];
}

/** The best score of those offered. */
export class BestScore {
  cost = Infinity;
  violation = Infinity;

  clear(): void {
    this.cost = this.violation = Infinity;
  }

  /** Whether string j is the new best. */
  offer({ costs, violations }: Scores, j: number): boolean {
    if (!beats(costs[j], violations[j], this.cost, this.violation)) return false;
    this.cost = costs[j];
    this.violation = violations[j];
    return true;
  }
}

/** This many strings are sorted sooner than they are partitioned. */
const FEW = 24;

/** Where `partition` sets strings aside. */
let aside = new Int32Array(0);

/**
 * Fills `order` with the strings' indices, best first; of tied strings, the one drawn first leads.
 * Past the `leading` ranks and the strings tied with them, the order is left open.
 * A sort of its own, because the built-in sort's callback costs more than a whole small generation.
 */
export function rank(scores: Scores, order: Int32Array, leading = order.length): void {
  for (let i = 0; i < order.length; i++) order[i] = i;
  if (order.length > FEW) quicksort(scores, order, 0, order.length, leading);
  else insertionSort(scores, order, 0, order.length, leading);
  if (leading > 0 && leading < order.length) gatherTies(scores, order, leading - 1);
}

/** Puts the ties of the string at rank `last` next to it, and the worse strings after them. It has no branch to mispredict. */
function gatherTies(scores: Scores, order: Int32Array, last: number): void {
  const { costs, violations } = scores;
  const cost = costs[order[last]];
  const violation = violations[order[last]];
  let front = last;
  while (front > 0 && tied(scores, order[front - 1], order[last])) front--;
  for (let string = 0, back = order.length - 1; front <= back && string < order.length; string++) {
    order[front] = order[back] = string;
    front += Number(costs[string] === cost) & Number(violations[string] === violation);
    back -= Number(beats(cost, violation, costs[string], violations[string]));
  }
}

/** Stable, and it passes over the parts that lie beyond `leading`. */
function quicksort(scores: Scores, order: Int32Array, from: number, end: number, leading: number): void {
  while (from < leading && end - from > FEW) {
    const [tiesFrom, tiesEnd] = partition(scores, order, from, end);
    quicksort(scores, order, from, tiesFrom, leading);
    from = tiesEnd;
  }
  if (from < leading) insertionSort(scores, order, from, end, leading);
}

/** Puts those better than the middle string first, then its ties, whose range it returns. It has no branch to mispredict. */
function partition({ costs, violations }: Scores, order: Int32Array, from: number, end: number): number[] {
  if (aside.length < 2 * order.length) aside = new Int32Array(2 * order.length);
  const spare = aside;
  const pivot = order[(from + end) >> 1];
  const cost = costs[pivot];
  const violation = violations[pivot];
  let better = from;
  let ties = 0;
  let worse = order.length;
  for (let i = from; i < end; i++) {
    const string = order[i];
    const isBetter = Number(beats(costs[string], violations[string], cost, violation));
    const isWorse = Number(beats(cost, violation, costs[string], violations[string]));
    order[better] = spare[ties] = spare[worse] = string;
    better += isBetter;
    worse += isWorse;
    ties += 1 - isBetter - isWorse;
  }
  for (let k = 0; k < ties; k++) order[better + k] = spare[k];
  for (let place = better + ties, k = order.length; place < end; place++) order[place] = spare[k++];
  return [better, better + ties];
}

/** Stable. It sorts only the `leading` best. */
function insertionSort(
  { costs, violations }: Scores,
  order: Int32Array,
  from: number,
  end: number,
  leading: number,
): void {
  for (let i = from + 1, sorted = i; i < end; i++) {
    const moving = order[i];
    const cost = costs[moving];
    const violation = violations[moving];
    if (sorted >= leading) {
      const last = order[leading - 1];
      if (!beats(cost, violation, costs[last], violations[last])) continue;
      order[i] = order[sorted];
    }
    let place = sorted++;
    for (; place > from; place--) {
      const other = order[place - 1];
      if (!beats(cost, violation, costs[other], violations[other])) break;
      order[place] = other;
    }
    order[place] = moving;
  }
}
