// The thread that runs the user's code. It does one task, and turns each way of failing into a `Failure`.
import { once } from 'node:events';
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { Control } from '../control.js';
import type { Assignment, FromWorker, TaskKind } from '../job-protocol.js';
import type { TaskContext } from './context.js';
import { failureOf } from './failure.js';
import { capturePrints } from './prints.js';
import { runTask } from './run-task.js';

const TASKS: { [Kind in TaskKind]: (context: TaskContext<Kind>) => Promise<void> } = { run: runTask };

const port = parentPort as MessagePort;
const post = (message: FromWorker): void => port.postMessage(message);

async function work<Kind extends TaskKind>(assignment: Assignment<Kind>): Promise<void> {
  const context: TaskContext<Kind> = {
    ...assignment,
    control: new Control(workerData),
    report: (report) => post({ type: 'report', report }),
    share: (tally) => post({ type: 'share', tally }),
  };
  capturePrints(context.control, (text) => post({ type: 'output', text }));

  let over = false;
  const fail = (error: unknown): void => {
    if (over) return;
    over = true;
    const failure = failureOf(error, context.program, context.currentInput?.());
    if (context.onFailure) context.onFailure(failure);
    else post({ type: 'failed', failure });
  };
  const failAndExit = (error: unknown): void => {
    fail(error);
    process.exit();
  };
  process.on('uncaughtException', failAndExit);
  process.on('unhandledRejection', failAndExit);
  process.on('beforeExit', () => fail(new Error('The code is waiting for a promise that can never settle.')));
  process.on('exit', (code) => fail(new Error(`The code called process.exit(${code}).`)));

  await TASKS[context.kind](context).catch(fail);
  over = true;
  post({ type: 'finished' });
}

void once(port, 'message').then(([assignment]) => work(assignment));
