import type { Population } from '../../space/population.js';
import { power } from '../../space/math.js';
import type { Random } from '../../space/random.js';
import type { Model } from '../algorithm.js';
import { CUMULATE, GATE, Kernel, type Learner, STEP } from '../kernel/kernel.js';
import { RankWeights, sumOfSquares } from '../pbil/weights.js';
import { BestScore, rank, type Scores } from '../ranking.js';
import { createLearner } from '../values/value-kernel.js';
import { GENERATION_SIZE, type Progress } from './progress.js';
import type { Strategy } from './strategy.js';

/** Each tenth of the ranks has this much of the weight of the one before. */
const WEIGHT_DECAY = 0.7;
/** A rate of this over √bits solves a linear function just before drift fixes a wrong bit. */
const RATE_SCALE = 0.95;
const FASTEST_RATE = 0.18;
/** Signal shows above drift after 1.5 √bits + 4 generations. */
const WINDOW_SCALE = 1.5;
const LEAST_WINDOW = 4;
/** A string at the margins differs from them in this many bits. Under noise no later strategy mends a wrong bit. */
const MARGIN_FLIPS = { plain: 0.03, noisy: 0.3 };
const WIDEST_MARGIN = 0.1;
/** It ends after this many windows with no gain, or sooner once a string has fewer than `SETTLED_FLIPS` open bits. */
const STALLED_WINDOWS = { open: 2, settled: 0.3 };
const SETTLED_FLIPS = 2;
/** Counting the open bits costs as much as a step, so it is done once in this many. */
const SETTLED_STRIDE = 4;

/** Each cycle learns this many times more slowly. */
const SLOWDOWN = 2;
/** The share of the remaining budget that a cycle's learning may be expected to take. */
const BUDGET_SHARE = 0.75;
/** Under noise the slowness is this times √(evaluations a bit), so that drift takes the whole budget. */
const NOISY_SLOWNESS = 0.45;
const MOST_NOISY_EVALUATIONS_A_BIT = 1e4;

/** A path remembers about five generations. */
const PATH_DECAY = 0.8;
/** An open gate takes a bit most of the way to its margin in one step. */
const JUMP = 0.73;
/** The gated phase ends after this many generations with no gain. */
const GATED_PATIENCE = 20;
/** Each return to the gated phase must have been earned by this many gains of the median. */
const GAINS_FOR_A_RETURN = 3;

/** z² is clipped here, so that a few strong bits cannot pass the test alone. Then come the mean and variance for a normal z. */
const CLIP = 4;
const CLIPPED_MEAN = 0.9205;
const CLIPPED_VARIANCE = 1.231;
const TEST_DEVIATIONS = 3;

/** Falling weights for `size` ranks, centred on 0 and scaled to length 1. */
export function centredWeights(size: number): RankWeights {
  const powers = Array.from({ length: size }, (_, k) => power(WEIGHT_DECAY, (10 * k) / size));
  const mean = powers.reduce((sum, each) => sum + each) / size;
  const centred = Float64Array.from(powers, (weight) => weight - mean);
  const length = Math.sqrt(sumOfSquares(centred));
  return new RankWeights(
    Array.from(centred, (weight) => weight / length),
    size,
    1,
  );
}

/**
 * The PBIL of `auto`. It moves every probability for a while, and then asks whether they moved more than drift
 * explains. If not, few bits carry a signal at a time, so it takes the moves back and goes on behind the gate.
 * The gate's tests need chances near ½, so over values it is never used.
 */
export class Learning implements Strategy {
  readonly name = 'learning';
  private gated = false;
  private readonly kernel: Learner;
  /** Progress is judged by each generation's median, since its best is mostly luck. */
  private readonly median = new BestScore();
  private rate = 0;
  /** All times are in generations. */
  private window = 0;
  private generations = 0;
  private gainedAt = 0;
  private gains = 0;
  /** From the start of the cycle to the end of its learning. */
  private timeTaken = 0;
  private drift = 0;
  /** A neutral path's variance, over p (1 − p). */
  private pathVariance = 0;
  readonly #progress: Progress;
  readonly #initial: number | readonly number[];
  readonly #without: readonly string[];
  readonly #weights: RankWeights;
  readonly #order: Int32Array;

  constructor(
    progress: Progress,
    initial: number | readonly number[],
    random: Random,
    without: readonly string[],
  ) {
    this.kernel = createLearner(progress.bits, progress.space, progress.size, !progress.space, random);
    this.#progress = progress;
    this.#initial = initial;
    this.#without = without;
    this.#weights = centredWeights(progress.size);
    this.#order = new Int32Array(progress.size);
  }

  get phase(): string {
    return this.gated ? 'gated' : 'learning';
  }

  get population(): Population {
    return this.kernel.population;
  }

  private get margin(): number {
    const { noisy } = this.#progress;
    return Math.min(WIDEST_MARGIN, MARGIN_FLIPS[noisy ? 'noisy' : 'plain'] / this.kernel.decisions);
  }

  /** Each cycle learns more slowly than the last, but not too slowly to finish. */
  begin(): boolean {
    const progress = this.#progress;
    const { restarts, left, hasStart } = progress;
    if (hasStart && restarts === 0) return false;
    if (restarts > 0 && !this.#without.includes('slower cycles')) {
      progress.slowness = Math.max(
        1,
        progress.slowness * Math.min(SLOWDOWN, (BUDGET_SHARE * left) / this.timeTaken),
      );
    }
    // A budget too short to converge in is best spent at the rate at which drift would just use it up.
    this.start(progress.slowness, restarts === 0 ? 1 / Math.sqrt(Math.max(1, left)) : 0);
    return true;
  }

