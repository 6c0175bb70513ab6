import type { CompleteAlgorithm } from '../algorithms/algorithm.js';
import { BuiltIn } from '../algorithms/built-in.js';
import type { Shown } from '../algorithms/kernel/kernel.js';
import type { Model } from '../algorithms/model.js';
import { type Amounts, beats, type Scores } from '../algorithms/ranking.js';
import { Population } from '../space/population.js';
import { Moments } from '../statistics/estimates.js';

const MEASURING_BATCH = 10;
const MOST_SAMPLES = 200;
const CONCLUSIONS = ['maxEvaluations', 'target', 'maxStall', 'maxSeconds', 'converged'] as const;
type Conclusion = (typeof CONCLUSIONS)[number];
const NONE = -1;

const enum Stage {
  searching,
  /** A few samples, so that there is always an answer to show. */
  checking,
  /** More samples, because a check reached the target. */
  confirming,
  /** Samples on which no decision rests, so that their mean is unbiased. */
  reporting,
}

export interface Measured {
  string: Uint8Array;
  cost: number;
  violation: number;
  samples: number;
  /** NaN with fewer than two finite samples. */
  standardError: number;
}

interface NoisyRun {
  bits: number;
  budget: number;
  targetCost: number;
  /** How many strings the first generation will have, as far as is known. */
  firstSize: number;
  /** The generation under way. */
  asked(): Population;
  onAnswer(answer: Measured): void;
}

/** Wraps an algorithm for a noisy function: between its generations, it measures the model's answer afresh. */
export class Remeasuring extends BuiltIn {
  private readonly copies: Population;
  /** The winner of the last generation that had a feasible string; it stands in when the model's answer is infeasible. */
  private readonly runnerUp: Uint8Array;
  private hasRunnerUp = false;
  private usingRunnerUp = false;
  private moments = new Moments(1);
  /** Of the infinite costs alone. */
  private sum = 0;
  private stage = Stage.searching;
  private measuring = false;
  private samplesLeft = 0;
  private evaluations = 0;
  private nextCheck = 50;
  private wanted = NONE;
  private concluded = NONE;

  /** Of the inner algorithm's last generation. */
  private generationSize: number;
  readonly #inner: CompleteAlgorithm;
  readonly #run: NoisyRun;

  constructor(inner: CompleteAlgorithm, run: NoisyRun) {
    super();
    this.generationSize = run.firstSize;
    this.#inner = inner;
    this.#run = run;
    this.copies = new Population(new Uint8Array(MEASURING_BATCH * run.bits), run.bits);
    this.runnerUp = new Uint8Array(run.bits);
  }

  /** For a run that turns out to be noisy after `evaluations`, with `best` as its luckiest feasible string. */
  takeOver(evaluations: number, best: Uint8Array): void {
    this.evaluations = this.nextCheck = evaluations;
    this.runnerUp.set(best);
    this.hasRunnerUp = true;
  }

  /** The known solutions of `start` are evaluated before its first generation. */
  countStart(evaluations: number): void {
    this.evaluations = evaluations;
  }

  get stateVersion(): number {
    return 1;
  }

  /** Set once the last measurement is in. */
  get conclusion(): Conclusion | undefined {
    return CONCLUSIONS[this.concluded];
  }

  /** The evaluations that concluding now would take, at most. */
  get concludingCost(): number {
    return this.generationSize + samplesAfter(this.evaluations);
  }

  /** Asks for the last measurement. */
  conclude(reason: Conclusion): void {
    if (this.wanted === NONE && this.concluded === NONE) this.wanted = CONCLUSIONS.indexOf(reason);
  }

  ask(): Population {
    this.concluded = NONE;
    if (this.stage === Stage.searching) this.plan();
    this.measuring = this.stage !== Stage.searching;
    if (!this.measuring) {
      const population = this.#inner.ask();
      this.generationSize = population.size;
      return population;
    }
    this.copies.size = Math.min(MEASURING_BATCH, this.samplesLeft);
    return this.copies;
  }

