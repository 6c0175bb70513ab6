import type { Move, Step } from '../../space/moves/move.js';
import { Population } from '../../space/population.js';
import type { Random } from '../../space/random.js';
import type { SearchSpace } from '../../space/search-space.js';
import { fillInitial } from '../algorithm.js';
import type { Learner } from '../kernel/kernel.js';
import type { Model } from '../model.js';
import { createMoves } from '../moves/create-moves.js';
import { Solution } from '../moves/solution.js';
import type { ResolvedOptions } from '../options.js';
import { createLearner } from '../values/value-kernel.js';

type Initial = ResolvedOptions['initial'];

/** Holds a baseline's one solution, and makes and undoes changes to it. */
export interface Mover {
  /** How many places a change can be made at. */
  readonly places: number;
  readonly incumbent: Uint8Array;
  /** The string to try. */
  readonly population: Population;
  /** Draws a string from `initial`. */
  start(): void;
  standOn(string: Uint8Array): void;
  change(place: number): void;
  settle(accepted: boolean, improved: boolean): void;
  /** `chance` is that of a change at each place; without it, the model is the one that `start` draws from. */
  model(chance?: number): Model;
}

export class BitMover implements Mover {
  readonly incumbent: Uint8Array;
  readonly population: Population;
  private readonly flipped: Int32Array;
  private flips = 0;
  readonly #probabilities: Float64Array;
  readonly #initial: Initial;
  readonly #random: Random;

  constructor(
    readonly places: number,
    initial: Initial,
    random: Random,
  ) {
    this.incumbent = new Uint8Array(places);
    this.population = new Population(new Uint8Array(places), places);
    this.flipped = new Int32Array(places);
    this.#probabilities = new Float64Array(places);
    this.#initial = initial;
    this.#random = random;
  }

  start(): void {
    this.standOn(Uint8Array.from(this.model().probabilities, (p) => Number(this.#random.uniform() < p)));
  }

  standOn(string: Uint8Array): void {
    this.incumbent.set(string);
    this.population.bytes.set(string);
  }

  change(bit: number): void {
    this.population.bytes[bit] ^= 1;
    this.flipped[this.flips++] = bit;
  }

  settle(accepted: boolean): void {
    const string = accepted ? this.incumbent : this.population.bytes;
    while (this.flips > 0) string[this.flipped[--this.flips]] ^= 1;
  }

  /** The chance of each bit being 1 in the next string. */
  model(chance?: number): Model {
    const probabilities = this.#probabilities;
    if (chance === undefined) fillInitial(probabilities, this.#initial);
    else
      for (let bit = 0; bit < this.places; bit++)
        probabilities[bit] = this.incumbent[bit] ? 1 - chance : chance;
    return { probabilities, margin: chance === undefined ? 0 : Math.min(chance, 1 - chance), drift: 0 };
  }
}

/** The (1+1) EA makes more changes than this at once in one generation of a million. */
const MOST_STEPS = 9;
const MOST_DRAWS = 1000;

/** Changes variables by their plain moves, each as often as it has genes to change. */
export class ValueMover implements Mover {
  readonly places: number;
  readonly population: Population;
  private readonly solution: Solution;
  private readonly sampler: Learner;
  private readonly moves: Move[];
  private readonly steps: Step[];
  /** The inverse of each step. */
  private readonly undoing: Step[];
  private count = 0;
  readonly #random: Random;

  constructor(space: SearchSpace, initial: Initial, random: Random) {
    this.places = space.genes;
    this.#random = random;
    this.solution = new Solution(space);
    this.population = new Population(new Uint8Array(space.bits), space.bits);
    this.sampler = createLearner(space.bits, space, 1, false, random);
    this.sampler.start(initial);
    this.moves = createMoves(this.solution, random).filter(({ isBasic, reach }) => isBasic && reach > 0);
    [this.steps, this.undoing] = [0, 1].map(() =>
      Array.from({ length: MOST_STEPS }, () => this.solution.createStep()),
    );
  }

  get incumbent(): Uint8Array {
    return this.solution.string;
  }

  start(): void {
    this.sampler.sample();
    this.standOn(this.sampler.population.at(0));
  }

  standOn(string: Uint8Array): void {
    this.solution.moveTo(string);
    this.population.bytes.set(this.solution.string);
  }

  /** A later step is drawn from where the earlier ones lead. */
  change(): void {
    const { solution, steps, moves } = this;
    if (this.count === MOST_STEPS || moves.length === 0) return;
    const step = steps[this.count];
    this.replay(true);
    for (let draws = 0; draws < MOST_DRAWS; draws++) {
      let place = this.#random.below(moves.reduce((sum, { reach }) => sum + reach, 0));
      step.begin(
        moves.findIndex(({ reach }) => (place -= reach) < 0),
        0,
      );
      if (moves[step.move].draw(step)) break;
      step.begin(step.move, 0);
    }
    moves[step.move].spellOut?.(step);
    const inverse = this.undoing[this.count];
    inverse.begin(0, 0);
    for (let k = 0; k < step.count; k++) inverse.add(step.genes[k], solution.genes[step.genes[k]]);
    solution.writeAfter(step, this.population.bytes, 0);
    this.replay(false);
    this.count++;
  }

  settle(accepted: boolean, improved: boolean): void {
    const [step] = this.steps;
    step.change = improved ? -1 : 1;
    if (this.count === 1) this.moves[step.move].observe?.(step, false);
    if (accepted) this.replay(true);
    this.count = 0;
  }

  /** The solution that it stands on. */
  model(chance?: number): Model {
    return chance === undefined ? { ...this.sampler.show(), margin: 0, drift: 0 } : this.solution.model(true);
  }

  private replay(forwards: boolean): void {
    for (let k = 0; k < this.count; k++)
      this.solution.take(forwards ? this.steps[k] : this.undoing[this.count - 1 - k]);
  }
}
