import type { CompleteAlgorithm } from '../algorithms/algorithm.js';
import { BuiltIn } from '../algorithms/built-in.js';
import type { Model } from '../algorithms/model.js';
import type { Amounts, Points, Scores } from '../algorithms/ranking.js';
import { FRONT_SIZE } from '../space/limits.js';
import { Population, unpackBits } from '../space/population.js';
import type { FrontAnswer } from './front-answer.js';
import { type Contender, FrontContenders, noCalls, thinned, unbeaten } from './front-contenders.js';
import { measuredMembers } from './measured-members.js';
import { type Conclusion, MOST_SAMPLES } from './remeasuring.js';

/** A race comes when the run has grown by this much, and by that many evaluations, and repeats that share of them. */
const RACE = { growth: 0.2, spacing: 30, share: 0.2 };
/** The end of a run takes between these shares of its evaluations, and within them this many calls for each member. */
const CLOSING = { leastShare: 1 / 6, mostShare: 1 / 3, leastEach: 6, mostEach: 1.5 * MOST_SAMPLES };
/** The last race takes this part of that, and the last measurement the rest. */
const LAST_RACE = 0.4;
/** A batch of a race takes one part in this many of what is left of it, but enough to give parallel calls work. */
const RACE_BATCHES = 8;
const LEAST_BATCH = 10;
const MOST_BATCH_BITS = 2_000_000;

const enum Stage {
  searching,
  /** Repeats of the leaders that have had the fewest. */
  racing,
  lastRace,
  /** Calls on which no choice rests but whether a member is beaten. */
  reporting,
}

interface NoisyRun {
  bits: number;
  budget: number;
  maxStall?: number;
  answer: FrontAnswer;
  /** The generation under way. */
  asked(): Population;
}

/** Wraps an algorithm for a noisy function with several objectives: between its generations it repeats the leaders, and at the end it measures the front afresh. */
export class FrontRemeasuring extends BuiltIn {
  /** Set once the last measurement is in. */
  conclusion?: Conclusion = undefined;
  private wanted?: Conclusion = undefined;
  private readonly contenders = new FrontContenders();
  private stage = Stage.searching;
  private evaluations = 0;
  /** When the last race ended. */
  private racedAt = 0;
  private callsLeft = 0;
  /** How many led after the last race, or lead now if there has been none. */
  private frontSize = 0;
  private hasRaced = false;
  /** By their hashes: those that are measured for the report, and those whose new means the algorithm has yet to hear. */
  private finalists: number[] = [];
  private unheard = new Map<number, Uint8Array>();
  /** Whether leaders were left out of the report for want of calls. */
  private isThinned = false;
  /** Those of `callsLeft` that the last race must leave. */
  private reportCalls = 0;
  private turn = 0;
  /** The violation of the latest repeat that was not feasible. */
  private violation = Infinity;
  /** A generation of the algorithm that the budget had no room for. It comes first if the run is given more. */
  private postponed = new Uint8Array(0);
  private generationSize = LEAST_BATCH;
  readonly #inner: CompleteAlgorithm;
  readonly #run: NoisyRun;

  constructor(inner: CompleteAlgorithm, run: NoisyRun) {
    super();
    this.#inner = inner;
    this.#run = run;
  }

  get stateVersion(): number {
    return 1;
  }

  get hasPostponed(): boolean {
    return this.postponed.length > 0;
  }

  /** The evaluations that concluding now would take, at most. */
  get concludingCost(): number {
    return this.generationSize + this.closingAfter(this.evaluations);
  }

  /** For a run that turns out to be noisy, or changes its algorithm, after `evaluations`. It races the front so far at once. */
  takeOver(evaluations: number): void {
    const { members } = this.#run.answer.shown;
    const strings = this.populationOf(members);
    members.forEach(({ costs, evaluation }, j) => this.contenders.add(strings, j, costs, 0, evaluation));
    this.evaluations = evaluations;
    if (members.length > 0) this.showDraws();
    else this.racedAt = evaluations;
  }

  /** Takes the latest evaluations. Those of `start` come here alone, before the first generation. */
  observe(population: Population, { violations }: Scores, points: Points = []): void {
    violations.forEach((violation, j) => {
      this.contenders.add(population, j, points[j], violation, ++this.evaluations);
      if (violation > 0 && this.stage !== Stage.searching) this.violation = violation;
    });
    if (this.stage !== Stage.searching) return;
    this.contenders.prune();
    if (!this.hasRaced) this.showDraws();
  }

