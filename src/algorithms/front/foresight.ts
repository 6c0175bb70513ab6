import { unpackBits } from '../../space/population.js';
import type { Move, Step } from '../../space/moves/move.js';
import type { Point } from '../../space/objectives.js';
import type { Member } from '../archive/front.js';
import { Forecast } from '../methods/walking/forecast.js';
import { MovePicker } from '../methods/walking/move-picker.js';
import { createMoves } from '../moves/create-moves.js';
import { Partners } from '../moves/partners.js';
import { Solution } from '../moves/solution.js';
import type { FrontRun, Result } from './front-method.js';

/** The moves of a search space, and what each step is expected to do to each objective and to the rules. */
export class Foresight {
  readonly solution: Solution;
  readonly moves: Move[];
  readonly picker: MovePicker;
  readonly costs: Forecast[];
  /** Of the load: the violation, or where the rules give their slack, the least of that as an amount below 0. */
  readonly load: Forecast;
  hasMetLimit = false;
  /** Set by whatever moves the solution away from the member that stepping tries. */
  hasWandered = false;
  private readonly partners: Partners;
  readonly #string: Uint8Array;

  constructor({ space, random, front, bits }: FrontRun) {
    const solution = (this.solution = new Solution(space));
    this.partners = new Partners(solution);
    this.moves = createMoves(solution, random, this.partners);
    this.picker = new MovePicker(this.moves);
    this.costs = Array.from({ length: front.objectives }, () => new Forecast(solution, this.moves));
    this.load = new Forecast(solution, this.moves);
    this.#string = new Uint8Array(bits);
  }

  standAt({ packed }: Member): void {
    this.solution.moveTo(unpackBits(packed, this.#string));
    this.hasWandered = false;
  }

  /** For the member that it last stood at. */
  returnTo(member: Member): void {
    if (this.hasWandered) this.standAt(member);
  }

  /** How many times smaller a move's errors have been than its changes, over all objectives. */
  sharpness(move: number): number {
    let blur = 0;
    for (const forecast of this.costs) blur += 1 / forecast.sharpness(move);
    return this.costs.length / blur;
  }

  /** Learns from a step away from where it stands, which has those costs and that load. */
  learn(step: Step, result: Result, costs: Point, load: number): void {
    if (result.violation === Infinity) return;
    this.hasMetLimit ||= result.violation > 0;
    result.costs?.forEach((cost, k) => this.costs[k].learn(step, cost - costs[k]));
    const reached = loadOf(result);
    // A load of 0 says only that it is not above 0, which corrects no forecast that agrees.
    if (reached !== 0 || (this.hasMetLimit && load + this.load.predict(step) > 0))
      this.load.learn(step, reached - load);
  }
}

export function loadOf({ violation, amounts }: Result): number {
  const slack = violation === 0 && amounts?.length ? Math.max(...amounts) : violation;
  return Number.isFinite(slack) ? slack : 0;
}