  tell(costs: Float64Array, violations: Float64Array, amounts?: Amounts): void {
    const scores = { costs, violations };
    const size = costs.length;
    this.evaluations += size;
    if (this.measuring) return this.measure(scores);
    let winner = 0;
    for (let j = 1; j < size; j++) {
      if (beats(scores.costs[j], scores.violations[j], scores.costs[winner], scores.violations[winner]))
        winner = j;
    }
    if (scores.violations[winner] === 0) {
      this.runnerUp.set(this.#run.asked().at(winner));
      this.hasRunnerUp = true;
    }
    this.#inner.tell(costs, violations, amounts);
    if (this.#inner.hasConverged()) this.conclude('converged');
  }

  model(): Model {
    return this.#inner.model();
  }

  /** What is left for anything but the final measurement. */
  private get spare(): number {
    return this.#run.budget - this.evaluations - samplesAfter(this.#run.budget);
  }

  private plan(): void {
    const { evaluations, spare } = this;
    const check = Math.min(MOST_SAMPLES, Math.max(3, Math.floor(evaluations / 100)));
    if (this.wanted !== NONE) this.begin(Stage.reporting, samplesAfter(evaluations));
    else if (spare < this.generationSize) {
      this.conclude('maxEvaluations');
      this.begin(Stage.reporting, Infinity);
    } else if (evaluations >= this.nextCheck && spare >= check) {
      this.nextCheck = Math.max(1.2 * evaluations, evaluations + 50);
      this.begin(Stage.checking, check);
    } else return;
    this.usingRunnerUp = false;
    this.setAnswer(this.#inner.incumbent ?? this.likeliestString());
  }

  private likeliestString(): Uint8Array {
    const { probabilities, likeliest }: Shown = this.#inner.model();
    if (likeliest) return likeliest();
    return this.runnerUp.map((bit, i) => (probabilities[i] === 0.5 ? bit : Number(probabilities[i] > 0.5)));
  }

  private setAnswer(string: Uint8Array): void {
    for (let j = 0; j < MEASURING_BATCH; j++) this.copies.at(j).set(string);
  }

  private begin(stage: Stage, samples: number): void {
    this.stage = stage;
    this.samplesLeft = Math.min(samples, this.#run.budget - this.evaluations);
    this.moments = new Moments(1);
    this.sum = 0;
  }

  private measure({ costs, violations }: Scores): void {
    this.samplesLeft -= costs.length;
    // A failed call is only a sample lost, unless there is no other.
    const violation = Math.max(0, ...violations.filter(Number.isFinite));
    if (violation > 0) return this.onInfeasible(violation);
    if (this.moments.counts[0] === 0 && !violations.includes(0)) return this.onInfeasible(Infinity);
    for (const cost of costs.filter((_, j) => violations[j] === 0)) {
      this.moments.add(0, cost);
      if (!Number.isFinite(cost)) this.sum += cost;
    }
    if (this.samplesLeft > 0) return;

    const samples = this.moments.counts[0];
    // Infinite costs of both signs count as the worse one.
    const cost = Number.isFinite(this.sum) ? this.moments.means[0] : this.sum < 0 ? -Infinity : Infinity;
    const standardError = this.moments.deviation(0) / Math.sqrt(samples);
    this.#run.onAnswer({ string: this.copies.at(0), cost, violation: 0, samples, standardError });
    this.goOn(cost <= this.#run.targetCost);
  }

  private onInfeasible(violation: number): void {
    if (this.hasRunnerUp && !this.usingRunnerUp && this.samplesLeft > 0) {
      this.usingRunnerUp = true;
      this.setAnswer(this.runnerUp);
      return this.begin(this.stage, this.samplesLeft);
    }
    this.#run.onAnswer({ string: this.copies.at(0), cost: 0, violation, samples: 0, standardError: NaN });
    if (this.stage !== Stage.reporting || this.samplesLeft === 0) this.goOn(false);
  }

  private goOn(reachedTarget: boolean): void {
    const samples = samplesAfter(this.evaluations);
    if (this.stage === Stage.checking && reachedTarget && this.spare >= samples)
      return this.begin(Stage.confirming, samples);
    if (this.stage === Stage.confirming && reachedTarget) {
      this.wanted = CONCLUSIONS.indexOf('target');
      return this.begin(Stage.reporting, samples);
    }
    if (this.stage === Stage.reporting) [this.concluded, this.wanted] = [this.wanted, NONE];
    this.stage = Stage.searching;
  }
}

/** A twentieth of the evaluations, within limits, and never more than half of them. */
function samplesAfter(evaluations: number): number {
  return Math.min(MOST_SAMPLES, Math.max(20, Math.ceil(evaluations / 20)), Math.ceil(evaluations / 2));
}
