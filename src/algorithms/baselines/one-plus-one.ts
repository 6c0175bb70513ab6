import { power } from '../../space/math.js';
import { beats } from '../ranking.js';
import { Walk } from './walk.js';

/** The (1+1) EA: flips each bit with chance 1/bits. A draw that flips none is repeated, not evaluated. */
export class OnePlusOne extends Walk {
  protected override mutate(): void {
    const { mover, random } = this;
    const bits = mover.places;
    let bit: number;
    do bit = random.gap(1 / bits);
    while (bit >= bits);
    for (; bit < bits; bit += 1 + random.gap(1 / bits)) mover.change(bit);
  }

  protected accepts(cost: number, violation: number): boolean {
    return !beats(this.cost, this.violation, cost, violation);
  }

  protected override changeChance(): number {
    const bits = this.mover.places;
    return 1 / bits / (1 - power(1 - 1 / bits, bits));
  }
}
