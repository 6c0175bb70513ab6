import type { Cell, Trial } from '../records/sweep.js';
import type { Goal } from '../space/goal.js';
import type { CellCurves, CellSummary, JointCurves, Overall, RankTest } from '../statistics/summary.js';

/** Each compared cell has a colour of its own. */
export const MAX_COMPARED = 8;
export const TRIALS_PER_PAGE = 20;

/** The part of a sweep that a page shows in detail. Its numbers are places in the report's `cells`. */
export interface Focus {
  /** One of the report's `problems`. Without it, a sweep of several problems shows their overview. */
  problem?: string;
  /**
   * A cell for each colour, or in the overview an entry. Null keeps a free colour's place, so that the others do not change.
   */
  compared: (number | null)[];
  /** The cell whose trials are listed, and the page of that list. */
  cell: number;
  page: number;
}

/** `focus`, with what the user chose among its `count` cells. A tab may remember cells that the sweep no longer has. */
export function withChoices(
  focus: Focus,
  { problem, compared, cell, page = 0 }: Partial<Focus>,
  count: number,
): Focus {
  if (problem !== focus.problem) return focus;
  return {
    ...focus,
    ...(compared?.every((each) => each === null || each < count) && { compared }),
    ...(cell !== undefined && cell < count && { cell, page }),
  };
}

/** Its name leaves out its problem's, `index` is its place in the plan, and `place` its rank among the cells of its size. */
export type CellRow = Omit<CellSummary, 'options'> &
  Pick<Cell, 'configuration' | 'point' | 'target'> & { index: number; place: number };

/** The outcome on one problem at one size. */
export interface ProblemRow {
  problem: string;
  bits: number;
  /** The cell that ranks first, once any has a trial. */
  leader?: CellRow;
  /** The names of the best cells; none if all tie. */
  best: string[];
  /** How many other cells there are, and how many of them are clearly worse. */
  others: number;
  beaten: number;
}

/** An entry is a configuration at a point of the grid, on every problem. */
export interface Overview {
  /** In the sweep's own order. */
  entries: string[];
  overall?: Overall;
  /** With the compared entries alone. */
  joint?: Omit<JointCurves, 'entries'> & { entries: (JointCurves['entries'][number] & { slot: number })[] };
  rows: ProblemRow[];
}

export interface TrialRow extends Pick<Trial, 'trial' | 'seed' | 'stopReason' | 'evaluations' | 'seconds'> {
  /** Null with no feasible string. With several objectives it is the hypervolume. */
  best: number | null;
  infeasible: boolean;
  failure?: string;
}

/** The trials that failed with one message at one place; `cell` and `trial` name the first, by its place in the plan. */
export interface FailureGroup extends Pick<Trial, 'cell' | 'trial'> {
  cellName: string;
  message: string;
  place?: string;
  /** What the first was scoring. */
  input?: string;
  count: number;
}

/** Its size depends on the number of cells, and not on the number of trials. */
export interface SweepReport {
  file: string;
  seed: number;
  trialsPerCell: number;
  /** Over all problems. */
  totals: { cells: number; trials: number; failures: number };
  /** Empty unless there are several. */
  problems: string[];
  /** Which cell is best, and how sure that is: a sentence, or one for each size. */
  verdicts: string[];
  /** With several objectives: the scale of the hypervolume, on the problem in focus or on each. */
  scales?: string;
  overview?: Overview;
  /** These are of the problem in focus. The overview has no cells, curves, tests or trials. */
  goal: Goal;
  cells: CellRow[];
  focus: Focus;
  /** Of the compared cells. `slot` is a place in `focus.compared`. */
  curves: (CellCurves & { cell: number; slot: number })[];
  /** All `testCount` of them if they are few; otherwise those that involve a compared cell. */
  tests: RankTest[];
  testCount: number;
  trials: TrialRow[];
  /** The commonest kinds. */
  failures: FailureGroup[];
  mismatches: string[];
  /** The trials of a cell that the folder holds, if that is more than are shown. */
  storedTrials?: number;
  /** What noise that the file does not declare means for the table. */
  noise?: string;
  /** Says that some trials are of other code or inputs. */
  acceptedChanges?: string;
}

export interface SweepStatus {
  /** Whether this window is running it. */
  live: boolean;
  /** Whether another process of this machine is. */
  elsewhere: boolean;
  secondsLeft: number | null;
  error?: string;
  /** The trials that this window's last job took from the folder. */
  reused?: number;
  canRun: boolean;
}

export type SweepHostMessage =
  { type: 'report'; report: SweepReport; status: SweepStatus } | { type: 'unreadable'; message: string };

export type SweepViewMessage =
  /** The first message, and the answer to each change of focus. The host chooses what the user has not. */
  | { type: 'show'; focus?: Partial<Focus> }
  | { type: 'openTrial' | 'revealFailure'; cell: number; trial: number }
  | { type: 'stop' | 'finish' | 'more' | 'showStored' | 'fresh' | 'export' };
