import { Population } from '../../../space/population.js';
import { power } from '../../../space/math.js';
import type { Random } from '../../../space/random.js';
import type { Field } from '../../../space/search-space.js';
import type { Scores } from '../../ranking.js';
import { Lazy } from '../lazy.js';
import type { Progress } from '../progress.js';
import type { Strategy } from '../strategy.js';
import { ModelSearch } from './model-search.js';
import { Step, TermLearner } from './term-learner.js';

/** Smaller spaces are soon tried whole, and in larger ones the lists of bits would cost more than the evaluations. */
const BITS = { least: 16, most: 20_000 };
/** Searches side by side. More of them find the same term more often. */
const LANES = 4;
/** It needs this many evaluations a bit to have a chance, and may take this many, or one a pair while it meets only pairs. */
const EVALUATIONS_A_BIT = { least: 20, most: 250 };
const BUDGET_SHARE = 0.75;
/** Pairing's cost grows with about this power of the bits paired, which is trusted from this share of them on. */
const PROJECTION = { power: 1.7, from: 0.15 };
/** The model is searched for this much work for each evaluation so far, and until this many rounds agree. */
const WORK_AN_EVALUATION = 5_000;
const REPEATS = 8;
/** The interactions are shown anew when the terms have grown by this factor. */
const SHOWING_GROWTH = 1.3;

/** A fitted model is tested on every gain and every early generation, and later on one in this many. */
const WITNESSED = { first: 2000, stride: 64 };

/** Two variables of this many bits each still make a term that is soon learnt. */
const VARIABLE_BITS = 3;

/** Whether the bits of its code cannot be flipped a few at a time. */
const isTangled = ({ kind, bits, min, max, genes }: Field): boolean =>
  kind === 'scalar' ? bits > VARIABLE_BITS : kind === 'permutation' || min > 0 || max < genes;

/** Learns the function as a sum of terms over few bits, searches that model, and evaluates what it proposes. */
export class Fitting implements Strategy {
  readonly name = 'fitting';
  private base = new Uint8Array(0);
  private strings = new Uint8Array(0);
  private size = 0;
  private began = 0;
  private allowance = 0;
  private isSearching = false;
  /** The flips of each string that tests the fitted model, and of the model's best. */
  private proposals: number[][] = [];
  private lastBest?: number[] = undefined;
  private wantedRepeats = REPEATS;
  private shownTerms = 0;
  private shownStep = Step.looking;
  private singleTerms?: number = undefined;
  private readonly parts: Lazy<{ learner: TermLearner; search: ModelSearch }>;
  readonly #progress: Progress;
  readonly #random: Random;

  constructor(progress: Progress, random: Random) {
    this.#progress = progress;
    this.#random = random;
    this.parts = new Lazy(() => {
      const learner = new TermLearner(progress.bits, this.lanes, random);
      return { learner, search: new ModelSearch(learner.model, random) };
    }, random);
  }

  get phase(): string {
    return this.isSearching ? 'solving' : 'fitting';
  }

  get population(): Population {
    const { bits } = this.#progress;
    return new Population(this.strings.subarray(0, this.size * bits), bits);
  }

