import { hashOfBits } from '../../../space/bits.js';
import { Population } from '../../../space/population.js';
import { SearchSpace } from '../../../space/search-space.js';
import { beats, type Lesson, type Scores } from '../../ranking.js';
import { Lazy } from '../lazy.js';
import type { Method, Run } from '../method.js';
import { Axes, type Point } from './axes.js';
import { Region } from './region.js';
import { workOfTrial } from './surrogate.js';

/** Enough for four workers. Larger generations learn less from each evaluation. */
const GENERATION_SIZE = 4;
/** With a larger `batchSize` the model would choose few of the strings. */
const MOST_BATCH_SIZE = 64;
/** A model is of use after its survey and this many trials an axis. */
const TRIALS_AN_AXIS = 2;
/** Trials spread over the whole space before a region has a model. */
const SURVEY = { least: 8, perAxis: 1, most: 20 };
/** A fresh region needs about this many evaluations to rival the last, so with fewer left that one goes on. */
const RESTART_EVALUATIONS = 50;
/** The square of a distance that tells the model nothing. */
const SAME_POINT = 1e-6;
/** The most proposals that may wait for their scores, for each trial. */
const AWAITED_SHARE = 0.25;
/** Draws in search of one that is new, before the space counts as used up. */
const MOST_DRAWS = 200;

/** Of a history it takes the best, up to these numbers. Its model sees only those nearest the centre anyway. */
const MOST_GIVEN = { trials: 1000, coordinates: 200_000 };

/** Spends time to save evaluations: it fits a model to the values seen, and tries what that model favours. */
export class Modelling implements Method {
  readonly phase = 'modelling';
  work = 0;
  private strings = new Uint8Array(0);
  private size = 0;
  private readonly region: Lazy<Region>;
  private isSurveying = true;
  /** The points that were set aside, oldest first. */
  private awaited: Point[] = [];
  readonly #run: Run;
  readonly #size: number;
  /** In whole generations. */
  readonly #survey: number;
  #axes?: Axes;

