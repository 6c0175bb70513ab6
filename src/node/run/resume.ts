import { dirname, resolve } from 'node:path';
import { type Options, parseOptions, type ResolvedOptions } from '../../algorithms/options.js';
import { formatCount, STOP_PHRASES } from '../../format/wording.js';
import { carriedFrom, RESUME_OPTIONS } from '../../problem/overrides.js';
import type { Pace } from '../../protocol/run.js';
import { type CheckpointEvent, type Failure, LOG_FORMAT, type ResumeEvent } from '../../records/events.js';
import { hasWorkLeft } from '../../records/resumable.js';
import { applyEvent, initialState, type RunState } from '../../records/state.js';
import { without } from '../../records/without.js';
import { UsageError } from '../../space/usage-error.js';
import { compile } from '../compile/compile.js';
import { FailureError, savedCodeOf } from '../compile/program.js';
import { LockedError, lockLog } from '../log/lock.js';
import { readLogEvents } from '../log/reader.js';
import { readSidecar } from '../log/sidecar.js';
import { LogWriter } from '../log/writer.js';
import type { FitnessSource, RunMessage } from '../messages/run.js';
import { explainFileError } from '../system/file-errors.js';
import { RunLog } from './run-log.js';
import { Run, type RunHandle, type RunOpening } from './run.js';
import { currentSourceOf, savedSourceOf } from './saved-source.js';

const SAVED_INSTEAD = ' The source saved in the log can be resumed instead.';

export interface ResumeRequest extends Pick<FitnessSource, 'onSlowLoad'> {
  log: string;
  /** Where the fitness file is now, if not where the log says. */
  file?: string;
  /** Budgets count from the start of the run. */
  options?: Pick<Options, (typeof RESUME_OPTIONS)[number]>;
  /** Unsaved text by absolute path. */
  buffers?: Record<string, string>;
  /** Runs the code that the log saved, whatever the file now holds. */
  savedSource?: boolean;
  /** Goes on with changed code or data, provided that stored strings score as they did. */
  acceptChanges?: boolean;
  pace?: Partial<Pace>;
}

/**
 * Continues a logged run in its own log. It sends `refused`, or else `log`, `resumed`, frames and `end`.
 * A refusal's `obstacle` says which way on there is.
 */
export function resumeRun(request: ResumeRequest, listener: (message: RunMessage) => void): RunHandle {
  const run = prepare(request, listener).catch((error: unknown) =>
    listener({ type: 'refused', failure: refusalOf(error, request.log) }),
  );
  return {
    setPace: (pace) => void run.then((handle) => handle?.setPace(pace)),
    step: () => void run.then((handle) => handle?.step()),
    steer: (changes) => run.then((handle) => handle?.steer(changes) ?? false),
    stop: (reason) => void run.then((handle) => handle?.stop(reason)),
    logMovedTo: (path) => void run.then((handle) => handle?.logMovedTo(path)),
    done: run.then((handle) => handle?.done),
  };
}

async function prepare(request: ResumeRequest, listener: (message: RunMessage) => void): Promise<RunHandle> {
  const path = resolve(request.log);
  const unlock = await lockLog(path);
  try {
    const { state, checkpoint, torn } = await readForResume(path);
    const { start } = state;
    const options = changedOptions(state, parseOptions(request.options), checkpoint?.evaluations ?? 0);
    const recipe = { ...start, options, file: request.file ? resolve(request.file) : start.file };
    const source = request.savedSource
      ? savedSourceOf(recipe, path)
      : currentSourceOf(recipe, path, request.buffers);
    const program = await compile(source).catch((error: Error) => {
      if (request.savedSource) throw error;
      throw refusal(
        `${source.file} is missing or does not compile: ${error.message}${SAVED_INSTEAD}`,
        'changed',
      );
    });
    const codeChanged = program.fingerprint !== start.fingerprint;

    const log = new RunLog(listener);
    log.adopt(LogWriter.reopen(path, torn), start, checkpoint, unlock);
    const { evaluations = 0, lastFrame = -1, steered, best = null } = checkpoint ?? {};
    const resume: ResumeEvent = {
      type: 'resume',
      resumedAt: new Date().toISOString(),
      evaluations,
      lastFrame,
      ...(steered && { steered }),
      best,
      options,
    };
    const acceptChanges = request.acceptChanges === true;
    const input = {
      checkpoints: true,
      loggedHistory: state.history ?? null,
      resuming: { checkpoint, logged: start, codeChanged, acceptChanges },
      // Those after the checkpoint are made again, at their moments.
      steering: state.steering?.slice(steered),
    };
    const announce: RunOpening['announce'] = (_program, problem, guard) => {
      if (acceptChanges) {
        const { inputs, target, fileOptions = {} } = problem;
        resume.changes = {
          ...without(savedCodeOf(program, dirname(path)), ['file']),
          inputs,
          target,
          fileOptions,
        };
        resume.options = problem.options;
      }
      guard(path);
      listener({ type: 'log', path });
      log.write(resume);
      applyEvent(state, resume);
      listener({ type: 'resumed', state });
      return state;
    };
    const notGiven = RESUME_OPTIONS.filter((name) => request.options?.[name] === undefined);
    const carried = acceptChanges ? carriedFrom(start, notGiven) : undefined;
    return new Run(
      { ...source, carried, pace: request.pace, onSlowLoad: request.onSlowLoad },
      { program: Promise.resolve(program), input, log, announce },
      (message) => listener(codeChanged && !request.savedSource ? offeringSavedSource(message) : message),
    );
  } catch (error) {
    unlock();
    throw error;
  }
}

