import { setImmediate } from 'node:timers/promises';
import { Analyzer } from '../../analysis/analyzer.js';
import { Scorer } from '../../analysis/scorer.js';
import { failureOf } from '../load/failure.js';
import { loadProgram } from '../load/load.js';
import type { TaskContext } from '../worker/context.js';

const CANCELLED = Symbol('cancelled');

/** Answers questions until the job is stopped. */
export async function analysisTask(context: TaskContext<'analysis'>): Promise<void> {
  const { control, report, program } = context;
  const { problemWith } = await loadProgram(program);
  const scorer = new Scorer(await problemWith(context.overrides), {
    attention: control.flags,
    async onAttention(progress) {
      control.takeAttention();
      // During a question the only request is to cancel it.
      if (control.stopping || context.pollRequest()) throw CANCELLED;
      report({ type: 'progress', progress });
      await setImmediate();
    },
  });
  const analyzer = new Analyzer(scorer);
  context.currentInput = () => scorer.input;

  for (let request; !control.stopping && (request = await context.nextRequest());) {
    if (request.type !== 'ask') continue;
    try {
      report({ type: 'answer', answer: await analyzer.ask(request.kind, request.query) });
    } catch (error) {
      report(
        error === CANCELLED
          ? { type: 'cancelled' }
          : { type: 'refused', failure: failureOf(error, program, scorer.input) },
      );
    }
  }
}