  constructor(run: Run) {
    const { batchSize = GENERATION_SIZE, random } = (this.#run = run);
    this.#size = batchSize;
    const survey = Math.min(SURVEY.most, SURVEY.least + SURVEY.perAxis * this.axisCount);
    this.#survey = Math.ceil(survey / batchSize) * batchSize;
    this.region = new Lazy(() => new Region(this.axes, random, () => run.isNoisy), random);
  }

  private get axisCount(): number {
    return this.#run.space?.genes ?? this.#run.bits;
  }

  private get axes(): Axes {
    return (this.#axes ??= new Axes(this.#run.space ?? SearchSpace.ofBits(this.#run.bits)));
  }

  get population(): Population {
    const { bits } = this.#run;
    return new Population(this.strings.subarray(0, this.size * bits), bits);
  }

  /** Its model of an ordering knows positions and not neighbours, which is seldom enough. */
  get reach(): number {
    const orderings = this.#run.space?.fields.filter(({ isOrdering }) => isOrdering) ?? [];
    return 1 - orderings.reduce((sum, { genes }) => sum + genes, 0) / this.axisCount;
  }

  get workNeeded(): number {
    const trials = this.#survey + TRIALS_AN_AXIS * this.axisCount;
    return trials * workOfTrial(this.axisCount, trials);
  }

  learn({ population, costs, violations }: Lesson): boolean {
    const room = Math.min(MOST_GIVEN.trials, Math.floor(MOST_GIVEN.coordinates / this.axisCount));
    if (room < this.#survey) return false;
    const best = Array.from(costs.keys()).sort(
      (i, j) => violations[i] - violations[j] || costs[i] - costs[j] || 0,
    );
    const trials = best.slice(0, room).map((j) => ({
      point: this.axes.read(population.at(j)),
      cost: costs[j],
      violation: violations[j],
    }));
    this.region.get().learn(trials);
    return trials.length >= this.#survey + TRIALS_AN_AXIS * this.axisCount;
  }

  /** A round goes on from the archive if that has a better solution than its own, and otherwise starts a new region. */
  begin(): boolean {
    const { archive, initial, bits, evaluationsLeft } = this.#run;
    // It cannot draw from the probabilities that a user gives in `initial`.
    if (initial !== 0.5 || this.#size > MOST_BATCH_SIZE) return false;
    const region = this.region.get();
    const { cost, violation } = region.record;
    const isBehind = beats(archive.best.cost, archive.best.violation, cost, violation);
    if (region.hasStalled && evaluationsLeft >= RESTART_EVALUATIONS) region.clear();
    const { elite } = archive.shares;
    for (let rank = 0; isBehind && rank < elite.count; rank++) {
      const point = this.axes.read(elite.at(rank));
      // The last steps of a descent are all but one point.
      if (rank > 0 && region.trials.some((trial) => this.axes.distance(trial.point, point) < SAME_POINT))
        continue;
      region.add([{ point, cost: elite.costs[rank], violation: elite.violations[rank] }], false);
    }
    this.strings = new Uint8Array(this.#survey * bits);
    this.awaited = [];
    return true;
  }

  ask(): Population {
    const region = this.region.get();
    this.isSurveying = region.trials.length < this.#survey || region.isFlat;
    this.size = region.trials.length === 0 ? this.#survey : this.#size;
    const { population, axes } = this;
    const { cache } = this.#run.archive;
    const asked = new Set<number>();
    if (!this.isSurveying) {
      region.fit();
      for (const point of this.awaited) region.expect(point);
    }
    this.work += this.size * workOfTrial(axes.count, region.trials.length);
    for (let j = 0; j < this.size; j++) {
      const hashOf = (point: Point): number => (
        axes.write(point, population.at(j)),
        hashOfBits(population, j)
      );
      const isNew = (point: Point): boolean => {
        const hash = hashOf(point);
        return !asked.has(hash) && (this.#run.isNoisy || cache.find(hash) < 0);
      };
      asked.add(hashOf((this.isSurveying ? undefined : region.propose(isNew)) ?? this.draw(isNew)));
    }
    return population;
  }

  /** On numbers each step of the region builds on the last. A survey needs no more strings, and a young model has few good ones. */
  get prefersToWait(): boolean {
    if (this.axes.ordered.some(Boolean)) return true;
    const { trials, isFlat } = this.region.get();
    return trials.length < this.#survey || isFlat || this.awaited.length >= AWAITED_SHARE * trials.length;
  }

  /** Whether the generation is a survey. */
  setAside(): boolean {
    this.awaited.push(...this.pointsOf(this.population));
    return this.isSurveying;
  }

  tellLate(scores: Scores, population: Population, wasSurveying: boolean): boolean {
    const freshness = population.size / this.awaited.length;
    this.awaited.splice(0, population.size);
    return this.hear(scores, population, wasSurveying, freshness);
  }

  tell(scores: Scores): boolean {
    return this.hear(scores, this.population, this.isSurveying);
  }

  private pointsOf(population: Population): Point[] {
    return Array.from({ length: population.size }, (_, j) => this.axes.read(population.at(j)));
  }

  /** A round ends when its region stalls, or when a survey has shown nothing but ties or infeasible solutions. */
  private hear(
    { costs, violations }: Scores,
    population: Population,
    isSurvey: boolean,
    freshness = 1,
  ): boolean {
    const region = this.region.get();
    const isFirst = region.trials.length === 0;
    const trials = this.pointsOf(population).map((point, j) => ({
      point,
      cost: costs[j],
      violation: violations[j],
    }));
    region.add(trials, !isSurvey, freshness);
    if (region.isFlat || (isFirst && region.centre.violation > 0)) return true;
    return region.hasStalled && this.#run.evaluationsLeft >= RESTART_EVALUATIONS;
  }

  answer(): Uint8Array | undefined {
    const region = this.region.get();
    if (region.trials.length < this.#survey || region.isFlat) return undefined;
    const string = new Uint8Array(this.#run.bits);
    this.axes.write(region.answer(), string);
    return string;
  }

  private draw(isNew: (point: Point) => boolean): Point {
    for (let draws = 1; ; draws++) {
      const point = this.axes.draw(this.#run.random);
      if (draws === MOST_DRAWS || isNew(point)) return point;
    }
  }
}
