import type { ResolvedOptions } from '../algorithms/options.js';
import { createConcurrentEvaluator, createEvaluator } from '../evaluation/evaluator.js';
import { guarded } from '../evaluation/failed-calls.js';
import type { CallResult, Evaluate } from '../evaluation/outcome.js';
import type { CheckedProblem } from '../problem/problem.js';
import type { Population } from '../space/population.js';
import type { Draws } from '../space/seeded-random.js';
import { UsageError } from '../space/usage-error.js';

/** What the calls on a thread have shown of the function. */
export interface CallMeter {
  seconds: number;
  promised: boolean;
  draws: Draws;
}

/** A lane on another thread always gives a promise, so its thread measures the calls. */
export type Lane = Evaluate & { meter?: CallMeter };

/** Gives a thread's lane for the run of that seed. */
export type Thread = (seed: number, draws: Draws) => Lane;

/** What tells whether `workers` and `concurrency` were of use. */
export interface ParallelUse {
  largestGeneration: number;
  /** No call gave a promise. */
  synchronous: boolean;
  /** The time inside the calls, summed over the threads; 0 without `workers`. */
  callSeconds: number;
  /** The time during which a call was in flight. */
  waitSeconds: number;
}

/** Evaluates ahead within a generation, one string on each lane, and hands the outcomes back in order. */
export class ParallelEvaluator {
  private readonly idle: Lane[];
  private readonly ahead = new Map<number, Promise<CallResult>>();
  private population?: Population;
  private next = 0;
  private end = 0;
  /** The number of the generation's first evaluation. */
  private first = 0;
  private largestGeneration = 0;
  private promised = false;
  private inFlight = 0;
  private busySince = 0;
  private waitSeconds = 0;

  /** `allowance` is how many evaluations the run can still use, with the one being asked for. */
  constructor(
    private readonly lanes: readonly Lane[],
    private readonly allowance: () => number,
  ) {
    this.idle = [...lanes];
  }

  /** Calls that were started, but that the run has not used. */
  get unused(): number {
    return this.ahead.size;
  }

  get use(): ParallelUse {
    const meters = [...new Set(this.lanes)].flatMap(({ meter }) => meter ?? []);
    return {
      largestGeneration: this.largestGeneration,
      synchronous: !this.promised && !meters.some(({ promised }) => promised),
      callSeconds: meters.reduce((sum, { seconds }) => sum + seconds, 0),
      waitSeconds: this.waitSeconds,
    };
  }

  readonly evaluate: Evaluate = (population, index, evaluation = 0) => {
    this.first = evaluation - index;
    if (index === 0 || !this.population) this.next = index;
    this.population = population;
    this.largestGeneration = Math.max(this.largestGeneration, population.size);
    this.end = Math.min(population.size, index + this.allowance());
    this.startMore();
    const outcome = this.ahead.get(index) as Promise<CallResult>;
    this.ahead.delete(index);
    return outcome;
  };

  /** Scores a string that is not of the generation, once the calls in flight have settled. */
  readonly evaluateAside: Evaluate = async (population, index, evaluation) => {
    await this.close();
    return this.lanes[0](population, index, evaluation);
  };

  /** Starts nothing more, and resolves once the calls in flight have settled. */
  async close(): Promise<void> {
    this.end = 0;
    await Promise.allSettled(this.ahead.values());
  }

  private startMore(): void {
    for (let lane; this.next < this.end && (lane = this.idle.shift()); this.next++) {
      const outcome = this.run(lane, this.population as Population, this.next);
      // A failure is reported in its turn, as in a serial run.
      outcome.catch(() => undefined);
      this.ahead.set(this.next, outcome);
    }
  }

  private async run(lane: Lane, population: Population, index: number): Promise<CallResult> {
    if (this.inFlight++ === 0) this.busySince = performance.now();
    const started = lane(population, index, this.first + index);
    this.promised ||= !lane.meter && started instanceof Promise;
    const outcome = await started;
    if (--this.inFlight === 0) this.waitSeconds += (performance.now() - this.busySince) / 1000;
    this.idle.push(lane);
    this.startMore();
    return outcome;
  }
}

/** One lane for each call that may be in flight. */
export function lanesFor(
  problem: CheckedProblem,
  options: ResolvedOptions,
  draws: Draws,
  threads?: readonly Thread[],
): Lane[] {
  const { workers = 1, concurrency = 1, seed } = options;
  if (workers > 1 && !threads) {
    throw new UsageError(
      "workers needs a file for its threads to load: use runFile from 'pbil-lab/node'.",
      'workers',
    );
  }
  const each = threads?.map((thread) => thread(seed, draws)) ?? [
    concurrency > 1
      ? createConcurrentEvaluator(problem, seed, draws, options)
      : guarded(createEvaluator(problem, seed, draws), options),
  ];
  return Array.from({ length: concurrency }, () => each).flat();
}
