import { countOf } from '../../format/wording.js';
import type { Sweep } from '../../problem/problem.js';
import type { Failure } from '../../records/events.js';
import type { ReadySweep, SweepCost, SweepPlan, Trial, TrialOutcome } from '../../records/sweep.js';
import { listChanges } from '../system/inputs.js';
import type { FitnessSource, OutputMessage, RefusedMessage } from './run.js';

export type { SweepCost, SweepPlan };

export const SWEEP_FORMAT = 3;
/** A sweep is a folder that holds this file, and one file of trials for each process that has worked on it. */
export const PLAN_FILE = 'sweep.pbil.json';

export const NO_SWEEP: Failure = {
  kind: 'usage',
  message:
    'The file exports no sweep. Add one, such as:\n  export const sweep = { trials: 10, grid: { cumulation: [false, true], learningRate: [0.01, 0.1] } };',
};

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
  /** The trials that were made before changes were last accepted, each as cell × `plan.trials` + trial. */
  beforeChanges?: number[];
  /** The most trials that the folder holds of one of these cells, if that is more than the plan asks for. */
  storedTrials?: number;
}

/** What every view and export of a sweep must say if it holds trials of other code or inputs. */
export function acceptedChangesOf({
  plan,
  beforeChanges = [],
}: SweepResults<TrialOutcome>): string | undefined {
  if (beforeChanges.length === 0) return undefined;
  const changes = listChanges(plan.earlier?.flatMap(({ changes = [] }) => changes) ?? []);
  return `Changes to ${changes} were accepted: ${countOf(beforeChanges.length, 'trial')} ran before the latest change.`;
}

export interface Planned<Kept extends TrialOutcome> {
  results: SweepResults<Kept>;
  /** For a new sweep, the nearest stored one, and why its trials are not reused. */
  passedOver?: { folder: string; reason: string; scoresTheSame: boolean };
}

export interface SweepRequest extends FitnessSource {
  /** Exactly `path`, or a folder in `parent` named after the file and its digest, so that a rerun finds it. */
  out: { path: string } | { parent: string };
  /** Ignores what is stored, and uses a new folder. */
  fresh?: boolean;
  /** Goes on with a sweep of other code or inputs, provided that stored strings score as they did. Its results say so. */
  acceptChanges?: boolean;
  /** Stands in when the file exports no `sweep`. Without either, the sweep is refused with `noSweep`. */
  fallback?: Omit<Sweep, 'problems'> | ReadySweep;
  /** Runs of each cell, in place of the sweep's own number. */
  trials?: number;
  /** Times a ready comparison before its first trial, and sends its `cost`. */
  statesCost?: boolean;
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
  /** With the trials that were already there, less the failed ones that will run again. */
  | ({ type: 'planned' } & Planned<Kept>)
  /** Of the trials that are left to do. */
  | ({ type: 'cost' } & SweepCost)
  /** They are on disk by now, unless the sweep ends with an `error`. */
  | { type: 'trials'; trials: Kept[] }
  | SweepProgress
  | { type: 'end'; stopped: boolean; error?: string };
