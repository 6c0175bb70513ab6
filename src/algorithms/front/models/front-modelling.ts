import { least } from 'd3-array';
import { hashOfBits } from '../../../space/bits.js';
import { power } from '../../../space/math.js';
import type { Point as Costs } from '../../../space/objectives.js';
import { Population } from '../../../space/population.js';
import { Lazy } from '../../methods/lazy.js';
import { Axes, type Point } from '../../methods/modelling/axes.js';
import { windowOf } from '../../methods/modelling/surrogate.js';
import type { FrontMethod, FrontRun, Result } from '../front-method.js';
import { END_SLACK, excessOver } from '../numbers/excess.js';
import { FrontSurrogate, type Trial } from './front-surrogate.js';
import { PREDICTIONS, Proposer } from './proposer.js';

/** Enough for four workers. Larger generations learn less from each evaluation. */
const GENERATION_SIZE = 4;
/** With a larger `batchSize` the model would choose few of the strings. */
const MOST_BATCH_SIZE = 64;
/** Trials spread over the whole space before there is a model. */
const SURVEY = { least: 10, perAxis: 1, most: 20 };
/** Its work is about nanoseconds. It has this much for a budget up to this, and less by this power of a larger one. */
const THINKING = { work: 2e9, budget: 500, decay: 1.5 };
/** A model is of use after its survey and this many trials an axis. */
const TRIALS_AN_AXIS = 2;
/** Proposals take turns to be this optimistic, in standard deviations, and to go this far, as a share of a range. */
const OPTIMISM = [0, 0.5, 0, 2.5];
const REACHES = [0.15, 0.05, 0.4];
/** It gives way to a scan only after this share of the budget, when the scan has a good start. */
const BEFORE_SCAN = 0.25;
/** In this first share of the budget, two generations in three seek only the middle of the front or an end. */
const CONVERGING = 0.5;
/** Other generations centre on the best member for an aim within this many widths, so that each part has its turn. */
const AIM_SPREAD = 1.5;
/** Draws in search of one that is new, before the space counts as used up. */
const MOST_DRAWS = 200;

/** About the nanoseconds that one model takes for each trial, once there are this many. */
function workOfModel(axes: number, trials: number): number {
  const seen = Math.min(trials, windowOf(axes));
  const predictions = PREDICTIONS.starts + PREDICTIONS.climb;
  return (
    predictions * (1000 + 20 * axes + seen * (40 + 0.4 * seen)) + seen * seen * (40 + 0.2 * seen + 2 * axes)
  );
}

/** Spends time to save evaluations: it models each objective near a part of the front, and tries what promises most. */
export class FrontModelling implements FrontMethod {
  readonly phase = 'modelling';
  private workLeft: number;
  private trials: Trial[] = [];
  private proposals = 0;
  private generations = 0;
  private readonly surrogate: Lazy<FrontSurrogate>;
  readonly #run: FrontRun;
  readonly #survey: number;
  #axes?: Axes;

