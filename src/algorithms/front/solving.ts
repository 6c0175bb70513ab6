import type { Step } from '../../space/moves/move.js';
import { Population, unpackBits } from '../../space/population.js';
import { Front } from '../archive/front.js';
import { log } from '../../space/math.js';
import { bestFor, drawWeights } from './directions.js';
import type { Foresight } from './foresight.js';
import type { FrontMethod, FrontRun } from './front-method.js';
import type { Notes } from './notes.js';

/** A move's steps are taken on the forecast's word from this sharpness on. */
const SURE_SHARPNESS = 1.7;
/** Steps drawn in one walk: so many a gene, up to a limit. */
const DRAWS = { each: 20, most: 2000 };
/** In all it may draw this many, and so many more for each evaluation of the run. */
const ALLOWANCE = { first: 200_000, each: 8 };
/** A walk starts at up to this share of a step's usual size as its temperature, and cools to 0. */
const HEAT = 0.15;
/** This share of the walks starts from the member that is best by their weights. */
const FROM_BEST = 0.7;
const SIZE = 4;

/** Anneals the forecasts on a weighted sum without calls, and tries the solutions that it expects to join the front. */
export class Solving implements FrontMethod {
  readonly phase = 'solving';
  private drawn = 0;
  readonly #step: Step;
  readonly #found: Front;
  readonly #here: Population;
  readonly #population: Population;
  readonly #run: FrontRun;
  readonly #foresight: Foresight;
  readonly #notes: Notes;

  constructor(run: FrontRun, foresight: Foresight, notes: Notes) {
    this.#run = run;
    this.#foresight = foresight;
    this.#notes = notes;
    this.#step = foresight.solution.createStep();
    this.#found = new Front(run.front.objectives, 4 * Math.max(10, run.size));
    this.#here = new Population(foresight.solution.string, run.bits);
    this.#population = new Population(new Uint8Array(run.size * run.bits), run.bits);
  }

  get isReady(): boolean {
    const { front, evaluations } = this.#run;
    const isAllowed = this.drawn < ALLOWANCE.first + ALLOWANCE.each * evaluations;
    return isAllowed && front.members.length > 0 && this.sureMoves().length > 0;
  }

  ask(): Population {
    const [run, population] = [this.#run, this.#population];
    this.#found.clear();
    this.walk();
    const ranked = this.#found.members
      .map(({ costs, packed }) => ({ packed, gain: run.gainOf(costs) }))
      .sort((a, b) => b.gain - a.gain);
    population.size = Math.min(run.options.batchSize ?? SIZE, ranked.length);
    for (let j = 0; j < population.size; j++) unpackBits(ranked[j].packed, population.at(j));
    return population;
  }

  tell(): void {}

  private sureMoves(): number[] {
    const foresight = this.#foresight;
    return [...foresight.moves.keys()].filter((move) => foresight.sharpness(move) >= SURE_SHARPNESS);
  }

  private walk(): void {
    const [run, foresight, step] = [this.#run, this.#foresight, this.#step];
    const { random, front, widths } = run;
    const { solution, moves, costs: forecasts } = foresight;
    const factors = run.focus ?? drawWeights(run).map((weight, k) => weight / widths[k]);
    const parent =
      run.focus || random.uniform() < FROM_BEST ? bestFor(front, factors) : front.members[this.#notes.pick()];
    foresight.standAt(parent);
    foresight.hasWandered = true;
    const sure = this.sureMoves();
    const costs = [...parent.costs];
    const changes = [...costs];
    let { load } = this.#notes.of(parent);
    const draws = Math.min(DRAWS.most, DRAWS.each * solution.genes.length);
    this.drawn += draws;
    const heat = HEAT * random.uniform();
    let usual = 0;
    for (let drawn = 1; drawn <= draws; drawn++) {
      step.begin(sure[random.pick(sure.length)], 0);
      if (!moves[step.move].draw(step)) continue;
      let change = 0;
      for (let k = 0; k < costs.length; k++) {
        changes[k] = forecasts[k].predict(step);
        change += factors[k] * (changes[k] + forecasts[k].error / 2);
      }
      usual += (Math.abs(change) - usual) / drawn;
      if (change > 0 && change > -heat * usual * (1 - drawn / draws) * log(1 - random.uniform())) continue;
      const burden = foresight.hasMetLimit ? foresight.load.predict(step) : 0;
      if (burden > 0 && load + burden > 0) continue;
      moves[step.move].spellOut?.(step);
      solution.take(step);
      load += burden;
      for (let k = 0; k < costs.length; k++) costs[k] += changes[k];
      if (this.#found.coverOf(costs) < 0 && front.coverOf(costs) < 0 && !run.knows(this.#here, 0))
        this.#found.offer(this.#here, 0, [...costs], 0);
    }
  }
}
