import { type Archive, FIRST_COSTS, SLIGHT, spreadOf } from '../algorithms/archive/archive.js';
import type { Lesson, Points, Scores } from '../algorithms/ranking.js';
import type { Frame } from '../records/events.js';
import { hashOfBits } from '../space/bits.js';
import { restoreFields, saveFields } from '../space/fields.js';
import { costSign } from '../space/goal.js';
import { flipped, type Objective, type Point } from '../space/objectives.js';
import { Population } from '../space/population.js';
import type { Draws } from '../space/seeded-random.js';
import { type Outcome, sameScore } from '../evaluation/outcome.js';

/** Only generations this far apart are looked at, so that a long run pays almost nothing. */
const SPACING = 1.01;
/** Hashing costs as much as a search does, so past this many bits it takes one generation in `LEAST_STRIDE`. */
const FREE_BITS = 2_000_000;
const LEAST_STRIDE = 50;
/** A cache that serves only this watch keeps just recent strings once it holds this many. */
const MOST_CACHED = 1024;

/** The best string is scored again after this many evaluations, and then whenever the run has grown tenfold. */
const FIRST_CHECKS = [10, 50, 1000];
/** A claim needs this many repeats of the best, or `random` many if the function draws random numbers. */
const CONFIRMATIONS = { plain: 1, random: 10 };
/** Up to this share of a cost a difference is slight, even where all else ties. */
const ROUNDING = 1e-9;

/** Looks out for a string that scores two values: by a few checks of the best, and among the strings that come twice. */
export class NoiseWatch {
  /** The string of the check that is under way. */
  readonly checked: Population;
  readonly draws: Draws = { happened: false };
  checks = 0;
  checkAt = FIRST_CHECKS[0];
  dueAt = 0;
  /** Whether two scores of one string have differed by more than the last digits, however slightly. */
  scoresVary = false;
  /** Whether a check has given a violation other than the first. */
  violationVaries = false;
  /** Empty until one string has had two costs that are far apart. NaN stands for infeasible. */
  private readonly costs: number[] = [];
  /** The worst cost that the best has had in a check. */
  private worstCheck = -Infinity;
  /** With several objectives these stand in for the archive's cache and first costs. */
  private readonly recent = new Map<number, Point>();
  private readonly firstPoints: Point[] = [];
  /** The objective that `costs` are of, or else the jitter. */
  private objective?: number = undefined;
  readonly #objectives: readonly Objective[];
  readonly #archive: Archive;
  readonly #sign: number;
  readonly #fillsCache: boolean;
  readonly #isDenied: boolean;

  /** It `fillsCache` where no algorithm does. `sign` turns a fitness into a cost. Noise `isDenied` by `noisy = false`. */
  constructor(
    archive: Archive,
    sign: number,
    fillsCache: boolean,
    isDenied: boolean,
    objectives: readonly Objective[] = [],
  ) {
    this.#objectives = objectives;
    this.#isDenied = isDenied;
    const bits = archive.best.string.length;
    this.checked = new Population(new Uint8Array(bits), bits);
    this.#archive = archive;
    this.#sign = sign;
    this.#fillsCache = fillsCache;
  }

  /** Whether there is too much of it to trust single scores. */
  get foundNoise(): boolean {
    return this.costs.length > 0 && !this.#isDenied;
  }