  constructor(
    run: FrontRun,
    private readonly wantsScan: () => boolean,
  ) {
    const { options, space, front, random } = (this.#run = run);
    this.#survey = Math.min(SURVEY.most, SURVEY.least + SURVEY.perAxis * space.genes);
    this.surrogate = new Lazy(() => new FrontSurrogate(this.axes, front.objectives), random);
    const work = THINKING.work * power(Math.min(1, THINKING.budget / options.maxEvaluations), THINKING.decay);
    const needed = this.#survey + TRIALS_AN_AXIS * space.genes;
    const canPay =
      needed < options.maxEvaluations && work > needed * front.objectives * workOfModel(space.genes, needed);
    // It cannot draw from the probabilities that a user gives in `initial`, and it knows no neighbours in an ordering.
    const placed = space.fields.reduce((sum, { isOrdering, genes }) => sum + (isOrdering ? genes : 0), 0);
    const suits =
      options.initial === 0.5 && (options.batchSize ?? 1) <= MOST_BATCH_SIZE && 2 * placed <= space.genes;
    this.workLeft = canPay && suits ? work : 0;
  }

  private get axes(): Axes {
    return (this.#axes ??= new Axes(this.#run.space));
  }

  get isReady(): boolean {
    return this.workLeft > 0;
  }

  get share(): number {
    const { evaluations, options } = this.#run;
    return evaluations >= BEFORE_SCAN * options.maxEvaluations && this.wantsScan() ? 0 : 1;
  }

  ask(): Population {
    const { axes, trials } = this;
    const run = this.#run;
    const missing = this.#survey - trials.length;
    const size = run.room ?? GENERATION_SIZE * Math.max(1, Math.ceil(missing / GENERATION_SIZE));
    const population = new Population(new Uint8Array(size * run.bits), run.bits);
    const proposer = missing > 0 ? undefined : this.fit();
    this.workLeft -= size * (this.surrogate.made?.models ?? 1) * workOfModel(axes.count, trials.length);
    const asked = new Set<number>();
    for (let j = 0; j < size; j++) {
      const isNew = (point: Point): boolean => {
        axes.write(point, population.at(j));
        return !asked.has(hashOfBits(population, j)) && !run.knows(population, j);
      };
      const turn = this.proposals++;
      const proposal = proposer?.propose(
        OPTIMISM[turn % OPTIMISM.length],
        REACHES[turn % REACHES.length],
        isNew,
      );
      axes.write(proposal ?? this.draw(isNew), population.at(j));
      asked.add(hashOfBits(population, j));
    }
    return population;
  }

  tell(population: Population, results: readonly Result[]): void {
    results.forEach((result, j) => this.observe(population, j, result));
    if (this.isReady) return;
    this.trials = [];
    this.surrogate.drop();
  }

  observe(population: Population, index: number, { costs, violation, amounts }: Result): void {
    if (this.isReady)
      this.trials.push({ point: this.axes.read(population.at(index)), costs, violation, amounts });
  }

  /** Undefined if the trials tie, which leaves nothing to model. */
  private fit(): Proposer | undefined {
    const { axes, trials } = this;
    const run = this.#run;
    const [first] = trials;
    const ties = ({ costs, violation }: Trial): boolean =>
      violation === first.violation && (costs ?? []).every((cost, k) => cost === first.costs?.[k]);
    if (trials.every(ties)) return undefined;
    const isMember = ({ costs }: Trial): boolean =>
      costs !== undefined &&
      run.front.members[run.front.coverOf(costs)]?.costs.every((cost, k) => cost === costs[k]);
    const members = trials.filter(isMember);
    const aim = this.nextAim();
    const centre =
      members.length > 0
        ? this.centreAmong(members, aim ?? run.widths.map(() => AIM_SPREAD * run.random.uniform()))
        : (least(trials, ({ violation }) => violation) as Trial);
    const surrogate = this.surrogate.get();
    const near = surrogate.fit(trials, centre.point, run.isNoisy);
    if (!aim || !centre.costs) {
      const parents = [centre, ...near.filter(isMember)].map(({ point }) => point);
      return new Proposer(run, axes, surrogate, parents);
    }
    const origin = centre.costs.map((cost, k) => cost + aim[k] * run.widths[k]);
    return new Proposer(run, axes, surrogate, [centre.point], origin);
  }

  /** The slack of each objective, in widths, for a generation that seeks the middle or an end. Otherwise undefined. */
  private nextAim(): Costs | undefined {
    const { evaluations, options, widths } = this.#run;
    const turn = this.generations++;
    if (turn % 3 === 0 || evaluations >= CONVERGING * options.maxEvaluations) return undefined;
    const end = Math.floor(turn / 3) % widths.length;
    return widths.map((_, k) => (turn % 3 === 1 || k === end ? 0 : END_SLACK));
  }

  /** The member that is least past `aim` in its worst objective. */
  private centreAmong(members: readonly Trial[], aim: Costs): Trial {
    const run = this.#run;
    const origin = run.least.map((cost, k) => cost + aim[k] * run.widths[k]);
    return least(members, ({ costs = [] }) => excessOver(origin, run.widths, costs)) ?? members[0];
  }

  private draw(isNew: (point: Point) => boolean): Point {
    for (let draws = 1; ; draws++) {
      const point = this.axes.draw(this.#run.random);
      if (draws === MOST_DRAWS || isNew(point)) return point;
    }
  }
}
