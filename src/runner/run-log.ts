import { dirname } from 'node:path';
import { type CheckpointEvent, LOG_FORMAT, type LoggedEvent, type StartEvent } from '../runlog/events.js';
import { explainFileError } from './file-errors.js';
import { VERSION } from './installation.js';
import type { ProblemSummary } from './job-protocol.js';
import { lockLog } from './log-lock.js';
import { logPathFor, LogWriter } from './log-writer.js';
import type { LogMessage, LogPlace } from './messages.js';
import { type Program, savedCodeOf } from './program.js';
import { removeSidecar, writeSidecar } from './sidecar.js';

/** The log of a live run, with its lock and sidecar. A failure to write is told once, and never ends the run. */
export class RunLog {
  private open?: { writer: LogWriter; start: StartEvent; unlock: Promise<() => void> };
  private checkpoint?: CheckpointEvent;

  constructor(private readonly tell: (message: LogMessage) => void) {}

  /** Creates the file, and returns the first record. */
  begin(place: LogPlace | undefined, program: Program, problem: ProblemSummary): StartEvent {
    const startedAt = new Date().toISOString();
    let writer: LogWriter | undefined;
    let path = program.file;
    if (place) {
      try {
        writer = LogWriter.create(place, program.file, startedAt);
        this.tell({ type: 'log', path: (path = writer.path) });
      } catch (error) {
        this.tell({
          type: 'log',
          path: (path = logPathFor(place, program.file, startedAt)),
          error: explainFileError(error),
        });
      }
    }

    const start: StartEvent = {
      type: 'start',
      format: LOG_FORMAT,
      version: VERSION,
      startedAt,
      ...problem,
      seed: problem.options.seed,
      ...savedCodeOf(program, dirname(path)),
    };
    // Where a sandbox allows no lock, resuming cannot take one either and is refused, so the log stays safe.
    if (writer) this.open = { writer, start, unlock: lockLog(path).catch(() => () => undefined) };
    this.write(start);
    return start;
  }

  /** Goes on in a log that the caller has locked. */
  adopt(
    writer: LogWriter,
    start: StartEvent,
    checkpoint: CheckpointEvent | undefined,
    unlock: () => void,
  ): void {
    this.open = { writer, start, unlock: Promise.resolve(unlock) };
    this.checkpoint = checkpoint;
  }

  /** A checkpoint goes to the sidecar, and the last one into the log before its end. */
  write(event: LoggedEvent): void {
    if (!this.open) return;
    const { writer, start } = this.open;
    try {
      if (event.type === 'checkpoint') return writeSidecar(writer.path, start, (this.checkpoint = event));
      if (event.type === 'end' && this.checkpoint) writer.write(this.checkpoint);
      writer.write(event);
      if (event.type !== 'end') return;
      removeSidecar(writer.path);
      this.close();
    } catch (error) {
      this.close();
      this.tell({ type: 'log', path: writer.path, error: explainFileError(error) });
    }
  }

  close(): void {
    const { open } = this;
    this.open = undefined;
    void open?.unlock.then((unlock) => unlock());
    open?.writer.close();
  }
}
