import { log } from '../../space/math.js';
import { beats } from '../ranking.js';
import { Walk } from './walk.js';

/** Random local search: flips one bit and keeps the result unless it is worse. It restarts when it is stuck. */
export class Rls extends Walk {
  /** A single improving flip is missed for this long with a chance of e⁻³/bits. */
  private readonly patience = Math.ceil(this.neighbours * (log(this.neighbours) + 3));
  private stalled = 0;

  protected accepts(cost: number, violation: number): boolean {
    this.stalled = beats(cost, violation, this.cost, this.violation) ? 0 : this.stalled + 1;
    if (this.stalled === this.patience) {
      this.stalled = 0;
      this.starting = true;
    }
    return !beats(this.cost, this.violation, cost, violation);
  }
}
