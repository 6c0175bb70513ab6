import type { Scores } from '../../ranking.js';

/** A rule's size is a mean over about this many of its last changes. */
const MEMORY = 1000;
/** What a generation adds to the boost of a broken rule, and the share of its gain that a rule loses while it holds. */
const BOOST = { growth: 0.01, decay: 0.002 };
/** A change below this share of an amount is rounding. */
const ROUNDING = 1e-9;
/** Keeps a weighted violation finite and above 0, whatever the amounts. */
const RANGE = { least: 1e-100, most: 1e100 };

/**
 * Turns the amounts of several rules into one violation. Each is divided by its size, which is what a step usually changes
 * it by, so that its unit does not matter. Until the walk is feasible, a rule that stays broken gains weight.
 */
export class RuleWeights {
  /** These are empty unless there are two or more rules. */
  private sizes = new Float64Array(0);
  private changes = new Float64Array(0);
  private boosts = new Float64Array(0);
  /** The amounts where the walk stands, if that is infeasible and they are known. */
  private here?: readonly number[] = undefined;
  #weighted = new Float64Array(0);

  get isActive(): boolean {
    return this.sizes.length > 0;
  }

  /** Of those amounts, by the present weights. */
  get violation(): number | undefined {
    return this.here && this.totalOf(this.here);
  }

  /**
   * Learns the sizes from a generation of neighbours, and returns their weighted violations.
   * That of an infeasible string from the cache is NaN, since it has no amounts.
   */
  weigh({ violations, amounts }: Scores, standsFeasible: boolean): Float64Array {
    if (amounts) for (const each of amounts) if (each && each.length > 1) this.learn(each, standsFeasible);
    if (!this.isActive) return violations;
    if (this.#weighted.length !== violations.length) this.#weighted = new Float64Array(violations.length);
    for (let j = 0; j < violations.length; j++) {
      const each = amounts?.[j];
      const isGraded = violations[j] > 0 && violations[j] < Infinity;
      this.#weighted[j] = !isGraded ? violations[j] : each ? this.totalOf(each) : NaN;
    }
    return this.#weighted;
  }

  standAt(amounts: readonly number[] | undefined): void {
    this.here = amounts;
  }

  boostBroken(): void {
    const { here, boosts } = this;
    for (let rule = 0; here && rule < boosts.length; rule++)
      boosts[rule] += here[rule] > 0 ? BOOST.growth : BOOST.decay * (1 - boosts[rule]);
  }

  dropBoosts(): void {
    this.boosts.fill(1);
  }

  private learn(amounts: readonly number[], standsFeasible: boolean): void {
    if (!this.isActive) {
      this.sizes = new Float64Array(amounts.length);
      this.changes = new Float64Array(amounts.length);
      this.boosts = new Float64Array(amounts.length).fill(1);
    }
    const { here, sizes, changes } = this;
    for (let rule = 0; rule < sizes.length; rule++) {
      const amount = Math.max(0, amounts[rule]);
      if (amount === Infinity) continue;
      // Until a rule has been seen to change, its amount stands in for its size.
      if (changes[rule] === 0 && amount > 0) sizes[rule] = amount;
      if (!here && !standsFeasible) continue;
      const change = Math.abs(amount - (here ? Math.max(0, here[rule]) : 0));
      if (change <= ROUNDING * amount) continue;
      changes[rule] = Math.min(MEMORY, changes[rule] + 1);
      sizes[rule] += (change - sizes[rule]) / changes[rule];
    }
  }

  private totalOf(amounts: readonly number[]): number {
    const { sizes, boosts } = this;
    let total = 0;
    for (let rule = 0; rule < sizes.length; rule++)
      if (amounts[rule] > 0) total += boosts[rule] * (amounts[rule] / sizes[rule]);
    return Math.max(RANGE.least, Math.min(RANGE.most, total));
  }
}
