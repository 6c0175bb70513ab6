import { closeSync, existsSync, fstatSync, openSync, writeFileSync } from 'node:fs';
import { dirname, parse, resolve } from 'node:path';
import { LOG_SUFFIX, type LoggedEvent, type SavedCode, type StartEvent } from '../../records/events.js';
import type { LogPlace } from '../messages/run.js';
import { discardFile, isDeleted, makeFolder } from '../system/files.js';
import { realPath } from '../system/paths.js';
import { createEncoder } from './codec.js';
import { endLastLine, MAX_LINE_LENGTH } from './json-lines.js';
import { LockedError } from './lock.js';

export { LOG_FOLDER } from '../system/files.js';

/** An append-only log file. Every method throws what the file system does. */
export class LogWriter {
  private readonly encode = createEncoder();

  private constructor(
    /** It changes when the file is moved. */
    public path: string,
    private readonly descriptor: number,
    private size = 0,
  ) {}

  /**
   * Creates a file that did not exist, with its first record or not at all. In a folder, runs that start in the
   * same second are numbered. `onAttempt` gets each path just before it is tried.
   */
  static create(place: LogPlace, start: StartEvent, onAttempt?: (path: string) => void): LogWriter {
    const record = createEncoder()(start);
    makeFolder(logFolderAt(place));
    for (let attempt = 1; ; attempt++) {
      const path = logPathFor(place, start, attempt);
      let writer: LogWriter | undefined;
      try {
        onAttempt?.(path);
        writer = new LogWriter(path, openSync(path, 'ax'));
        writer.append(record);
        return writer;
      } catch (error) {
        writer?.discard();
        if ('path' in place || (error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
      }
    }
  }

  /** Opens a log to append to it. `torn` is the text of a last line that was cut short, which is removed. */
  static reopen(path: string, torn?: string): LogWriter {
    const descriptor = openSync(path, 'a+');
    try {
      if (!endLastLine(path, descriptor, torn))
        throw new LockedError(`${path} is being written by another process.`);
      return new LogWriter(path, descriptor, fstatSync(descriptor).size);
    } catch (error) {
      closeSync(descriptor);
      throw error;
    }
  }

  write(event: LoggedEvent): void {
    this.writeLine(this.encode(event));
  }

  /** For a record that is encoded already. */
  writeLine(line: string): void {
    this.checkStillOurs();
    this.append(line);
  }

  /** Writing to a deleted file succeeds, and is lost. A lock is missed by a writer on another machine or in a container. */
  checkStillOurs(): void {
    const status = fstatSync(this.descriptor);
    if (isDeleted(status, this.path)) throw new Error('it was deleted or replaced during the run');
    if (status.size > this.size) throw new LockedError('another process has begun to write it');
  }

  private append(record: string): void {
    // No reader would open the log again.
    if (record.length > MAX_LINE_LENGTH)
      throw new Error(`a record is above the limit of ${MAX_LINE_LENGTH / 2 ** 20} MiB`);
    writeFileSync(this.descriptor, record);
    this.size += Buffer.byteLength(record);
  }

  close(): void {
    closeSync(this.descriptor);
  }

  discard(): void {
    this.close();
    discardFile(this.path);
  }
}

export function logFolderAt(place: LogPlace): string {
  return 'path' in place ? dirname(resolve(place.path)) : resolve(place.folder);
}

export function logPathFor(
  place: LogPlace,
  { file, startedAt }: Pick<StartEvent, 'file' | 'startedAt'>,
  attempt = 1,
): string {
  if ('path' in place) return resolve(place.path);
  const started = new Date(startedAt);
  const local = new Date(started.getTime() - 60_000 * started.getTimezoneOffset());
  const time = local.toISOString().slice(0, 19).replace(/[-:]/g, '').replace('T', '-');
  const { name = `${parse(file).name}-${time}` } = place;
  return resolve(place.folder, `${name}${attempt > 1 ? `-${attempt}` : ''}${LOG_SUFFIX}`);
}

/** The absolute path of the fitness file that the log at `logPath` ran. */
export function fitnessFileOf(start: SavedCode, logPath: string): string {
  const asSpelt = resolve(dirname(logPath), start.file);
  // Where the log's folder is a link, `..` leads elsewhere from its target.
  const real = resolve(realPath(dirname(logPath)), start.file);
  return existsSync(asSpelt) || !existsSync(real) ? asSpelt : real;
}
