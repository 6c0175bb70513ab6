import { log, power } from '../../space/math.js';
import { Population } from '../../space/population.js';
import { CUMULATE, GATE, Kernel, type Learner, STEP } from '../kernel/kernel.js';
import type { Model } from '../model.js';
import { RankWeights, sumOfSquares } from '../pbil/weights.js';
import { BestScore, rank, type Scores } from '../ranking.js';
import { createLearner } from '../values/value-kernel.js';
import { Climbing, type Flips } from './climbing.js';
import { Lazy } from './lazy.js';
import { GENERATION_SIZE, type Method, type Run } from './method.js';

/** Each tenth of the ranks has this much of the weight of the one before. */
const WEIGHT_DECAY = 0.7;
/** A rate of this over √bits solves a linear function just before drift fixes a wrong bit. */
const RATE_SCALE = 0.95;
const FASTEST_RATE = 0.18;
/** The likeliest string is far better than the samples early on, so it is tried whenever the round has grown by this factor. */
const PROBE_SPACING = 1.4;
/** Signal shows above drift after 1.5 √bits + 4 generations. */
const WINDOW_SCALE = 1.5;
const LEAST_WINDOW = 4;
/** A string at the margins differs from them in this many bits. Under noise no other method mends a wrong bit. */
const MARGIN_FLIPS = { plain: 0.03, noisy: 0.3 };
const WIDEST_MARGIN = 0.1;
/** It ends after this many windows with no gain, or sooner once a string has fewer than `SETTLED_FLIPS` open bits. */
const STALLED_WINDOWS = { open: 2, settled: 0.3 };
const SETTLED_FLIPS = 2;
/** Counting the open bits costs as much as a step, so it is done once in this many. */
const SETTLED_STRIDE = 4;

/** Over values it only finds a start: in 2 generations and this share of the run so far, but at most 3 a gene, or this many cells drawn. */
const OVER_VALUES = { least: 2, share: 0.05, generationsAGene: 3, cells: 1e5 };
/** It gives up if every string has tied for this many generations. */
const FLAT_GENERATIONS = 2;

/** Each round learns this many times more slowly. */
const SLOWDOWN = 2;
/** The share of the remaining budget that a round may be expected to take. */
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
/** If single flips gain in this many generations in a row, many bits matter a little. The gate is of no use there. */
const CLIMBING_TRIAL = 4;
/** Each search for a bit that the gate has fixed wrongly must have been earned by this many gains of the median. */
const GAINS_FOR_A_RETURN = 3;

/** z² is clipped here, so that a few strong bits cannot pass the test alone. Then come the mean and variance for a normal z. */
const CLIP = 4;
const CLIPPED_MEAN = 0.9205;
const CLIPPED_VARIANCE = 1.231;
const TEST_DEVIATIONS = 5;

/** A generation of one stage: a probe, the mender's flips, or else samples. */
interface Aside {
  stage: number;
  isProbe: boolean;
  flips?: Flips;
}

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
export class Learning implements Method {
  private gated = false;
  private isMending = false;
  private trialLeft = 0;
  /** Counts its fresh starts, and its changes between sampling and mending. */
  private stage = 0;
  private readonly kernel: Learner;
  private readonly mender: Lazy<Climbing>;
  /** Progress is judged by each generation's median, since its best is mostly luck. */
  private readonly median = new BestScore();
  /** Empty unless the generation is a probe, whose first string is the likeliest and which teaches it nothing. */
  private probe = new Uint8Array(0);
  private probeAt = 0;
  private rounds = 0;
  /** How many times more slowly than in the first round it learns. */
  private slowness = 1;
  private rate = 0;
  /** All times are in generations. */
  private window = 0;
  private longest = 0;
  private generations = 0;
  private gainedAt = 0;
  private gains = 0;
  private drift = 0;
  /** A neutral path's variance, over p (1 − p). */
  private pathVariance = 0;
  readonly #run: Run;
  readonly #weights: RankWeights;
  readonly #order: Int32Array;

