import type { Population } from '../../space/population.js';
import { Descender, FINE_VALUES, MOST_NUMBERS } from '../numbers/descender.js';
import { Numbers } from '../numbers/numbers.js';
import { BestScore, type Scores } from '../ranking.js';
import { Lazy } from './lazy.js';
import type { Method, Run } from './method.js';

/** A whole number with this many values has a rough slope. */
const COARSE_VALUES = 8;
/** It needs about this many slopes to pay. */
const SLOPES_NEEDED = 12;

/**
 * Takes the numbers of the start to the bottom of their valley, by a local quadratic model: first all of them, and
 * then only the fine ones, which rounding the others has disturbed.
 */
export class Refining implements Method {
  readonly phase = 'refining';
  readonly readsAmounts = true;
  readonly evaluationsNeeded: number;
  private readonly best = new BestScore();
  private readonly stages: Lazy<Descender>[];
  private stage = 0;
  readonly #run: Run;

  constructor(run: Run) {
    const { batchSize = 1 } = (this.#run = run);
    const [all, fine] = [COARSE_VALUES, FINE_VALUES].map((values) => new Numbers(run.space, values));
    const sets = (all.count > fine.count ? [all, fine] : [fine]).filter(
      ({ count }) => count > 0 && count <= MOST_NUMBERS,
    );
    this.stages = sets.map((numbers) => new Lazy(() => new Descender(numbers), run.random));
    this.evaluationsNeeded = SLOPES_NEEDED * (Math.max(all.count, batchSize) + 2 * batchSize);
  }

  get population(): Population {
    return this.stages[this.stage].get().population;
  }

  /** Only a start that it has not been at is worth a round. */
  begin(): boolean {
    const { cost, violation, exists, string } = this.#run.start;
    if (this.stages.length === 0 || !exists) return false;
    if (cost === this.best.cost && violation === this.best.violation) return false;
    Object.assign(this.best, { cost, violation });
    this.stages[(this.stage = 0)].get().start(string, true);
    return true;
  }

  ask(): Population {
    return this.stages[this.stage].get().ask();
  }

  tell(scores: Scores): boolean {
    const { archive, start } = this.#run;
    for (let j = 0; j < scores.costs.length; j++) this.best.offer(scores, j);
    if (!this.stages[this.stage].get().tell(scores, archive.jitter)) return false;
    if (this.stage === this.stages.length - 1) return true;
    this.stages[++this.stage].get().start(start.string, true);
    return false;
  }
}
