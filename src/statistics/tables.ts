import { sum } from 'd3-array';
import type { Cell, SweepDesign, TrialOutcome } from '../records/sweep.js';
import { contestsOf } from './contests.js';
import { type DriftCounter, driftCounters } from './drift.js';
import { Duels } from './duels.js';
import type { Estimate } from './estimates.js';
import { proportion } from './estimates.js';
import { ertInterval, meanInterval, meanOf, medianInterval, medianOf } from './intervals.js';
import { signOf } from './problems.js';
import type { CellSummary, DriftStatistic, Placing } from './summary.js';
import { boxesOf } from './trial-volumes.js';
import { byCell, endedInfeasible, failed, isMeasuredOnce, succeeded } from './trials.js';

type Figures = Omit<CellSummary, keyof Placing>;

export function summarizeCells(design: SweepDesign, trials: readonly TrialOutcome[]): CellSummary[] {
  const { placings } = contestsOf(design, new Duels(design, trials));
  return figuresOfCells(design, trials).map((figures, cell) => ({ ...figures, ...placings[cell] }));
}

export function figuresOfCells(design: SweepDesign, trials: readonly TrialOutcome[]): Figures[] {
  const counters = driftCounters(design, trials);
  const boxes = boxesOf(design, trials);
  return byCell(design, trials).map((group, index) => {
    const figures = summarize(design.cells[index], group, signOf(design, index), counters[index]);
    if (boxes[index] === undefined) return figures;
    const intervals = { ...figures.intervals, meanBest: within(figures.intervals.meanBest, 0, 1) };
    return { ...figures, intervals, hypervolumeBox: boxes[index] };
  });
}

function summarize(cell: Cell, trials: TrialOutcome[], sign: number, counter?: DriftCounter): Figures {
  const { name, problem, options, bits, target } = cell;
  const times = trials.filter(succeeded).map(({ evaluations }) => evaluations);
  const misses = trials.filter((trial) => !succeeded(trial)).map(({ evaluations }) => evaluations);
  const bests = trials.map(({ best }) => best?.fitness).filter((fitness) => typeof fitness === 'number');
  const failures = trials.filter(failed).length;
  const timed = target !== undefined && trials.length > 0;
  const allTimes = new Float64Array(trials.length).fill(Infinity);
  allTimes.set(new Float64Array(times).sort());
  const ert = sum(trials, ({ evaluations }) => evaluations) / times.length;
  // A trial stops at its target, so the mean can pass that only if a trial can.
  const limit =
    target !== undefined && bests.every((best) => sign * best >= sign * target) ? target : -sign * Infinity;
  const foundAt = new Float64Array(
    trials.flatMap(({ best }) =>
      target === undefined && typeof best?.fitness === 'number' && !best.samples ? best.evaluation : [],
    ),
  ).sort();
  const drift = driftOf(trials, counter);

  const intervals: CellSummary['intervals'] = {
    successRate: timed ? proportion(times.length, trials.length) : undefined,
    meanEvaluations: within(meanInterval(times), 1, options.maxEvaluations),
    medianEvaluations: timed ? medianInterval(allTimes) : undefined,
    ert: within(ertInterval(times, misses, options), 1, Infinity),
    meanBest:
      sign > 0 ? within(meanInterval(bests), limit, Infinity) : within(meanInterval(bests), -Infinity, limit),
    foundAt: medianInterval(foundAt),
    fixedBits: within(meanInterval(drift.fixedBits), 0, bits),
    wrongBits: within(meanInterval(drift.wrongBits), 0, bits),
    everWrongBits: within(meanInterval(drift.everWrongBits), 0, bits),
    fixingTime: within(meanInterval(drift.fixingTime), 0, options.maxEvaluations),
  };
  return {
    name,
    problem,
    options,
    bits,
    trials: trials.length,
    successes: times.length,
    censored: trials.length - times.length - failures,
    failures,
    infeasible: trials.filter(endedInfeasible).length,
    unconfirmed: trials.some(({ twoScores }) => twoScores) ? trials.filter(isMeasuredOnce).length : 0,
    meanEvaluations: meanOf(times),
    medianEvaluations: timed ? medianOf(allTimes) : null,
    ert: timed ? (times.length > 0 ? ert : Infinity) : null,
    meanBest: meanOf(bests),
    foundAt: foundAt.length > 0 ? medianOf(foundAt) : null,
    fixedBits: meanOf(drift.fixedBits),
    wrongBits: meanOf(drift.wrongBits),
    everWrongBits: meanOf(drift.everWrongBits),
    fixingTime: meanOf(drift.fixingTime),
    disputedBits: drift.wrongBits.length > 0 ? counter?.disputed : undefined,
    intervals,
  };
}

/** Each measure of the trials that have it. */
function driftOf(trials: TrialOutcome[], counter?: DriftCounter): Record<DriftStatistic, number[]> {
  const counts = trials.flatMap((trial) => counter?.count(trial) ?? []);
  return {
    fixedBits: trials.flatMap(({ drift }) => drift?.fixed ?? []),
    wrongBits: counts.map(({ wrong }) => wrong),
    everWrongBits: counts.map(({ everWrong }) => everWrong),
    fixingTime: trials.flatMap(({ drift }) => drift?.fixedAt?.median ?? []),
  };
}

/** Cuts an interval to the values that are possible. */
function within(interval: Estimate | undefined, least: number, most: number): Estimate | undefined {
  return interval && { ...interval, low: Math.max(least, interval.low), high: Math.min(most, interval.high) };
}
