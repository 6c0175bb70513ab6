import type { Population } from '../../space/population.js';
import { power } from '../../space/math.js';
import type { Scores } from '../ranking.js';
import type { LocalSearch } from './local-search.js';
import type { Progress } from './progress.js';
import type { Strategy } from './strategy.js';

/** The share of strings that are taken although they are worse, at the start and the end. */
const HOT = 0.045;
const COLD = 0.0008;
/** The first annealing is short, so that a problem which needs slower learning soon gets it; later ones double. */
const FIRST_PASSES = 8;
const LATER_PASSES = 150;

/** Goes on from where climbing ended, and takes ever fewer losses. */
export class Annealing implements Strategy {
  readonly name = 'annealing';
  readonly phase = 'annealing';
  private began = 0;
  private length = 0;
  readonly #progress: Progress;
  readonly #local: LocalSearch;

  constructor(progress: Progress, local: LocalSearch) {
    this.#progress = progress;
    this.#local = local;
  }

  get population(): Population {
    return this.#local.population;
  }

  begin(): boolean {
    const { now, left, pass, restarts, space } = this.#progress;
    if (space) return false;
    const passes = restarts === 0 ? FIRST_PASSES : LATER_PASSES * 2 ** restarts;
    const length = passes * pass;
    // What would be left after it is better spent on cooling more slowly than on a cycle that cannot finish.
    this.length = Math.max(1, 2 * length > left ? left : length);
    this.began = now;
    this.#local.keepUpWithBest();
    return true;
  }

  ask(): Population {
    return this.#local.ask();
  }

  tell(scores: Scores): boolean {
    const { now, size } = this.#progress;
    const share = (now - this.began) / this.length;
    this.#local.thermostat.heat = size * HOT * power(COLD / HOT, share);
    this.#local.tell(scores);
    return share >= 1;
  }
}
