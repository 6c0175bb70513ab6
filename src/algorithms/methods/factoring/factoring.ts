import { greatest } from 'd3-array';
import type { Field } from '../../../space/field.js';
import type { OrderingExtent } from '../../../space/extent.js';
import { Population } from '../../../space/population.js';
import type { Scores } from '../../ranking.js';
import { Lazy } from '../lazy.js';
import type { Method, Run } from '../method.js';
import { FlowAnnealer } from './flow-annealer.js';
import { FlowLearner } from './flow-learner.js';
import { PairCheck } from './pair-check.js';

/** The check needs nine places, and the fit's work grows with the cube of the items. */
const LEAST_PLACES = 9;
export const MOST_ITEMS = 64;
/** In evaluations for each of the n² pairs: what a fit usually takes, and the most it may, which must be left to begin one. */
const EVALUATIONS = { usual: 7, most: 12 };
/** A model whose `error` is this small needs no more swaps. One that is still this poor after the usual number is dropped. */
const ERROR = { exact: 1e-4, hopeless: 0.4 };
/** It ends once this many rounds of annealing have led to the same least cost. */
const REPEATS = 4;

/** Learns the cost of an ordering as flows between its places times distances between its items, and anneals that model. */
export class Factoring implements Method {
  private stage: 'checking' | 'fitting' | 'solving' | 'ended' = 'checking';
  /** The solution that supplies the other variables. */
  private base = new Uint8Array(0);
  private strings = new Uint8Array(0);
  private leastCost = Infinity;
  private repeats = 0;
  private readonly check = new PairCheck();
  private readonly parts: Lazy<{ learner: FlowLearner; annealer: FlowAnnealer }>;
  readonly #run: Run;
  readonly #field?: OrderingExtent;
  /** The level of each item. Equal items count apart, and those that a pick leaves out stand in places of their own. */
  readonly #levels: number[];

  constructor(run: Run) {
    const { space, random } = (this.#run = run);
    this.#field = greatest(space?.fields.filter(isSuitable) ?? [], ({ genes }) => genes);
    this.#levels = [...(this.#field?.counts ?? [])].flatMap((count, level) =>
      Array<number>(count).fill(level),
    );
    this.parts = new Lazy(() => {
      const learner = new FlowLearner(this.#levels.length, random);
      return { learner, annealer: new FlowAnnealer(learner.model, random) };
    }, random);
  }

  get phase(): string {
    return this.stage === 'solving' ? 'solving' : 'fitting';
  }

  get population(): Population {
    return new Population(this.strings, this.#run.bits);
  }

  get work(): number {
    return this.parts.made?.annealer.work ?? 0;
  }

  get evaluationsNeeded(): number {
    const swaps = this.parts.made?.learner.swaps ?? 0;
    return this.stage === 'solving' ? 0 : Math.max(0, EVALUATIONS.usual * this.pairs - swaps);
  }

  /** A rough model has to earn its keep by gains. */
  get isPromising(): boolean {
    return this.stage === 'fitting' || (this.parts.made?.learner.error ?? 1) <= ERROR.exact;
  }

  private get pairs(): number {
    return this.#levels.length ** 2;
  }

  begin(): boolean {
    const { archive, evaluationsLeft } = this.#run;
    if (!this.#field || this.stage === 'ended' || archive.best.violation > 0) return false;
    if (this.stage === 'checking' && evaluationsLeft < EVALUATIONS.most * this.pairs) return false;
    if (this.stage !== 'fitting') this.base = archive.best.string.slice();
    return true;
  }

  ask(): Population {
    const { random, size } = this.#run;
    const items = this.#levels.length;
    const places = (this.#field as OrderingExtent).genes;
    if (this.stage === 'checking') {
      const orders = this.check.draw(items, places, random);
      return this.write(orders.length, (j) => orders[j]);
    }
    const { learner, annealer } = this.parts.get();
    if (this.stage === 'fitting') return this.write(size, () => learner.draw(places));
    annealer.anneal();
    // The random order keeps the search from going on without an evaluation, deaf to Stop.
    return this.write(2, (j) => (j === 0 ? annealer.best : random.permutation(items)));
  }

  tell({ costs, violations }: Scores): boolean {
    if (violations.some((violation) => violation > 0) || !costs.every(Number.isFinite)) this.stage = 'ended';
    else if (this.stage === 'checking') {
      this.check.tell(costs);
      if (this.check.verdict !== undefined) this.stage = this.check.verdict ? 'fitting' : 'ended';
    } else if (this.stage === 'fitting') this.fit(costs);
    else this.countRound(costs[0]);
    if (this.stage === 'ended') this.parts.drop();
    return this.stage === 'ended';
  }

  private fit(costs: Float64Array): void {
    const { learner } = this.parts.get();
    learner.tell(costs);
    const spent = learner.swaps / this.pairs;
    if (spent >= EVALUATIONS.usual && !(learner.error < ERROR.hopeless)) this.stage = 'ended';
    else if (spent >= EVALUATIONS.most || learner.error <= ERROR.exact) this.stage = 'solving';
  }

  private countRound(cost: number): void {
    if (cost < this.leastCost) [this.leastCost, this.repeats] = [cost, 0];
    if (cost === this.leastCost && ++this.repeats === REPEATS) this.stage = 'ended';
  }

  private write(count: number, orderOf: (index: number) => ArrayLike<number>): Population {
    const { bits, space } = this.#run;
    const field = this.#field as OrderingExtent;
    if (this.strings.length !== count * bits) this.strings = new Uint8Array(count * bits);
    for (let j = 0; j < count; j++) {
      const order = orderOf(j);
      this.strings.set(this.base, j * bits);
      for (let place = 0; place < field.genes; place++)
        field.writeGene(place, this.#levels[order[place]], this.strings, j * bits);
      if (field.bits < bits) space?.tidy(this.strings, j * bits);
    }
    return this.population;
  }
}

function isSuitable(field: Field): field is Field & OrderingExtent {
  if (!field.isOrdering) return false;
  const { separator, total, genes } = field as Field & OrderingExtent;
  return separator === undefined && genes >= LEAST_PLACES && total <= MOST_ITEMS;
}
