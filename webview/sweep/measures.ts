import { figureOf, type Statistic } from '../../src/format/digits.js';
import { driftMeasures } from '../../src/format/sweep-phrases.js';
import { formatNumber } from '../../src/format/wording.js';
import type { CellRow } from '../../src/protocol/sweep.js';
import { hasTarget } from './model.js';

export interface Measure {
  key: keyof CellRow['intervals'];
  title: string;
  hint: string;
  /** Null where it does not exist. */
  of(cell: CellRow): number | null;
  /** The rounded value, and the ends of its interval if it has one. */
  figure(cell: CellRow, cells: CellRow[]): string[];
}

const statistic = (key: Statistic, title: string, hint: string): Measure => ({
  key,
  title,
  hint,
  of: (cell) => cell[key],
  figure: (cell, cells) => figureOf(cell, key, cells),
});

export const ERT = statistic('ert', 'Expected running time', 'All evaluations spent, over the successes');

const BEST = statistic(
  'meanBest',
  'Mean best value',
  'Over the trials that found a feasible string. The interval is symmetric, so it can pass the optimum',
);

const VOLUME = statistic(
  'meanBest',
  'Mean hypervolume',
  'Over the trials that found a feasible solution. Higher is better',
);

const SUCCESS: Measure = {
  key: 'successRate',
  title: 'Success rate',
  hint: 'The share of trials that reached the target',
  of: ({ intervals }) => intervals.successRate?.value ?? null,
  figure: ({ intervals: { successRate: rate } }) =>
    rate ? [rate.value, rate.low, rate.high].map(formatShare) : ['–'],
};

const TIMES = [
  statistic('meanEvaluations', 'Mean evaluations', 'Over the successes alone'),
  statistic('medianEvaluations', 'Median evaluations', 'Over all trials; ∞ unless more than half succeed'),
];

const FOUND = statistic('foundAt', 'Found after', 'The median evaluation at which a trial found its best');

/** The main result comes first, where a narrow view still shows it. */
export function measuresOf(cells: CellRow[]): Measure[] {
  const best = cells[0]?.hypervolumeBox === undefined ? BEST : VOLUME;
  if (!hasTarget(cells)) return cells.some(({ foundAt }) => foundAt !== null) ? [best, FOUND] : [best];
  const isReached = cells.some(({ successes }) => successes > 0);
  return isReached ? [ERT, SUCCESS, BEST, ...TIMES] : [BEST, SUCCESS, ERT, ...TIMES];
}

export function driftOf(cells: CellRow[]): Measure[] {
  return driftMeasures(cells).map(({ key, title, hint }) => statistic(key, title, hint));
}

/** Never rounds to 0% or 100%. */
export function formatShare(share: number): string {
  if (share > 0.99 && share < 1) return `${Math.floor(share * 1000) / 10}%`;
  return share > 0 && share < 0.01 ? `${formatNumber(share * 100, 1)}%` : `${Math.round(share * 100)}%`;
}

/** A cell's value and its interval, which is empty if there is none. */
export function textsOf(measure: Measure, cell: CellRow, cells: CellRow[]): [string, string] {
  const [value, ...ends] = measure.figure(cell, cells);
  return [value, ends.join(' to ')];
}

/** Indices in the order of `values`, with those that do not exist last in both directions. */
export function orderOf(values: (number | null)[], direction: 1 | -1): number[] {
  return values
    .map((value, index) => ({ value, index }))
    .sort(({ value: a }, { value: b }) =>
      a === null || b === null
        ? Number(a === null) - Number(b === null)
        : direction * (Number(a > b) - Number(a < b)),
    )
    .map(({ index }) => index);
}
