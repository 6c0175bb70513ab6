import { unpackBits } from '../../space/bits.js';
import type { Move, Step } from '../../space/moves/move.js';
import { Population } from '../../space/population.js';
import { createMoves } from '../moves/create-moves.js';
import { Solution } from '../moves/solution.js';
import type { FrontMethod, FrontRun } from './front-method.js';

const DRAWS = 20;

/** Tries the neighbours of a member of the front. */
export class Stepping implements FrontMethod {
  readonly phase = 'stepping';
  private readonly solution: Solution;
  private readonly moves: Move[];
  readonly #step: Step;
  readonly #population: Population;
  readonly #run: FrontRun;

  constructor(run: FrontRun) {
    this.#run = run;
    this.solution = new Solution(run.space);
    this.moves = createMoves(this.solution, run.random).filter(({ reach }) => reach > 0);
    this.#step = this.solution.createStep();
    this.#population = new Population(new Uint8Array(run.size * run.bits), run.bits);
  }

  get isReady(): boolean {
    return this.#run.front.members.length > 0 && this.moves.length > 0;
  }

  ask(): Population {
    const { front, random, size, bits } = this.#run;
    const [population, step] = [this.#population, this.#step];
    this.solution.moveTo(
      unpackBits(front.members[random.pick(front.members.length)].packed, population.at(0)),
    );
    population.size = 0;
    for (let draws = 0; draws < DRAWS && population.size < size; draws++) {
      step.begin(random.pick(this.moves.length), 0);
      if (!this.moves[step.move].draw(step)) continue;
      this.moves[step.move].spellOut?.(step);
      this.solution.writeAfter(step, population.bytes, bits * population.size++);
    }
    return population;
  }

  tell(): void {}
}
