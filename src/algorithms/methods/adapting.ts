import type { Population } from '../../space/population.js';
import type { SearchSpace } from '../../space/search-space.js';
import type { Interactions, Model } from '../model.js';
import { Aimed } from '../numbers/aimed.js';
import { Evolution, RESTART } from '../numbers/evolution.js';
import { MOST_CORRELATED, usualSize } from '../numbers/gaussian.js';
import { Numbers } from '../numbers/numbers.js';
import type { Scores } from '../ranking.js';
import type { Method, Run } from './method.js';

/** The first round looks near the best solution, within this share of each range. */
const FIRST_SIGMA = 0.08;
/** A gain of this share of all that the run has gained is fast. */
const FAST_GAIN = 0.01;
/** A round needs about this many generations, and so many more a number. */
const GENERATIONS = { least: 100, each: 10 };

/** Rounds of CMA-ES on the numbers of the best solution. Larger generations see through more ripples. */
export class Adapting implements Method {
  readonly phase = 'adapting';
  work = 0;
  private rounds = 0;
  private costAtOffer = Infinity;
  private isUnderWay = false;
  private readonly evolution: Aimed<Evolution>;
  readonly #run: Run;
  readonly #numbers: Numbers;

  constructor(run: Run) {
    this.#run = run;
    this.#numbers = new Numbers(run.space, 3);
    this.evolution = new Aimed(this.#numbers, (numbers) => new Evolution(numbers, run.random), run.random);
  }

  get population(): Population {
    return this.evolution.get().population;
  }

  /** Without correlations it has little over a search of one number at a time. */
  get reach(): number {
    const { reach, count } = this.#numbers;
    return reach * Math.min(1, MOST_CORRELATED / count);
  }

  /** A round gains nothing until it has narrowed. */
  get isPromising(): boolean {
    return this.isUnderWay && this.evolution.numbers.count <= MOST_CORRELATED;
  }

  get interactions(): Interactions | undefined {
    return this.evolution.made?.correlations.interactions;
  }

  model(): Model {
    return this.evolution.get().show(this.#run.archive.shares.model(this.#run.isNoisy));
  }

  begin(): boolean {
    const { archive, space, batchSize = 1, width, evaluationsLeft, random } = this.#run;
    if (this.#numbers.count === 0 || !archive.best.exists) return false;
    if (!this.evolution.made && this.isGainingFast()) return false;
    if (this.evolution.aimAt(archive.best.string)) [this.rounds, this.isUnderWay] = [0, false];
    const { numbers } = this.evolution;
    if (numbers.count === 0) return false;
    const evolution = this.evolution.get();
    const genes = new Float64Array(evolution.genes.length);
    (space as SearchSpace).read(archive.best.string, genes, 0);
    if (this.isUnderWay && this.holdsTheSame(genes)) return true;
    const usual = usualSize(numbers.count);
    const affordable = evaluationsLeft / (GENERATIONS.least + GENERATIONS.each * numbers.count);
    const size = Math.floor(Math.min(usual * Math.min(RESTART.mostGrowth, 2 ** this.rounds), affordable));
    const isFirst = this.rounds === 0 || this.isUnderWay;
    if (!isFirst)
      numbers.place(
        Float64Array.from(numbers.genes, () => random.uniform()),
        genes,
      );
    evolution.start(
      genes,
      isFirst ? FIRST_SIGMA : RESTART.sigma,
      Math.ceil(Math.max(usual, size, Math.min(width, affordable)) / batchSize) * batchSize,
    );
    this.isUnderWay = true;
    return true;
  }

  /** It is slow to start, so its first round waits until the run gains little between two offers of a turn. */
  private isGainingFast(): boolean {
    const { best, spread } = this.#run.archive;
    const gain = this.costAtOffer - best.cost;
    this.costAtOffer = best.cost;
    return best.violation === 0 && gain > FAST_GAIN * spread;
  }

  /** Whether its round holds the variables that are no numbers at these `genes`. */
  private holdsTheSame(genes: Float64Array): boolean {
    const held = this.evolution.get().genes.slice();
    for (const gene of this.#numbers.genes) held[gene] = genes[gene];
    return held.every((value, gene) => value === genes[gene]);
  }

  ask(): Population {
    return this.evolution.get().ask();
  }

  tell(scores: Scores): boolean {
    const evolution = this.evolution.get();
    this.work += scores.costs.length * evolution.gaussian.workOfSample;
    this.isUnderWay = !evolution.tell(scores, this.#run.archive);
    this.rounds += Number(!this.isUnderWay);
    return !this.isUnderWay;
  }
}
