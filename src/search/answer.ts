import type { Archive } from '../algorithms/archive/archive.js';
import { beats, BestScore } from '../algorithms/ranking.js';
import type { Best } from '../records/events.js';
import { originOf } from '../space/given.js';
import type { Population } from '../space/population.js';
import { ImprovementList } from './improvements.js';
import type { Measured } from './remeasuring.js';
import { Slot, type Tally } from './tally.js';

/** Shows the run's answer in its tally, and notes when that improved. It is the archive's best, or under noise a measurement. */
export class Answer {
  readonly improvements = new ImprovementList();
  /** The evaluation of the last improvement, or 0. */
  improvedAt = 0;
  /** The best of the measurements under noise. */
  private readonly measured = new BestScore();
  readonly #archive: Archive;
  readonly #tally: Tally;
  readonly #sign: number;

  /** `sign` turns a cost into a fitness. */
  constructor(archive: Archive, tally: Tally, sign: number) {
    this.#archive = archive;
    this.#tally = tally;
    this.#sign = sign;
  }

  /** Takes the string of the latest evaluation, which beats all before it. */
  acceptBest(population: Population, index: number, cost: number, violation: number): void {
    this.#tally.setBest(population.at(index), this.#sign * cost, violation);
    this.improve(cost, violation);
  }

  /** Takes the best string of `history`. That is no improvement which the run has made. */
  acceptGiven(population: Population, index: number, cost: number, violation: number): void {
    this.#tally.setBest(population.at(index), this.#sign * cost, violation);
    this.#tally.numbers[Slot.bestEvaluation] = index - population.size;
  }

  get exists(): boolean {
    return this.improvedAt > 0 || this.#tally.isBestGiven;
  }

  /** Under noise the answer is the latest measurement, never the luckiest, unless that one is infeasible. */
  acceptMeasured({ string, cost, violation, samples, standardError }: Measured): void {
    const { measured } = this;
    if (violation > 0 && measured.violation === 0) return;
    this.#tally.setBest(string, this.#sign * cost + 0, violation, samples, standardError);
    if (!beats(cost, violation, measured.cost, measured.violation)) return;
    [measured.cost, measured.violation] = [cost, violation];
    this.improve(cost, violation);
  }

  /** For a run that turns out to be noisy: what was best so far may have been luck. */
  startAfresh(): void {
    this.improvements.clear();
    this.measured.violation = this.#archive.best.violation;
  }

  /** For a run that goes on among other solutions: the next one is its answer, even if that is worse. */
  forget(): void {
    this.#archive.forgetSolutions();
    this.#tally.numbers[Slot.bestEvaluation] = this.improvedAt = 0;
    this.measured.clear();
  }

  /** `best` and its runners-up. Under noise the archive has none. */
  topWith(best: Best | null): Best[] {
    if (!best || best.fitness === null) return [];
    const others = this.#archive.top.after(best.bits).map(({ bits, cost, evaluation }) => ({
      bits,
      fitness: this.#sign * cost,
      ...originOf(evaluation),
      violation: 0,
    }));
    return [best, ...others];
  }

  private improve(cost: number, violation: number): void {
    this.improvedAt = this.#tally.evaluations;
    if (violation === 0) this.improvements.add(this.improvedAt, this.#sign * cost);
  }
}
