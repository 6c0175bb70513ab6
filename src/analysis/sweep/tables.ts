import { sum } from 'd3-array';
import { costSign } from '../../engine/goal.js';
import type { Estimate } from '../reports.js';
import { binomialTail, criticalT, Moments, proportion } from '../statistics.js';
import { byCell, succeeded } from './trials.js';
import type { Cell, SweepDesign, TrialOutcome } from './records.js';
import type { CellSummary } from './summary.js';

export function summarizeCells(design: SweepDesign, trials: readonly TrialOutcome[]): CellSummary[] {
  return byCell(design, trials).map((group, index) =>
    summarize(design.cells[index], group, costSign(design.goal)),
  );
}

function summarize({ name, options, bits, target }: Cell, trials: TrialOutcome[], sign: number): CellSummary {
  const times = trials.filter(succeeded).map(({ evaluations }) => evaluations);
  const bests = trials.map(({ best }) => best?.fitness).filter((fitness) => typeof fitness === 'number');
  const failures = trials.filter(({ stopReason }) => stopReason === 'error').length;
  const timed = target !== undefined && trials.length > 0;
  const allTimes = new Float64Array(trials.length).fill(Infinity);
  allTimes.set(new Float64Array(times).sort());
  const ert = sum(trials, ({ evaluations }) => evaluations) / times.length;
  // A trial stops at its target, so the mean can pass that only if a trial can.
  const limit =
    target !== undefined && bests.every((best) => sign * best >= sign * target) ? target : -sign * Infinity;

  const intervals: CellSummary['intervals'] = {
    successRate: timed ? proportion(times.length, trials.length) : undefined,
    meanEvaluations: within(meanInterval(times), 1, options.maxEvaluations),
    medianEvaluations: timed ? medianInterval(allTimes) : undefined,
    ert: within(ertInterval(trials, ert, times.length), 1, Infinity),
    meanBest:
      sign > 0 ? within(meanInterval(bests), limit, Infinity) : within(meanInterval(bests), -Infinity, limit),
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

/** Cuts an interval to the values that are possible. */
function within(interval: Estimate | undefined, least: number, most: number): Estimate | undefined {
  return interval && { ...interval, low: Math.max(least, interval.low), high: Math.min(most, interval.high) };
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
function ertInterval(trials: TrialOutcome[], value: number, successes: number): Estimate | undefined {
  if (successes === 0 || trials.length < 2) return undefined;
  const squares = sum(trials, (trial) => (trial.evaluations - (succeeded(trial) ? value : 0)) ** 2);
  const relativeError = Math.sqrt((squares * trials.length) / (trials.length - 1)) / (value * successes);
  const factor = Math.exp(criticalT(0.05, trials.length - 1) * relativeError);
  return { value, low: value / factor, high: value * factor };
}
