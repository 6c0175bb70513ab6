import type { Changes, PlannedChanges } from '../../algorithms/changes.js';
import type { Answer, Progress, Query, QuestionKind } from '../../analysis/reports.js';
import type { FailurePolicy } from '../../evaluation/failed-calls.js';
import type { Call, CallResult } from '../../evaluation/outcome.js';
import type { Overrides } from '../../problem/overrides.js';
import type { Start } from '../../problem/start.js';
import type { SlowLoad } from '../../protocol/loading.js';
import type { Pace } from '../../protocol/run.js';
import type {
  Best,
  CheckpointEvent,
  Failure,
  HistoryEvent,
  RunEvent,
  SourceLocation,
  StartEvent,
} from '../../records/events.js';
import type { Inputs } from '../../records/sweep.js';
import type { CallMeter } from '../../search/parallel.js';
import type { Program } from '../compile/program.js';
import type { RoundReport, RoundRequest } from '../messages/outside.js';
import type { FitnessSource, OutputMessage, WaitingMessage } from '../messages/run.js';
import type { SweepTask } from '../messages/sweep-task.js';
import type { Secret } from '../system/secrets.js';

export type ProblemSummary = Pick<
  StartEvent,
  | 'problem'
  | 'bits'
  | 'goal'
  | 'target'
  | 'labels'
  | 'variables'
  | 'objectives'
  | 'noisy'
  | 'benchmark'
  | 'inputs'
  | 'options'
  | 'fileOptions'
  | 'whyNotResumable'
  | 'shares'
  | 'start'
  | 'continued'
>;

export interface Resuming {
  checkpoint?: CheckpointEvent;
  /** The problem as it was logged. */
  logged: ProblemSummary;
  codeChanged: boolean;
  acceptChanges: boolean;
}

/** An evaluator thread counts `beats` while it is not blocked. `thread` is the system's id for it, or 0. */
export const Pulse = { beats: 0, thread: 1, length: 2, milliseconds: 50 } as const;

export type CutOffReason = 'maxSeconds' | 'stopped';

/** Each kind of work that a worker does: what it starts with, what it is asked later, and what it reports. */
export interface Tasks {
  run: {
    /** A resumed run with no `state` starts again from its seed. */
    input: {
      checkpoints: boolean;
      resuming?: Resuming;
      start?: Start;
      startAsIn?: string;
      continueFrom?: string;
      history?: FitnessSource['history'];
      loggedHistory?: FitnessSource['loggedHistory'];
      steering?: PlannedChanges[];
      paceFrom?: number;
    };
    request: { changes: Changes };
    /** Each request is answered by `steered`, in order. */
    report:
      | { type: 'ready'; problem: ProblemSummary }
      | { type: 'steered'; refusal?: string }
      | Exclude<RunEvent, StartEvent>;
  };
  evaluator: {
    /** `pulse` is shared with the pool; see `Pulse`. */
    input: { pulse: Int32Array };
    request: { id: number } & (
      | { type: 'load'; overrides: Overrides; policy: FailurePolicy }
      | { type: 'evaluate'; string: Uint8Array; seed: number; evaluation?: number }
      | { type: 'evaluateBatch'; calls: Call[]; seed: number }
    );
    /** `lingers`: a call that timed out may still be running on the thread. */
    report: { id: number; inputs?: Inputs; meter?: CallMeter; lingers?: boolean } & (
      { outcomes: (CallResult | { thrown: Failure })[] } | { failure: Failure }
    );
  };
  ask: {
    input: { logged?: StartEvent; history?: FitnessSource['history'] };
    /** Null ends it without a round. */
    request: RoundRequest | null;
    report: { type: 'ready'; problem: ProblemSummary; history?: HistoryEvent } | RoundReport;
  };
  analysis: {
    input: object;
    request: { type: 'ask'; kind: QuestionKind; query: Query<QuestionKind> } | { type: 'cancel' };
    report:
      | { type: 'progress'; progress: Progress }
      | { type: 'answer'; answer: Answer<QuestionKind> }
      | { type: 'refused'; failure: Failure }
      | { type: 'cancelled' };
  };
  sweep: SweepTask;
}
export type TaskKind = keyof Tasks;

export interface Assignment<Kind extends TaskKind = TaskKind> {
  kind: Kind;
  input: Tasks[Kind]['input'];
  program: Program;
  overrides: Overrides;
}

export type ToSupervisor =
  /** `folder` becomes the working directory. */
  | { type: 'assign'; folder?: string; watchLoad: boolean; assignment: Assignment }
  | { type: 'request'; request: Tasks[TaskKind]['request'] }
  /** The log that the parent is about to write, and whose leftovers must go if the parent is killed. */
  | { type: 'guard'; log: string }
  | { type: 'pace'; pace: Pace }
  | { type: 'step' }
  | { type: 'stop' };

/** A search's counts as the supervisor read them from shared memory. */
export interface TallyReading {
  evaluations: number;
  generations: number;
  best: Best | null;
  /** The string of a slow call that is under way. */
  input?: string;
  member?: WaitingMessage['member'];
}

export type FromSupervisor =
  | OutputMessage
  | WaitingMessage
  /** The process is ending during a call that has taken this long. */
  | { type: 'cutOff'; reason: CutOffReason; seconds: number }
  | { type: 'reports'; reports: Tasks[TaskKind]['report'][] }
  /** Those in the next message, which the process that writes the log may not have. */
  | { type: 'secrets'; secrets: Secret[] }
  | { type: 'tally'; tally: TallyReading }
  | { type: 'failed'; failure: Failure }
  | { type: 'slowLoad'; load?: SlowLoad }
  | { type: 'inspecting'; address: string }
  /** The worker has left the user's loop, and may need this much longer than Stop allows to hand over its state. */
  | { type: 'finishing'; milliseconds: number }
  /** The supervisor is ending by choice; an exit without this is a crash. */
  | { type: 'closing' };

export type FromWorker =
  | Extract<
      FromSupervisor,
      { type: 'output' | 'reports' | 'secrets' | 'failed' | 'inspecting' | 'finishing' }
    >
  | { type: 'share'; tally: SharedArrayBuffer }
  /** The user's top-level code begins or ends its first run. */
  | { type: 'loading'; isLoading: boolean }
  | { type: 'located'; location?: SourceLocation }
  | { type: 'finished' }
  /** It has reported all it can from inside a call that does not return. */
  | { type: 'abandoned' };
