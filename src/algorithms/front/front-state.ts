import { hashOfBits } from '../../space/bits.js';
import { power } from '../../space/math.js';
import { type Point, rangesOf } from '../../space/objectives.js';
import type { Population } from '../../space/population.js';
import { Random } from '../../space/random.js';
import { SearchSpace } from '../../space/search-space.js';
import type { Setting } from '../algorithm.js';
import { Cache } from '../archive/cache.js';
import { Front, packedOf } from '../archive/front.js';
import { GENERATION_SIZE } from '../methods/method.js';
import type { ResolvedOptions } from '../options.js';
import { valueSpaceOf } from '../values/value-kernel.js';
import { bestFor, weighted } from './directions.js';
import type { FrontRun, Result } from './front-method.js';

/** A point counts up to this far past the worst of the front, in its widths. */
const MARGIN = 0.1;
/** The first feasible costs give an objective its width while the front has none in it. */
const FIRST_POINTS = 20;

/** The focus is set by so many feasible points. It ends after this many evaluations a gene without a gain, or this share of the budget. */
const FOCUS = { points: 4, patience: 3, share: 0.5 };
/** Under the focus, any other new member gains this. */
const LEAST_GAIN = 1e-9;

/** What a search for a front has found. Only `FrontAuto` writes it. */
export class FrontState implements FrontRun {
  readonly bits: number;
  readonly size: number;
  readonly random: Random;
  readonly front: Front;
  readonly cache = new Cache();
  least: Point = [];
  widths: Point = [];
  focus?: Point = undefined;
  /** The scores that it has taken, and how many of those were `given`. */
  evaluations = 0;
  given = 0;
  room?: number = undefined;
  isNoisy: boolean;
  /** The costs of each entry of the cache, side by side. */
  private remembered = new Float64Array(0);
  private readonly firstPoints: Point[] = [];
  /** The least sum under the focus, and when it last fell. */
  private focusSum = Infinity;
  private focusGainedAt = 0;
  private scaledVersion = 0;
  readonly #setting: Setting;
  readonly #options: ResolvedOptions;
  readonly #space: SearchSpace;

  constructor(setting: Setting, options: ResolvedOptions) {
    this.#setting = setting;
    this.#options = options;
    this.#space = valueSpaceOf(setting.variables) ?? SearchSpace.ofBits(setting.bits);
    this.bits = setting.bits;
    this.size = options.batchSize ?? GENERATION_SIZE;
    this.random = new Random(options.seed);
    this.front = new Front(setting.objectives?.length ?? 0);
    this.isNoisy = setting.noisy ?? false;
  }

  get setting(): Setting {
    return this.#setting;
  }

  get options(): ResolvedOptions {
    return this.#options;
  }

  get space(): SearchSpace {
    return this.#space;
  }

  get evaluationsLeft(): number {
    return this.#options.maxEvaluations + this.given - this.evaluations;
  }

  knows(population: Population, index: number): boolean {
    return this.cache.find(hashOfBits(population, index)) >= 0;
  }

  /** A string whose score has not come, or is forgotten, passes for a failed call. */
  recall(hash: number): Result {
    const { objectives } = this.front;
    const entry = this.cache.find(hash);
    const violation = entry < 0 ? NaN : this.cache.violationAt(entry);
    if (violation !== 0) return { violation: violation || Infinity, gain: 0 };
    const costs: number[] = [];
    for (let k = 0; k < objectives; k++) costs.push(this.remembered[entry * objectives + k]);
    return { costs, violation, gain: 0 };
  }

  /** Drops the members that have these strings, whose scores are about to be corrected. */
  retract(population: Population): void {
    const keys = new Set(Array.from({ length: population.size }, (_, j) => packedOf(population, j).join()));
    this.front.keep(this.front.members.filter((member) => !keys.has(member.packed.join())));
  }

