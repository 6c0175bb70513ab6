import type { Interactions } from '../../model.js';
import { pairStrengths } from './pair-strengths.js';

/** A score carries a rounding error of this share of its size, and of this share of a usual single flip's effect. */
const ROUNDING = 16 * Number.EPSILON;
const DECIMALS = 1e-6;

const keyOf = (set: readonly number[]): string => set.join();
export const sorted = (set: readonly number[]): number[] => set.toSorted((a, b) => a - b);

/**
 * A cost as a sum of terms. A term counts when all the bits of its set are flipped from a base string, so a
 * set's term is what its cost has beyond the terms of its subsets (Möbius inversion). Sets are lists of bits, sorted where they are keys.
 */
export class SumModel {
  readonly sets: number[][] = [];
  readonly weights: number[] = [];
  /** The bits that share a term with each. */
  readonly partners: number[][];
  /** The size of the largest term. */
  order = 0;
  /** It counts the changes to the terms. */
  version = 0;
  /** The terms that it has read. */
  work = 0;
  private base = 0;
  private largestCost = 0;
  /** The mean effect of the single flips so far. */
  private singleEffect = 0;
  private singles = 0;
  private readonly costs = new Map<string, number>();
  private readonly terms = new Map<string, number>();
  /** For each bit, the terms that start with it, and all that hold it. */
  private readonly termsFrom: number[][];
  private readonly termsWith: number[][];
  readonly #flipped: Uint8Array;

  constructor(
    readonly bits: number /** How far two costs of one string may differ. */,
    public jitter = 0,
  ) {
    this.partners = Array.from({ length: bits }, () => []);
    this.termsFrom = Array.from({ length: bits }, () => []);
    this.termsWith = Array.from({ length: bits }, () => []);
    this.#flipped = new Uint8Array(bits);
  }

  costOf(set: readonly number[]): number | undefined {
    return this.costs.get(keyOf(set));
  }

  remember(set: readonly number[], cost: number): void {
    this.costs.set(keyOf(set), cost);
    this.largestCost = Math.max(this.largestCost, Math.abs(cost));
    if (set.length === 0) this.base = cost;
    if (set.length === 1)
      this.singleEffect += (Math.abs(cost - this.base) - this.singleEffect) / ++this.singles;
  }

  /** For a change of scale, before there is any term. */
  forgetCosts(jitter: number): void {
    this.costs.clear();
    this.largestCost = this.singleEffect = this.singles = 0;
    this.jitter = jitter;
  }

  hasTerm(set: readonly number[]): boolean {
    return Boolean(this.weights[this.terms.get(keyOf(set)) ?? -1]);
  }

  /** Whether flipping these bits, in any order, gives that cost but for rounding. */
  predicts(flips: readonly number[], cost: number): boolean {
    return this.errorOf(flips, cost) === 0;
  }

  private errorOf(flips: readonly number[], cost: number): number {
    const { sets, weights, termsFrom } = this;
    const flipped = this.#flipped;
    for (const bit of flips) flipped[bit] = 1;
    let sum = this.base;
    let count = 2;
    for (const bit of flips) {
      this.work += termsFrom[bit].length;
      for (const term of termsFrom[bit]) {
        const set = sets[term];
        let k = set.length - 1;
        while (k > 0 && flipped[set[k]] === 1) k--;
        if (k > 0) continue;
        sum += weights[term];
        count += 1 << set.length;
      }
    }
    for (const bit of flips) flipped[bit] = 0;
    return Math.abs(cost - sum) <= count * this.unit(Math.abs(cost)) ? 0 : cost - sum;
  }

  /** Whether the costs of a set's subsets, which must be known, need a term of the whole set. */
  needsTerm(set: readonly number[]): boolean {
    let weight = 0;
    for (const subset of subsetsOf(set))
      weight += (subset.length % 2 ? -1 : 1) * (Number(this.costOf(subset)) - this.base);
    // The errors of rounded decimals mostly cancel, and a square root's terms can be nearly as small.
    const error = Math.max(
      ROUNDING * this.largestCost * (1 << set.length),
      2 * DECIMALS * this.singleEffect,
      this.jitter * (1 << set.length),
    );
    return Math.abs(weight) > error;
  }

  /** Gives a set the term that explains its known cost, and returns whether that changed anything. */
  explain(set: number[]): boolean {
    if (!this.correct(set)) return false;
    // Larger terms had been standing in for this one.
    const larger = this.termsWith[set[0]]
      .map((term) => this.sets[term])
      .filter((other) => other.length > set.length && set.every((bit) => other.includes(bit)));
    for (const other of larger.sort((a, b) => a.length - b.length)) this.correct(other);
    return true;
  }

  private correct(set: number[]): boolean {
    const error = this.errorOf(set, Number(this.costOf(set)));
    if (error === 0) return false;
    const term = this.terms.get(keyOf(set)) ?? this.add(set);
    const weight = this.weights[term] + error;
    this.weights[term] = Math.abs(weight) > this.unit(0) * (1 << set.length) ? weight : 0;
    this.version++;
    return true;
  }

  /** `unit` is the change of fitness that a change of 1 in the model stands for. */
  interactions(isWhole: boolean, unit = 1): Interactions {
    const { bits, sets, weights } = this;
    const used = new Uint8Array(bits);
    for (const [term, set] of sets.entries()) if (weights[term] !== 0) for (const bit of set) used[bit] = 1;
    // An effect too small for a term is still an effect.
    const isIdle = (bit: number): boolean => used[bit] === 0 && this.costOf([bit]) === this.base;
    const idle = isWhole ? [...used.keys()].filter(isIdle) : undefined;
    return {
      pairs: pairStrengths(
        sets,
        weights.map((weight) => unit * weight),
        bits,
      ),
      measured: true,
      isWhole,
      idle,
    };
  }

  private unit(cost: number): number {
    return Math.max(ROUNDING * Math.max(cost, this.largestCost), DECIMALS * this.singleEffect, this.jitter);
  }

  private add(set: number[]): number {
    const term = this.sets.push(set) - 1;
    this.weights.push(0);
    this.terms.set(keyOf(set), term);
    this.termsFrom[set[0]].push(term);
    for (const bit of set) this.termsWith[bit].push(term);
    this.order = Math.max(this.order, set.length);
    for (const bit of set)
      for (const other of set)
        if (other !== bit && !this.partners[bit].includes(other)) this.partners[bit].push(other);
    return term;
  }
}

/** In the order of their masks. */
export function subsetsOf(set: readonly number[]): number[][] {
  const subsets: number[][] = [[]];
  for (const bit of set)
    for (let k = 0, count = subsets.length; k < count; k++) subsets.push([...subsets[k], bit]);
  return subsets;
}
