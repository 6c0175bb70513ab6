// The log of a search whose scores come from outside, which any number of processes take turns to extend.
import { closeSync, openSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { LoggedEvent, StartEvent } from '../../records/events.js';
import { applyEvent, initialState, type RunState } from '../../records/state.js';
import { withDerived } from '../../search/outside/derive.js';
import { UsageError } from '../../space/usage-error.js';
import { createEncoder } from '../log/codec.js';
import { readLogStart } from '../log/ends.js';
import { DataError } from '../log/json-lines.js';
import { LockedError, lockLog } from '../log/lock.js';
import { readLogEvents } from '../log/reader.js';
import { LogWriter } from '../log/writer.js';
import { explainFileError } from '../system/file-errors.js';
import { makeFolder } from '../system/files.js';

const LOCK_WAIT = { milliseconds: 300_000, pause: 10 };

export type Extension = (logged: RunState) => Promise<Exclude<LoggedEvent, StartEvent>[]>;

/** The first record of such a log. Undefined if the file is missing or empty. */
export async function outsideStartOf(path: string): Promise<StartEvent | undefined> {
  if (!statSync(path, { throwIfNoEntry: false })?.size) return undefined;
  const start = await readLogStart(path);
  if (start.outside) return start;
  throw new UsageError(
    `${path} is the log of a run that scored its own solutions. Ask with a new log, and give this one as its history.`,
  );
}

/** Appends what `extend` makes of the log, in one write and under its lock. A log that is missing or empty gets `start`. */
export async function extendLog(
  path: string,
  extend: Extension,
  { start, signal }: { start?: StartEvent; signal?: AbortSignal } = {},
): Promise<RunState> {
  try {
    if (start) {
      makeFolder(dirname(path));
      closeSync(openSync(path, 'a'));
    }
    const unlock = await waitForLock(path, signal);
    try {
      return await extendLocked(path, extend, statSync(path).size === 0 ? start : undefined);
    } finally {
      unlock();
    }
  } catch (error) {
    if (error instanceof LockedError) throw new DataError(error.message);
    if (!(error as NodeJS.ErrnoException).syscall) throw error;
    throw new DataError(`Cannot write to ${path}: ${explainFileError(error)}.`);
  }
}

async function extendLocked(path: string, extend: Extension, start?: StartEvent): Promise<RunState> {
  let state = (start && initialState(start)) as RunState;
  const { torn } = start
    ? {}
    : await readLogEvents(path, (event) => {
        if (event.type === 'start') state = initialState(event);
        else applyEvent(state, event);
      });
  const events = await extend(state);
  if (events.length > 0) {
    const writer = LogWriter.reopen(path, torn);
    try {
      writer.writeLine([...(start ? [start] : []), ...events].map(createEncoder()).join(''));
    } finally {
      writer.close();
    }
  }
  for (const event of events) applyEvent(state, event);
  return withDerived(state);
}

async function waitForLock(path: string, signal?: AbortSignal): Promise<() => void> {
  const until = performance.now() + LOCK_WAIT.milliseconds;
  for (;;) {
    try {
      return await lockLog(path);
    } catch (error) {
      if (!(error instanceof LockedError) || performance.now() > until) throw error;
    }
    await sleep(LOCK_WAIT.pause, undefined, { signal });
  }
}
