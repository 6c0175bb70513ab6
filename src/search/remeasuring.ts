import type { CompleteAlgorithm } from '../algorithms/algorithm.js';
import type { Archive } from '../algorithms/archive/archive.js';
import { BuiltIn } from '../algorithms/built-in.js';
import type { Shown } from '../algorithms/kernel/kernel.js';
import type { Model } from '../algorithms/model.js';
import { type Amounts, type Scores } from '../algorithms/ranking.js';
import type { Best } from '../records/events.js';
import { formatBits } from '../space/bits.js';
import { originOf } from '../space/given.js';
import { Population } from '../space/population.js';
import { Moments } from '../statistics/estimates.js';
import { Contenders } from './contenders.js';

const MEASURING_BATCH = 10;
export const MOST_SAMPLES = 200;
/** An answer whose first calls all fail is given up after this many. */
export const MOST_FAILURES = 3;
/** The last race may take this share of the evaluations. One too short to repeat two solutions twice is not run. */
const RACE = { share: 0.03, least: 4, most: 600 };
/** A race has at least this many batches, so that it can drop those that fall behind. */
const RACE_BATCHES = 4;
const CONCLUSIONS = ['maxEvaluations', 'target', 'maxStall', 'maxSeconds', 'converged'] as const;
export type Conclusion = (typeof CONCLUSIONS)[number];
const NONE = -1;

const enum Stage {
  searching,
  /** Repeats of the solutions whose order is in doubt, before a check or a report. */
  racing,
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
  archive: Archive;
  /** It turns a fitness into a cost, and back. */
  sign: number;
  /** The generation under way. */
  asked(): Population;
  onAnswer(answer: Measured): void;
}

/** Wraps an algorithm for a noisy function: between its generations, it picks an answer and measures that afresh. */
export class Remeasuring extends BuiltIn {
  private readonly copies: Population;
  private readonly contenders: Contenders;
  /** Whether the algorithm has a model that vouches for the answer. */
  private isFavoured = false;
  private hasMetLimit = false;
  /** A generation of the algorithm that the budget had no room for. It comes first if the run is given more. */
  private postponed = new Uint8Array(0);
  private moments = new Moments(1);
  /** Of the infinite costs alone. */
  private sum = 0;
  private failures = 0;
  private stage = Stage.searching;
  /** What follows the race. */
  private afterRace = Stage.checking;
  /** Whether the strings under way are a part of the postponed generation, of which the algorithm does not hear. */
  private isAside = false;
  private samplesLeft = 0;
  private evaluations = 0;
  private nextCheck = 50;
  private wanted = NONE;
  private concluded = NONE;

  /** Of the inner algorithm's last generation. */
  private generationSize = MEASURING_BATCH;
  readonly #inner: CompleteAlgorithm;
  readonly #run: NoisyRun;

  constructor(inner: CompleteAlgorithm, run: NoisyRun) {
    super();
    this.#inner = inner;
    this.#run = run;
    this.copies = new Population(new Uint8Array(MEASURING_BATCH * run.bits), run.bits);
    this.contenders = new Contenders(run.archive);
  }

  /** For a run that turns out to be noisy, or changes its algorithm, after `evaluations`, and has `found` those solutions. */
  takeOver(evaluations: number, found: readonly Best[]): void {
    const { archive, sign, bits } = this.#run;
    this.evaluations = evaluations;
    if (evaluations > 0) this.nextCheck = evaluations;
    if (archive.jitter > 0 && Number.isNaN(archive.noise)) archive.noteRepeat(archive.jitter);
    for (const { fitness, evaluation, ...solution } of found)
      this.contenders.add(
        new Population(stringOf(solution), bits),
        0,
        sign * (fitness as number),
        0,
        evaluation,
      );
  }

  /** Takes the latest evaluations. Those of `start` come here alone, before the first generation. */
  observe(population: Population, { costs, violations }: Scores): void {
    this.hasMetLimit ||= violations.some((violation) => violation > 0);
    for (let j = 0; j < costs.length; j++)
      this.contenders.add(population, j, costs[j], violations[j], ++this.evaluations);
  }

  /** The solutions that follow the `answer`. */
  runnersUp(answer: Best): Best[] {
    const { sign } = this.#run;
    return this.contenders
      .runnersUp(stringOf(answer), sign * (answer.fitness as number))
      .map(({ string, mean, evaluation, count, error }) => ({
        bits: formatBits(string),
        fitness: sign * mean + 0,
        ...originOf(evaluation),
        violation: 0,
        samples: Math.max(1, count),
        // One call does not show that a solution is steady, even if the others are.
        ...(Number.isFinite(error) && (error > 0 || count > 1) && { standardError: error }),
      }));
  }

