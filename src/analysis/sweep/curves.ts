import { costSign } from '../../engine/goal.js';
import { byCell, succeeded } from './by-cell.js';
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
    const costs = costsAt(evaluations, group, sign);
    const quartile = (share: number): (number | null)[] =>
      costs.map((sorted) => fitnessAt(sorted, share, sign));
    const [better, worse] = [quartile(0.25), quartile(0.75)];
    const successes = group.filter(succeeded);
    return {
      evaluations,
      median: quartile(0.5),
      low: sign > 0 ? better : worse,
      high: sign > 0 ? worse : better,
      reached:
        target === undefined
          ? undefined
          : evaluations.map(
              (at) => successes.filter((trial) => trial.evaluations <= at).length / group.length,
            ),
      reachedLevels: costs.map(
        (sorted) =>
          sorted.reduce((sum, cost) => sum + shareOfLevels(cost, ranges.get(bits)), 0) / group.length,
      ),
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

/** For each count, every trial's best cost by then, in order; NaN, which sorts last, where it has none. */
function costsAt(counts: number[], trials: Trial[], sign: number): Float64Array[] {
  const costs = counts.map(() => new Float64Array(trials.length));
  trials.forEach(({ improvements: { evaluations, values } }, trial) => {
    for (let point = 0, found = 0; point < counts.length; point++) {
      while (found < evaluations.length && evaluations[found] <= counts[point]) found++;
      costs[point][trial] = found > 0 ? sign * values[found - 1] : NaN;
    }
  });
  return costs.map((list) => list.sort());
}

function fitnessAt(sorted: Float64Array, share: number, sign: number): number | null {
  const place = share * (sorted.length - 1);
  const [below, above] = [sorted[Math.floor(place)], sorted[Math.ceil(place)]];
  const cost =
    below === above ? below : below * (Math.ceil(place) - place) + above * (place - Math.floor(place));
  return Number.isNaN(cost) ? null : sign * cost;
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

function shareOfLevels(cost: number, range: CostRange | undefined): number {
  if (range && cost <= range.best) return 1;
  if (!range || !(cost <= range.worst)) return 0;
  return (1 + Math.floor(((LEVELS - 1) * (range.worst - cost)) / (range.worst - range.best))) / LEVELS;
}
