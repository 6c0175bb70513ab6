import type { Estimate } from '../reports.js';
import { binomialTail, criticalT, Moments, proportion } from '../statistics.js';
import { byCell, succeeded } from './by-cell.js';
import type { Cell, SweepDesign, Trial } from './records.js';
import type { CellSummary } from './summary.js';

export function summarizeCells(design: SweepDesign, trials: readonly Trial[]): CellSummary[] {
  return byCell(design, trials).map((group, index) => summarize(design.cells[index], group));
}

function summarize({ name, options, bits, target }: Cell, trials: Trial[]): CellSummary {
  const times = trials.filter(succeeded).map(({ evaluations }) => evaluations);
  const bests = trials.flatMap(({ best }) => best?.fitness ?? []);
  const failures = trials.filter(({ stopReason }) => stopReason === 'error').length;
  const timed = target !== undefined && trials.length > 0;
  const allTimes = Float64Array.from(trials, (trial) =>
    succeeded(trial) ? trial.evaluations : Infinity,
  ).sort();
  const ert = sum(trials.map(({ evaluations }) => evaluations)) / times.length;
  const meanTime = meanInterval(times);

  const intervals: CellSummary['intervals'] = {
    successRate: timed ? proportion(times.length, trials.length) : undefined,
    meanEvaluations: meanTime && { ...meanTime, low: Math.max(1, meanTime.low) },
    medianEvaluations: timed ? medianInterval(allTimes) : undefined,
    ert: ertInterval(trials, ert, times.length),
    meanBest: meanInterval(bests),
  };
  return {
    name,
    options,
    bits,
    trials: trials.length,
    successes: times.length,
    censored: trials.length - times.length - failures,
    failures,
    infeasible: trials.length - bests.length,
    meanEvaluations: meanOf(times),
    medianEvaluations: timed ? medianOf(allTimes) : null,
    ert: timed ? (times.length > 0 ? ert : Infinity) : null,
    meanBest: meanOf(bests),
    intervals,
  };
}

function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** Null for no values, and for infinite ones of both signs. */
function meanOf(values: number[]): number | null {
  // Equal values must give exactly that value, which their rounded sum may not.
  if (values.length > 0 && values.every((value) => value === values[0])) return values[0];
  const mean = sum(values) / values.length;
  return Number.isNaN(mean) ? null : mean;
}

function meanInterval(values: number[]): Estimate | undefined {
  const value = meanOf(values);
  if (values.length < 2 || value === null || !Number.isFinite(value)) return undefined;
  const moments = new Moments(1);
  for (const each of values) moments.add(0, each);
  return { value, low: value - moments.error(0), high: value + moments.error(0) };
}

function medianOf(sorted: Float64Array): number {
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** Between the order statistics that hold the median with a chance of at least 95%; it needs six trials. */
function medianInterval(sorted: Float64Array): Estimate | undefined {
  const count = sorted.length;
  let rank = count >> 1;
  while (rank > 0 && binomialTail(count - rank + 1, count, 0.5) > 0.025) rank--;
  return rank > 0
    ? { value: medianOf(sorted), low: sorted[rank - 1], high: sorted[count - rank] }
    : undefined;
}

/** The delta method for a ratio of means, on a log scale so that it stays positive. */
function ertInterval(trials: Trial[], value: number, successes: number): Estimate | undefined {
  if (successes === 0 || trials.length < 2) return undefined;
  const squares = sum(trials.map((trial) => (trial.evaluations - (succeeded(trial) ? value : 0)) ** 2));
  const relativeError = Math.sqrt((squares * trials.length) / (trials.length - 1)) / (value * successes);
  const factor = Math.exp(criticalT(0.05, trials.length - 1) * relativeError);
  return { value, low: value / factor, high: value * factor };
}
