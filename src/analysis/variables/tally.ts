import { greatest, range, sum } from 'd3-array';
import type { Field } from '../../space/field.js';
import { binomialTail, Moments } from '../../statistics/estimates.js';
import { dominanceOf } from '../landscape/structure.js';
import type { Dominance, Effect } from '../reports.js';
import { roundingOf, tieUpToRounding } from '../rounding.js';

/** The solutions that differ in one field only, in the order of its values. */
export interface Line {
  length: number;
  /** NaN for a solution that takes no part. */
  costs: ArrayLike<number>;
  /** Each one's index among the candidates, which are the values that every line tries; −1 for another value. */
  candidates: ArrayLike<number>;
  /** The values of a number. */
  numbers?: ArrayLike<number>;
}

export interface TallySettings {
  bits: number;
  /** The reported score is this times a cost. */
  sign: number;
  /** The largest finite cost in magnitude, so far. */
  largest: number;
  /** Under noise, the chance of finding an effect where there is none. */
  errorRate?: number;
}

/** What the lines of one field show of its effect on a cost. */
export class Tally {
  /** False once a change had two different effects; undefined until one has been measured twice. */
  linear?: boolean;
  changed = 0;
  private lines = 0;
  /** How often the next value was better, tied and worse. */
  private readonly steps = { better: 0, tied: 0, worse: 0 };
  private readonly wins: Int32Array;
  private readonly losses: Int32Array;
  private tiedForBest = false;
  private readonly spread = new Moments(1);
  /** The widest change of a number so far, with what it did to the cost. */
  private widest = { run: 0, rise: 0 };
  /** Under noise, how often candidate a beat b, at a · count + b. */
  private readonly duels?: Int32Array;
  /** Under noise, how often a move changed the cost by more, and by less, than scoring again did. */
  private readonly moved = { more: 0, less: 0 };

  constructor(
    private readonly field: Field,
    private readonly count: number,
    private readonly settings: TallySettings,
  ) {
    [this.wins, this.losses] = [new Int32Array(count), new Int32Array(count)];
    if (settings.errorRate) this.duels = new Int32Array(count * count);
  }

  add(line: Line): void {
    const { length, costs, candidates, numbers } = line;
    const { steps } = this;
    const changes = steps.better + steps.worse;
    let [first, last, least, most, best, rivals] = [-1, -1, Infinity, -Infinity, Infinity, 0];
    for (let i = 0; i < length; i++) {
      const cost = costs[i];
      if (Number.isNaN(cost)) continue;
      if (first < 0) first = i;
      else if (this.tie(cost, costs[last])) steps.tied++;
      else if (cost < costs[last]) steps.better++;
      else steps.worse++;
      last = i;
      least = Math.min(least, cost);
      most = Math.max(most, cost);
      if (candidates[i] >= 0) best = Math.min(best, cost);
      if (candidates[i] >= 0) rivals++;
    }
    if (first === last) return;
    this.lines++;
    if (steps.better + steps.worse > changes) this.changed++;
    if (Number.isFinite(most - least)) this.spread.add(0, most - least);
    if (this.duels) return this.addNoisy(line, this.duels);

    for (let i = last, winners = 0; i >= first; i--) {
      if (Number.isNaN(costs[i])) continue;
      if (numbers && i > first) this.addSlope(numbers[i] - numbers[first], costs[i] - costs[first]);
      if (candidates[i] < 0 || rivals < 2) continue;
      const wins = this.tie(costs[i], best);
      (wins ? this.wins : this.losses)[candidates[i]]++;
      if (wins && ++winners > 1) this.tiedForBest = true;
    }
  }

  /** Notes two measurements of what a linear function would keep equal. NaN is none. */
  expectEqual(a: number, b: number, roundings = 2): void {
    const { bits, largest } = this.settings;
    if (this.linear !== false && !Number.isNaN(a - b))
      this.linear = Math.abs(a - b) <= roundings * roundingOf(bits, largest, largest);
  }

