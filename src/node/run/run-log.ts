import { dirname } from 'node:path';
import { withLabels } from '../../problem/check-variables.js';
import { type CheckpointEvent, LOG_FORMAT, type LoggedEvent, type StartEvent } from '../../records/events.js';
import { type Program, savedCodeOf } from '../compile/program.js';
import { removeLeftovers } from '../log/leftovers.js';
import { LockedError, lockLog } from '../log/lock.js';
import { moveSidecar, removeSidecar, writeSidecar } from '../log/sidecar.js';
import { logFolderAt, logPathFor, LogWriter } from '../log/writer.js';
import type { LogMessage, LogPlace } from '../messages/run.js';
import type { ProblemSummary } from '../process/job-protocol.js';
import { explainFileError } from '../system/file-errors.js';
import { VERSION } from '../system/installation.js';

/** The log of a live run, with its lock and sidecar. A failure to write is told once, and never ends the run. */
export class RunLog {
  private open?: { writer: LogWriter; start: StartEvent; unlock: Promise<() => void> };
  private checkpoint?: CheckpointEvent;

  constructor(private readonly tell: (message: LogMessage) => void) {}

  /** Creates the file, and returns the first record. `guard` is given its path before it exists. */
  begin(
    place: LogPlace | undefined,
    program: Program,
    problem: ProblemSummary,
    guard: (path: string) => void,
  ): StartEvent {
    const start: StartEvent = {
      type: 'start',
      format: LOG_FORMAT,
      version: VERSION,
      startedAt: new Date().toISOString(),
      ...withLabels(problem),
      seed: problem.options.seed,
      ...savedCodeOf(program, place ? logFolderAt(place) : dirname(program.file)),
    };
    if (place) this.tell(this.create(place, start, guard));
    return start;
  }

  private create(place: LogPlace, start: StartEvent, guard: (path: string) => void): LogMessage {
    try {
      const writer = LogWriter.create(place, start, guard);
      // Where a sandbox allows no lock, resuming cannot take one either and is refused, so the log stays safe.
      this.open = { writer, start, unlock: lockLog(writer.path).catch(() => () => undefined) };
      return { type: 'log', path: writer.path };
    } catch (error) {
      return { type: 'log', path: logPathFor(place, start), error: explainFileError(error) };
    }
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
      if (event.type === 'checkpoint') {
        // Late in a long run, frames are hours apart.
        writer.checkStillOurs();
        return writeSidecar(writer.path, start, (this.checkpoint = event));
      }
      if (event.type === 'end' && this.checkpoint) writer.write(this.checkpoint);
      writer.write(event);
      if (event.type !== 'end') return;
      removeSidecar(writer.path);
      this.close();
    } catch (error) {
      this.close();
      if (!(error instanceof LockedError)) removeLeftovers(writer.path);
      this.tell({ type: 'log', path: writer.path, error: explainFileError(error) });
    }
  }

  movedTo(path: string): void {
    if (!this.open) return;
    moveSidecar(this.open.writer.path, path);
    this.open.writer.path = path;
  }

  close(): void {
    const { open } = this;
    this.open = undefined;
    void open?.unlock.then((unlock) => unlock());
    open?.writer.close();
  }
}