  get stateVersion(): number {
    return 1;
  }

  get hasPostponed(): boolean {
    return this.postponed.length > 0;
  }

  /** Set once the last measurement is in. */
  get conclusion(): Conclusion | undefined {
    return CONCLUSIONS[this.concluded];
  }

  /** The evaluations that concluding now would take, at most. */
  get concludingCost(): number {
    return this.generationSize + raceAfter(this.evaluations) + this.samplesAfter(this.evaluations);
  }

  /** Asks for the last measurement. */
  conclude(reason: Conclusion): void {
    if (this.wanted === NONE && this.concluded === NONE) this.wanted = CONCLUSIONS.indexOf(reason);
  }

  ask(): Population {
    this.concluded = NONE;
    if (this.stage === Stage.searching) this.plan();
    const generation = this.stage === Stage.searching && this.askInner();
    if (generation) return generation;
    if (this.stage === Stage.racing && this.askRace()) return this.copies;
    // One call shows whether a model's answer is feasible, and leaves the rest for another.
    const isUnproved = this.hasMetLimit && this.moments.counts[0] === 0;
    this.copies.size = Math.min(isUnproved ? 1 : MEASURING_BATCH, this.samplesLeft);
    return this.copies;
  }

  tell(costs: Float64Array, violations: Float64Array, amounts?: Amounts): void {
    const scores = { costs, violations };
    this.observe(this.#run.asked(), scores);
    if (this.stage === Stage.racing) this.samplesLeft -= costs.length;
    else if (this.stage !== Stage.searching) this.measure(scores);
    else if (!this.isAside) {
      this.#inner.tell(costs, violations, amounts);
      if (this.#inner.hasConverged()) this.conclude('converged');
    }
  }

  model(): Model {
    return this.#inner.model();
  }

  /** What is left for anything but the final measurement. */
  private get spare(): number {
    return this.#run.budget - this.evaluations - this.samplesAfter(this.#run.budget);
  }

  /** Those of a final measurement: a twentieth of the evaluations, or up to 20 within a tenth of the budget that includes the race. */
  private samplesAfter(evaluations: number): number {
    const { budget } = this.#run;
    const few = Math.min(20, Math.ceil(evaluations / 2), Math.floor(budget / 10) - raceAfter(budget));
    return Math.min(MOST_SAMPLES, Math.max(few, Math.ceil(evaluations / 20), 1));
  }

  private plan(): void {
    const { evaluations, spare } = this;
    const check = checkAfter(evaluations);
    // A check just before the end would show nothing that the end does not.
    const room = check + evaluations / 10;
    if (this.wanted !== NONE) this.beginRace(Stage.reporting, raceAfter(evaluations));
    else if (spare <= raceAfter(this.#run.budget)) this.beginLastRace();
    else if (evaluations >= this.nextCheck && spare >= room) {
      this.nextCheck = Math.max(1.2 * evaluations, evaluations + 50);
      this.beginRace(Stage.checking, Math.max(RACE.least, 2 * check));
    }
  }

  /** The algorithm's next generation. If that would eat into the final measurement, only a part is scored, as rivals for the answer. */
  private askInner(): Population | undefined {
    const { bits } = this.#run;
    const population = this.postponed.length > 0 ? new Population(this.postponed, bits) : this.#inner.ask();
    const { size } = population;
    this.generationSize = size;
    this.postponed = new Uint8Array(size > this.spare ? size * bits : 0);
    this.isAside = size > this.spare;
    if (!this.isAside) return population;
    for (let j = 0; j < size; j++) this.postponed.set(population.at(j), j * bits);
    const fitting = this.spare - raceAfter(this.#run.budget);
    if (fitting >= RACE.least || (fitting > 0 && this.contenders.isEmpty))
      return new Population(this.postponed.slice(0, fitting * bits), bits);
    this.beginLastRace();
    return undefined;
  }

  private beginLastRace(): void {
    this.conclude('maxEvaluations');
    this.beginRace(Stage.reporting, Infinity);
  }

  private beginRace(next: Stage, samples: number): void {
    const { incumbent } = this.#inner;
    const model: Shown & Model = this.#inner.model();
    const proposal = incumbent ?? (model.among === undefined ? this.likeliestString(model) : undefined);
    this.isFavoured = proposal !== undefined;
    if (proposal) this.contenders.hold(proposal);
    this.setAnswer(proposal ?? this.likeliestString(model));
    this.afterRace = next;
    this.stage = Stage.racing;
    // Until the end a model's answer needs no race, since the search does not rest on it.
    const room = this.spare - (next === Stage.checking ? checkAfter(this.evaluations) : 0);
    this.samplesLeft = this.isFavoured && next === Stage.checking ? 0 : Math.min(samples, room);
  }

  /** Whether there is anything to repeat. If not, the leader is measured. */
  private askRace(): boolean {
    const { copies, contenders, isFavoured, samplesLeft } = this;
    const most = Math.min(MEASURING_BATCH, samplesLeft, Math.max(2, Math.floor(samplesLeft / RACE_BATCHES)));
    const doubtful = most > 0 ? contenders.inDoubt(isFavoured, most) : [];
    doubtful.forEach(({ string }, j) => copies.at(j).set(string));
    copies.size = doubtful.length;
    if (doubtful.length > 0) return true;
    this.takeLeader();
    const { evaluations, afterRace } = this;
    const usesUp = this.wanted === CONCLUSIONS.indexOf('maxEvaluations');
    this.begin(
      afterRace,
      afterRace === Stage.checking
        ? checkAfter(evaluations)
        : usesUp
          ? Infinity
          : this.samplesAfter(evaluations),
    );
    return false;
  }

  /** Whether there is one. */
  private takeLeader(): boolean {
    const leader = this.contenders.leader(this.isFavoured);
    this.setAnswer(leader?.string ?? this.copies.at(0));
    if (leader) this.contenders.hold(leader.string);
    return leader !== undefined;
  }

  /** An even chance follows the last answer. */
  private likeliestString({ probabilities, likeliest }: Shown): Uint8Array {
    if (likeliest) return likeliest();
    const { answer, best } = this.#run.archive;
    const rounded = (answer ?? best.string).map((bit, i) =>
      probabilities[i] === 0.5 ? bit : Number(probabilities[i] > 0.5),
    );
    return this.#inner.holding?.fit(rounded) ?? rounded;
  }

  private setAnswer(string: Uint8Array): void {
    for (let j = 0; j < MEASURING_BATCH; j++) this.copies.at(j).set(string);
  }

  private begin(stage: Stage, samples: number): void {
    this.stage = stage;
    this.samplesLeft = Math.min(samples, this.#run.budget - this.evaluations);
    this.moments = new Moments(1);
    this.sum = this.failures = 0;
  }

  private measure({ costs, violations }: Scores): void {
    this.samplesLeft -= costs.length;
    // A failed call is only a sample lost, unless there is no other.
    const violation = Math.max(0, ...violations.filter(Number.isFinite));
    if (violation > 0) return this.onInfeasible(violation);
    if (this.moments.counts[0] === 0 && !violations.includes(0)) {
      this.failures += costs.length;
      if (this.failures >= MOST_FAILURES || this.samplesLeft === 0) this.onInfeasible(Infinity);
      return;
    }
    for (const cost of costs.filter((_, j) => violations[j] === 0)) {
      this.moments.add(0, cost);
      if (!Number.isFinite(cost)) this.sum += cost;
    }
    if (this.samplesLeft > 0) return;

    const samples = this.moments.counts[0];
    // Infinite costs of both signs count as the worse one.
    const cost = Number.isFinite(this.sum) ? this.moments.means[0] : this.sum < 0 ? -Infinity : Infinity;
    const standardError = this.moments.deviation(0) / Math.sqrt(samples);
    this.#run.archive.answer = this.copies.at(0).slice();
    this.#run.onAnswer({ string: this.copies.at(0), cost, violation: 0, samples, standardError });
    this.goOn(cost <= this.#run.targetCost);
  }

  private onInfeasible(violation: number): void {
    this.contenders.remove(this.copies.at(0));
    if (this.samplesLeft > 0 && this.takeLeader()) return this.begin(this.stage, this.samplesLeft);
    // With no call left to measure it, a feasible solution is still a better first answer than an infeasible one.
    const leader = this.#run.archive.answer ? undefined : this.contenders.leader(false);
    const { string, mean: cost } = leader ?? { string: this.copies.at(0), mean: 0 };
    this.#run.onAnswer({ string, cost, violation: leader ? 0 : violation, samples: 0, standardError: NaN });
    if (this.stage !== Stage.reporting || this.samplesLeft === 0) this.goOn(false);
  }

  private goOn(reachedTarget: boolean): void {
    const samples = this.samplesAfter(this.evaluations);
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

function stringOf({ bits }: Pick<Best, 'bits'>): Uint8Array {
  return Uint8Array.from(bits, Number);
}

/** The samples of a check: a hundredth of the evaluations, within limits. */
function checkAfter(evaluations: number): number {
  return Math.min(MOST_SAMPLES, Math.max(evaluations < 50 ? 2 : 3, Math.floor(evaluations / 100)));
}

function raceAfter(evaluations: number): number {
  const samples = Math.min(RACE.most, Math.floor(RACE.share * evaluations));
  return samples < RACE.least ? 0 : samples;
}
