import type { Differences, Reading } from './differences.js';
import type { Limit } from './quadratic-program.js';

/** A rule as a plane: normal · (point − at) + amount ≤ 0. */
interface Cut {
  /** The rule's place in a reading. */
  part: number;
  normal: Float64Array;
  at: Float64Array;
  amount: number;
  /** Whether it was measured inside the rule, at the centre. */
  isTangent: boolean;
  /** Whether it borrows its normal from another point. */
  isGuess?: true;
  /** Its Lagrange multiplier in the last step. */
  price: number;
}

/** A step that was corrected once is corrected by this many times what it still lacks, so that it ends inside. */
const OVERSHOOT = 1.5;

/** Planes from earlier centres are kept, up to this many a number. */
const KEPT_A_NUMBER = 3;

const roomOf = ({ normal, at, amount }: Cut, point: Float64Array): number =>
  normal.reduce((room, value, i) => room - value * (point[i] - at[i]), -amount);

/**
 * What is known of the constraints near a centre. A rule that gives its slack as a negative amount is measured with
 * every slope. One that stops at 0 is measured where a step breaks it.
 */
export class Cuts {
  private cuts: Cut[] = [];
  /** Whether some were measured about an earlier centre. */
  areStale = false;

  clear(): void {
    this.cuts = [];
    this.areStale = false;
  }

  dropStale(): void {
    this.cuts = this.cuts.filter(({ isTangent }) => isTangent);
    this.areStale = false;
  }

  /** Goes to a new feasible centre. Returns how the rules' slopes have changed there, weighted by their prices. */
  moveTo(differences: Differences): Float64Array {
    const { reading, centre } = differences;
    const turn = new Float64Array(centre.length);
    const old = this.cuts;
    this.cuts = old
      .filter((cut) => !cut.isTangent && !(reading[cut.part] < 0))
      .filter((cut) => cut.price > 0 || (!cut.isGuess && roomOf(cut, centre) >= 0))
      .slice(-KEPT_A_NUMBER * centre.length);
    this.areStale = this.cuts.length > 0;
    for (let part = 1; part < reading.length; part++) {
      const cut = reading[part] < 0 ? this.measure(differences, part, true) : undefined;
      const before = cut && old.find((each) => each.part === part && each.isTangent);
      if (!before) continue;
      const price = old.reduce((sum, each) => sum + (each.part === part ? each.price : 0), 0);
      cut.normal.forEach((value, i) => (turn[i] += price * (value - before.normal[i])));
    }
    return turn;
  }

  /** Adds the rules that an infeasible point breaks, and `withSlack` those that it keeps. False if no broken one has a slope. */
  addBroken(differences: Differences, withSlack: boolean): boolean {
    const { reading } = differences;
    let hasSlope = false;
    for (let part = 1; part < reading.length; part++) {
      if (reading[part] > 0 && this.measure(differences, part, false)) hasSlope = true;
      else if (reading[part] < 0 && withSlack) this.measure(differences, part, false);
    }
    return hasSlope;
  }

  private measure(differences: Differences, part: number, isTangent: boolean): Cut | undefined {
    const normal = differences.slopes(part);
    const amount = differences.reading[part];
    if (!Number.isFinite(amount) || normal.every((value) => value === 0)) return undefined;
    this.cuts.push({ part, normal, at: differences.centre, amount, isTangent, price: 0 });
    return this.cuts.at(-1);
  }

  /** Corrects a broken step with the slopes that it has. False if it has none for some rule, or with `onlyTangents`, no exact one. */
  reuse(at: Float64Array, reading: Reading, onlyTangents: boolean): boolean {
    const added: Cut[] = [];
    for (let part = 1; part < reading.length; part++) {
      if (!(reading[part] > 0)) continue;
      const last = this.cuts.findLast((cut) => cut.part === part && (cut.isTangent || !onlyTangents));
      if (!last) return false;
      const amount = reading[part] * (onlyTangents ? 1 : OVERSHOOT);
      added.push({ part, normal: last.normal, at, amount, isTangent: false, isGuess: true, price: 0 });
    }
    this.cuts.push(...added);
    return true;
  }

  /** Forgets what would bar a shorter step from the feasible `centre`. */
  dropCorrections(centre: Float64Array): void {
    this.cuts = this.cuts.filter((cut) => cut.isTangent || (!cut.isGuess && roomOf(cut, centre) >= 0));
  }

  /** The limits on a step from `centre`, which must mend that `share` of what is broken there. They leave room for differences of these `widths`. */
  limitsAt(centre: Float64Array, widths: Float64Array, share: number): Limit[] {
    return this.cuts.map((cut) => {
      const { normal } = cut;
      const margin = normal.reduce((most, value, i) => Math.max(most, 2 * Math.abs(value) * widths[i]), 0);
      const room = roomOf(cut, centre);
      return { normal, room: room < 0 ? share * room - margin : Math.max(0, room - margin) };
    });
  }

  setPrices(prices: ArrayLike<number>): void {
    this.cuts.forEach((cut, k) => (cut.price = prices[k] ?? 0));
  }
}