  /** Asks for the last measurement. */
  conclude(reason: Conclusion): void {
    if (!this.conclusion) this.wanted ??= reason;
  }

  ask(): Population {
    this.conclusion = undefined;
    if (this.stage === Stage.searching) this.plan();
    // A stage that has nothing left to ask leads to the next, and the search or the report always has something.
    for (;;) {
      const asked =
        this.stage === Stage.searching
          ? this.askInner()
          : this.stage === Stage.reporting
            ? this.askReport()
            : this.askRace();
      if (asked) return asked;
    }
  }

  tell(costs: Float64Array, violations: Float64Array, amounts?: Amounts, points?: Points): void {
    this.observe(this.#run.asked(), { costs, violations }, points);
    if (this.stage === Stage.searching) {
      if (this.contenders.size === 0) this.grantConclusion();
      if (this.hasPostponed) return;
      this.#inner.tell(costs, violations, amounts, points);
      if (this.#inner.hasConverged()) this.conclude('converged');
      return;
    }
    this.callsLeft -= costs.length;
    if (this.stage === Stage.reporting) this.report();
    else if (this.contenders.size === 0) this.show([]);
  }

  model(): Model {
    return this.#inner.model();
  }

  private closingAfter(evaluations: number): number {
    const { leastShare, mostShare, leastEach, mostEach } = CLOSING;
    const size = Math.max(this.frontSize, Math.min(1, this.contenders.size));
    const wanted = Math.max(leastEach * size, Math.min(leastShare * evaluations, mostEach * size));
    return Math.floor(Math.min(mostShare * evaluations, wanted));
  }

  /** What is left for anything but the end of the run. */
  private get spare(): number {
    return this.#run.budget - this.evaluations - this.closingAfter(this.#run.budget);
  }

  private plan(): void {
    const { evaluations, racedAt, spare } = this;
    const { budget, maxStall = Infinity } = this.#run;
    // Only a race can show a gain, so one comes before the patience runs out.
    const spacing = Math.min(maxStall / 2, Math.max(RACE.spacing, this.hasRaced ? RACE.growth * racedAt : 0));
    if (this.contenders.size === 0) return;
    if (this.wanted) this.beginClosing(Math.min(budget - evaluations, this.closingAfter(evaluations)));
    else if (spare <= 0) this.beginClosing(budget - evaluations);
    else if (evaluations - racedAt >= spacing) {
      this.stage = Stage.racing;
      this.callsLeft = Math.min(spare, Math.ceil(RACE.share * (evaluations - racedAt)));
    }
  }

  private beginClosing(calls: number): void {
    this.stage = Stage.lastRace;
    this.callsLeft = Math.max(1, calls);
    // Two calls for each leader come before any race.
    this.reportCalls = Math.max(
      1,
      Math.min(calls, Math.max(Math.ceil((1 - LAST_RACE) * calls), 2 * this.frontSize)),
    );
  }

  /** The algorithm's next generation. If that would eat into the end of the run, only a part is scored, of which it does not hear. */
  private askInner(): Population | undefined {
    const { bits, budget } = this.#run;
    if (!this.hasPostponed) this.correctInner();
    const population = this.hasPostponed ? new Population(this.postponed, bits) : this.#inner.ask();
    const size = (this.generationSize = population.size);
    // With nothing to measure yet, a part of what is left is kept for what may be found.
    const left = budget - this.evaluations;
    const room =
      this.contenders.size > 0 ? this.spare : Math.max(1, Math.ceil(left * (1 - CLOSING.mostShare)));
    this.postponed = new Uint8Array(size > room ? size * bits : 0);
    if (size <= room) return population;
    for (let j = 0; j < size; j++) this.postponed.set(population.at(j), j * bits);
    if (room > 0) return new Population(this.postponed.slice(0, room * bits), bits);
    this.beginClosing(left);
    return undefined;
  }

  /** Tells the algorithm the means of what has been repeated, so that it does not search around lucky calls. */
  private correctInner(): void {
    if (this.unheard.size === 0) return;
    const points = Array.from(this.unheard.keys(), (hash) => this.contenders.get(hash)?.costs.slice());
    const strings = this.populationOf(Array.from(this.unheard.values(), (packed) => ({ packed })));
    const costs = Float64Array.from(points, (point) => point?.[0] ?? 0);
    const violations = Float64Array.from(points, (point) => (point ? 0 : this.violation));
    this.unheard = new Map();
    this.#inner.adopt?.(strings, costs, violations, points);
  }

  private askRace(): Population | undefined {
    const isLast = this.stage === Stage.lastRace;
    const left = this.callsLeft - (isLast ? this.reportCalls : 0);
    const size = Math.max(left / RACE_BATCHES, Math.min(LEAST_BATCH, left / 2));
    const leaders = this.contenders.leaders();
    const repeats = leastMeasured(leaders, Math.min(this.mostBatch, Math.ceil(size)));
    if (repeats.length > 0) return this.askAgain(repeats);
    this.frontSize = leaders.length;
    this.racedAt = this.evaluations;
    this.hasRaced = true;
    this.contenders.settle();
    const measured = this.contenders.favourites(({ fresh }) => fresh.count > 0);
    if (measured.length > 0) this.show(measured);
    else this.showDraws();
    this.stage = Stage.searching;
    if (isLast) this.beginReport();
    return undefined;
  }

  private beginReport(): void {
    const favourites = this.contenders.favourites();
    if (favourites.length === 0) return;
    const leastSamples = Math.min(10, Math.max(2, Math.floor(Math.sqrt(this.callsLeft) / 4)));
    const room = Math.min(FRONT_SIZE, Math.max(1, Math.floor(this.callsLeft / leastSamples)));
    const finalists = thinned(favourites, room);
    for (const finalist of finalists) finalist.fresh = noCalls(finalist.costs.length);
    this.finalists = finalists.map(({ hash }) => hash);
    this.isThinned = finalists.length < favourites.length;
    this.stage = Stage.reporting;
    this.turn = 0;
  }

  private get standing(): Contender[] {
    return this.finalists.flatMap((hash) => this.contenders.get(hash) ?? []);
  }

  /** The finalists take turns. */
  private askReport(): Population {
    const { standing } = this;
    const length = Math.min(this.callsLeft, this.mostBatch);
    return this.askAgain(Array.from({ length }, () => standing[this.turn++ % standing.length]));
  }

  private report(): void {
    const { standing } = this;
    if (standing.length === 0 && this.callsLeft > 0 && this.contenders.size > 0) return this.beginReport();
    if (standing.length > 0 && this.callsLeft > 0) return;
    const measured = standing.filter(({ fresh }) => fresh.count > 0);
    if (measured.length > 0) this.show(measured, this.isThinned);
    else this.showDraws();
    this.stage = Stage.searching;
    this.racedAt = this.evaluations;
    if (this.callsLeft === 0) this.grantConclusion();
  }

  private grantConclusion(): void {
    [this.conclusion, this.wanted] = [this.wanted, undefined];
  }

  private get mostBatch(): number {
    return Math.min(FRONT_SIZE, Math.ceil(MOST_BATCH_BITS / this.#run.bits));
  }

  private askAgain(contenders: Contender[]): Population {
    for (const { hash, packed } of contenders) this.unheard.set(hash, packed);
    return this.populationOf(contenders);
  }

  private populationOf(solutions: readonly { packed: Uint8Array }[]): Population {
    const { bits } = this.#run;
    const population = new Population(new Uint8Array(solutions.length * bits), bits);
    solutions.forEach(({ packed }, j) => unpackBits(packed, population.at(j)));
    return population;
  }

  /** Until something has been measured again, single calls are all that there is to show. */
  private showDraws(): void {
    const leaders = this.contenders.leaders();
    this.frontSize = leaders.length;
    this.show(leaders);
  }

  private show(contenders: Contender[], isThinned = false): void {
    const members = unbeaten(measuredMembers(contenders));
    const shown = {
      members: thinned(members, FRONT_SIZE),
      isThinned: isThinned || members.length > FRONT_SIZE,
    };
    this.#run.answer.acceptMeasured(shown, this.violation);
  }
}

/** Up to `count` repeats, each for the leader with the fewest calls. None more than doubles its calls, since it may soon fall. */
function leastMeasured(leaders: Contender[], count: number): Contender[] {
  const repeats: Contender[] = [];
  for (let level = 1; level < MOST_SAMPLES && repeats.length < count; level++) {
    const due = leaders.filter(
      ({ calls, failures }) => calls + failures <= level && level < 2 * (calls + failures),
    );
    repeats.push(...thinned(due, count - repeats.length));
  }
  return repeats;
}
