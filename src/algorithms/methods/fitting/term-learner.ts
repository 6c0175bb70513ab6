import type { Random } from '../../../space/random.js';
import { sorted, subsetsOf, SumModel } from './sum-model.js';
import { type GuessCounts, MOST_BITS, TermSearch } from './term-search.js';
import { WARPS } from './warps.js';

/** The first look is at this many sets of four bits. In a sum over few bits hardly any has a term of three or four. */
const FIRST_SETS = 3;
/** The size of a group follows the odds that it hides a term, and settles where a third do: two terms may cancel. */
const FIRST_GROUP = 8;
const GROUP_GROWTH = 1.06;
const GROUP_SHRINKAGE = 0.89;
/** The model is taken to fit once it has explained this many random strings in a row. A lone term of five bits shows in one of 32. */
const CHECKS = 200;
/** The shares of bits that checks flip, in turn. Dense ones reach terms of many bits. While many fail, they flip fewer. */
const CHECK_DENSITIES = [0.5, 0.5, 0.85];

/** A warp whose slope varies by more than this over the first look would pass terms off as rounding. */
const MOST_BEND = 1000;

export const enum Step {
  looking,
  singles,
  /** Each bit against groups of those before it. */
  pairing,
  /** Random strings, and whatever they show to be missing. */
  checking,
  fitted,
  failed,
}

/** Learns a `SumModel` from the costs of sets of flips, several searches side by side. */
export class TermLearner {
  readonly model: SumModel;
  step = Step.looking;
  /** How many bits have been taken up for pairing. */
  paired = 0;
  /** The place in `WARPS` of what it applies to each cost, and the sign of the base's cost. */
  private warp = 0;
  private sign = 1;
  private readonly order: number[];
  /** Sets to evaluate before anything else. */
  private waiting: number[][];
  private readonly looks: number[][];
  private readonly searches: TermSearch[];
  /** For each search: the place in `order` of its bit, and of the first bit that it has not been tried with. */
  private readonly places: [bit: number, next: number][];
  private groupSize = FIRST_GROUP;
  private checks = 0;
  private explained = 0;
  private guessCounts: GuessCounts = Array.from({ length: MOST_BITS + 1 }, () => [0, 0]);
  /** The sets of the generation, each with the search that asked for it, or −1. */
  private asked: [flips: number[], search: number][] = [];
  readonly #random: Random;
  readonly #mayWarp: boolean;

  constructor(bits: number, lanes: number, random: Random, { jitter = 0, mayWarp = false } = {}) {
    this.#mayWarp = mayWarp;
    this.#random = random;
    this.model = new SumModel(bits, jitter);
    this.order = random.permutation(bits);
    this.looks = Array.from({ length: FIRST_SETS }, (_, k) => sorted(this.order.slice(4 * k, 4 * k + 4)));
    this.waiting = [[], ...this.looks.flatMap((set) => subsetsOf(set).slice(1))].reverse();
    this.searches = Array.from({ length: lanes }, () => new TermSearch(this.model, () => this.guessCounts));
    this.places = this.searches.map(() => [0, 0]);
  }

  /** The sets to evaluate next; none once it has fitted or failed. */
  ask(): number[][] {
    this.asked = [];
    while (this.asked.length === 0 && this.step < Step.fitted) {
      if (this.step <= Step.singles)
        this.asked = this.waiting
          .splice(-this.searches.length)
          .reverse()
          .map((set) => [set, -1]);
      else this.searches.forEach((_, lane) => this.advance(lane));
      if (this.searches.some(({ isOverwhelmed }) => isOverwhelmed))
        [this.step, this.asked] = [Step.failed, []];
      else if (this.asked.length === 0) this.goOn();
    }
    return this.asked.map(([flips]) => flips);
  }

  get isWarped(): boolean {
    return this.warp > 0;
  }

  /** A cost on the model's scale. */
  warped(cost: number): number {
    return WARPS[this.warp](cost, this.sign);
  }

