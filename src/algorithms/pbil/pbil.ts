import type { Population } from '../../space/population.js';
import { Random } from '../../space/random.js';
import type { Placing, Setting } from '../algorithm.js';
import { BuiltIn } from '../built-in.js';
import { CUMULATE, GATE, type Learner, STEP } from '../kernel/kernel.js';
import type { Model } from '../model.js';
import type { ResolvedOptions } from '../options.js';
import { bestOf, rank, type Scores } from '../ranking.js';
import type { RuleSettings } from '../resolve-options.js';
import { createLearner, ValueKernel, valueSpaceOf } from '../values/value-kernel.js';
import { RankWeights } from './weights.js';

/** With no margin, a probability this near to 0 or 1 counts as absorbed. */
const ABSORBED = 1e-9;

/** A string drawn after `adopt` differs from the known solution in about this many bits. */
const ADOPTED_FLIPS = 2;

/** The one update rule (Tanaka and Akimoto, 2017): PBIL, the compact GA and UMDA are settings of it. */
export class Pbil extends BuiltIn {
  private kernel: Learner;
  private readonly random: Random;
  private gamma = 0;
  private drift = 0;
  readonly #setting: Setting;
  #settings!: RuleSettings;
  #order!: Int32Array;
  #stepWeights!: RankWeights;
  #pathWeights!: RankWeights;
  #lastUnabsorbed = 0;

  constructor(setting: Setting, options: ResolvedOptions) {
    super();
    this.#setting = setting;
    this.random = new Random(options.seed);
    this.useSettings(options);
    this.kernel = this.createKernel();
    this.restart(options.initial);
  }

  steer(options: ResolvedOptions, probabilities?: Placing): void {
    const before = this.#settings;
    const { populationSize, cumulation, learningRate, margin } = this.useSettings(options);
    // These two lay out the kernel's memory. The new one keeps the probabilities, and its paths start afresh.
    if (populationSize !== before.populationSize || cumulation !== before.cumulation) {
      const learnt = this.kernel.probabilities;
      this.kernel = this.createKernel();
      this.kernel.start(0.5);
      this.kernel.probabilities.set(learnt);
      this.gamma = 0;
    }
    this.kernel.setStep(learningRate, margin);
    if (margin !== before.margin) this.kernel.settle();
    if (typeof probabilities === 'number') this.restart(probabilities);
    else if (probabilities) {
      for (const [bit, p] of Object.entries(probabilities)) this.kernel.moveTo(Number(bit), p);
      this.drift = 0;
    }
  }

  /** Forgets all that was learnt; the random stream goes on. */
  restart(initial: number | readonly number[]): void {
    this.kernel.start(initial);
    this.gamma = this.drift = 0;
  }

  adopt(population: Population, costs: Float64Array, violations: Float64Array): void {
    const best = bestOf({ costs, violations });
    if (best < 0) return;
    const doubt = Math.max(this.#settings.margin, Math.min(1 / 4, ADOPTED_FLIPS / population.bits));
    this.restart(Array.from(population.at(best), (bit) => (bit ? 1 - doubt : doubt)));
  }

  get stateVersion(): number {
    return this.kernel.stateVersion;
  }

  ask(): Population {
    this.kernel.sample();
    return this.kernel.population;
  }

  tell(costs: Float64Array, violations: Float64Array): void {
    const settings = this.#settings;
    const scores = { costs, violations };
    rank(scores, this.#order, Math.max(this.#stepWeights.leading, this.#pathWeights.leading));
    const separatePath = settings.cumulation && this.#pathWeights !== this.#stepWeights;
    if (settings.cumulation) this.advanceGamma();
    if (separatePath) this.update(CUMULATE, this.#pathWeights, scores);
    const mode = separatePath ? GATE | STEP : settings.cumulation ? CUMULATE | GATE | STEP : STEP;
    this.update(mode, this.#stepWeights, scores);

    const variance = Math.min(1, settings.learningRate * settings.learningRate * this.#stepWeights.squares);
    this.drift += (1 - this.drift) * variance;
    if (settings.mutationRate > 0)
      this.kernel.mutate(settings.mutationRate, settings.mutationShift, this.random);
  }

  override hasConverged(): boolean {
    const { margin, mutationRate, mutationShift } = this.#settings;
    if (margin > 0 || mutationRate * mutationShift > 0) return false;
    if (this.kernel instanceof ValueKernel && this.kernel.hasGuards) return this.kernel.isAbsorbed(ABSORBED);
    const { probabilities } = this.kernel;
    // The bit that was undecided last time usually still is, which makes this check O(1).
    for (let checked = 0; checked < probabilities.length; checked++) {
      const p = probabilities[this.#lastUnabsorbed];
      if (Math.min(p, 1 - p) > ABSORBED) return false;
      this.#lastUnabsorbed = (this.#lastUnabsorbed + 1) % probabilities.length;
    }
    return true;
  }

  model(): Model {
    return { ...this.kernel.show(), margin: this.#settings.margin, drift: this.drift };
  }

  private useSettings(options: ResolvedOptions): RuleSettings {
    const settings = options as ResolvedOptions & RuleSettings;
    const { populationSize, selectionSize, weights, cumulationWeights } = settings;
    this.#order = new Int32Array(populationSize);
    this.#stepWeights = new RankWeights(weights, populationSize, selectionSize);
    this.#pathWeights =
      String(cumulationWeights) === String(weights)
        ? this.#stepWeights
        : new RankWeights(cumulationWeights, populationSize, selectionSize);
    return (this.#settings = settings);
  }

  private createKernel(): Learner {
    const { bits, variables } = this.#setting;
    const { populationSize, cumulation, learningRate, margin } = this.#settings;
    const kernel = createLearner(bits, valueSpaceOf(variables), populationSize, cumulation, this.random);
    kernel.setStep(learningRate, margin);
    return kernel;
  }

  /** Updates along d = Σ w_j (x_j − p). */
  private update(mode: number, weights: RankWeights, scores: Scores): void {
    const used = weights.under(this.#settings.ties, scores, this.#order);
    this.kernel.update(mode, this.#order, used, weights.sum);
  }

  /** 2017, eq. 3 and step 3b. */
  private advanceGamma(): void {
    const { cumulationRate: rate, cumulationThreshold } = this.#settings;
    const renewal = rate * (2 - rate);
    this.gamma = (1 - rate) * (1 - rate) * this.gamma + renewal;
    this.kernel.setPath(
      1 - rate,
      Math.sqrt(renewal * this.#pathWeights.effectiveSize),
      cumulationThreshold * this.gamma,
    );
  }
}
