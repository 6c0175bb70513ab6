import type { ResolvedOptions } from '../algorithms/options.js';
import { createBatchEvaluator } from '../evaluation/batch.js';
import { createConcurrentEvaluator, createEvaluator } from '../evaluation/evaluator.js';
import { guarded } from '../evaluation/failed-calls.js';
import {
  type Call,
  type CallResult,
  type Evaluate,
  type EvaluateBatch,
  resultOrThrow,
  type Settled,
  Thrown,
} from '../evaluation/outcome.js';
import type { CheckedProblem } from '../problem/problem.js';
import { Population } from '../space/population.js';
import { type Draws, withSeededRandom } from '../space/seeded-random.js';
import { UsageError } from '../space/usage-error.js';

/** What the calls on a thread have shown of the function. */
export interface CallMeter {
  seconds: number;
  promised: boolean;
  draws: Draws;
}

/** A lane on another thread always gives a promise, so its thread measures the calls. It has `batch` where the problem has `batchFitness`. */
export type Lane = Evaluate & { meter?: CallMeter; batch?: EvaluateBatch };

/** Gives a thread's lane for the run of that seed. */
export type Thread = (seed: number, draws: Draws, isBatched: boolean) => Lane;

/** What tells whether `workers` and `concurrency` were of use. */
export interface ParallelUse {
  largestGeneration: number;
  /** No call gave a promise. */
  synchronous: boolean;
  /** The time inside the calls, summed over the threads; 0 without `workers`. */
  callSeconds: number;
  /** The time during which a call was in flight. */
  waitSeconds: number;
  /** The time that calls were in flight, summed over them. */
  slotSeconds: number;
  /** The calls were of `batchFitness`. */
  batched?: true;
}

/** What the evaluator needs of its run. */
interface Schedule {
  /** How many evaluations may have been started, from the one under way on. */
  allowance(): number;
  /** The generations that follow the open one. */
  upcoming(): readonly Population[];
  /** An outcome from before the run was resumed. */
  recall(evaluation: number): CallResult | undefined;
  onFinished(evaluation: number, outcome: Settled): void;
}

/** What one lane scores at once: a string, or a batch. */
interface Job {
  calls: Call[];
  done: Promise<Settled[]>;
  settle(outcomes: Settled[]): void;
  outcomes?: Settled[];
}

/** Starts evaluations ahead of their turn, as lanes come free, and hands the outcomes back in order. */
export class ParallelEvaluator {
  readonly isBatched: boolean;
  private readonly idle: Lane[];
  /** By the number of the evaluation, until the run has taken its outcome. */
  private readonly started = new Map<number, { job: Job; place: number }>();
  /** Jobs that the run waits for, which take the next free lane. */
  private readonly urgent: Job[] = [];
  /** A check for noise that goes with the next batch. */
  private rider?: Call;
  private population?: Population;
  /** The numbers of the generation's first evaluation, of the next to start, and of the first that may not. */
  private first = 0;
  private next = 0;
  private end = 0;
  private hasFailed = false;
  private largestGeneration = 0;
  private promised = false;
  private inFlight = 0;
  private busySince = 0;
  private waitSeconds = 0;
  private slotSeconds = 0;

  constructor(
    private readonly lanes: readonly Lane[],
    private readonly schedule: Schedule,
  ) {
    this.idle = [...lanes];
    this.isBatched = lanes[0].batch !== undefined;
  }

  /** Evaluations that were started, but that the run has not used. */
  get unused(): number {
    return this.started.size;
  }

  get use(): ParallelUse {
    const meters = [...new Set(this.lanes)].flatMap(({ meter }) => meter ?? []);
    return {
      largestGeneration: this.largestGeneration,
      synchronous: !this.isBatched && !this.promised && !meters.some(({ promised }) => promised),
      callSeconds: meters.reduce((sum, { seconds }) => sum + seconds, 0),
      waitSeconds: this.waitSeconds,
      slotSeconds: this.slotSeconds,
      ...(this.isBatched && { batched: true }),
    };
  }

  readonly evaluate: Evaluate = (population, index, evaluation = 0) => {
    this.aimAt(population, index, evaluation);
    this.end = evaluation + Math.max(1, this.schedule.allowance());
    this.startMore();
    return this.take(evaluation);
  };

  /** Scores a string that is of no generation. Nothing else starts meanwhile, unless the run `goesOn`. */
  evaluateAside(check: Call, goesOn = false): ReturnType<Evaluate> {
    if (!goesOn) this.end = 0;
    if (this.schedule.recall(check.evaluation) === undefined) this.urgent.push(this.jobOf([check]));
    this.startMore();
    return this.take(check.evaluation);
  }