  /** Takes costs on the model's scale. */
  tell(costs: Float64Array): void {
    this.asked.forEach(([flips, lane], j) =>
      lane < 0 ? this.model.remember(flips, costs[j]) : this.searches[lane].receive(costs[j]),
    );
  }

  /** Goes back to checking, from flips that the fitted model got wrong. */
  reopen(flips: number[]): void {
    this.step = Step.checking;
    this.explained = 0;
    this.searches[0].start([], this.#random.shuffle(flips));
  }

  private advance(lane: number): void {
    const search = this.searches[lane];
    for (;;) {
      const flips = search.next();
      if (search.wasExplained !== undefined) this.count(search.wasExplained);
      search.wasExplained = undefined;
      if (flips) return void this.asked.push([flips, lane]);
      if (!(this.step === Step.pairing ? this.startGroup(lane) : this.startCheck(search))) return;
    }
  }

  private count(wasExplained: boolean): void {
    const most = this.step === Step.checking ? this.order.length : this.paired;
    this.explained =
      wasExplained && this.groupSize >= this.order.length && this.step === Step.checking
        ? this.explained + 1
        : 0;
    this.groupSize = Math.max(
      1,
      Math.min(most, this.groupSize * (wasExplained ? GROUP_GROWTH : GROUP_SHRINKAGE)),
    );
  }

  private startGroup(lane: number): boolean {
    const { order } = this;
    const place = this.places[lane];
    while (place[1] >= place[0]) {
      if (this.paired === order.length) return false;
      [place[0], place[1]] = [this.paired++, 0];
    }
    // Groups of equal size leave no small one over.
    const left = place[0] - place[1];
    const size = Math.ceil(left / Math.max(1, Math.round(left / this.groupSize)));
    this.searches[lane].start([order[place[0]]], order.slice(place[1], (place[1] += size)));
    return true;
  }

  private startCheck(search: TermSearch): boolean {
    if (this.explained >= CHECKS) return false;
    const density =
      (CHECK_DENSITIES[this.checks++ % CHECK_DENSITIES.length] * this.groupSize) / this.order.length;
    const random = this.#random;
    search.start([], random.shuffle(this.order.filter(() => random.uint32() < density * 2 ** 32)));
    return true;
  }

  /** Takes the warp under which the first look needs the fewest terms, and the plain cost unless another halves them. */
  private chooseWarp(): void {
    const { model } = this;
    const sets = this.looks.flatMap(subsetsOf);
    const costs = sets.map((set) => Number(model.costOf(set)));
    const { jitter } = model;
    this.sign = costs[0] < 0 ? -1 : 1;
    const termsUnder = (warp: number): number => {
      this.warp = warp;
      const warped = costs.map((cost) => this.warped(cost));
      const slopes = costs.flatMap((cost, k) =>
        cost === costs[0] ? [] : (warped[k] - warped[0]) / (cost - costs[0]),
      );
      if (!(Math.max(...slopes) < MOST_BEND * Math.min(...slopes))) return Infinity;
      model.forgetCosts(this.warped(costs[0] + jitter) - warped[0]);
      sets.forEach((set, k) => model.remember(set, warped[k]));
      return sets.filter((set) => set.length > 1 && model.needsTerm(set)).length;
    };
    const counts = WARPS.map((_, warp) => termsUnder(warp));
    const fewest = Math.min(...counts);
    termsUnder(2 * fewest + 2 < counts[0] ? counts.indexOf(fewest) : 0);
  }

  private goOn(): void {
    const { model, order } = this;
    if (this.step === Step.looking) {
      if (this.#mayWarp) this.chooseWarp();
      const isTangled = (set: number[]): boolean =>
        subsetsOf(set).filter((subset) => subset.length > 2 && model.needsTerm(subset)).length > 2;
      if (this.looks.filter(isTangled).length > FIRST_SETS / 2) return void (this.step = Step.failed);
      this.waiting = order.map((bit) => [bit]).filter((set) => model.costOf(set) === undefined);
    } else if (this.step === Step.singles) for (const bit of order) model.explain([bit]);
    if (++this.step === Step.checking) this.groupSize = Math.min(order.length, 2 * this.groupSize);
  }
}
