import type { Population } from '../../space/population.js';
import { Random } from '../../space/random.js';
import type { Model } from '../algorithm.js';
import { BuiltIn } from '../built-in.js';
import type { Setting } from '../create-algorithm.js';
import type { ResolvedOptions } from '../options.js';
import { valueSpaceOf } from '../values/value-kernel.js';
import { Annealing } from './annealing.js';
import { Climbing } from './climbing.js';
import { Enumerating } from './enumerating.js';
import { Findings } from './findings.js';
import { Fitting } from './fitting/fitting.js';
import { Learning } from './learning.js';
import { LocalSearch } from './local-search.js';
import { Mixing } from './mixing.js';
import { Modelling } from './modelling/modelling.js';
import { Progress } from './progress.js';
import { Scouting } from './scouting.js';
import { REMEMBERED_EVALUATIONS, Sieve } from './sieve.js';
import type { Strategy } from './strategy.js';
import { Walking } from './walking/walking.js';

/** The default. It gives its strategies a turn each, and then starts afresh. docs/auto.md explains them. */
export class Auto extends BuiltIn {
  private readonly progress: Progress;
  private readonly random: Random;
  private readonly sieve: Sieve;
  private readonly findings: Findings;
  private readonly local: LocalSearch;
  private readonly strategies: Strategy[];
  private turn = 0;
  /** The places of those that can take the turn from another, last first. */
  readonly #claimants: number[];
  readonly #learning: Learning;
  readonly #enumerating: Enumerating;
  readonly #fitting: Fitting;

  /** The benchmark names strategies or their parts in `without`, to measure what each contributes. */
  constructor(
    { bits, variables, noisy }: Setting,
    options: ResolvedOptions,
    without: readonly string[] = [],
  ) {
    super();
    const progress = (this.progress = new Progress(bits, options, valueSpaceOf(variables)));
    const random = (this.random = new Random(options.seed));
    this.sieve = new Sieve(progress, random);
    this.findings = new Findings(progress);
    this.#learning = new Learning(progress, options.initial, random, without);
    this.#enumerating = new Enumerating(progress, this.sieve);
    this.local = new LocalSearch(progress, random);
    // Only learning can draw from the probabilities that a user gives in `initial`.
    const models = options.initial === 0.5 && Modelling.suits(progress);
    this.strategies = [
      ...(models ? [new Modelling(progress, random)] : []),
      this.#learning,
      new Scouting(progress, random),
      new Walking(progress, random),
      new Climbing(progress, this.local, without),
      (this.#fitting = new Fitting(progress, random)),
      new Annealing(progress, this.local),
      new Mixing(progress, options.initial, random),
      this.#enumerating,
    ].filter(({ name }) => !without.includes(name));
    this.#claimants = this.strategies
      .flatMap((each, place) => (each.claim || each.reclaim ? place : []))
      .reverse();
    if (noisy) this.expectNoise();
    else this.beginFirst();
  }

  get stateVersion(): number {
    return 1;
  }

  get isExhausted(): boolean {
    const { progress, sieve } = this;
    return (
      !progress.noisy &&
      sieve.isDone &&
      (sieve.memory.count >= progress.solutions || this.#enumerating.isFinished)
    );
  }

  /** Under noise single comparisons mean little, so it only learns, and remembers nothing. */
  expectNoise(): void {
    const learnt = this.findings.isEmpty ? undefined : this.model().probabilities.slice();
    this.progress.noisy = true;
    this.sieve.drop();
    this.#learning.beginUnderNoise(learnt);
    this.turn = this.strategies.indexOf(this.#learning);
  }

  adopt(population: Population, costs: Float64Array, violations: Float64Array): void {
    const { progress, findings } = this;
    const scores = { costs, violations };
    for (let j = 0; j < population.size; j++) findings.offer(population, j, costs[j], violations[j], NaN);
    progress.evaluations += population.size;
    if (findings.isEmpty) return;
    if (progress.noisy) return this.#learning.beginUnderNoise(findings.model().probabilities);
    this.sieve.adopt(population, scores);
    progress.adopt(population, scores);
    findings.countCycle();
    for (const strategy of this.strategies) strategy.adopt?.(population, scores);
    this.beginFirst();
  }

  ask(): Population {
    const { sieve, progress, strategies } = this;
    while (sieve.isDone) {
      // A caller who goes on past the last solution gets old ones again.
      const remembers = !progress.noisy && !this.#enumerating.hasBegun && !this.isExhausted;
      sieve.load(strategies[this.turn].ask(), remembers);
      if (sieve.isDone) this.endGeneration();
    }
    return sieve.batchOf(strategies[this.turn].population);
  }

  tell(costs: Float64Array, violations: Float64Array): void {
    const { sieve, progress } = this;
    progress.evaluations += costs.length;
    this.findings.drifts = this.strategies[this.turn] === this.#learning;
    sieve.tell(
      this.strategies[this.turn].population,
      costs,
      violations,
      progress.noisy ? undefined : this.findings,
    );
    if (sieve.isDone) this.endGeneration();
  }

  model(): Model {
    const strategy = this.strategies[this.turn];
    const model =
      strategy.model?.() ?? (this.findings.isEmpty ? this.#learning.model() : this.findings.model());
    return this.withCycle(model);
  }

  finalModel(): Model {
    return this.progress.noisy || this.findings.isEmpty
      ? this.model()
      : this.withCycle(this.findings.model());
  }

  private withCycle(model: Model): Model {
    const { restarts, noisy, interactions } = this.progress;
    const { phase } = this.strategies[this.turn];
    return {
      ...model,
      interactions: noisy ? undefined : interactions,
      cycle: { phase, restarts, ...(!noisy && { reached: this.findings.reached }) },
    };
  }

  private endGeneration(): void {
    const { progress, strategies, sieve } = this;
    const strategy = strategies[this.turn];
    const scores = progress.scoresOf(sieve.scores);
    progress.observe(strategy.population, scores);
    if (progress.gained && !strategy.knewBest) this.findings.countCycle();
    if (strategy !== this.#fitting && !progress.noisy) this.#fitting.witness(strategy.population, scores);
    const isOver = strategy.tell(scores);
    if (progress.noisy || (strategy === this.#enumerating && !isOver)) return;
    if (!this.giveWay(strategy) && isOver) this.passTurn();
    if (sieve.memory.isWhole && progress.evaluations >= REMEMBERED_EVALUATIONS && !this.#enumerating.hasBegun)
      sieve.memory.forget();
  }

  /** Whether another strategy has taken the turn. Those that come last have the first claim. */
  private giveWay(strategy: Strategy): boolean {
    const { strategies, progress } = this;
    for (const other of this.#claimants) {
      const takes =
        (strategies[other].claim?.(strategy) && strategies[other].begin()) ||
        (progress.gained && other < this.turn && strategies[other].reclaim?.(strategy));
      if (!takes) continue;
      this.turn = other;
      return true;
    }
    return false;
  }

  private beginFirst(): void {
    this.turn = this.strategies.findIndex((strategy) => strategy.begin());
  }

  private passTurn(): void {
    const { progress, strategies } = this;
    // With no budget left, a restart would only be counted.
    if (progress.left <= 0 && strategies[this.turn] !== this.#enumerating) return;
    do {
      this.turn = (this.turn + 1) % strategies.length;
      if (this.turn === 0 && !this.isExhausted) progress.restart();
    } while (!strategies[this.turn].begin());
  }
}
