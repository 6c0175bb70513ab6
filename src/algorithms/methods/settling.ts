import type { Population } from '../../space/population.js';
import type { SearchSpace } from '../../space/search-space.js';
import type { Model } from '../model.js';
import { Aimed } from '../numbers/aimed.js';
import { Evolution } from '../numbers/evolution.js';
import { usualSize } from '../numbers/gaussian.js';
import { Numbers } from '../numbers/numbers.js';
import type { Scores } from '../ranking.js';
import { CLEAR_CONTRAST, Contrast } from './contrast.js';
import type { Method, Run } from './method.js';

/** Its spread, as a share of each range: at first, and the most that noise can ask for. */
const SIGMA = { first: 0.05, most: 0.2 };
/** A generation whose differences are lost in the noise widens the next by this factor. */
const WIDENING = 1.15;
/** Noisy ranks would squeeze the Gaussian flat by chance, so its covariance takes only this share of each update. */
const SHAPE_RATE = 0.5;
/** Generations are this many times the usual size, since they average more, but there is room for so many of them. */
const GROWTH = 4;
const LEAST_GENERATIONS = 100;
/** Generation t weighs about t to this power in the answer, so that the way there is forgotten. */
const RECENCY = 2;
/** With this many times the contrast that it needs, it is still on its way, and its mean is the answer. */
const ON_ITS_WAY = 3;

/**
 * CMA-ES for numbers whose remaining differences are below the noise. It stays wide enough to feel the slopes around
 * the optimum, and its answer is the average of its means (Polyak and Juditsky, 1992). Its one round never ends.
 */
export class Settling implements Method {
  readonly phase = 'adapting';
  private readonly evolution: Aimed<Evolution>;
  private readonly contrast = new Contrast();
  private average: Float64Array;
  private averaged = 0;
  readonly #run: Run;
  readonly #numbers: Numbers;

  constructor(run: Run) {
    this.#run = run;
    this.#numbers = new Numbers(run.space, 3);
    this.average = new Float64Array(this.#numbers.count);
    this.evolution = new Aimed(this.#numbers, (numbers) => new Evolution(numbers, run.random), run.random);
  }

  get population(): Population {
    return this.evolution.get().population;
  }

  /** In the answer so far. */
  get reach(): number {
    const { archive, space } = this.#run;
    if (!space?.forks.length) return this.#numbers.reach;
    const genes = new Float64Array(space.genes);
    space.read(archive.answer ?? archive.best.string, genes);
    const applying = space.fields.reduce((sum, field) => sum + (field.appliesIn(genes) ? field.genes : 0), 0);
    return this.#numbers.applyingIn(genes).count / applying;
  }

  begin(): boolean {
    const { archive, space, batchSize = 1, evaluationsLeft } = this.#run;
    this.evolution.aimAt(archive.answer ?? archive.best.string);
    this.average = new Float64Array(this.evolution.numbers.count);
    const evolution = this.evolution.get();
    const genes = new Float64Array(evolution.genes.length);
    (space as SearchSpace).read(archive.answer ?? archive.best.string, genes, 0);
    const usual = usualSize(this.average.length);
    const size = Math.max(usual, Math.min(GROWTH * usual, evaluationsLeft / LEAST_GENERATIONS));
    evolution.start(genes, SIGMA.first, Math.ceil(size / batchSize) * batchSize);
    return true;
  }

  ask(): Population {
    return this.evolution.get().ask();
  }

  tell(scores: Scores): boolean {
    const { contrast, average } = this;
    const { archive } = this.#run;
    const evolution = this.evolution.get();
    const { gaussian } = evolution;
    const before = gaussian.covariance.slice();
    evolution.tell(scores, archive);
    contrast.add(scores);
    const needed = CLEAR_CONTRAST * archive.noise;
    if (contrast.latest < needed && average.some((_, i) => gaussian.deviation(i) < SIGMA.most))
      gaussian.sigma *= WIDENING;
    if (contrast.recent > ON_ITS_WAY * needed) this.averaged = 0;
    else gaussian.covariance.forEach((now, k, all) => (all[k] = before[k] + SHAPE_RATE * (now - before[k])));
    const rate = (RECENCY + 1) / (RECENCY + ++this.averaged);
    gaussian.mean.forEach((mean, i) => (average[i] += rate * (mean - average[i])));
    return false;
  }

  /** An average of few means is worse than the answer that it started from. */
  answer(): Uint8Array | undefined {
    return Number.isNaN(this.contrast.recent) ? undefined : this.evolution.get().meanString(this.average);
  }

  model(): Model {
    return this.evolution.get().show(this.#run.archive.shares.model(this.#run.isNoisy));
  }
}