  /** Scores such a string in the first batch of a generation that begins at evaluation `first`. */
  evaluateWith(check: Call, population: Population, first: number): ReturnType<Evaluate> {
    this.aimAt(population, 0, first);
    this.end = first + this.schedule.allowance() - 1;
    if (this.schedule.recall(check.evaluation) === undefined) this.rider = check;
    this.startMore();
    if (!this.rider) return this.take(check.evaluation);
    this.rider = undefined;
    return this.evaluateAside(check);
  }

  /** Starts nothing more, and resolves once the calls in flight have settled. */
  async close(): Promise<void> {
    this.end = 0;
    await Promise.all(Array.from(this.started.values(), ({ job }) => job.done));
  }

  private aimAt(population: Population, index: number, evaluation: number): void {
    this.population = population;
    this.first = evaluation - index;
    this.next = Math.max(this.next, evaluation);
    this.largestGeneration = Math.max(this.largestGeneration, population.size);
  }

  /** A failure is reported in its turn, as in a serial run. */
  private take(evaluation: number): ReturnType<Evaluate> {
    const known = !this.started.has(evaluation) && this.schedule.recall(evaluation);
    if (known !== false && known !== undefined) return known;
    // Every lane is busy with earlier calls, or a later call has failed.
    if (known === undefined) this.urgent.push(this.jobOf(this.nextCalls()));
    this.startMore();
    const { job, place } = this.started.get(evaluation) as { job: Job; place: number };
    this.started.delete(evaluation);
    return job.outcomes
      ? resultOrThrow(job.outcomes[place])
      : job.done.then((outcomes) => resultOrThrow(outcomes[place]));
  }

  private startMore(): void {
    while (this.idle.length > 0) {
      let job = this.urgent.shift();
      if (!job) {
        const calls = this.hasFailed ? [] : this.nextCalls();
        if (calls.length === 0) return;
        job = this.jobOf(this.rider ? [this.rider, ...calls] : calls);
        this.rider = undefined;
      }
      void this.run(this.idle.shift() as Lane, job);
    }
  }

  /** One string, or a lane's share of a generation. None if no more may start. */
  private nextCalls(): Call[] {
    const calls: Call[] = [];
    if (this.next >= this.end) return calls;
    let { first } = this;
    for (const population of [this.population as Population, ...this.schedule.upcoming()]) {
      const share = this.isBatched ? Math.ceil(population.size / this.lanes.length) : 1;
      const end = Math.min(this.end, first + population.size);
      for (; this.next < end && calls.length < share; this.next++)
        if (this.schedule.recall(this.next) === undefined)
          calls.push({ string: population.at(this.next - first), evaluation: this.next });
      if (calls.length > 0) break;
      first += population.size;
    }
    return calls;
  }

  private jobOf(calls: Call[]): Job {
    const job = { calls } as Job;
    job.done = new Promise((resolve) => (job.settle = resolve));
    calls.forEach(({ evaluation }, place) => this.started.set(evaluation, { job, place }));
    return job;
  }

  private async run(lane: Lane, job: Job): Promise<void> {
    const { calls } = job;
    const since = performance.now();
    if (this.inFlight++ === 0) this.busySince = since;
    let outcomes: Settled[];
    try {
      outcomes = lane.batch ? await lane.batch(calls) : [await this.callOne(lane, calls[0])];
    } catch (error) {
      outcomes = calls.map(() => new Thrown(error));
    }
    const now = performance.now();
    this.slotSeconds += (now - since) / 1000;
    if (--this.inFlight === 0) this.waitSeconds += (now - this.busySince) / 1000;
    this.hasFailed ||= outcomes.some((outcome) => outcome instanceof Thrown);
    calls.forEach(({ evaluation }, place) => this.schedule.onFinished(evaluation, outcomes[place]));
    job.settle((job.outcomes = outcomes));
    this.idle.push(lane);
    this.startMore();
  }

  private callOne(lane: Lane, { string, evaluation }: Call): ReturnType<Evaluate> {
    const called = withSeededRandom(() => lane(new Population(string, string.length), 0, evaluation));
    this.promised ||= !lane.meter && called instanceof Promise;
    return called;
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
  const own = (): Lane => {
    const lane: Lane =
      concurrency > 1
        ? createConcurrentEvaluator(problem, seed, draws, options)
        : guarded(createEvaluator(problem, seed, draws), options);
    if (problem.batchFitness) lane.batch = createBatchEvaluator(problem, seed, draws, options);
    return lane;
  };
  const each = threads?.map((thread) => thread(seed, draws, problem.batchFitness !== undefined)) ?? [own()];
  return Array.from({ length: concurrency }, () => each).flat();
}
