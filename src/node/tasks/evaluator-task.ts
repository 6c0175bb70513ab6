import { createBatchEvaluator } from '../../evaluation/batch.js';
import { createConcurrentEvaluator } from '../../evaluation/evaluator.js';
import type { FailurePolicy } from '../../evaluation/failed-calls.js';
import { type Evaluate, type EvaluateBatch, Thrown } from '../../evaluation/outcome.js';
import type { CheckedProblem } from '../../problem/problem.js';
import { Population } from '../../space/population.js';
import { failureOfCall } from '../load/failure.js';
import { loadProgram } from '../load/load.js';
import { currentThreadId } from '../process/descendants.js';
import { Pulse, type Tasks } from '../process/job-protocol.js';
import type { TaskContext } from '../worker/context.js';

type EvaluateRequest = Extract<Tasks['evaluator']['request'], { type: 'evaluate' }>;
type BatchRequest = Extract<Tasks['evaluator']['request'], { type: 'evaluateBatch' }>;

/** One of a run's `workers`: it scores the strings that it is sent, until it is ended. */
export async function evaluatorTask(context: TaskContext<'evaluator'>): Promise<void> {
  const { program, report } = context;
  const { pulse } = context.input;
  const beat = (): void => void Atomics.add(pulse, Pulse.beats, 1);
  pulse[Pulse.thread] = currentThreadId();
  setInterval(beat, Pulse.milliseconds).unref();
  const { problemWith, inputs } = await loadProgram(program);
  let problem: CheckedProblem;
  let evaluate: Evaluate | undefined;
  let evaluateBatch: EvaluateBatch | undefined;
  let policy: FailurePolicy;
  let lingers = false;
  const draws = { happened: false };

  const score = async ({ id, string, seed, evaluation }: EvaluateRequest): Promise<void> => {
    context.currentInput = () => string;
    evaluate ??= createConcurrentEvaluator(problem, seed, draws, policy, () => (lingers = true));
    beat();
    try {
      const since = performance.now();
      const started = evaluate(new Population(string, string.length), 0, evaluation);
      const outcome = await started;
      const meter = {
        seconds: (performance.now() - since) / 1000,
        promised: started instanceof Promise,
        draws,
      };
      report({ id, outcomes: [outcome], meter, lingers, inputs: inputs.take() });
    } catch (error) {
      report({ id, failure: failureOfCall(error, program, string), lingers, inputs: inputs.take() });
    }
  };

  const scoreBatch = async ({ id, calls, seed }: BatchRequest): Promise<void> => {
    context.currentInput = () => calls[0].string;
    evaluateBatch ??= createBatchEvaluator(problem, seed, draws, policy, () => (lingers = true));
    beat();
    const since = performance.now();
    const outcomes = (await evaluateBatch(calls)).map((outcome, j) =>
      outcome instanceof Thrown
        ? { thrown: failureOfCall(outcome.error, program, calls[j].string) }
        : outcome,
    );
    const meter = { seconds: (performance.now() - since) / 1000, promised: true, draws };
    report({ id, outcomes, meter, lingers, inputs: inputs.take() });
  };

  for (;;) {
    const request = await context.nextRequest();
    if (request.type === 'evaluate') void score(request);
    else if (request.type === 'evaluateBatch') void scoreBatch(request);
    else {
      context.currentInput = evaluate = evaluateBatch = undefined;
      ({ policy } = request);
      draws.happened = false;
      problem = await problemWith(request.overrides);
      report({ id: request.id, outcomes: [], inputs: inputs.take() });
    }
  }
}
