import { dirname } from 'node:path';
import { LOG_FORMAT, type LoggedEvent, type StartEvent } from '../runlog/events.js';
import { explainFileError } from './file-errors.js';
import { VERSION } from './installation.js';
import type { ProblemSummary } from './job-protocol.js';
import { logPathFor, LogWriter } from './log-writer.js';
import type { LogMessage, LogPlace } from './messages.js';
import { type Program, savedCodeOf } from './program.js';

/** The log of a live run. A failure to write is told once, and never ends the run. */
export class RunLog {
  private writer?: LogWriter;

  constructor(
    private readonly place: LogPlace | undefined,
    private readonly tell: (message: LogMessage) => void,
  ) {}

  /** Creates the file, and returns the first record. */
  begin(program: Program, problem: ProblemSummary): StartEvent {
    const startedAt = new Date().toISOString();
    const path = this.place ? this.create(this.place, program.file, startedAt) : program.file;
    const start: StartEvent = {
      type: 'start',
      format: LOG_FORMAT,
      version: VERSION,
      startedAt,
      ...problem,
      seed: problem.options.seed,
      ...savedCodeOf(program, dirname(path)),
    };
    this.write(start);
    return start;
  }

  write(event: LoggedEvent): void {
    const { writer } = this;
    if (!writer) return;
    try {
      writer.write(event);
      if (event.type === 'end') this.close();
    } catch (error) {
      this.close();
      this.tell({ type: 'log', path: writer.path, error: explainFileError(error) });
    }
  }

  close(): void {
    const { writer } = this;
    this.writer = undefined;
    writer?.close();
  }

  private create(place: LogPlace, fitnessFile: string, startedAt: string): string {
    let message: LogMessage;
    try {
      this.writer = LogWriter.create(place, fitnessFile, startedAt);
      message = { type: 'log', path: this.writer.path };
    } catch (error) {
      message = {
        type: 'log',
        path: logPathFor(place, fitnessFile, startedAt),
        error: explainFileError(error),
      };
    }
    this.tell(message);
    return message.path;
  }
}