  constructor(run: Run) {
    const { bits, space, size, random } = (this.#run = run);
    this.kernel = createLearner(bits, space, size, !space, random);
    this.mender = new Lazy(() => new Climbing(run), random);
    this.#weights = centredWeights(size);
    this.#order = new Int32Array(size);
  }

  get phase(): string {
    return this.gated ? 'gated' : 'learning';
  }

  get population(): Population {
    if (this.probe.length > 0) return new Population(this.probe, this.#run.bits);
    return this.isMending ? this.mender.get().population : this.kernel.population;
  }

  private get margin(): number {
    return Math.min(
      WIDEST_MARGIN,
      MARGIN_FLIPS[this.#run.isAveraging ? 'noisy' : 'plain'] / this.kernel.decisions,
    );
  }

  /** It starts from nothing, so only where there is no start. Each round learns more slowly, but not too slowly to finish. */
  begin(): boolean {
    const { start, space, evaluations, evaluationsLeft, size, isAveraging } = this.#run;
    const left = Math.max(1, evaluationsLeft / size);
    if (isAveraging) return this.beginUnderNoise();
    if (start.exists) return false;
    if (this.rounds++ > 0 && !space)
      this.slowness = Math.max(
        1,
        this.slowness * Math.min(SLOWDOWN, (BUDGET_SHARE * left) / this.generations),
      );
    const { least, generationsAGene, share, cells } = OVER_VALUES;
    this.longest = space
      ? Math.min(generationsAGene * space.genes, least + (share * evaluations) / size, cells / space.cells)
      : Infinity;
    // A budget too short to converge in is best spent at the rate at which drift would just use it up.
    this.start(this.slowness, this.rounds === 1 ? 1 / Math.sqrt(left) : 0);
    return true;
  }

  /** The round never ends, and half trusts what was found before. */
  private beginUnderNoise(): true {
    const { evaluationsLeft, bits, archive, initial } = this.#run;
    const evaluationsABit = Math.min(Math.max(0, evaluationsLeft) / bits, MOST_NOISY_EVALUATIONS_A_BIT);
    const { kernel } = this;
    const isUnderWay = this.generations > 0 && this.generations < this.window && !this.gated;
    const learnt = !archive.best.exists ? undefined : isUnderWay ? kernel.show() : archive.shares.model(true);
    const trusted =
      learnt &&
      Array.from(
        learnt.probabilities,
        (p, bit) => (p + (typeof initial === 'number' ? initial : initial[bit])) / 2,
      );
    this.start(Math.max(1, NOISY_SLOWNESS * Math.sqrt(evaluationsABit)), 0);
    if (kernel instanceof Kernel) trusted?.forEach((p, bit) => kernel.place(bit, p));
    else if (trusted) kernel.start(trusted);
    return true;
  }

  ask(): Population {
    if (this.isMending) return this.mender.get().ask();
    const { kernel } = this;
    kernel.sample();
    if (this.generations >= this.probeAt) this.writeProbe();
    return this.population;
  }

  /** Samples fill the rest of a batch, since those calls are made side by side. */
  private writeProbe(): void {
    const { bits, size, batchSize = 1 } = this.#run;
    const { population, probabilities } = this.kernel;
    const count = Math.min(size, batchSize);
    this.probe = new Uint8Array(count * bits);
    for (let j = 0; j < count; j++) this.probe.set(population.at(j), j * bits);
    for (let bit = 0; bit < bits; bit++) this.probe[bit] = Number(probabilities[bit] > 0.5);
    this.probeAt = PROBE_SPACING * this.generations;
  }

  /** Over values its round is short, and the kernel keeps more of a sample than its string. */
  get mustWait(): boolean {
    return this.#run.space !== undefined;
  }

  get prefersToWait(): boolean {
    return this.isMending && this.mender.get().prefersToWait;
  }

  setAside(): Aside {
    const isProbe = this.probe.length > 0;
    this.probe = new Uint8Array(0);
    return { stage: this.stage, isProbe, flips: this.isMending ? this.mender.get().setAside() : undefined };
  }

  tellLate(scores: Scores, asked: Population, { stage, isProbe, flips }: Aside): boolean {
    if (stage !== this.stage || isProbe) return false;
    if (flips) return this.mend(this.mender.get().tellLate(scores, asked, flips));
    if (this.#run.space) return this.tell(scores);
    const { kernel } = this;
    for (let j = 0; j < asked.size; j++) kernel.population.at(j).set(asked.at(j));
    // The kernel passes over bits that rest at their margins, where these older strings may differ.
    kernel.settle();
    return this.tell(scores);
  }

  tell(scores: Scores): boolean {
    if (this.isMending) return this.mend(this.mender.get().tell(scores));
    if (this.probe.length > 0) {
      this.probe = new Uint8Array(0);
      return false;
    }
    const order = this.#order;
    rank(scores, order);
    const weights = this.#weights.under('share', scores, order);
    this.generations++;
    if (this.median.offer(scores, order[(order.length - 1) >> 1])) {
      this.gainedAt = this.generations;
      this.gains++;
    }
    return this.gated ? this.stepBehindGate(weights) : this.step(weights);
  }

  model(): Model {
    return { ...this.kernel.show(), gate: undefined, margin: this.margin, drift: this.drift };
  }

  private start(slowness: number, leastRate: number): void {
    const root = Math.sqrt(this.#run.bits);
    // A larger generation carries more signal, and so can take a longer step.
    const rate =
      Math.min(FASTEST_RATE, (RATE_SCALE * Math.sqrt(this.#run.size / GENERATION_SIZE)) / root) / slowness;
    this.rate = Math.max(rate, Math.min(FASTEST_RATE, leastRate));
    this.window = Math.ceil((WINDOW_SCALE * root + LEAST_WINDOW) * slowness);
    this.generations = 0;
    this.reset(false);
  }

  private reset(gated: boolean): void {
    this.kernel.setStep(gated ? JUMP : this.rate, this.margin);
    this.kernel.start(this.#run.initial);
    this.median.clear();
    this.gated = gated;
    this.stage++;
    this.isMending = false;
    this.probe = new Uint8Array(0);
    this.probeAt = gated || this.#run.space || this.#run.isAveraging ? Infinity : LEAST_WINDOW;
    this.gainedAt = this.generations;
    this.gains = this.drift = this.pathVariance = 0;
  }

  private step(weights: Float64Array): boolean {
    const { generations, window } = this;
    const { space, isAveraging, isFlat } = this.#run;
    this.kernel.update(STEP, this.#order, weights, 0);
    this.drift += (1 - this.drift) * this.rate * this.rate * this.#weights.squares;
    if (isAveraging) return false;
    if (generations >= this.longest || (isFlat && generations >= FLAT_GENERATIONS)) return true;
    if (generations < window) return false;
    if (generations === window && !space && !this.movedBeyondDrift()) {
      this.reset(true);
      this.startClimbing(CLIMBING_TRIAL);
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
    const alpha = Math.max(8, 4 + 2 * log(this.#run.bits));
    this.kernel.setPath(PATH_DECAY, 1, alpha * this.pathVariance);
    this.kernel.update(CUMULATE | GATE | STEP, this.#order, weights, 0);
    if (this.generations - this.gainedAt <= GATED_PATIENCE) return false;
    if (this.gains <= GAINS_FOR_A_RETURN) return true;
    this.gains -= GAINS_FOR_A_RETURN;
    this.startClimbing(0);
    return false;
  }

  private startClimbing(trial: number): void {
    this.isMending = true;
    this.stage++;
    this.trialLeft = trial;
    this.mender.get().startAt(this.#run.start);
  }

  /** Looks for a single flip that gains. One shows that the gate has fixed some bits wrongly, so they are freed. */
  private mend(isOver: boolean): boolean {
    const climbing = this.mender.get();
    if (this.trialLeft > 0) {
      this.isMending = climbing.hasGained;
      this.stage += Number(!this.isMending);
      return this.isMending && --this.trialLeft === 0;
    }
    if (!climbing.hasGained) return isOver;
    const kernel = this.kernel as Kernel;
    this.#run.start.string.forEach((value, bit) => {
      if (Math.abs(kernel.probabilities[bit] - value) <= 0.5) return;
      kernel.place(bit, 0.5);
      kernel.paths[bit] = 0;
    });
    this.gainedAt = this.generations;
    this.isMending = false;
    this.stage++;
    return false;
  }

  private movedBeyondDrift(): boolean {
    const { initial } = this.#run;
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
