import { range } from 'd3-array';
import { figureOf, type Statistic } from '../../format/digits.js';
import { driftMeasures, formatP, SIGNIFICANCE } from '../../format/sweep-phrases.js';
import { formatCount } from '../../format/wording.js';
import type { SweepDesign } from '../../records/sweep.js';
import type { CellSummary, Placing, SweepSummary } from '../../statistics/summary.js';

export const NO_VALUE = '–';

/** A rounded number and the ends of its interval if it has one, or else plain text. */
export type Figure = readonly string[] | string;

export interface Column<Row> {
  heading: string;
  /** Its sentence in the caption. */
  meaning?: string;
  figure(row: Row, place: number): Figure;
}

/** For the cells of one problem, which are `members` of the sweep. */
export function resultColumns(
  plan: SweepDesign,
  members: number[],
  cells: CellSummary[],
): Column<CellSummary>[] {
  const count = (
    heading: string,
    key: 'trials' | 'censored' | 'failures' | 'infeasible',
    meaning?: string,
  ): Column<CellSummary> => ({ heading, meaning, figure: (cell) => [formatCount(cell[key])] });
  const statistic = (heading: string, key: Statistic, meaning: string): Column<CellSummary> => ({
    heading,
    meaning,
    figure: (cell) => figureOf(cell, key, cells),
  });
  const hasTarget = members.some((cell) => plan.cells[cell].target !== undefined);
  const columns: (Column<CellSummary> | false)[] = [
    cells.some(({ trials }) => trials < plan.trials) && count('Trials', 'trials'),
    hasTarget && {
      heading: 'Success %',
      meaning: 'A trial succeeds when it reaches the target.',
      figure: successPercent,
    },
    hasTarget && count('Censored', 'censored', 'Censored trials stopped without reaching it.'),
    cells.some(({ failures }) => failures > 0) &&
      count('Failed', 'failures', 'Failed trials ended in an error.'),
    cells.some(({ infeasible }) => infeasible > 0) &&
      count(
        'Infeasible',
        'infeasible',
        'Infeasible trials found no feasible string, and have no best fitness.',
      ),
    hasTarget &&
      statistic(
        'Mean',
        'meanEvaluations',
        'Mean: evaluations to the target, over the successful trials only.',
      ),
    hasTarget &&
      statistic(
        'Median',
        'medianEvaluations',
        'Median: the same over all trials, ∞ unless more than half succeed.',
      ),
    hasTarget &&
      statistic(
        'ERT',
        'ert',
        'ERT (expected running time): all evaluations spent, divided by the successes.',
      ),
    cells[0].hypervolumeBox === undefined
      ? statistic('Best', 'meanBest', 'Best: the mean of the trials’ best fitness.')
      : statistic('Hypervolume', 'meanBest', 'Hypervolume: the mean over the trials’ last fronts.'),
    cells.length > 1 &&
      cells.some(({ foundAt }) => foundAt !== null) &&
      statistic('Found at', 'foundAt', 'Found at: the median evaluation that found it.'),
  ];
  return columns.filter((column) => column !== false);
}

function successPercent({ successes, trials, intervals: { successRate } }: CellSummary): Figure {
  if (trials === 0) return [NO_VALUE];
  // Enough decimals that one miss, or one success, never rounds away.
  const decimals = Math.max(0, Math.ceil(Math.log10(trials)) - 2);
  const shares = [successes / trials, ...(successRate ? [successRate.low, successRate.high] : [])];
  return shares.map((share) => (100 * share).toFixed(decimals));
}

export function driftColumns(cells: CellSummary[]): Column<CellSummary>[] {
  return driftMeasures(cells).map(({ key, title, hint }) => ({
    heading: title,
    meaning: `${title}: ${hint[0].toLowerCase()}${hint.slice(1)}.`,
    figure: (cell) => figureOf(cell, key, cells),
  }));
}

export const VERSUS_BEST: Column<Placing> = {
  heading: 'p',
  figure: ({ versusBest }) => [versusBest === undefined ? NO_VALUE : formatP(versusBest)],
};

/** The rank tests among the rows of a table, which are the sweep's cells `members`. None if nothing is compared. */
export function testColumns({ tests, contests }: SweepSummary, members: number[]): Column<CellSummary>[] {
  const rowOf = new Map(members.map((cell, place) => [cell, place + 1]));
  const own = contests.filter((contest) => contest.cells.length > 1 && rowOf.has(contest.cells[0]));
  if (own.length === 0) return [];
  const beats = new Map(members.map((cell) => [cell, new Set<number>()]));
  const note = (better: number, worse: number): unknown => beats.get(better)?.add(Number(rowOf.get(worse)));
  for (const { cells: pair, superiority, adjustedP } of tests)
    if (adjustedP < SIGNIFICANCE) note(pair[Number(superiority < 0.5)], pair[Number(superiority > 0.5)]);
  return [
    { heading: 'Row', figure: (_, place) => [String(place + 1)] },
    {
      heading: 'Beats',
      meaning: `Beats: the rows that were tested against it and are worse (two-sided Mann–Whitney, p under ${SIGNIFICANCE} after correction for the number of tests).`,
      figure: (_, place) => rangesOf([...(beats.get(members[place]) ?? [])]),
    },
    { ...VERSUS_BEST, meaning: 'p: that test against the row whose trials rank best, which is in bold.' },
  ];
}

/** "1, 3–5". */
function rangesOf(rows: number[]): string {
  const sorted = rows.toSorted((a, b) => a - b);
  const starts = range(sorted.length).filter((at) => sorted[at - 1] !== sorted[at] - 1);
  const ranges = starts.map((at, index) => [sorted[at], sorted[(starts[index + 1] ?? sorted.length) - 1]]);
  return ranges.map(([from, to]) => (from === to ? from : `${from}–${to}`)).join(', ') || NO_VALUE;
}
