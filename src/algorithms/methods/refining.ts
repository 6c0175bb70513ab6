import type { Population } from '../../space/population.js';
import type { Interactions } from '../model.js';
import { Aimed } from '../numbers/aimed.js';
import { Correlations } from '../numbers/correlations.js';
import { COARSE_VALUES, Descender, FINE_VALUES, MOST_NUMBERS } from '../numbers/descender.js';
import { Numbers } from '../numbers/numbers.js';
import { BestScore, type Scores } from '../ranking.js';
import type { Method, Run } from './method.js';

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
  private readonly stages: Aimed<Descender>[];
  private stage = 0;
  private readonly correlations: Correlations;
  private secantsSeen = 0;
  /** This round has met a constraint, so its curvature is no longer that of the fitness. */
  private isBent = false;
  readonly #run: Run;

  constructor(run: Run) {
    const { batchSize = 1 } = (this.#run = run);
    const [all, fine] = [COARSE_VALUES, FINE_VALUES].map((values) => new Numbers(run.space, values));
    const sets = (all.count > fine.count ? [all, fine] : [fine]).filter(
      ({ count }) => count > 0 && count <= MOST_NUMBERS,
    );
    this.stages = sets.map((numbers) => new Aimed(numbers, (own) => new Descender(own), run.random));
    this.correlations = new Correlations(sets.at(0) ?? fine, 'curvature');
    this.evaluationsNeeded = SLOPES_NEEDED * (Math.max(all.count, batchSize) + 2 * batchSize);
  }

  get population(): Population {
    return this.stages[this.stage].get().population;
  }

  get interactions(): Interactions | undefined {
    return this.correlations.interactions;
  }

  /** Only a start that it has not been at is worth a round. */
  begin(): boolean {
    const { cost, violation, exists, string } = this.#run.start;
    if (this.stages.length === 0 || !exists) return false;
    if (cost === this.best.cost && violation === this.best.violation) return false;
    Object.assign(this.best, { cost, violation });
    this.isBent = false;
    this.startStage(0, string);
    return true;
  }

  private startStage(stage: number, string: Uint8Array): void {
    this.stages[(this.stage = stage)].aimAt(string);
    this.stages[stage].get().start(string, true);
  }

  ask(): Population {
    return this.stages[this.stage].get().ask();
  }

  tell(scores: Scores): boolean {
    const { archive, start } = this.#run;
    for (let j = 0; j < scores.costs.length; j++) this.best.offer(scores, j);
    const isDone = this.stages[this.stage].get().tell(scores, archive.jitter);
    if (this.stage === 0) this.keepCorrelations(scores);
    if (!isDone) return false;
    if (this.stage === this.stages.length - 1) return true;
    this.startStage(this.stage + 1, start.string);
    return false;
  }

  /** After each new slope, while it has the run's best solution. */
  private keepCorrelations({ violations }: Scores): void {
    const { archive, space } = this.#run;
    const { curvature, centre } = this.stages[0].get().descent;
    this.isBent ||= violations.some((violation) => violation > 0);
    if (curvature.secants.count === this.secantsSeen) return;
    this.secantsSeen = curvature.secants.count;
    if (this.isBent || space?.hasPortions || space?.forks.length || this.best.cost > archive.best.cost)
      return;
    const covariance = curvature.secants.covariance();
    if (covariance) this.correlations.keep(covariance, (i) => centre[i]);
  }
}
