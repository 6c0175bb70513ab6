import { quickselect } from 'd3-array';
import { costSign } from '../../engine/goal.js';
import { byCell, succeeded } from './trials.js';
import type { SweepDesign, Trial } from './records.js';
import type { CellCurves } from './summary.js';

const POINTS_ON_EACH_AXIS = 60;
const LEVELS = 51;

interface CostRange {
  worst: number;
  best: number;
}

export function curvesOf(design: SweepDesign, trials: readonly Trial[]): CellCurves[] {
  const sign = costSign(design.goal);
  const ranges = rangesByBits(design, trials, sign);
  return byCell(design, trials).map((group, index) => {
    const { bits, target } = design.cells[index];
    const evaluations = gridUpTo(group.reduce((longest, trial) => Math.max(longest, trial.evaluations), 0));
    const points = pointsAt(evaluations, group, sign, ranges.get(bits));
    const quartile = (which: number): (number | null)[] =>
      points.map(({ quartiles }) => (Number.isNaN(quartiles[which]) ? null : sign * quartiles[which]));
    return {
      evaluations,
      median: quartile(1),
      low: quartile(1 - sign),
      high: quartile(1 + sign),
      reached: target === undefined ? undefined : sharesSucceeded(evaluations, group),
      reachedLevels: points.map(({ levels }) => levels / (LEVELS * group.length)),
    };
  });
}

function gridUpTo(longest: number): number[] {
  if (longest === 0) return [];
  const shares = Array.from({ length: POINTS_ON_EACH_AXIS + 1 }, (_, k) => k / POINTS_ON_EACH_AXIS);
  const counts = shares.flatMap((share) => [
    Math.round(longest ** share),
    Math.max(1, Math.round(longest * share)),
  ]);
  return [...new Set(counts)].sort((a, b) => a - b);
}

function sharesSucceeded(counts: number[], trials: Trial[]): number[] {
  const times = new Float64Array(trials.filter(succeeded).map(({ evaluations }) => evaluations)).sort();
  let reached = 0;
  return counts.map((count) => {
    while (reached < times.length && times[reached] <= count) reached++;
    return reached / trials.length;
  });
}

/** For each count, the quartiles of the trials' best costs by then, and the levels that they have reached in all. */
function pointsAt(
  counts: number[],
  trials: Trial[],
  sign: number,
  range: CostRange | undefined,
): { quartiles: number[]; levels: number }[] {
  const costs = new Float64Array(trials.length).fill(NaN);
  const known: number[] = [];
  let levels = 0;
  let quartiles = [NaN, NaN, NaN];
  return changesAt(counts, trials).map((changes) => {
    changes.trials.forEach((trial, k) => {
      levels -= levelsReached(costs[trial], range);
      costs[trial] = sign * changes.values[k];
      levels += levelsReached(costs[trial], range);
    });
    if (changes.trials.length > 0) {
      for (let trial = 0, count = 0; trial < costs.length; trial++)
        if (!Number.isNaN(costs[trial])) known[count++] = costs[trial];
      quartiles = [0.25, 0.5, 0.75].map((share) => costAt(known, share * (trials.length - 1)));
    }
    return { quartiles, levels };
  });
}

/** For each count, the trials that have improved since the count before, and their new values. */
function changesAt(counts: number[], trials: Trial[]): { trials: number[]; values: number[] }[] {
  const changes = counts.map(() => ({ trials: [] as number[], values: [] as number[] }));
  trials.forEach(({ improvements: { evaluations, values } }, trial) => {
    for (let point = 0, found = 0; point < counts.length && found < evaluations.length; point++) {
      if (evaluations[found] > counts[point]) continue;
      while (found < evaluations.length && evaluations[found] <= counts[point]) found++;
      changes[point].trials.push(trial);
      changes[point].values.push(values[found - 1]);
    }
  });
  return changes;
}

/** Interpolates at a place in the order of `costs`, which it rearranges. Trials with no cost come last, and give NaN. */
function costAt(costs: number[], place: number): number {
  const [lower, upper] = [Math.floor(place), Math.ceil(place)];
  if (upper >= costs.length) return NaN;
  quickselect(costs, upper);
  let below = costs[lower];
  for (let k = 0; k < lower; k++) if (costs[k] > below) below = costs[k];
  return below === costs[upper] ? below : below * (upper - place) + costs[upper] * (place - lower);
}

function rangesByBits(
  { cells }: SweepDesign,
  trials: readonly Trial[],
  sign: number,
): Map<number, CostRange> {
  const ranges = new Map<number, CostRange>();
  for (const { cell, improvements } of trials) {
    const { bits, target = NaN } = cells[cell];
    const [first, last] = [
      improvements.values.find(Number.isFinite),
      improvements.values.findLast(Number.isFinite),
    ];
    if (first === undefined || last === undefined) continue;
    const { worst, best } = ranges.get(bits) ?? { worst: -Infinity, best: Infinity };
    ranges.set(bits, {
      worst: Math.max(worst, sign * first),
      best: Number.isFinite(target) ? sign * target : Math.min(best, sign * last),
    });
  }
  return ranges;
}

function levelsReached(cost: number, range: CostRange | undefined): number {
  if (range && cost <= range.best) return LEVELS;
  if (!range || !(cost <= range.worst)) return 0;
  return 1 + Math.floor(((LEVELS - 1) * (range.worst - cost)) / (range.worst - range.best));
}
