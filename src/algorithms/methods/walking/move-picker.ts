import type { Move } from '../../../space/moves/move.js';
import type { Random } from '../../../space/random.js';

/** The share of picks that ignore a move's worth, so that none is forgotten. Compound moves get less of it. */
const EXPLORATION = 0.2;
const COMPOUND_WEIGHT = 0.3;
/** A move's worth is averaged over about fifty of its steps. */
const WORTH_RATE = 0.02;
const LEAST_WORTH = 1e-4;

/** Picks each move about as often as its steps have lately been worth taking. */
export class MovePicker {
  private readonly worth: Float64Array;
  private readonly tries: Float64Array;
  private readonly cumulative: Float64Array;
  readonly #shares: Float64Array;

  constructor(moves: readonly Move[]) {
    const weights = Float64Array.from(moves, ({ reach, isBasic }) => reach * (isBasic ? 1 : COMPOUND_WEIGHT));
    const total = weights.reduce((sum, weight) => sum + weight, 0);
    this.#shares = weights.map((weight) => weight / total);
    this.worth = new Float64Array(moves.length).fill(0.5);
    this.tries = new Float64Array(moves.length).fill(1);
    this.cumulative = new Float64Array(moves.length);
    this.refresh();
  }

  pick(random: Random): number {
    const place = random.uint32() / 2 ** 32;
    let move = 0;
    while (move < this.cumulative.length - 1 && this.cumulative[move] <= place) move++;
    return move;
  }

  reward(move: number, wasWorthTaking: boolean): void {
    this.worth[move] +=
      Math.max(WORTH_RATE, 1 / ++this.tries[move]) * (Number(wasWorthTaking) - this.worth[move]);
  }

  refresh(): void {
    const { worth, cumulative } = this;
    const shares = this.#shares;
    let total = 0;
    for (let move = 0; move < worth.length; move++)
      total += cumulative[move] = Math.sqrt(shares[move]) * (worth[move] + LEAST_WORTH);
    for (let move = 0, sum = 0; move < worth.length; move++)
      cumulative[move] = sum += EXPLORATION * shares[move] + ((1 - EXPLORATION) * cumulative[move]) / total;
  }
}