  /** It then never ends, and half trusts what was `learnt` before the noise was seen. */
  beginUnderNoise(learnt?: Float64Array): void {
    const { left, pass } = this.#progress;
    const evaluationsABit = Math.min(Math.max(0, left) / pass, MOST_NOISY_EVALUATIONS_A_BIT);
    this.start(Math.max(1, NOISY_SLOWNESS * Math.sqrt(evaluationsABit)), 0);
    if (!learnt) return;
    const { kernel } = this;
    const initial = this.#initial;
    const trusted = Array.from(
      learnt,
      (p, bit) => (p + (typeof initial === 'number' ? initial : initial[bit])) / 2,
    );
    if (kernel instanceof Kernel) trusted.forEach((p, bit) => kernel.place(bit, p));
    else kernel.start(trusted);
  }

  /** A gain by climbing after a fruitful gated phase shows that some bits were fixed wrongly, so they are freed. */
  reclaim({ name }: Strategy): boolean {
    const earned = this.gated && this.gains > GAINS_FOR_A_RETURN;
    if (name !== 'climbing' || !earned || this.#without.includes('return to the gate')) return false;
    const kernel = this.kernel as Kernel;
    const { probabilities, paths } = kernel;
    const { bits, bestString } = this.#progress;
    for (let bit = 0; bit < bits; bit++) {
      if (Math.abs(probabilities[bit] - bestString[bit]) <= 0.5) continue;
      kernel.place(bit, 0.5);
      paths[bit] = 0;
    }
    this.gains -= GAINS_FOR_A_RETURN;
    this.gainedAt = this.generations;
    return true;
  }

  ask(): Population {
    this.kernel.sample();
    return this.kernel.population;
  }

  tell(scores: Scores): boolean {
    const order = this.#order;
    rank(scores, order);
    const weights = this.#weights.under('share', scores, order);
    this.generations++;
    if (this.median.offer(scores, order[(order.length - 1) >> 1])) {
      this.gainedAt = this.generations;
      this.gains++;
    }
    this.timeTaken = this.#progress.now - this.#progress.cycleBegan;
    return this.gated ? this.stepBehindGate(weights) : this.step(weights);
  }

  model(): Model {
    return { ...this.kernel.show(), gate: undefined, margin: this.margin, drift: this.drift };
  }

  private start(slowness: number, leastRate: number): void {
    const root = Math.sqrt(this.#progress.bits);
    // A larger generation carries more signal, and so can take a longer step.
    const rate =
      Math.min(FASTEST_RATE, (RATE_SCALE * Math.sqrt(this.#progress.size / GENERATION_SIZE)) / root) /
      slowness;
    this.rate = Math.max(rate, Math.min(FASTEST_RATE, leastRate));
    this.window = Math.ceil((WINDOW_SCALE * root + LEAST_WINDOW) * slowness);
    this.generations = 0;
    this.reset(false);
  }

  private reset(gated: boolean): void {
    this.kernel.setStep(gated ? JUMP : this.rate, this.margin);
    this.kernel.start(this.#initial);
    this.median.clear();
    this.gated = gated;
    this.gainedAt = this.generations;
    this.gains = this.drift = this.pathVariance = 0;
  }

  private step(weights: Float64Array): boolean {
    const { generations, window } = this;
    this.kernel.update(STEP, this.#order, weights, 0);
    this.drift += (1 - this.drift) * this.rate * this.rate * this.#weights.squares;
    if (this.#progress.noisy || generations < window) return false;
    const mayGate = !this.#progress.space && !this.#without.includes('gate');
    if (generations === window && mayGate && !this.movedBeyondDrift()) {
      this.reset(true);
      return false;
    }
    const stalled = (generations - this.gainedAt) / window;
    if (stalled > STALLED_WINDOWS.open) return true;
    return (
      stalled > STALLED_WINDOWS.settled &&
      generations % SETTLED_STRIDE === 0 &&
      this.kernel.openDecisions() < SETTLED_FLIPS
    );
  }

  /** The 2017 gate, with the path's variance summed from the weights that were used, so that ties count for nothing. */
  private stepBehindGate(weights: Float64Array): boolean {
    this.pathVariance = PATH_DECAY * PATH_DECAY * this.pathVariance + this.#weights.squares;
    // More bits mean more chances of a false alarm, and the largest of n squared normals is about 2 ln n.
    const alpha = Math.max(8, 4 + 2 * Math.log(this.#progress.bits));
    this.kernel.setPath(PATH_DECAY, 1, alpha * this.pathVariance);
    this.kernel.update(CUMULATE | GATE | STEP, this.#order, weights, 0);
    return this.generations - this.gainedAt > GATED_PATIENCE;
  }

  private movedBeyondDrift(): boolean {
    const initial = this.#initial;
    let excess = 0;
    let free = 0;
    this.kernel.probabilities.forEach((p, bit) => {
      const from = typeof initial === 'number' ? initial : initial[bit];
      const variance = this.drift * from * (1 - from);
      if (variance === 0) return;
      free++;
      excess += Math.min(CLIP, ((p - from) * (p - from)) / variance) - CLIPPED_MEAN;
    });
    return excess > TEST_DEVIATIONS * Math.sqrt(CLIPPED_VARIANCE * free);
  }
}