  /** Of a field that is one bit. */
  get dominance(): Dominance {
    const { better, tied, worse } = this.steps;
    return this.duels ? 'unflipped' : dominanceOf(better, worse, better + tied + worse);
  }

  effect(valueOf: (candidate: number) => unknown): Effect {
    const { field, count, lines, changed, wins, losses, spread, widest, duels } = this;
    const { better, tied, worse } = this.steps;
    if (lines === 0) return { kind: field.count() === 1 ? 'fixed' : 'blocked' };
    if (duels) return this.effectUnderNoise(duels, valueOf);
    if (changed === 0) return { kind: 'none' };
    const size = { changed, compared: lines, ...(spread.counts[0] === lines && { spread: spread.means[0] }) };
    // What was varied of a portion is not its value, so only the direction of its effect holds.
    const straight = !field.isPortion && this.linear !== false && widest.run > 0 && size.spread !== undefined;
    if (field.scale.ordered && (better === 0 || worse === 0)) {
      const slope = straight && { slope: (this.settings.sign * widest.rise) / widest.run };
      return { kind: worse === 0 ? 'higher' : 'lower', ties: tied > 0, ...size, ...slope };
    }
    if (sum(losses) === 0 || field.isPortion) return { kind: 'matters', ...size };
    const best = greatest(range(count), (candidate) => (losses[candidate] ? 0 : wins[candidate])) ?? 0;
    return losses[best] === 0 && wins[best] > 0
      ? { kind: 'best', best: valueOf(best), ties: this.tiedForBest, ...size }
      : { kind: 'depends', ...size };
  }

  private tie(a: number, b: number): boolean {
    return tieUpToRounding(a, b, this.settings.bits, this.settings.largest);
  }

  private addSlope(run: number, rise: number): void {
    const { widest } = this;
    if (!Number.isFinite(rise)) return;
    if (widest.run > 0) this.expectEqual(rise, (widest.rise * run) / widest.run, 1 + run / widest.run);
    if (run > widest.run) this.widest = { run, rise };
  }

  /** A line of a subset or an ordering is one solution twice, and then a move from it. */
  private addNoisy({ length, costs, candidates }: Line, duels: Int32Array): void {
    const [again, moved] = [Math.abs(costs[1] - costs[0]), Math.abs(costs[2] - costs[0])];
    if (this.count === 0 && moved > again) this.moved.more++;
    if (this.count === 0 && moved < again) this.moved.less++;
    for (let a = 0; a < length; a++)
      for (let b = 0; b < length; b++)
        if (candidates[a] >= 0 && candidates[b] >= 0 && costs[a] < costs[b] && !this.tie(costs[a], costs[b]))
          duels[candidates[a] * this.count + candidates[b]]++;
  }

  /** Sign tests, which hold whatever the noise's distribution is. */
  private effectUnderNoise(duels: Int32Array, valueOf: (candidate: number) => unknown): Effect {
    const { count, moved } = this;
    const shows = (won: number, lost: number): boolean =>
      won > lost &&
      binomialTail(won, won + lost, 0.5) * Math.max(1, count * (count - 1)) < Number(this.settings.errorRate);
    if (shows(moved.more, moved.less)) return { kind: 'matters' };
    const won = (a: number, b: number): number => duels[a * count + b];
    const all = range(count);
    const lead = all.map((a) => sum(all, (b) => won(a, b) - won(b, a)));
    const shown = all.flatMap((a) => all.filter((b) => shows(won(a, b), won(b, a))).map((b) => [a, b]));
    const [a, b] = greatest(shown, ([winner, loser]) => lead[winner] - lead[loser]) ?? [];
    if (a === undefined) return { kind: 'undecided' };
    if (this.field.isPortion) return { kind: 'matters' };
    return {
      kind: 'beat',
      best: valueOf(a),
      worse: valueOf(b),
      changed: won(a, b),
      compared: won(a, b) + won(b, a),
    };
  }
}
