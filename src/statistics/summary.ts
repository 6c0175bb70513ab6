import type { ResolvedOptions } from '../algorithms/options.js';
import type { Estimate } from './estimates.js';

/** How a cell stands among those of its problem and size, or an entry among all over the problems. */
export interface Placing {
  /** It has the lowest mean rank, and not all have. */
  best: boolean;
  /** The corrected p of its test against the first of the best. */
  versusBest?: number;
  /** For a cell: the chance that a trial of that best beats one of its own, with ties as halves. */
  bestWins?: number;
  /** That test shows it to be worse. */
  beaten: boolean;
}

export type DriftStatistic = 'fixedBits' | 'wrongBits' | 'everWrongBits' | 'fixingTime';
export type Statistic =
  'meanEvaluations' | 'medianEvaluations' | 'ert' | 'meanBest' | 'foundAt' | DriftStatistic;

/**
 * One row of a sweep's table. Intervals are at 95%, and an end may be infinite. A trial that misses the target is
 * censored: it counts as never succeeding, and is never averaged into `meanEvaluations`.
 */
export interface CellSummary extends Placing {
  name: string;
  problem?: string;
  options: ResolvedOptions;
  bits: number;
  /** Those finished so far, which are `successes` + `censored` + `failures`. */
  trials: number;
  successes: number;
  censored: number;
  /** Trials in which the user's code failed. */
  failures: number;
  /** Trials that did not fail but scored only infeasible strings, which `meanBest` cannot include. */
  infeasible: number;
  /** In a cell that found undeclared noise: the trials whose best is a single measurement. */
  unconfirmed: number;
  /** These three are null for a problem with no target. The mean is over the successes alone, and null without one. */
  meanEvaluations: number | null;
  /** Over all trials; Infinity unless more than half succeed. */
  medianEvaluations: number | null;
  /** Expected running time: all evaluations spent over the successes; Infinity without one. */
  ert: number | null;
  meanBest: number | null;
  /** Only with several objectives, where a trial's best is its hypervolume: the box of which that is a share, in words. */
  hypervolumeBox?: string;
  /** Without a target or noise: the median evaluation at which a trial found its best. */
  foundAt: number | null;
  /** The mean number of bits that ended within 0.1 of a margin. This and the next three are null where no trial records drift. */
  fixedBits: number | null;
  /** The mean number that ended fixed at a value that none of the best-scoring strings has. */
  wrongBits: number | null;
  /** The mean number that were at such an end at some time. */
  everWrongBits: number | null;
  /** The mean of the trials' median evaluations from which a fixed bit stayed fixed. */
  fixingTime: number | null;
  /** The bits on which the best strings disagree, which those counts leave out. */
  disputedBits?: number;
  /** Absent where there is too little to estimate one. */
  intervals: Partial<Record<'successRate' | Statistic, Estimate>>;
}

/**
 * A Mann–Whitney test. Successes rank by their evaluations, then the other trials by their best, then failures.
 * Without a target, equal bests rank by how soon they were found, unless that would hide a difference in the bests.
 */
export interface RankTest {
  /** Indices of two cells of one problem and size. */
  cells: [number, number];
  /** The chance that a trial of the first beats one of the second, with ties as halves. */
  superiority: number;
  p: number;
  /** By Holm's method, over all pairs of that problem's cells that have one size. */
  adjustedP: number;
}

/** Each list has one entry for each of `evaluations`. */
export interface CellCurves {
  /** Spread for both a linear and a log axis, from 1 to the cell's longest trial. */
  evaluations: number[];
  /** Quartiles of the best so far, with `low` ≤ `high`. Null while that share of trials has nothing feasible. */
  median: (number | null)[];
  low: (number | null)[];
  high: (number | null)[];
  /** The share of trials that have reached the target; absent without one. */
  reached?: number[];
  /** The same share over 51 targets, spread evenly from the worst first value to the target or the best value seen, among cells of this problem and size. */
  reachedLevels: number[];
}

/** The cells of one problem and size. */
export interface Contest {
  problem?: string;
  bits: number;
  /** Those that have trials, by the mean rank of these among all of them, best first. */
  cells: number[];
  /** Several if they tie; none if all do, or if the first has no fitness. */
  best: number[];
  /** Absent with a single cell. */
  verdict?: string;
}

/** Whether p counts all arrangements of the ranks, 10,000 random ones, or comes from the limit for many. */
export type TestMethod = 'exact' | 'shuffled' | 'approximate';

/** One configuration at one point of the grid, over all problems and sizes. */
export interface OverallEntry extends Placing {
  name: string;
  cells: number[];
  /** 1 is best. */
  meanRank: number;
  /** The problems on which it comes first, alone or tied with some of the others. */
  wins: number;
}

export interface Overall {
  /** Those on which every entry has trials. */
  problems: number;
  /** Best first. */
  entries: OverallEntry[];
  /** Whether the entries differ at all: Wilcoxon's signed ranks for two, and Friedman's test for more. */
  test: { name: 'Friedman' | 'Wilcoxon'; statistic?: number; p: number; method: TestMethod };
}

export interface SweepSummary {
  cells: CellSummary[];
  tests: RankTest[];
  contests: Contest[];
  /** Only with two or more problems and entries. */
  overall?: Overall;
  /** Names the best, and says how sure that is. Absent with nothing to compare. */
  verdict?: string;
  /** What noise that the file does not declare means for the table. */
  noise?: string;
}

/** The runtime ECDFs over all problems, each of which weighs the same. The lists follow `evaluations`. */
export interface JointCurves {
  evaluations: number[];
  /** Those in which every cell has trials. */
  problems: number;
  problemsWithTarget: number;
  entries: (Pick<CellCurves, 'reached' | 'reachedLevels'> & {
    name: string;
    /** The mean of `reachedLevels` over a log axis from 1 to the longest trial. */
    area: number;
  })[];
}
