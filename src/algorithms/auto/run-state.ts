import type { Population } from '../../space/population.js';
import { Random } from '../../space/random.js';
import type { SearchSpace } from '../../space/search-space.js';
import type { Table } from '../../space/tables.js';
import { hasContinuous } from '../../space/variables.js';
import { Archive, Incumbent } from '../archive/archive.js';
import { GENERATION_SIZE, type Run } from '../methods/method.js';
import type { ResolvedOptions } from '../options.js';
import { BestScore, type Scores } from '../ranking.js';

const RECENT_GENERATIONS = 20;
/** Two descents into one valley end with costs that differ by rounding, which is far less than this share. */
const SAME_COST = 1e-10;

/** The evidence that the plan and the methods go by. Only `auto` writes it. */
export class RunState implements Run {
  readonly size: number;
  readonly random: Random;
  readonly archive: Archive;
  readonly start: Incumbent;
  evaluations = 0;
  infeasibleShare = 0;
  isFlat = true;
  isNoisy = false;
  isAveraging = false;
  restarts = 0;
  /** How many starts have reached the best score, and the last of them. */
  reached = 0;
  private reachedIn = -1;
  private readonly reachedScore = new BestScore();
  /** Whether the last generation improved on the run's best, and on the best since the last restart. */
  hasGained = false;
  hasAdvanced = false;
  private readonly best = new BestScore();
  private generations = 0;
  /** The cost on which the whole first generation tied, if it did. */
  private flatCost = NaN;
  readonly #options: ResolvedOptions;
  readonly #space?: SearchSpace;
  readonly #tables: readonly Table[];
  readonly #isContinuous: boolean;

  constructor(
    readonly bits: number,
    space: SearchSpace | undefined,
    tables: readonly Table[],
    options: ResolvedOptions,
  ) {
    this.#options = options;
    this.#space = space;
    this.#tables = tables;
    this.#isContinuous = hasContinuous(space?.variables);
    this.size = Math.max(GENERATION_SIZE, options.batchSize ?? 0);
    this.random = new Random(options.seed);
    this.archive = new Archive(bits, space);
    this.start = new Incumbent(bits);
  }

  get space(): SearchSpace | undefined {
    return this.#space;
  }

  get tables(): readonly Table[] {
    return this.#tables;
  }

  get genes(): number {
    return this.#space?.genes ?? this.bits;
  }

  get initial(): number | readonly number[] {
    return this.#options.initial;
  }

  get batchSize(): number | undefined {
    return this.#options.batchSize;
  }

  get width(): number {
    return (this.#options.batchSize ?? 1) + (this.#options.ahead ?? 0);
  }

  get budget(): number {
    return this.#options.maxEvaluations;
  }

  get evaluationsLeft(): number {
    return this.budget - this.evaluations;
  }

  /** A method that `outlastsRestarts` could carry an old solution into a new start, so only its gains count for that. */
  observe(population: Population, scores: Scores, outlastsRestarts: boolean): void {
    const { best, start } = this;
    const { costs, violations } = scores;
    let infeasible = 0;
    this.hasGained = this.hasAdvanced = false;
    if (this.isFlat) this.watchFlatness(scores);
    for (let j = 0; j < population.size; j++) {
      // A cost that all the first strings had and another beat is a floor, as 0 is for any overweight knapsack.
      if (costs[j] === this.flatCost && best.cost < costs[j] && violations[j] === 0)
        [costs[j], violations[j]] = [0, 1];
      if (violations[j] > 0 && violations[j] < Infinity) infeasible++;
      const gains = best.offer(scores, j);
      this.hasGained ||= gains;
      if (gains && !this.isReached(best))
        [this.reachedScore.cost, this.reachedScore.violation, this.reached, this.reachedIn] = [
          best.cost,
          best.violation,
          0,
          -1,
        ];
      if ((gains || !outlastsRestarts) && start.offer(population, j, costs[j], violations[j]))
        this.hasAdvanced = true;
    }
    const rate = 1 / Math.min(RECENT_GENERATIONS, ++this.generations);
    this.infeasibleShare += rate * (infeasible / population.size - this.infeasibleShare);
    if (this.reachedIn < this.restarts && this.isReached(start))
      [this.reached, this.reachedIn] = [this.reached + 1, this.restarts];
  }

  private isReached({ cost, violation }: { cost: number; violation: number }): boolean {
    const score = this.reachedScore;
    const gap = cost === score.cost ? 0 : Math.abs(cost - score.cost);
    return violation === score.violation && gap <= (this.#isContinuous ? SAME_COST * Math.abs(cost) : 0);
  }

  private watchFlatness({ costs, violations }: Scores): void {
    const { cost, violation } =
      this.generations > 0 ? this.best : { cost: costs[0], violation: violations[0] };
    this.isFlat = costs.every((each, j) => each === cost && violations[j] === violation);
    if (this.isFlat && this.evaluations >= 2 * GENERATION_SIZE && violation === 0) this.flatCost = cost;
  }

  restart(): void {
    this.restarts++;
    this.start.clear();
  }
}
