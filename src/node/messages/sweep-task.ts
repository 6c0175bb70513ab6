import type { ResolvedOptions } from '../../algorithms/options.js';
import type { Overrides } from '../../problem/overrides.js';
import type { Failure } from '../../records/events.js';
import { type Inputs, problemOf, type SweepDesign, type Trial, type Witness } from '../../records/sweep.js';
import type { StoredScore } from '../../search/rescore.js';
import type { TrialIdentity } from '../../search/trial.js';
import type { SweepRequest } from './sweep.js';

export type DesignRequest = Pick<SweepRequest, 'fallback' | 'trials'>;

/** A question about one cell's problem at its size. */
export type Check = { cell: number } & (
  | { type: 'inputs'; stored: Inputs }
  | { type: 'witness'; number: number; seed?: number }
  | { type: 'rescore'; stored: StoredScore[] }
  | { type: 'time' }
);

/** What loads a cell's problem, and the options that it runs with. */
export interface Subject {
  overrides: Overrides & { bits: number };
  options: ResolvedOptions;
}

export function subjectOf(design: SweepDesign, cell: number): Subject {
  const { problem, bits, options } = design.cells[cell];
  const { goal, objectives } = problemOf(design, { problem });
  return {
    overrides: { problem, goal: objectives ? undefined : goal, bits, ownOptions: false },
    options,
  };
}

export interface Checked {
  witness?: Witness;
  /** How a stored string scores differently now. */
  mismatch?: string;
  /** What one trial would take. */
  seconds?: number;
  failure?: Failure;
  /** The stored ones, as they are now. */
  inputs?: Inputs;
}

/** What a sweep's worker is asked, and what it reports. */
export interface SweepTask {
  input: object;
  request:
    | ({ type: 'design' } & DesignRequest)
    | { type: 'check'; check: Check; subject: Subject }
    | { type: 'adopt'; design: SweepDesign }
    | { type: 'trials'; trials: TrialIdentity[]; watched: boolean }
    | { type: 'finish' };
  /** `noted` is what the code has read and written since the last report. */
  report: { noted?: Inputs } & (
    | { type: 'designed'; design?: SweepDesign }
    /** A check has called the user's code. */
    | { type: 'calling' }
    | ({ type: 'checked' } & Checked)
    /** After one with `cutOff`, which left a call hanging, the process ends. */
    | { type: 'trial'; trial: Trial; cutOff: boolean }
  );
}
