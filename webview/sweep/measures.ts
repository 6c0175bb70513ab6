import type { CellRow } from '../../src/extension/sweep-protocol.js';
import { formatCount, formatNumber } from '../../src/runlog/wording.js';
import { hasTarget } from './model.js';

export interface Measure {
  key: keyof CellRow['intervals'];
  title: string;
  hint: string;
  /** Null where it does not exist. */
  of(cell: CellRow): number | null;
  format(value: number): string;
}

const evaluations = (
  key: 'meanEvaluations' | 'medianEvaluations' | 'ert',
  title: string,
  hint: string,
): Measure => ({
  key,
  title,
  hint,
  of: (cell) => (cell.trials > 0 ? cell[key] : null),
  format: formatCount,
});

export const ERT = evaluations('ert', 'Expected running time', 'All evaluations spent, over the successes');

const BEST: Measure = {
  key: 'meanBest',
  title: 'Mean best value',
  hint: 'Over the trials that found a feasible string. The interval is symmetric, so it can pass the optimum',
  of: (cell) => cell.meanBest,
  format: (value) => formatNumber(value, 5),
};

const WITH_TARGET: Measure[] = [
  {
    key: 'successRate',
    title: 'Success rate',
    hint: 'The share of trials that reached the target',
    of: ({ target, trials, successes }) => (target === undefined || trials === 0 ? null : successes / trials),
    format: formatShare,
  },
  evaluations('meanEvaluations', 'Mean evaluations', 'Over the successes alone'),
  evaluations('medianEvaluations', 'Median evaluations', 'Over all trials; ∞ unless more than half succeed'),
  ERT,
  BEST,
];

export function measuresOf(cells: CellRow[]): Measure[] {
  return hasTarget(cells) ? WITH_TARGET : [BEST];
}

/** Never rounds to none or to all. */
export function formatShare(share: number): string {
  if (share > 0.99 && share < 1) return `${Math.floor(share * 1000) / 10}%`;
  return share > 0 && share < 0.01 ? `${formatNumber(share * 100, 1)}%` : `${Math.round(share * 100)}%`;
}

export function formatValue(measure: Measure, value: number | null): string {
  if (value === null) return '–';
  return Number.isFinite(value) ? measure.format(value) : value > 0 ? '∞' : '−∞';
}

export function formatInterval(measure: Measure, cell: CellRow): string {
  const interval = cell.intervals[measure.key];
  return interval && interval.low !== interval.high
    ? `${formatValue(measure, interval.low)} to ${formatValue(measure, interval.high)}`
    : '';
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
