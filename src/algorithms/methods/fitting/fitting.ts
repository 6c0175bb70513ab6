import { power } from '../../../space/math.js';
import { Population } from '../../../space/population.js';
import type { Interactions } from '../../model.js';
import type { Scores } from '../../ranking.js';
import { FreeBits } from '../free-bits.js';
import { Lazy } from '../lazy.js';
import type { Method, Run } from '../method.js';
import { ModelSearch } from './model-search.js';
import { Step, TermLearner } from './term-learner.js';

/** Its first look takes twelve bits, and beyond the most its lists of bits take too much memory. */
const BITS = { least: 12, most: 20_000 };
/** Searches side by side. More of them find the same term more often. */
const LANES = 4;
/** It needs this many evaluations a bit to have a chance, and may take this many, or one a pair while it meets only pairs. */
const EVALUATIONS_A_BIT = { least: 20, most: 250 };
/** Pairing's cost grows with about this power of the bits paired, which is trusted from this share of them on. */
const PROJECTION = { power: 1.7, from: 0.15 };
/** A round of searching the model ends when this many annealings agree. */
const REPEATS = 8;
/** The work of one step of that search, and of reading one term. */
const WORK = { search: 5, term: 3 };
/** The interactions are shown anew when the terms have grown by this factor. */
const SHOWING_GROWTH = 1.3;

/** A fitted model is tested on every gain and every early generation, and later on one in this many. */
const WITNESSED = { first: 2000, stride: 64 };

/** Two variables of this many bits each still make a term that is soon learnt. */
const VARIABLE_BITS = 3;

/** Learns the function as a sum of terms over few bits, searches that model, and evaluates what it proposes. */
export class Fitting implements Method {
  interactions?: Interactions = undefined;
  work = 0;
  private hasFailed = false;
  private base = new Uint8Array(0);
  private baseCost = 0;
  private strings = new Uint8Array(0);
  private size = 0;
  private spent = 0;
  private observed = 0;
  private isSearching = false;
  /** The flips of each string that tests the fitted model, and of the model's best. */
  private proposals: number[][] = [];
  private lastBest?: number[] = undefined;
  private wantedRepeats = REPEATS;
  private shownTerms = 0;
  private shownStep = Step.looking;
  private singleTerms?: number = undefined;
  private readonly parts: Lazy<{ learner: TermLearner; search: ModelSearch }>;
  readonly #run: Run;
  readonly #free: FreeBits;
  readonly #lanes: number;

  constructor(run: Run) {
    const { random, width } = (this.#run = run);
    this.#free = new FreeBits(run, VARIABLE_BITS);
    this.#lanes = Math.max(LANES, width);
    this.parts = new Lazy(() => {
      const learner = new TermLearner(this.#free.count, this.#lanes, random, {
        jitter: run.archive.jitter,
        mayWarp: true,
      });
      return { learner, search: new ModelSearch(learner.model, random) };
    }, random);
  }

  get phase(): string {
    return this.isSearching ? 'solving' : 'fitting';
  }

  get population(): Population {
    const { bits } = this.#run;
    return new Population(this.strings.subarray(0, this.size * bits), bits);
  }

  get reach(): number {
    return this.#free.reach;
  }

  get evaluationsNeeded(): number {
    return this.isSearching ? 0 : Math.max(0, this.projectedCost - this.spent);
  }

  get explainsAll(): boolean {
    return this.#free.areAll && this.parts.made?.learner.step === Step.fitted;
  }

  /** Until the model fits, it cannot have paid. */
  get isPromising(): boolean {
    return !this.isSearching;
  }

