import type { Model } from '../algorithm.js';
import type { Population } from '../population.js';
import type { Random } from '../random.js';
import { beats, rank, type Scores } from '../ranking.js';
import { type BestScore, GENERATION } from './best-score.js';
import { MOST_FLIPS, Neighbourhood } from './neighbourhood.js';
import { Thermostat } from './thermostat.js';

/** Below this chance, a loss and all worse ones are passed over unseen. */
const NEGLIGIBLE = 3e-4;
/** What keeps every bit within reach of a wide move. */
const LEAST_PROMISE = 0.05;
const WIDE_FLIPS = 1 + 1 + 1 / 2 + 1 / 4;

/**
 * A model that has shrunk to one string. Each generation tries ten flips of it and makes all that are
 * accepted; after more than one, the next generation's first string measures where that has led.
 */
export class LocalSearch {
  /** Whether a string flips two to four bits rather than one. */
  wide = false;
  readonly thermostat = new Thermostat();
  private readonly around: Neighbourhood;
  private readonly order = new Int32Array(GENERATION);
  /** Each bit's cumulated rank when it is flipped; wide moves favour the promising ones. */
  private readonly promise: Float64Array;
  private readonly probabilities: Float64Array;
  /** The centre's score, unless several flips have moved it. */
  private cost = 0;
  private violation = 0;
  private unmeasured = false;

  constructor(
    private readonly bits: number,
    private readonly random: Random,
  ) {
    this.around = new Neighbourhood(bits, random);
    this.promise = new Float64Array(bits);
    this.probabilities = new Float64Array(bits);
  }

  get population(): Population {
    return this.around.population;
  }

  start(string: Uint8Array, score: BestScore): void {
    this.around.centreOn(string);
    this.promise.fill(0.2);
    this.cost = score.cost;
    this.violation = score.violation;
    this.thermostat.heat = 0;
    this.wide = this.unmeasured = false;
  }

  draw(): Population {
    const { around, random } = this;
    for (let j = 0; j < GENERATION; j++) {
      around.clear(j);
      if (j === 0 && this.unmeasured) continue;
      if (!this.wide) around.flip(j, around.nextOnTour());
      else {
        do around.flip(j, this.promisingBit());
        while (around.counts[j] < 2 || (around.counts[j] < MOST_FLIPS && random.uint32() >>> 31));
      }
    }
    return around.population;
  }

  learn(scores: Scores): void {
    if (this.unmeasured) [this.cost, this.violation] = [scores.costs[0], scores.violations[0]];
    rank(scores, this.order);
    if (this.thermostat.heat === 0) this.cumulatePromise(scores);
    this.move(scores);
  }

  /** Each bit's chance of being 1 in a string of the coming generations. */
  model(): Omit<Model, 'cycle'> {
    const { probabilities, promise, bits, wide } = this;
    const total = wide ? promise.reduce((sum, each) => sum + LEAST_PROMISE + each, 0) : bits;
    this.around.centre.forEach((value, bit) => {
      // Flipping a bit twice undoes it.
      const chance = wide
        ? (1 - Math.exp((-2 * WIDE_FLIPS * (LEAST_PROMISE + promise[bit])) / total)) / 2
        : 1 / bits;
      probabilities[bit] = value ? 1 - chance : chance;
    });
    return { probabilities, margin: Math.min(0.5, (wide ? WIDE_FLIPS : 1) / bits), drift: 0 };
  }

  private promisingBit(): number {
    for (;;) {
      const bit = this.random.below(this.bits);
      if (this.random.uniform() * (1 + LEAST_PROMISE) < LEAST_PROMISE + this.promise[bit]) return bit;
    }
  }

  private cumulatePromise({ costs, violations }: Scores): void {
    const { flips, counts } = this.around;
    const rate = this.wide ? 0.05 : 0.3;
    let reward = 1;
    for (const j of this.order) {
      if (beats(this.cost, this.violation, costs[j], violations[j])) reward /= 2;
      for (let k = MOST_FLIPS * j; k < MOST_FLIPS * j + counts[j]; k++)
        this.promise[flips[k]] += rate * (reward - this.promise[flips[k]]);
    }
  }

  private move(scores: Scores): void {
    const { around, order, thermostat, cost, violation } = this;
    const { costs, violations } = scores;
    let moves = 0;
    let losses = 0;
    for (let k = 0; k < GENERATION; k++) {
      const j = order[k];
      if (around.counts[j] === 0) continue;
      if (beats(cost, violation, costs[j], violations[j])) {
        const chance = violations[j] === violation ? thermostat.chanceOf(cost, costs[j]) : 0;
        if (chance < NEGLIGIBLE) break;
        if (this.random.uniform() >= chance) continue;
        losses++;
      }
      [this.cost, this.violation] = [costs[j], violations[j]];
      for (let flip = 0; flip < around.counts[j]; flip++)
        around.moveCentre(around.flips[MOST_FLIPS * j + flip]);
      moves++;
      // Wide moves overlap, and several steps towards feasibility overshoot it.
      if (this.wide || violations[j] !== violation) break;
    }
    this.unmeasured = moves > 1;
    thermostat.observe(scores, losses);
  }
}
