import { Population } from '../../engine/population.js';
import { createEvaluator, type Evaluate } from '../../experiment/evaluation.js';
import type { TaskContext } from './context.js';
import { failureOf } from './failure.js';
import { loadProgram } from './load.js';

/** One of a run's `workers`: it scores the strings that it is sent, until it is ended. */
export async function evaluatorTask(context: TaskContext<'evaluator'>): Promise<void> {
  const { program, report } = context;
  const { problemWith } = await loadProgram(program);
  let evaluate: Evaluate;

  const score = async (id: number, string: Uint8Array): Promise<void> => {
    context.currentInput = () => string;
    try {
      report({ id, outcome: await evaluate(new Population(string, string.length), 0) });
    } catch (error) {
      report({ id, failure: failureOf(error, program, string) });
    }
  };

  for (;;) {
    const request = await context.nextRequest();
    if (request.type === 'evaluate') void score(request.id, request.string);
    else {
      context.currentInput = undefined;
      evaluate = createEvaluator(await problemWith(request.overrides));
      report({ id: request.id, outcome: 0 });
    }
  }
}