/** Whatever keeps changed code from going on, the saved source still can. */
function offeringSavedSource(message: RunMessage): RunMessage {
  if (message.type !== 'refused' || message.failure.obstacle) return message;
  const { failure } = message;
  return {
    ...message,
    failure: { ...failure, message: failure.message + SAVED_INSTEAD, obstacle: 'changed' },
  };
}

/** The newest checkpoint counts, from the log or its sidecar, provided that the log reaches it. */
async function readForResume(
  path: string,
): Promise<{ state: RunState; checkpoint?: CheckpointEvent; torn?: string }> {
  let state!: RunState;
  let folded: CheckpointEvent | undefined;
  const { torn } = await readLogEvents(path, (event) => {
    if (event.type === 'start') state = initialState(event);
    else if (event.type === 'checkpoint') folded = event;
    else applyEvent(state, event);
  });
  if (state.start.outside) {
    throw new UsageError(
      `The scores in ${path} come from outside, so there is no run to resume. Go on with pbil ask and pbil tell.`,
    );
  }
  if (state.start.format < LOG_FORMAT) {
    throw refusal(
      `${path} was written by PBIL Lab ${state.start.version}, whose saved state this version cannot read. It opens, but cannot be resumed. A new run can go on from its history.`,
      'old',
    );
  }
  const sidecar = await readSidecar(path, state.start);
  const usable =
    sidecar &&
    sidecar.evaluations > (folded?.evaluations ?? 0) &&
    state.points.some(({ evaluations }) => evaluations === sidecar.lastFrame);
  return { state, checkpoint: usable ? sidecar : folded, torn };
}

function changedOptions({ start, end }: RunState, changes: Options, done: number): ResolvedOptions {
  const fixed = Object.keys(changes).find((name) => !(RESUME_OPTIONS as readonly string[]).includes(name));
  if (fixed) throw new UsageError(`${fixed} cannot change in the middle of a run.`);
  if (changes.maxEvaluations !== undefined && changes.maxEvaluations < done) {
    throw new UsageError(
      `The run has made ${formatCount(done)} evaluations. A budget counts from its start, so it must be larger.`,
    );
  }

  const options = { ...start.options, ...changes };
  const reason = end?.stopReason;
  if (reason && !hasWorkLeft({ end }))
    throw refusal(`${STOP_PHRASES[reason]}: there is nothing to resume.`, 'finished');
  const spent = reason === 'maxEvaluations' || reason === 'maxSeconds' || reason === 'maxStall';
  if (spent && !(Number(options[reason]) > Number(start.options[reason]))) {
    throw refusal(
      `${STOP_PHRASES[reason]}: it needs a ${reason} above ${start.options[reason]} to go on.`,
      'finished',
    );
  }
  return options;
}

function refusal(message: string, obstacle: Failure['obstacle']): FailureError {
  return new FailureError({ kind: 'usage', message, obstacle });
}

function refusalOf(error: unknown, log: string): Failure {
  if (error instanceof FailureError) return error.failure;
  const { message, syscall } = error as NodeJS.ErrnoException;
  const kind = error instanceof UsageError || error instanceof LockedError ? 'usage' : 'code';
  return { kind, message: syscall ? `Cannot resume ${log}: ${explainFileError(error)}.` : message };
}
