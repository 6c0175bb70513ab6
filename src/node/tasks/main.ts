// The thread that runs the user's code. It does one task, and turns each way of failing into a `Failure`.
import { once } from 'node:events';
import { type MessagePort, parentPort, receiveMessageOnPort, workerData } from 'node:worker_threads';
import { withPrograms } from '../../evaluation/programs.js';
import { SECRET_FINDER } from '../../space/cut.js';
import { UsageError } from '../../space/usage-error.js';
import { failureOf, failureOfCall } from '../load/failure.js';
import { loads } from '../load/load.js';
import { Control } from '../process/control.js';
import type { Assignment, CutOffReason, FromWorker, TaskKind, Tasks } from '../process/job-protocol.js';
import { asSystemEnvironment } from '../system/environment.js';
import { findSecrets, secretsIn } from '../system/secrets.js';
import type { TaskContext } from '../worker/context.js';
import { Outbox } from '../worker/outbox.js';
import { capturePrints } from '../worker/prints.js';
import { evaluatorTask } from './evaluator-task.js';
import { runTask } from './run-task.js';
import { sweepTask } from './sweep-task.js';

const TASKS: { [Kind in TaskKind]: (context: TaskContext<Kind>) => Promise<void> } = {
  run: runTask,
  sweep: sweepTask,
  evaluator: evaluatorTask,
  // Loaded on demand, so that a run does not wait for them.
  ask: async (context) => (await import('./ask-task.js')).askTask(context),
  analysis: async (context) => (await import('./analysis-task.js')).analysisTask(context),
};

const port = parentPort as MessagePort;

function post(message: FromWorker): void {
  const secrets = secretsIn(message);
  if (secrets.length > 0) port.postMessage({ type: 'secrets', secrets } satisfies FromWorker);
  port.postMessage(message);
}

/** Messages wait in the port until they are asked for, and the port keeps the thread alive only meanwhile. */
async function receive<T>(): Promise<T> {
  return (await once(port, 'message'))[0];
}

async function work<Kind extends TaskKind>(assignment: Assignment<Kind>): Promise<void> {
  const outbox = new Outbox<Tasks[Kind]['report']>((reports) => post({ type: 'reports', reports }));
  const context: TaskContext<Kind> = {
    ...assignment,
    control: new Control(workerData),
    report: (report) => outbox.add(report),
    nextRequest: () => receive(),
    pollRequest: () => (context.control.hasRequests ? receiveMessageOnPort(port)?.message : undefined),
    askForTime: (milliseconds) => post({ type: 'finishing', milliseconds }),
    share: (tally) => post({ type: 'share', tally }),
  };
  capturePrints(context.control, (text) => post({ type: 'output', text }));

  let over = false;
  const fail = (error: unknown, describe = failureOf): void => {
    if (over) return;
    over = true;
    const failure = describe(error, context.program, context.currentInput?.());
    // A flag or a setting is at fault, and no line of the file.
    if (error instanceof UsageError && Object.hasOwn(context.overrides.options ?? {}, error.subject ?? ''))
      delete failure.location;
    context.onFailure?.(failure);
    outbox.flush();
    if (!context.onFailure) post({ type: 'failed', failure });
  };
  const failAndExit = (error: unknown): void => {
    fail(error);
    process.exit();
  };
  process.on('uncaughtException', failAndExit);
  process.on('unhandledRejection', failAndExit);
  process.on('beforeExit', () => fail(new Error('The code is waiting for a promise that can never settle.')));
  process.on('exit', (code) => fail(new Error(`The code called process.exit(${code}).`)));

  const pbilCutOff = (reason: CutOffReason, seconds: number): void => {
    const string = context.currentInput?.();
    // Between two calls the search may be half way through an update.
    if (over || !string) return;
    over = true;
    const { location, input } = failureOf(new Error(), context.program, string);
    context.onCutOff?.(reason, { seconds, location, input });
    outbox.flush();
    post({ type: 'abandoned' });
  };
  const pbilLocate = (): void =>
    post({ type: 'located', location: failureOf(new Error(), context.program).location });
  Object.defineProperties(globalThis, {
    pbilCutOff: { value: pbilCutOff },
    pbilLocate: { value: pbilLocate },
    [SECRET_FINDER]: { value: findSecrets },
  });
  // An evaluator answers to another worker, which has loaded the file already.
  if (context.kind !== 'evaluator') {
    loads.once('begin', () => post({ type: 'loading', isLoading: true }));
    loads.once('end', () => post({ type: 'loading', isLoading: false }));
  }

  await withPrograms(async () => {
    await TASKS[context.kind](context).catch((error) =>
      fail(error, context.kind === 'run' ? failureOfCall : failureOf),
    );
    over = true;
  });
  outbox.flush();
  post({ type: 'finished' });
}

process.env = asSystemEnvironment(process.env);
void receive<Assignment>().then(work);
