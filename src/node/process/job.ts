import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { parseOptions } from '../../algorithms/options.js';
import type { Failure } from '../../records/events.js';
import { UsageError } from '../../space/usage-error.js';
import { FailureError, mayCallProgram, type Program } from '../compile/program.js';
import type { FitnessSource, OutputMessage, WaitingMessage } from '../messages/run.js';
import { learnSecrets } from '../system/secrets.js';
import { withAddressLimit } from './address-space.js';
import { Deadline } from './deadline.js';
import type {
  Assignment,
  FromSupervisor,
  TallyReading,
  TaskKind,
  Tasks,
  ToSupervisor,
} from './job-protocol.js';
import { killSupervisor, USES_PROCESS_GROUPS } from './process-tree.js';
import { StandardStreams } from './standard-streams.js';
import { takeSupervisor } from './supervisor-process.js';

/** The supervisor ends a worker that ignores Stop; this is for a supervisor that does too. */
const KILL_MILLISECONDS = 900;

type PythonFinder = (file: string) => Promise<string | undefined>;
let findPython: PythonFinder | undefined;

/** For the editor: from now on, each job asks `finder` which interpreter `program('python3')` means in its file. */
export function choosePythonWith(finder: PythonFinder): void {
  findPython = finder;
}

interface JobListener<Kind extends TaskKind> {
  report(report: Tasks[Kind]['report']): void;
  output(message: OutputMessage): void;
  waiting?(message: WaitingMessage, tally?: TallyReading): void;
}

export interface JobOutcome {
  /** Why the task could not finish, unless it was stopped. */
  failure?: Failure;
  /** The newest counts, if the worker was cut off during a search. */
  tally?: TallyReading;
  /** How long the call had taken, if one was cut off. */
  callSeconds?: number;
  /** That call hung past `maxSeconds`. */
  overdue?: boolean;
}

/** One task on the user's code, in a process of its own. */
export class Job<Kind extends TaskKind> {
  /** Resolves once no process is left. It never rejects. */
  readonly done: Promise<JobOutcome>;
  private readonly child = takeSupervisor();
  private readonly assigned: Promise<void>;
  private readonly outcome: JobOutcome = {};
  private closing = false;
  private readonly stopping = new Deadline(KILL_MILLISECONDS, () => this.kill());

  /** The process starts while `program` is still being compiled. */
  constructor(
    private readonly source: FitnessSource,
    program: Promise<Program>,
    task: Pick<Assignment<Kind>, 'kind' | 'input'>,
    private readonly listener: JobListener<Kind>,
  ) {
    this.child.on('message', (message: FromSupervisor) => this.receive(message));
    this.done = this.ending(
      new StandardStreams(this.child, source.attachDebugger !== undefined, (text) =>
        listener.output({ type: 'output', text }),
      ),
    );
    this.assigned = this.assign(program, task);
  }

  send(message: ToSupervisor): void {
    // A message to a process that has just ended is of no more use.
    if (this.child.connected) this.child.send(message, () => undefined);
  }

  /** Reaches the task after its assignment, in order. */
  post(request: Tasks[Kind]['request']): void {
    void this.assigned.then(() => this.send({ type: 'request', request }));
  }

  stop(): void {
    this.send({ type: 'stop' });
    this.stopping.start();
  }

  private async assign(
    program: Promise<Program>,
    task: Pick<Assignment<Kind>, 'kind' | 'input'>,
  ): Promise<void> {
    const { file, problem, options, ownOptions, carried, goal, bits, attachDebugger, onSlowLoad } =
      this.source;
    try {
      const compiled = { ...(await program), debuggedAs: attachDebugger && resolve(file) };
      if (mayCallProgram(compiled)) compiled.selectedPython = await findPython?.(resolve(file));
      const overrides = { problem, options: parseOptions(options), ownOptions, carried, goal, bits };
      const folder = dirname(resolve(file));
      this.send({
        type: 'assign',
        folder: existsSync(folder) ? folder : undefined,
        watchLoad: onSlowLoad !== undefined && !attachDebugger,
        assignment: { ...task, program: compiled, overrides },
      });
    } catch (error) {
      this.abandon(error);
    }
  }

  private abandon(error: unknown): void {
    const kind = error instanceof UsageError ? 'usage' : 'code';
    this.outcome.failure =
      error instanceof FailureError ? error.failure : { kind, message: (error as Error).message };
    this.kill();
  }

  private attachDebugger(address: string): void {
    this.source.attachDebugger?.({ address, ended: this.done }).catch((error) => this.abandon(error));
  }

  private receive(message: FromSupervisor): void {
    if (message.type === 'reports') for (const report of message.reports) this.listener.report(report);
    else if (message.type === 'secrets') learnSecrets(message.secrets);
    else if (message.type === 'output') this.listener.output(message);
    else if (message.type === 'waiting') this.listener.waiting?.(message, this.outcome.tally);
    else if (message.type === 'slowLoad') this.source.onSlowLoad?.(message.load);
    else if (message.type === 'cutOff')
      Object.assign(this.outcome, { callSeconds: message.seconds, overdue: message.reason === 'maxSeconds' });
    else if (message.type === 'tally') this.outcome.tally = message.tally;
    else if (message.type === 'failed') this.outcome.failure ??= message.failure;
    else if (message.type === 'inspecting') this.attachDebugger(message.address);
    else if (message.type === 'finishing') this.stopping.extend(message.milliseconds);
    else this.closing = true;
  }

  private async ending(streams: StandardStreams): Promise<JobOutcome> {
    const { child } = this;
    // Node lets go of the channel after a write that had to wait, as all do on Windows. We could then exit before its end.
    child.channel?.ref();
    const cause = await new Promise<string>((settle) => {
      const disconnected = new Promise((closed) => child.once('disconnect', closed));
      child.once('error', (error) => settle(error.message));
      child.once('exit', (code, signal) => {
        this.kill();
        // Not 'close', which would wait for any daemon that inherited the pipes.
        void disconnected.then(() => setImmediate(settle, signal ? `signal ${signal}` : `exit code ${code}`));
      });
    });
    this.stopping.cancel();
    streams.close();
    this.source.onSlowLoad?.();
    if (!this.closing && !this.stopping.hasStarted) {
      const message = streams.ranOutOfMemory
        ? 'The code ran out of memory.'
        : `The process that ran the code ended unexpectedly (${cause}).`;
      this.outcome.failure ??= { kind: 'code', message };
    }
    const { failure } = this.outcome;
    if (failure) failure.message = withAddressLimit(failure.message);
    return this.outcome;
  }

  private kill(): void {
    const { pid, exitCode, signalCode } = this.child;
    // A group outlives its leader, but Windows soon gives the id of an ended process to another.
    const isOurs = USES_PROCESS_GROUPS || (exitCode === null && signalCode === null);
    if (pid !== undefined && isOurs) killSupervisor(pid);
  }
}
