import {
  closeSync,
  fstatSync,
  mkdirSync,
  openSync,
  readSync,
  statSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { dirname, parse, resolve } from 'node:path';
import { LOG_SUFFIX, type LoggedEvent, type SavedCode } from '../runlog/events.js';
import type { RunState } from '../runlog/state.js';
import { encodeEvent } from './log-codec.js';
import { readLogEvents } from './log-reader.js';
import type { LogPlace } from './messages.js';
import { portablePath } from './paths.js';

export const LOG_FOLDER = 'pbil-runs';

/** An append-only log file. Every method throws what the file system does. */
export class LogWriter {
  private constructor(
    readonly path: string,
    private readonly descriptor: number,
  ) {}

  /** Creates a file that did not exist. In a folder, runs that start in the same second are numbered. */
  static create(place: LogPlace, fitnessFile: string, startedAt: string): LogWriter {
    for (let attempt = 1; ; attempt++) {
      const path = logPathFor(place, fitnessFile, startedAt, attempt);
      mkdirSync(dirname(path), { recursive: true });
      try {
        return new LogWriter(path, openSync(path, 'wx'));
      } catch (error) {
        if ('path' in place || (error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
      }
    }
  }

  /** Opens a log to append to it. `torn` is the text of a last line that was cut short, which is removed. */
  static reopen(path: string, torn?: string): LogWriter {
    const { size } = statSync(path);
    // Room for white space around the torn line.
    const tail = Buffer.alloc(Math.min(size, Buffer.byteLength(torn ?? '') + 4096));
    const descriptor = openSync(path, 'a+');
    readSync(descriptor, tail, 0, tail.length, size - tail.length);
    const text = tail.toString('latin1');
    if (torn !== undefined) truncateSync(path, size - tail.length + text.trimEnd().lastIndexOf('\n') + 1);
    else if (!text.endsWith('\n')) writeFileSync(descriptor, '\n');
    return new LogWriter(path, descriptor);
  }

  write(event: LoggedEvent): void {
    writeFileSync(this.descriptor, encodeEvent(event));
    if (fstatSync(this.descriptor).nlink === 0) throw new Error('it was deleted or replaced during the run');
  }

  close(): void {
    closeSync(this.descriptor);
  }
}

export function logPathFor(place: LogPlace, fitnessFile: string, startedAt: string, attempt = 1): string {
  if ('path' in place) return resolve(place.path);
  const started = new Date(startedAt);
  const local = new Date(started.getTime() - 60_000 * started.getTimezoneOffset());
  const time = local.toISOString().slice(0, 19).replace(/[-:]/g, '').replace('T', '-');
  return resolve(
    place.folder,
    `${parse(fitnessFile).name}-${time}${attempt > 1 ? `-${attempt}` : ''}${LOG_SUFFIX}`,
  );
}

/** The absolute path of the fitness file that the log at `logPath` ran. */
export function fitnessFileOf(start: SavedCode, logPath: string): string {
  return resolve(dirname(logPath), start.file);
}

/** Copies a log to a new place, keeping its `file` reference right; resolves to the new path. Never overwrites. */
export function copyLog(from: string, place: LogPlace): Promise<string> {
  return rewrite(from, place, (write) => readLogEvents(from, write));
}

/** Writes a log from memory, for a run whose own log (at `from`) failed; resolves to the new path. Never overwrites. */
export function saveState(
  { start, frames, improvements, best, end }: RunState,
  from: string,
  place: LogPlace,
): Promise<string> {
  return rewrite(from, place, async (write) => {
    write(start);
    for (const frame of frames) write({ ...frame, type: 'frame' });
    write({ type: 'improvements', ...improvements });
    if (end) write(end);
    else if (best) write({ type: 'best', ...best });
  });
}

async function rewrite(
  from: string,
  place: LogPlace,
  replay: (write: (event: LoggedEvent) => void) => Promise<unknown>,
): Promise<string> {
  let writer!: LogWriter;
  try {
    await replay((event) => {
      if (event.type !== 'start') return writer.write(event);
      const file = fitnessFileOf(event, from);
      writer = LogWriter.create(place, file, event.startedAt);
      writer.write({ ...event, file: portablePath(dirname(writer.path), file) });
    });
  } finally {
    writer?.close();
  }
  return writer.path;
}
