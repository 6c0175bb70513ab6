import type { Step } from '../../space/moves/move.js';
import type { Point } from '../../space/objectives.js';
import { Population } from '../../space/population.js';
import type { Member } from '../archive/front.js';
import { weighted } from './directions.js';
import type { Foresight } from './foresight.js';
import type { FrontMethod, FrontRun, Result } from './front-method.js';
import type { Notes } from './notes.js';

/** A generation has this many strings unless `batchSize` is set. */
const SIZE = 4;
/** Steps drawn for each one that is evaluated: more, the sharper the forecast has been. */
const DRAWS = { most: 24, perSharpness: 20 };
/** In all it may draw this many, and so many more for each evaluation of the run. */
const ALLOWANCE = { first: 150_000, each: 6 };
/** This share of steps is evaluated whatever the forecast says, so that it cannot hide its own mistakes. */
const BLIND_SHARE = 0.1;
/** A step is weighed against this many members on each side of its parent, and any that is found to cover one. */
const NEAR = 6;
/** A lead below this share of the front's width is rounding. */
const ROUNDING = 1e-9;

/** Tries the neighbours of a member that the forecast expects to join the front. */
export class Stepping implements FrontMethod {
  readonly phase = 'stepping';
  readonly exploration = 2;
  private drawn = 0;
  private parent?: Member = undefined;
  /** One for each string, and a spare. */
  private readonly steps: Step[];
  #rivals: Point[] = [];
  readonly #hoped: number[];
  readonly #population: Population;
  readonly #run: FrontRun;
  readonly #foresight: Foresight;
  readonly #notes: Notes;

  constructor(run: FrontRun, foresight: Foresight, notes: Notes) {
    const size = run.options.batchSize ?? SIZE;
    this.#run = run;
    this.#foresight = foresight;
    this.#notes = notes;
    this.steps = Array.from({ length: size + 1 }, () => foresight.solution.createStep());
    this.#population = new Population(new Uint8Array(size * run.bits), run.bits);
    this.#hoped = new Array<number>(run.front.objectives).fill(0.5);
  }

  get isReady(): boolean {
    return this.#run.front.members.length > 0 && this.#foresight.moves.some(({ reach }) => reach > 0);
  }

  ask(): Population {
    const { members } = this.#run.front;
    const population = this.#population;
    const index = this.#notes.pick();
    const parent = (this.parent = { ...members[index] });
    this.#rivals = members.slice(Math.max(0, index - NEAR), index + NEAR + 1).map(({ costs }) => costs);
    this.#foresight.standAt(parent);
    const { load } = this.#notes.of(parent);
    let size = 0;
    for (let tries = 0; tries < 2 * this.steps.length && size < this.steps.length - 1; tries++)
      if (this.propose(size, parent.costs, load)) size++;
    population.size = size;
    return population;
  }

  tell(_: Population, results: readonly Result[]): void {
    const [foresight, parent, { widths }] = [this.#foresight, this.parent as Member, this.#run];
    const { load } = this.#notes.of(parent);
    let most = 0;
    foresight.returnTo(parent);
    results.forEach((result, j) => {
      const step = this.steps[j];
      const { costs, gain, violation } = result;
      step.violation = violation;
      step.change =
        costs?.reduce((sum, cost, k) => sum + (cost - parent.costs[k]) / widths[k], 0) ?? Infinity;
      if (gain > 0) step.change = Math.min(step.change, -gain);
      foresight.moves[step.move].observe?.(step, true);
      foresight.learn(step, result, parent.costs, load);
      foresight.picker.reward(step.move, gain > 0);
      most = Math.max(most, gain);
    });
    foresight.picker.refresh();
    this.#notes.review(parent, most);
  }

  /** Makes string j the most hopeful of some steps of one move. False if none is new and has hope. */
  private propose(j: number, costs: Point, load: number): boolean {
    const { steps } = this;
    const [run, foresight, population] = [this.#run, this.#foresight, this.#population];
    const index = foresight.picker.pick(run.random);
    const move = foresight.moves[index];
    const isBlind =
      run.random.uniform() < BLIND_SHARE || this.drawn > ALLOWANCE.first + ALLOWANCE.each * run.evaluations;
    const draws = isBlind
      ? 1
      : Math.max(1, Math.min(DRAWS.most, DRAWS.perSharpness * (foresight.sharpness(index) - 1)));
    this.drawn += draws;
    const spare = steps.length - 1;
    let best = 0;
    for (let drawn = 0; drawn < draws; drawn++) {
      const step = steps[spare];
      step.begin(index, 0);
      if (!move.draw(step)) continue;
      const hope = draws > 1 ? this.hopeOf(step, costs, load, best) : 1;
      if (!(hope > best)) continue;
      move.spellOut?.(step);
      foresight.solution.writeAfter(step, population.bytes, j * population.stride);
      if (run.knows(population, j)) continue;
      [steps[spare], steps[j], best] = [steps[j], step, hope];
    }
    if (best > 0) foresight.solution.writeAfter(steps[j], population.bytes, j * population.stride);
    else foresight.picker.reward(index, false);
    return best > 0;
  }

  /** How far ahead of the front the step may lead; 0 or less if it cannot. Only one above `bar` is checked against all of it. */
  private hopeOf(step: Step, costs: Point, load: number, bar: number): number {
    const [foresight, hoped, { front }] = [this.#foresight, this.#hoped, this.#run];
    if (foresight.hasMetLimit) {
      const excess = load + foresight.load.predict(step) - foresight.load.error / 2;
      if (excess > 0) return 0;
    }
    for (let k = 0; k < costs.length; k++)
      hoped[k] = costs[k] + foresight.costs[k].predict(step) - foresight.costs[k].error;
    const { focus } = this.#run;
    if (focus) return weighted(costs, focus) - weighted(hoped, focus);
    let lead = Infinity;
    for (const rival of this.#rivals) if ((lead = Math.min(lead, this.leadOver(rival))) <= bar) return lead;
    const cover = lead > 0 ? front.coverOf(hoped) : -1;
    if (cover < 0) return lead;
    this.#rivals.push(front.members[cover].costs);
    return this.leadOver(front.members[cover].costs);
  }

  private leadOver(rival: Point): number {
    const { widths } = this.#run;
    let most = 0;
    for (let k = 0; k < rival.length; k++) most = Math.max(most, (rival[k] - this.#hoped[k]) / widths[k]);
    return most > ROUNDING ? most : 0;
  }
}
