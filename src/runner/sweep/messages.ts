import type { Sweep, SweepDesign, Trial, TrialOutcome } from '../../analysis/sweep/records.js';
import type { SavedCode } from '../../runlog/events.js';
import type { FitnessSource, OutputMessage, RefusedMessage } from '../messages.js';

export const SWEEP_FORMAT = 1;
/** A sweep is a folder that holds this file, and one file of trials for each process that has worked on it. */
export const PLAN_FILE = 'sweep.pbil.json';

export interface SweepPlan extends SweepDesign, SavedCode {
  type: 'sweep';
  format: number;
  version: string;
  /** Over the code, its data and the design. Only trials made under the same digest belong together. */
  digest: string;
}

/** What a reader keeps of each trial. Whole trials of a large sweep need many times the memory of their outcomes. */
export type Keep<Kept extends TrialOutcome> = (trial: Trial) => Kept;

export interface SweepResults<Kept extends TrialOutcome = Trial> {
  /** The absolute path of the sweep's `PLAN_FILE`. */
  planPath: string;
  plan: SweepPlan;
  /** By cell and then by trial, each at most once. */
  trials: Kept[];
  /** Sentences about files that were left out, and about copies of a trial that disagree. */
  mismatches: string[];
}

export interface SweepRequest extends FitnessSource {
  /** Exactly `path`, or a folder in `parent` named after the file and its digest, so that a rerun finds it. */
  out: { path: string } | { parent: string };
  /** Stands in when the file exports no `sweep`. Without either, the sweep is refused with `noSweep`. */
  fallback?: Sweep | 'cumulation';
  /** Only trials whose number in the whole sweep leaves `index` over when divided by `count`. */
  shard?: { index: number; count: number };
  /** Processes; all cores by default. */
  jobs?: number;
}

export interface SweepProgress {
  type: 'progress';
  /** Of this shard's trials, with those of earlier runs. */
  done: number;
  total: number;
  /** Null until it can be estimated. */
  secondsLeft: number | null;
}

/** A sweep sends `refused`, or else `planned`, trials and progress, and `end`. Output can come at any time. */
export type SweepMessage<Kept extends TrialOutcome = Trial> =
  | OutputMessage
  | (RefusedMessage & { noSweep?: boolean })
  /** With the trials that were already there. */
  | { type: 'planned'; results: SweepResults<Kept> }
  /** They are on disk by now, unless the sweep ends with an `error`. */
  | { type: 'trials'; trials: Kept[] }
  | SweepProgress
  | { type: 'end'; stopped: boolean; error?: string };
