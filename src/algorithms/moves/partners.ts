import type { Step } from '../../space/moves/move.js';
import type { Random } from '../../space/random.js';
import type { GeneSet, Solution } from './solution.js';

/** Enough for a row and a column of a large table. Partners are not learnt beyond `MOST_GENES`, which no budget would cover. */
const MOST_PARTNERS = 48;
const MOST_GENES = 20_000;
/** Averages follow the latest steps with this weight. */
const RATE = 0.05;
/** An exchange must break this much less than its two flips would. */
const SAVING = 0.9;
/** Where more exchanges than this are feasible, that tells nothing, and its change of cost must be among the cheapest. */
const ALWAYS_FEASIBLE = 0.9;
/** Their share is this over a set's members, within limits: with few members, each has many items that could take its part. */
const CHEAPEST = { overMembers: 0.4, least: 0.012, most: 0.08 };

/** Pairs of members that can stand in for each other: exchanging them breaks less than flipping each would, or costs unusually little. */
export class Partners {
  private readonly lists: Int32Array;
  private readonly counts: Uint16Array;
  /** The violation after gene g alone was set to v from a feasible solution, at 2 g + v. */
  private readonly alone: Float32Array;
  private readonly usualAlone = [0, 0];
  /** A running quantile of the changes of exchanges, and their mean distance from it. */
  private cheap = NaN;
  private spread = 0;
  private feasibleShare = 0.5;
  readonly #sets: readonly GeneSet[];

  constructor({ sets, genes }: Solution) {
    this.#sets = sets;
    const kept = sets.length > 0 && genes.length <= MOST_GENES ? genes.length : 0;
    this.lists = new Int32Array(kept * MOST_PARTNERS);
    this.counts = new Uint16Array(kept);
    this.alone = new Float32Array(2 * kept).fill(NaN);
  }

  /** Takes a flip or an exchange that was tried from a feasible solution. Only a `typical` one shows what is usual. */
  observe({ count, genes, values, violation, change }: Step, random: Random, typical: boolean): void {
    if (this.counts.length === 0 || violation === Infinity) return;
    if (count === 1) {
      this.alone[2 * genes[0] + values[0]] = violation;
      this.usualAlone[values[0]] += RATE * (violation - this.usualAlone[values[0]]);
      return;
    }
    if (typical) this.feasibleShare += RATE * (Number(violation === 0) - this.feasibleShare);
    const areAlike =
      this.feasibleShare > ALWAYS_FEASIBLE
        ? violation === 0 && this.isCheap(change, typical)
        : violation < SAVING * (this.brokenAlone(genes[0], 0) + this.brokenAlone(genes[1], 1));
    if (!areAlike) return;
    this.link(genes[0], genes[1], random);
    this.link(genes[1], genes[0], random);
  }

  /** A partner of `gene`, and of `other` if that is given, whose value is 0 and that is not in `step`; or −1. */
  drawAbsent(gene: number, other: number, values: Float64Array, step: Step, random: Random): number {
    const count = this.counts[gene] ?? 0;
    for (let k = 0, first = random.pick(count); k < count; k++) {
      const partner = this.lists[gene * MOST_PARTNERS + ((first + k) % count)];
      if (values[partner] === 0 && !step.has(partner) && (other < 0 || this.has(other, partner)))
        return partner;
    }
    return -1;
  }

  /** Any partner of `gene`, or else `gene` itself. */
  draw(gene: number, random: Random): number {
    const count = this.counts[gene] ?? 0;
    return count > 0 ? this.lists[gene * MOST_PARTNERS + random.pick(count)] : gene;
  }

  private get cheapShare(): number {
    const sets = this.#sets;
    let members = 0;
    for (const set of sets) members += set.members;
    const { overMembers, least, most } = CHEAPEST;
    return Math.max(least, Math.min(most, (overMembers * sets.length) / members));
  }

  private isCheap(change: number, typical: boolean): boolean {
    if (!typical || !Number.isFinite(change)) return change < this.cheap;
    if (Number.isNaN(this.cheap)) this.cheap = change;
    const isCheap = change < this.cheap;
    this.spread += RATE * (Math.abs(change - this.cheap) - this.spread);
    this.cheap += RATE * this.spread * (this.cheapShare - Number(isCheap));
    return isCheap;
  }

  private brokenAlone(gene: number, value: number): number {
    const known = this.alone[2 * gene + value];
    return Number.isNaN(known) ? this.usualAlone[value] : known;
  }

  private has(gene: number, partner: number): boolean {
    for (let k = gene * MOST_PARTNERS, end = k + this.counts[gene]; k < end; k++)
      if (this.lists[k] === partner) return true;
    return false;
  }

  private link(gene: number, partner: number, random: Random): void {
    if (this.has(gene, partner)) return;
    const place = this.counts[gene] < MOST_PARTNERS ? this.counts[gene]++ : random.pick(MOST_PARTNERS);
    this.lists[gene * MOST_PARTNERS + place] = partner;
  }
}
