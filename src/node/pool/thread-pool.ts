import { type FailurePolicy, skip, TimeoutError } from '../../evaluation/failed-calls.js';
import {
  type Evaluate,
  type EvaluateBatch,
  resultOrThrow,
  type Settled,
  Thrown,
} from '../../evaluation/outcome.js';
import type { Overrides } from '../../problem/overrides.js';
import type { Inputs } from '../../records/sweep.js';
import type { CallMeter, Lane, Thread } from '../../search/parallel.js';
import type { Draws } from '../../space/seeded-random.js';
import { FailureError } from '../compile/program.js';
import type { InputWatch } from '../load/input-watch.js';
import type { Tasks } from '../process/job-protocol.js';
import { ScratchFiles } from '../system/inputs.js';
import { BlockedError, EvaluatorThread, type Origin } from './evaluator-thread.js';

type Scoring = Exclude<Tasks['evaluator']['request'], { type: 'load' }>;
/** A request for scores, given its id. */
type Request = (id: number) => Scoring;

/** The threads behind `workers` and `evaluationTimeout`. They are kept from one trial of a sweep to the next. */
export class ThreadPool {
  private readonly seats: Seat[] = [];
  private readonly scratch = new ScratchFiles();

  /** What the threads read and write is added to `inputs`. */
  constructor(
    private readonly origin: Origin,
    private readonly inputs: InputWatch,
  ) {}

  /** Loads the problem afresh on that many threads. One worker is the search's own thread, unless it may have to be replaced. */
  async load(
    workers = 1,
    overrides: Overrides,
    { onFailure, evaluationTimeout }: FailurePolicy = {},
  ): Promise<Thread[] | undefined> {
    if (workers === 1 && evaluationTimeout === undefined) return undefined;
    while (this.seats.length < workers) this.addSeat();
    this.origin.control.threads = this.seats.length;
    const used = this.seats.slice(0, workers);
    await Promise.all(used.map((seat) => seat.load(overrides, { onFailure, evaluationTimeout })));
    return used.map((seat) => (seed, draws, isBatched) => seat.lane(seed, draws, isBatched));
  }

  private addSeat(): void {
    const note = (inputs: Inputs): Error | undefined => {
      this.inputs.add(inputs);
      return this.scratch.claim(seat, inputs);
    };
    const seat: Seat = new Seat(() => new EvaluatorThread(this.origin, note));
    this.seats.push(seat);
  }
}

/** The place of one worker. Its thread is replaced when a call that timed out cannot be ended otherwise. */
class Seat {
  private thread?: EvaluatorThread;
  private loading?: Promise<void>;
  private overrides: Overrides = {};
  private policy: FailurePolicy = {};
  /** Calls that were blocked together are made again here, one at a time, to find the one at fault. */
  private alone?: Seat;
  private retries: Promise<unknown> = Promise.resolve();

  constructor(private readonly startThread: () => EvaluatorThread) {}

  load(overrides: Overrides, policy: FailurePolicy): Promise<void> {
    [this.overrides, this.policy] = [overrides, policy];
    this.alone?.thread?.end();
    this.alone = undefined;
    if (this.thread?.isFree) return (this.loading = this.prepare(this.thread));
    this.thread?.end();
    return (this.loading = this.prepare((this.thread = this.startThread())));
  }

  lane(seed: number, draws: Draws, isBatched: boolean): Lane {
    const meter = { seconds: 0, promised: false, draws };
    // Copies, since posting a view would send all the memory behind it.
    const lane: Evaluate = async (population, index, evaluation) => {
      const string = population.at(index).slice();
      const [outcome] = await this.score(
        (id) => ({ type: 'evaluate', id, string, seed, evaluation }),
        1,
        meter,
      );
      return resultOrThrow(outcome);
    };
    const batch: EvaluateBatch = (given) => {
      const calls = given.map(({ string, evaluation }) => ({ string: string.slice(), evaluation }));
      return this.score((id) => ({ type: 'evaluateBatch', id, calls, seed }), calls.length, meter);
    };
    return Object.assign(lane, { meter }, isBatched && { batch });
  }

  private async prepare(thread: EvaluatorThread): Promise<void> {
    const { overrides, policy } = this;
    thread.watch(undefined);
    await thread.ask((id) => ({ type: 'load', id, overrides, policy }));
    thread.watch(policy.evaluationTimeout);
  }

  private async score(request: Request, count: number, meter: CallMeter): Promise<Settled[]> {
    if (!this.thread || this.thread.isRetired)
      this.loading = this.prepare((this.thread = this.startThread()));
    const { thread } = this;
    await this.loading;
    const since = performance.now();
    try {
      const answer = await thread.ask(request);
      meter.seconds += answer.meter?.seconds ?? 0;
      meter.promised ||= answer.meter?.promised ?? false;
      meter.draws.happened ||= answer.meter?.draws.happened ?? false;
      return answer.outcomes.map((outcome) =>
        typeof outcome !== 'number' && 'thrown' in outcome
          ? new Thrown(new FailureError(outcome.thrown))
          : outcome,
      );
    } catch (error) {
      if (!(error instanceof BlockedError)) throw error;
      meter.seconds += (performance.now() - since) / 1000;
      if (error.calls > 1) return this.scoreAlone(request, count, meter);
      const timeout = new TimeoutError(this.policy.evaluationTimeout as number);
      if (this.policy.onFailure === 'skip') return Array.from({ length: count }, () => skip(timeout));
      throw timeout;
    }
  }

  private scoreAlone(request: Request, count: number, meter: CallMeter): Promise<Settled[]> {
    const alone = (this.alone ??= new Seat(this.startThread));
    [alone.overrides, alone.policy] = [this.overrides, this.policy];
    const outcome = this.retries.then(() => alone.score(request, count, meter));
    this.retries = outcome.catch(() => undefined);
    return outcome;
  }
}
