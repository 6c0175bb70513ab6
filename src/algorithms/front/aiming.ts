import type { Point } from '../../space/objectives.js';
import type { Population } from '../../space/population.js';
import { Auto } from '../auto/auto.js';
import type { FrontMethod, FrontRun, Result } from './front-method.js';

/** Runs `auto` on one weighted sum of the objectives. */
export class Aiming implements FrontMethod {
  readonly phase = 'aiming';
  readonly isReady = true;
  private readonly auto: Auto;
  private factors: Point = [];
  readonly #run: FrontRun;

  constructor(
    run: FrontRun,
    private readonly weights: Point,
  ) {
    this.#run = run;
    const { setting, options, random } = run;
    this.auto = new Auto(setting, { ...options, seed: random.uint32() });
  }

  ask(): Population {
    return this.auto.ask();
  }

  tell(_: Population, results: readonly Result[]): void {
    const { widths } = this.#run;
    if (this.factors.length === 0) this.factors = widths.map((width, k) => this.weights[k] / width);
    this.auto.tell(
      Float64Array.from(results, ({ costs = [] }) =>
        costs.reduce((sum, cost, k) => sum + cost * this.factors[k], 0),
      ),
      Float64Array.from(results, ({ violation }) => violation),
      results.map(({ amounts }) => amounts),
    );
  }
}