  /** Takes a string's score, and sets its gain. */
  add(population: Population, index: number, hash: number, result: Result): void {
    const { cache, front } = this;
    const { costs, violation } = result;
    const found = cache.find(hash);
    const entry = found < 0 ? cache.add(hash) : found;
    cache.store(entry, 0, violation);
    this.evaluations++;
    if (!costs) return;
    this.remember(entry, costs);
    if (this.firstPoints.length < FIRST_POINTS) this.firstPoints.push(costs);
    const cover = front.coverOf(costs);
    // A tie takes the member's place, so that the search drifts across plateaus.
    if (cover >= 0 && front.hasCosts(cover, costs)) front.members[cover].packed = packedOf(population, index);
    if (cover >= 0 || front.isCrowded(costs)) return;
    result.gain = front.members.length > 0 ? this.measure(costs) : 1;
    front.insert({ costs, packed: packedOf(population, index), evaluation: this.evaluations });
    if (this.focus && weighted(costs, this.focus) < this.focusSum)
      [this.focusSum, this.focusGainedAt] = [weighted(costs, this.focus), this.evaluations];
    if (this.least.length === 0) this.rescale();
  }

  /** Between generations. A large front changes its ranges slowly, so it is measured seldom. */
  rescale(): void {
    const { members, version } = this.front;
    const isFirst = this.firstPoints.length < FIRST_POINTS;
    this.refocus();
    if (members.length === 0 || (!isFirst && version <= this.scaledVersion + members.length / 5)) return;
    this.scaledVersion = version;
    const { least, widths } = rangesOf(members.map(({ costs }) => costs));
    const spreads = rangesOf(this.firstPoints).widths;
    this.least = least;
    this.widths = widths.map((width, k) => width || spreads[k] || Math.abs(least[k]) || 1);
  }

  gainOf(costs: Point): number {
    return this.front.coverOf(costs) >= 0 || this.front.isCrowded(costs) ? 0 : this.measure(costs);
  }

  /** The gain of costs that would join the front. */
  private measure(costs: Point): number {
    const { front, least, widths } = this;
    if (this.focus) return Math.max(LEAST_GAIN, this.focusSum - weighted(costs, this.focus));
    const { objectives, members, costs: all } = front;
    // How far it could worsen in all objectives at once, and in each alone, before a member covers it.
    let depth = Infinity;
    const sides = costs.map((cost, k) => Math.max(MARGIN, 1 + MARGIN - (cost - least[k]) / widths[k]));
    // With two objectives, only its neighbours and those that it beats matter.
    for (let i = objectives === 2 ? Math.max(0, front.placeOf(costs) - 1) : 0; i < members.length; i++) {
      let most = 0;
      let ahead = 0;
      let axis = 0;
      for (let k = 0; k < objectives; k++) {
        const lead = (all[i * objectives + k] - costs[k]) / widths[k];
        if (lead > 0) ahead++;
        if (lead <= most) continue;
        most = lead;
        axis = k;
      }
      if (most < depth) depth = most;
      if (ahead === 1 && most < sides[axis]) sides[axis] = most;
      if (ahead === 1 && axis === 0 && objectives === 2) break;
    }
    const box = sides.reduce((product, side) => product * side);
    return Math.min(1, box, depth * power(box, 1 - 1 / objectives));
  }

  private refocus(): void {
    const { firstPoints, evaluations, space, front } = this;
    if (front.members.length === 0) return;
    if (this.focus) {
      const isStalled = evaluations - this.focusGainedAt > FOCUS.patience * space.genes;
      if (isStalled || evaluations - this.given > FOCUS.share * this.#options.maxEvaluations)
        this.focus = undefined;
    } else if (
      this.focusSum === Infinity &&
      firstPoints.length >= FOCUS.points &&
      space.binned.length < space.genes / 2
    ) {
      const spreads = rangesOf(firstPoints).widths;
      const focus = (this.focus = spreads.map((spread, k) => 1 / (spread || this.widths[k] || 1)));
      [this.focusSum, this.focusGainedAt] = [weighted(bestFor(front, focus).costs, focus), evaluations];
    }
  }

  private remember(entry: number, costs: Point): void {
    if (this.remembered.length < (entry + 1) * costs.length) {
      const longer = new Float64Array(2 * (entry + 1) * costs.length);
      longer.set(this.remembered);
      this.remembered = longer;
    }
    this.remembered.set(costs, entry * costs.length);
  }
}
