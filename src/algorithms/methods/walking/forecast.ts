import { Basis, type Move, type Step, Terms } from '../../../space/moves/move.js';
import type { SearchSpace } from '../../../space/search-space.js';
import { linkCountOf } from '../../../space/moves/ordering-moves.js';
import type { Solution } from '../../moves/solution.js';
import { AdditiveModel } from './additive-model.js';

const BASES = 3;
/** A move's errors are averaged over about fifty of its steps. */
const ERROR_RATE = 0.02;

/** Predicts what a step will change, in the basis that has predicted its kind of move best. */
export class Forecast {
  /** How far the last prediction is likely to be off. */
  error = 0;
  private readonly models: AdditiveModel[];
  /** By move and basis. */
  private readonly errors: Float64Array;
  /** By move: the mean size of a change. */
  private readonly sizes: Float64Array;
  private readonly chosen: Uint8Array;
  readonly #moves: readonly Move[];
  readonly #genes: Float64Array;
  /** The term of each gene's value 0, or −1 for a number with too many values to learn one by one. */
  readonly #firstTerms: Int32Array;
  /** A gene of two values has one term. */
  readonly #isSwitch: Uint8Array;
  readonly #terms = new Terms();

  constructor({ space, genes }: Solution, moves: readonly Move[]) {
    this.#moves = moves;
    this.#genes = genes;
    this.#firstTerms = new Int32Array(space.genes);
    this.#isSwitch = new Uint8Array(space.genes);
    const links = space.fields.reduce((sum, field) => sum + (field.isOrdering ? linkCountOf(field) : 0), 0);
    this.models = [this.placeTerms(space), links, links].map((terms) => new AdditiveModel(terms));
    this.errors = new Float64Array(BASES * moves.length);
    this.sizes = new Float64Array(moves.length);
    this.chosen = Uint8Array.from(moves, ({ bases }) => bases[0]);
  }

  private placeTerms({ fields }: SearchSpace): number {
    let terms = 0;
    for (const { isOrdering, scale, gene, genes } of fields) {
      const values = scale.count === 2 && !isOrdering ? 1 : scale.count;
      this.#isSwitch.fill(Number(values === 1), gene, gene + genes);
      const isLearnt = scale.bins.length > scale.count;
      for (let k = 0; k < genes; k++) this.#firstTerms[gene + k] = isLearnt ? (terms += values) - values : -1;
    }
    return terms;
  }

  clear(): void {
    for (const model of this.models) model.clear();
    this.errors.fill(0);
    this.sizes.fill(0);
  }

  predict(step: Step): number {
    const basis = this.chosen[step.move];
    const model = this.models[basis];
    const change = model.predict(this.termsOf(step, basis));
    this.error = model.error;
    return change;
  }

  /** Call it before the step is taken. */
  learn(step: Step, change: number): void {
    const { errors } = this;
    const first = BASES * step.move;
    const { bases } = this.#moves[step.move];
    let best = bases[0];
    for (const basis of bases) {
      errors[first + basis] +=
        ERROR_RATE * (this.models[basis].learn(this.termsOf(step, basis), change) - errors[first + basis]);
      if (errors[first + basis] < errors[first + best]) best = basis;
    }
    this.chosen[step.move] = best;
    if (Number.isFinite(change))
      this.sizes[step.move] += ERROR_RATE * (Math.abs(change) - this.sizes[step.move]);
  }

  /** How many times smaller a move's errors have been than its changes. */
  sharpness(move: number): number {
    return this.sizes[move] / this.errors[BASES * move + this.chosen[move]] || 1;
  }

  /** Learns the `change` from the genes `origin` to where the step leads. */
  learnSince(origin: Float64Array, step: Step, change: number): void {
    const terms = this.termsOf(step, Basis.values);
    const genes = this.#genes;
    for (let gene = 0; gene < genes.length; gene++) {
      if (genes[gene] === origin[gene]) continue;
      if (terms.isFull || this.#firstTerms[gene] < 0) return;
      this.addValue(gene, origin[gene], genes[gene]);
    }
    this.models[Basis.values].learn(cancelled(terms), change);
  }

  private termsOf(step: Step, basis: Basis): Terms {
    const terms = this.#terms;
    terms.count = 0;
    if (basis !== Basis.values) this.#moves[step.move].listLinks?.(step, basis === Basis.arrows, terms);
    else
      for (let k = 0; k < step.count && !terms.isFull; k++)
        this.addValue(step.genes[k], this.#genes[step.genes[k]], step.values[k]);
    return terms;
  }

  private addValue(gene: number, from: number, to: number): void {
    const first = this.#firstTerms[gene];
    if (first < 0) return;
    if (this.#isSwitch[gene]) return this.#terms.add(first, to - from);
    this.#terms.add(first + from, -1);
    this.#terms.add(first + to, 1);
  }
}

/** Drops each term that is both added and removed. */
function cancelled(terms: Terms): Terms {
  const { indices, signs } = terms;
  let kept = 0;
  for (let k = 0; k < terms.count; k++) {
    let twin = 0;
    while (twin < kept && indices[twin] !== indices[k]) twin++;
    const [place, from] = twin < kept ? [twin, --kept] : [kept++, k];
    indices[place] = indices[from];
    signs[place] = signs[from];
  }
  terms.count = kept;
  return terms;
}