  /** Two values that one string has scored, or the size of a slight noise, or nothing. */
  get findings(): Pick<Frame, 'twoScores' | 'jitter' | 'noisyObjective'> {
    const { objective } = this;
    const place = objective !== undefined && { noisyObjective: objective };
    if (this.costs.length === 0) return this.scoresVary ? { jitter: this.#archive.jitter, ...place } : {};
    const sign = objective === undefined ? this.#sign : costSign(this.#objectives[objective].goal);
    const [first, second] = this.costs.map((cost) => sign * cost);
    return { twoScores: [first, Number.isNaN(second) ? null : second], ...place };
  }

  get isConfirmed(): boolean {
    return this.#archive.repeats >= this.confirmations;
  }

  /** How many repeats of the best a claim needs. */
  get confirmations(): number {
    return CONFIRMATIONS[this.draws.happened ? 'random' : 'plain'];
  }

  /** Whether another check will be due as soon as the one that is evaluation number `evaluations` is over. */
  isFollowedAt(evaluations: number): boolean {
    return FIRST_CHECKS[this.checks + 1] <= evaluations;
  }

  /** Whether the best costs at most that, and did in each of its checks. */
  isBestWithin(cost: number): boolean {
    const { best, repeats } = this.#archive;
    const hasMissed = this.scoresVary && repeats > 0 && this.worstCheck > cost;
    return best.violation === 0 && best.cost <= cost && !hasMissed;
  }

  /** Its own saving, since the evaluators hold on to `draws`. */
  save(): unknown {
    return saveFields(this);
  }

  restore(saved: unknown): void {
    const { draws, ...rest } = saved as { draws: Draws };
    Object.assign(this.draws, draws);
    restoreFields(this, rest);
  }

  stop(): void {
    this.checkAt = this.dueAt = Infinity;
  }

  /** Takes the outcome of scoring the best again. A call that failed says nothing about noise. `values` are several objectives, before and now. */
  finishCheck(outcome: Outcome, evaluations: number, values?: [Point, Point]): void {
    const archive = this.#archive;
    const { best } = archive;
    this.checkAt = FIRST_CHECKS[++this.checks] ?? 10 * evaluations;
    if (archive.repeats++ === 0) this.worstCheck = -Infinity;
    if (typeof outcome !== 'number' && outcome.failure !== undefined) return;
    if (best.violation > 0) {
      this.violationVaries ||= typeof outcome === 'number' || !sameScore(outcome.violation, best.violation);
      return;
    }
    if (values)
      return this.comparePoints(flipped(this.#objectives, values[0]), flipped(this.#objectives, values[1]));
    const cost = typeof outcome === 'number' ? this.#sign * outcome : NaN;
    this.worstCheck = Math.max(this.worstCheck, cost);
    this.compare(best.cost, cost);
  }

  /** Call it before the algorithm is told, while the cache has only the earlier scores. */
  inspect(population: Population, { costs, violations }: Scores, evaluations: number, points?: Points): void {
    const { cache } = this.#archive;
    const { bits, size } = population;
    const pause = evaluations * bits > FREE_BITS ? LEAST_STRIDE * size : 0;
    this.dueAt = Math.max(SPACING * evaluations, evaluations + pause);
    if (points)
      return points.forEach((point, j) => point && this.inspectPoint(hashOfBits(population, j), point));
    for (let j = 0; j < size; j++) {
      if (violations[j] > 0) continue;
      const hash = hashOfBits(population, j);
      const before = cache.costOf(hash);
      if (!Number.isNaN(before)) this.compare(before, costs[j]);
      else if (this.#fillsCache) cache.store(cache.add(hash), costs[j], 0);
    }
    if (this.#fillsCache && cache.isWhole && cache.count >= MOST_CACHED) cache.forget();
  }

  /** Takes the points of `history`, which show how ordinary solutions score. */
  noteScale(points: Points = []): void {
    for (const point of points)
      if (point && this.firstPoints.length < FIRST_COSTS) this.firstPoints.push(point);
  }

  /** Takes the feasible rows of `history` that are of one solution. */
  compareGiven({ costs, points }: Lesson): void {
    if (points) for (const point of points) this.comparePoints(points[0] as Point, point as Point);
    else for (const cost of costs) this.compare(costs[0], cost);
  }

  private inspectPoint(hash: number, point: Point): void {
    const { recent, firstPoints } = this;
    if (firstPoints.length < FIRST_COSTS) firstPoints.push(point);
    const before = recent.get(hash);
    if (before) return this.comparePoints(before, point);
    if (recent.size >= MOST_CACHED) recent.clear();
    recent.set(hash, point);
  }

  private comparePoints(before: Point, now: Point): void {
    before.forEach((cost, k) => this.compare(cost, now[k], k));
  }

  private compare(before: number, now: number, objective?: number): void {
    if (this.foundNoise || before === now) return;
    const archive = this.#archive;
    const first =
      objective === undefined ? archive.firstCosts : this.firstPoints.map((point) => point[objective]);
    const difference = Math.abs(now - before);
    // The size of the first cost, up to 1, tells rounding from noise in a sum that cancels.
    const isRounding = sameScore(before, now, Math.min(1, Math.abs(first[0] ?? 0)));
    if (!isRounding && !this.scoresVary) this.objective = objective;
    if (difference < Infinity && objective === this.objective)
      archive.jitter = Math.max(archive.jitter, difference);
    if (isRounding) return;
    this.scoresVary = true;
    const best = objective === undefined ? archive.best.cost : Math.min(before, ...first);
    const slight = Math.max(SLIGHT * spreadOf(first, best), ROUNDING * Math.abs(before));
    if (difference < Infinity && (difference <= slight || this.#isDenied)) return;
    if (this.costs.length === 0) {
      this.costs.push(before, now);
      this.objective = objective;
    }
    if (this.foundNoise) this.stop();
  }
}