  private get lanes(): number {
    return Math.max(LANES, this.#progress.batchSize ?? 0);
  }

  /** A later cycle searches the same model further. */
  begin(): boolean {
    const progress = this.#progress;
    const { bits, space, best, evaluationsLeft, structure } = progress;
    if (structure === 'sum' && !this.parts.get().search.isSolved) {
      this.wantedRepeats = this.parts.get().search.repeats + 1;
      return this.prepare();
    }
    if (structure !== 'unknown' || space?.fields.some(isTangled)) return false;
    const suits =
      bits >= BITS.least && bits <= BITS.most && evaluationsLeft >= EVALUATIONS_A_BIT.least * bits;
    if (!suits || best.violation > 0 || !Number.isFinite(best.cost)) {
      progress.structure = 'other';
      return false;
    }
    this.base = progress.bestString.slice();
    this.strings = new Uint8Array(this.lanes * bits);
    this.began = progress.evaluations;
    this.allowance = BUDGET_SHARE * evaluationsLeft;
    return this.prepare();
  }

  ask(): Population {
    return this.population;
  }

  tell({ costs, violations }: Scores): boolean {
    const { learner } = this.parts.get();
    if (violations.some((violation) => violation > 0) || !costs.every(Number.isFinite)) return this.giveUp();
    if (!this.isSearching) learner.tell(costs);
    const refuted = this.proposals.find((flips, j) => !learner.model.predicts(flips, costs[j]));
    if (refuted) learner.reopen(refuted);
    if (learner.step < Step.fitted && this.isTooCostly()) return this.giveUp();
    return !this.prepare();
  }

  /** Writes the next generation, or returns false if it has none. */
  private prepare(): boolean {
    const progress = this.#progress;
    const { learner, search } = this.parts.get();
    const wasSearching = this.isSearching;
    let sets = learner.ask();
    if (learner.step === Step.failed) return !this.giveUp();
    this.isSearching = learner.step === Step.fitted;
    if (learner.step !== this.shownStep || this.jointTerms > SHOWING_GROWTH * this.shownTerms) this.show();
    if (this.isSearching) {
      progress.structure = 'sum';
      const isSpent =
        search.isSolved ||
        search.repeats >= this.wantedRepeats ||
        search.work > WORK_AN_EVALUATION * progress.evaluations;
      if (wasSearching && isSpent) return false;
      search.advance();
      sets = this.propose(search.best.flips);
    }
    this.proposals = this.isSearching ? sets : [];
    this.size = sets.length;
    sets.forEach((flips, j) => {
      this.strings.set(this.base, j * progress.bits);
      for (const bit of flips) this.strings[j * progress.bits + bit] ^= 1;
      progress.space?.tidy(this.strings, j * progress.bits);
    });
    return true;
  }

  /** The model's best string comes only once, so that a later cycle does not seem to have found it too. */
  private propose(flips: Uint8Array): number[][] {
    const bits = [...flips.keys()];
    const best = bits.filter((bit) => flips[bit] === 1);
    // A random string tests the model, and keeps the search from going on without an evaluation, deaf to Stop.
    const random = bits.filter(() => this.#random.pick(2) === 1);
    const isNew = best.join() !== this.lastBest?.join();
    this.lastBest = best;
    return isNew ? [best, random] : [random];
  }

  /** Tests a fitted model on the strings of other strategies, and withdraws it if one refutes it. */
  witness(population: Population, { costs, violations }: Scores): void {
    const { structure, gained, now } = this.#progress;
    if (structure !== 'sum' || !(gained || now < WITNESSED.first || now % WITNESSED.stride === 0)) return;
    const { model } = this.parts.get().learner;
    for (let j = 0; j < population.size; j++) {
      if (violations[j] > 0) continue;
      const flips: number[] = [];
      for (let bit = 0, at = j * population.stride; bit < this.base.length; bit++)
        if (population.bytes[at + bit] !== this.base[bit]) flips.push(bit);
      if (!Number.isFinite(costs[j]) || !model.predicts(flips, costs[j])) return void this.giveUp();
    }
  }

  private isTooCostly(): boolean {
    const { bits, evaluations } = this.#progress;
    const { step, paired, model } = this.parts.get().learner;
    const spent = evaluations - this.began;
    const most = Math.min(
      this.allowance,
      EVALUATIONS_A_BIT.most * bits + (model.order <= 2 ? bits * bits : 0),
    );
    const canProject = step === Step.pairing && paired > PROJECTION.from * bits && spent > 3 * bits;
    return (canProject ? (spent - bits) * power(bits / paired, PROJECTION.power) : spent) > most;
  }

  /** The terms of two bits or more, which all come after those of single bits. */
  private get jointTerms(): number {
    const { sets, order } = this.parts.get().learner.model;
    if (order < 2) return 0;
    return sets.length - (this.singleTerms ??= sets.findIndex(({ length }) => length > 1));
  }

  private show(): void {
    const { model, step } = this.parts.get().learner;
    [this.shownTerms, this.shownStep] = [this.jointTerms, step];
    const isWhole = step === Step.fitted;
    this.#progress.interactions = model.interactions(isWhole);
  }

  private giveUp(): true {
    this.#progress.structure = 'other';
    // What was measured stays true, but a model that was taken to be whole is not.
    this.parts.get().learner.step = Step.failed;
    this.show();
    this.release();
    return true;
  }

  private release(): void {
    this.parts.drop();
    this.strings = new Uint8Array(0);
    this.size = 0;
  }
}