  /** A later round searches the same model further. */
  begin(): boolean {
    const { bits, archive } = this.#run;
    const { count } = this.#free;
    const { cost, violation, string } = archive.best;
    if (this.hasFailed || count < BITS.least || count > BITS.most) return false;
    if (this.size > 0) return true;
    if (this.parts.made) {
      this.wantedRepeats = this.parts.made.search.repeats + 1;
      return this.prepare();
    }
    if (violation > 0 || !Number.isFinite(cost)) return false;
    [this.base, this.baseCost] = [string.slice(), cost];
    this.strings = new Uint8Array(this.#lanes * bits);
    return this.prepare();
  }

  ask(): Population {
    return this.population;
  }

  tell({ costs: plain, violations }: Scores): boolean {
    const { learner } = this.parts.get();
    const costs = plain.map((cost) => learner.warped(cost));
    if (violations.some((violation) => violation > 0) || !costs.every(Number.isFinite)) return this.giveUp();
    this.spent += costs.length;
    if (!this.isSearching) learner.tell(costs);
    const refuted = this.proposals.find((flips, j) => !learner.model.predicts(flips, costs[j]));
    if (refuted) learner.reopen(refuted);
    if (learner.step < Step.fitted && this.isTooCostly()) return this.giveUp();
    return !this.prepare();
  }

  /** Writes the next generation, or returns false if it has none. */
  private prepare(): boolean {
    const { bits, space } = this.#run;
    const { learner, search } = this.parts.get();
    const wasSearching = this.isSearching;
    let sets = learner.ask();
    this.size = 0;
    this.work = WORK.search * search.work + WORK.term * learner.model.work;
    if (learner.step === Step.failed) return !this.giveUp();
    this.isSearching = learner.step === Step.fitted;
    if (learner.step !== this.shownStep || this.jointTerms > SHOWING_GROWTH * this.shownTerms) this.show();
    if (this.isSearching) {
      if (wasSearching && (search.isSolved || search.repeats >= this.wantedRepeats)) return false;
      search.advance();
      sets = this.propose(search.best.flips);
    }
    this.proposals = this.isSearching ? sets : [];
    this.size = sets.length;
    sets.forEach((flips, j) => {
      this.strings.set(this.base, j * bits);
      for (const bit of flips) this.strings[j * bits + this.#free.placeOf(bit)] ^= 1;
      space?.tidy(this.strings, j * bits);
    });
    return true;
  }

  /** The model's best string comes only once. */
  private propose(flips: Uint8Array): number[][] {
    const bits = [...flips.keys()];
    const best = bits.filter((bit) => flips[bit] === 1);
    // A random string tests the model, and keeps the search from going on without an evaluation, deaf to Stop.
    const random = bits.filter(() => this.#run.random.pick(2) === 1);
    const isNew = best.join() !== this.lastBest?.join();
    this.lastBest = best;
    return isNew ? [best, random] : [random];
  }

  /** Tests a whole model on the strings of other methods, and withdraws it if one refutes it. */
  observe(population: Population, { costs, violations }: Scores, hasGained: boolean): void {
    if (!this.explainsAll) return;
    if (++this.observed > WITNESSED.first && this.observed % WITNESSED.stride > 0 && !hasGained) return;
    const { learner } = this.parts.get();
    for (let j = 0; j < population.size; j++) {
      if (violations[j] > 0) continue;
      const flips: number[] = [];
      for (let bit = 0, at = j * population.stride; bit < this.base.length; bit++)
        if (population.bytes[at + bit] !== this.base[bit]) flips.push(bit);
      const cost = learner.warped(costs[j]);
      if (!Number.isFinite(cost) || !learner.model.predicts(flips, cost)) return void this.giveUp();
    }
  }

  /** The evaluations that the whole fit will take, as far as can be told. */
  private get projectedCost(): number {
    const { spent } = this;
    const bits = this.#free.count;
    const { step, paired = 0 } = this.parts.made?.learner ?? {};
    const canProject = step === Step.pairing && paired > PROJECTION.from * bits && spent > 3 * bits;
    if (canProject) return Math.max(spent, (spent - bits) * power(bits / paired, PROJECTION.power));
    return step === Step.checking ? spent : Math.max(spent, EVALUATIONS_A_BIT.least * bits);
  }

  private isTooCostly(): boolean {
    const bits = this.#free.count;
    const { order } = this.parts.get().learner.model;
    return this.projectedCost > EVALUATIONS_A_BIT.most * bits + (order <= 2 ? bits * bits : 0);
  }

  /** The terms of two bits or more, which all come after those of single bits. */
  private get jointTerms(): number {
    const { sets, order } = this.parts.get().learner.model;
    if (order < 2) return 0;
    return sets.length - (this.singleTerms ??= sets.findIndex(({ length }) => length > 1));
  }

  private show(): void {
    const { learner } = this.parts.get();
    const { model, step, isWarped } = learner;
    [this.shownTerms, this.shownStep] = [this.jointTerms, step];
    // Under a warp all bits interact a little, and a strength is the change of fitness near the base.
    const isWhole = step === Step.fitted && !isWarped;
    const nudge = 1e-6 * (Math.abs(this.baseCost) || 1);
    const unit = isWarped
      ? nudge / (learner.warped(this.baseCost + nudge) - learner.warped(this.baseCost))
      : 1;
    this.interactions = this.#free.placed(model.interactions(isWhole, unit));
  }

  private giveUp(): true {
    this.hasFailed = true;
    // What was measured stays true, but a model that was taken to be whole is not.
    this.parts.get().learner.step = Step.failed;
    this.show();
    this.parts.drop();
    this.size = 0;
    return true;
  }
}
