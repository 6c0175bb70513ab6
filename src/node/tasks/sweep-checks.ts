import { isDeepStrictEqual } from 'node:util';
import type { CheckedProblem } from '../../problem/problem.js';
import { describeMismatch, findMismatch, type StoredScore } from '../../search/rescore.js';
import { failureOf } from '../load/failure.js';
import type { LoadedProgram } from '../load/load.js';
import type { Check, Checked, Subject } from '../messages/sweep-task.js';
import { takeWitness } from '../sweep/witnesses.js';
import type { TaskContext } from '../worker/context.js';
import { TrialTimer } from './trial-timer.js';

/** So many stored strings of a size are always scored again, and the others while there is time. */
const LEAST_RESCORED = 3;
const RESCORING_MILLISECONDS = 200;

/** Answers questions about how a problem scores and how long it takes. It loads each problem and size in turn. */
export class Checker {
  private held?: {
    overrides: Subject['overrides'];
    problem: CheckedProblem;
    timer: TrialTimer;
    loadSeconds: number;
  };

  constructor(
    private readonly context: TaskContext<'sweep'>,
    private readonly loaded: LoadedProgram,
  ) {}

  async answer(check: Check, { overrides, options }: Subject): Promise<Checked> {
    if (check.type === 'inputs') return { inputs: this.loaded.inputs.current(check.stored) };
    try {
      if (!this.held || !isDeepStrictEqual(this.held.overrides, overrides)) {
        const since = performance.now();
        const problem = await this.loaded.problemWith(overrides);
        const loadSeconds = (performance.now() - since) / 1000;
        this.held = {
          overrides,
          problem: this.announcingCalls(problem),
          timer: new TrialTimer(problem),
          loadSeconds,
        };
      }
      const { problem, timer, loadSeconds } = this.held;
      if (check.type === 'rescore') return { mismatch: await rescore(problem, check.stored) };
      if (check.type === 'time') {
        this.context.report({ type: 'calling' });
        return { seconds: loadSeconds + (await timer.secondsOf(options)) };
      }
      const witness = await takeWitness(problem, options, check.number, check.seed);
      return { witness: witness && { problem: overrides.problem, ...witness } };
    } catch (error) {
      return { failure: failureOf(error, this.context.program) };
    }
  }

  /** So that the lane can tell a call that hangs from many that are slow. */
  private announcingCalls(problem: CheckedProblem): CheckedProblem {
    const announced =
      <Input>(call: (x: Input) => unknown) =>
      (x: Input): unknown => {
        this.context.report({ type: 'calling' });
        return call(x);
      };
    const { fitness, batchFitness, violation } = problem;
    return {
      ...problem,
      fitness: announced(fitness),
      batchFitness: batchFitness && announced(batchFitness),
      violation: violation && announced(violation),
    };
  }
}

async function rescore(problem: CheckedProblem, scores: StoredScore[]): Promise<string | undefined> {
  const until = performance.now() + RESCORING_MILLISECONDS;
  for (const [index, stored] of scores.entries()) {
    // Each noisy string adds a chance of a false alarm.
    if (index >= LEAST_RESCORED && (problem.noisy || performance.now() > until)) break;
    const mismatch = await findMismatch(problem, [stored]);
    if (mismatch) return describeMismatch(mismatch);
  }
  return undefined;
}
