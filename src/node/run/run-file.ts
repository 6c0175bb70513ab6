import { resultOf, type RunResult } from '../../format/result.js';
import { applyEvent, initialState, type RunState } from '../../records/state.js';
import { FailureError } from '../compile/program.js';
import type { RunMessage, RunRequest } from '../messages/run.js';
import { untilDone } from '../process/until-done.js';
import { type ResumeRequest, resumeRun } from './resume.js';
import { type RunHandle, startRun } from './run.js';

export interface FileRunHooks {
  /** Gets every message, with the run's state once it has started. */
  onMessage?(message: RunMessage, state?: RunState): void;
  /** Ends the run as `interrupted`. */
  signal?: AbortSignal;
}

export interface FileRunResult extends RunResult {
  /** The log's absolute path; null when none was asked for, or it could not be written. */
  log: string | null;
  logError?: string;
}

/**
 * Runs a fitness file to its end. A failure during the search is part of the result, beside the best so far;
 * one before it, such as a syntax error, rejects with a `FailureError`.
 */
export function runFile(request: RunRequest, hooks: FileRunHooks = {}): Promise<FileRunResult> {
  return followRun((listener) => startRun(request, listener), hooks);
}

/** The same for a logged run that is to go on. */
export function resumeFile(request: ResumeRequest, hooks: FileRunHooks = {}): Promise<FileRunResult> {
  return followRun((listener) => resumeRun(request, listener), hooks);
}

async function followRun(
  begin: (listener: (message: RunMessage) => void) => RunHandle,
  { onMessage, signal }: FileRunHooks,
): Promise<FileRunResult> {
  let state: RunState | undefined;
  let refusal: FailureError | undefined;
  let logged: Pick<FileRunResult, 'log' | 'logError'> = { log: null };
  const run = begin((message) => {
    if (message.type === 'refused') refusal = new FailureError(message.failure);
    else if (message.type === 'log')
      logged = message.error ? { log: null, logError: message.error } : { log: message.path };
    else if (message.type === 'start') state = initialState(message);
    else if (message.type === 'resumed') state = message.state;
    else if (message.type !== 'output' && message.type !== 'waiting' && state) applyEvent(state, message);
    onMessage?.(message, state);
  });

  await untilDone(run.done, () => run.stop('interrupted'), signal);
  if (refusal || !state) throw refusal;
  return { ...resultOf(state), ...logged };
}
