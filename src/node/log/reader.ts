import { LOG_FORMAT, type LoggedEvent, type StartEvent } from '../../records/events.js';
import { applyEvent, initialState, type RunState } from '../../records/state.js';
import { withDerived } from '../../search/outside/derive.js';
import { UsageError } from '../../space/usage-error.js';
import { explainFileError } from '../system/file-errors.js';
import { fromDisk } from '../system/secrets.js';
import { createDecoder } from './codec.js';
import { expandStart } from './compact.js';
import { DataError, readJsonLines } from './json-lines.js';
import { readSidecar } from './sidecar.js';

/** The beginning of a log that is still being read. The reader goes on changing `state`. */
export interface PartRead {
  state: RunState;
  /** Of the file's bytes. */
  share: number;
}

/** Streams a log without blocking for long. It has no `end` if the run was interrupted. Rejects with a clear message. */
export function readLog(path: string): Promise<RunState> {
  return readLogInParts(path);
}

/** As `readLog`, and tells `onPart` how far it has come. */
export async function readLogInParts(path: string, onPart?: (part: PartRead) => void): Promise<RunState> {
  let state!: RunState;
  const visit = (event: LoggedEvent): void => {
    if (event.type === 'start') state = initialState(event);
    else applyEvent(state, event);
  };
  await readLogEvents(path, visit, { onProgress: onPart && ((share) => state && onPart({ state, share })) });
  if (state.start.outside) return withScoresRead(state, path);
  const checkpoint = state.end ? undefined : await readSidecar(path, state.start);
  if (checkpoint) applyEvent(state, checkpoint);
  return state;
}

/** Only once corrections are applied does it show whether the scores fit together. */
function withScoresRead(state: RunState, path: string): RunState {
  try {
    return withDerived(state);
  } catch (error) {
    throw error instanceof UsageError ? new DataError(`${path} is damaged: ${error.message}`) : error;
  }
}

/** Visits every event of a log, the first of which is its `start`. `visitRecord` also gets records of unknown types, all as they are stored. */
export async function readLogEvents(
  path: string,
  visit: (event: LoggedEvent) => void,
  {
    visitRecord,
    onProgress,
  }: { visitRecord?: (record: unknown) => void; onProgress?: (share: number) => void } = {},
): Promise<{ torn?: string }> {
  let decodeNext: ReturnType<typeof createDecoder> | undefined;
  const decodeRecord = (record: unknown): LoggedEvent | undefined => {
    if (decodeNext) return decodeNext(record);
    const start = readStart(record, path);
    decodeNext = createDecoder(start);
    return start;
  };

  let visiting = false;
  const take = (record: unknown, line: number): void => {
    let event: LoggedEvent | undefined;
    try {
      event = decodeRecord(record);
    } catch (error) {
      if (error instanceof DataError) throw error;
      throw new DataError(`Line ${line} of ${path} is damaged: ${(error as Error).message}`);
    }
    visiting = true;
    if (event) visit(event);
    visitRecord?.(record);
    visiting = false;
  };
  const { torn } = await readJsonLines(path, take, onProgress).catch((error: NodeJS.ErrnoException) => {
    if (visiting) throw error;
    if (error.syscall) throw new DataError(`Cannot read ${path}: ${explainFileError(error)}.`);
    throw decodeNext || !error.message.endsWith('is not JSON.') ? error : notALog(path);
  });

  if (decodeNext) return { torn };
  if (torn === undefined) throw new DataError(`${path} is empty.`);
  const opening = '{"type":"start"';
  const cutShort = torn.startsWith(opening) || opening.startsWith(torn);
  throw cutShort ? new DataError(`${path} ends inside its first record, so it holds no run.`) : notALog(path);
}

export function readStart(record: unknown, path: string): StartEvent {
  const { type, format, version } = (record ?? {}) as Partial<StartEvent>;
  if (type !== 'start' || typeof format !== 'number') throw notALog(path);
  if (format > LOG_FORMAT) {
    throw new DataError(
      `${path} has log format ${format}, from PBIL Lab ${version}. Update PBIL Lab to open it.`,
    );
  }
  return expandStart(fromDisk(record as Record<string, unknown>));
}

function notALog(path: string): DataError {
  return new DataError(`${path} is not a PBIL Lab run log.`);
}
