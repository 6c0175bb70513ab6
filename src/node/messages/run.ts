import type { PlannedChanges } from '../../algorithms/changes.js';
import type { ScoredSolution } from '../../problem/history.js';
import type { Overrides } from '../../problem/overrides.js';
import type { Start } from '../../problem/start.js';
import type { SlowLoad } from '../../protocol/loading.js';
import type { Pace } from '../../protocol/run.js';
import type { Failure, HistoryEvent, RunEvent, UnreturnedCall } from '../../records/events.js';
import type { RunState } from '../../records/state.js';

/** A fitness file as an editor or a shell sees it. */
export interface FitnessSource extends Overrides {
  /** The path, which need not exist when `buffers` holds its text. Relative paths in the code start at its folder. */
  file: string;
  /** Unsaved text by absolute path; it stands in for the files on disk. */
  buffers?: Record<string, string>;
  /** For a run: known solutions, or the path of an earlier log, in place of the file's `start`. */
  start?: Start;
  /** For a run: the path of a log whose own known solutions are used again, in place of `start`. */
  startAsIn?: string;
  /** For a run: scored solutions, or the path of a CSV file or a log, in place of the file's `history`. */
  history?: string | readonly ScoredSolution[];
  /** For a run that repeats another: the history that its log holds, or null if it had none. */
  loggedHistory?: HistoryEvent | null;
  /** For a run: the path of a log to go on from. It is the `history` if the problem is unchanged, and otherwise the `start`. */
  continueFrom?: string;
  /** Called each second while the file's top-level code takes long, and with nothing once that is over. */
  onSlowLoad?: (load?: SlowLoad) => void;
  /** The code then waits for a debugger before it loads. A rejection ends the job. */
  attachDebugger?: (debuggee: Debuggee) => Promise<void>;
}

export interface Debuggee {
  /** The inspector's WebSocket address, on 127.0.0.1. */
  address: string;
  /** Resolves once no process is left. */
  ended: Promise<unknown>;
}

/** A new file in `folder`, dated unless it has a `name` without the ending, or exactly `path`. Neither overwrites a file. */
export type LogPlace = { folder: string; name?: string } | { path: string };

export interface RunRequest extends FitnessSource {
  /** Nothing is written without it. */
  log?: LogPlace;
  pace?: Partial<Pace>;
  /** The run goes at full speed up to this many evaluations, and only then takes its pace and any `steer`. */
  paceFrom?: number;
  /** Changes to make on the way. With an earlier run's seed and its `steering`, the run is the same. */
  steering?: PlannedChanges[];
}

/** What the user's code printed; past a cap, only a count of what was left out. */
export interface OutputMessage {
  type: 'output';
  text: string;
}

/** One call of the user's code has not returned for this long. It is repeated each second; any frame ends the wait. */
export interface WaitingMessage extends UnreturnedCall {
  type: 'waiting';
}

/** The job ended before it began: a syntax error, a bad option, a throw while loading. It is the last message. */
export interface RefusedMessage {
  type: 'refused';
  failure: Failure;
}

/** Sent just before `start`, and again with `error` if writing fails later. The run goes on either way. */
export interface LogMessage {
  type: 'log';
  /** Absolute. With `error`, the file may be missing or cut short. */
  path: string;
  error?: string;
}

/** A resumed run sends this in place of `start`: all that the log holds up to the point from which it goes on. */
export interface ResumedMessage {
  type: 'resumed';
  state: RunState;
}

/** A run sends `refused`, or else `log`, `start`, frames and `end`. Output can come at any time. */
export type RunMessage =
  RunEvent | OutputMessage | WaitingMessage | RefusedMessage | LogMessage | ResumedMessage;
