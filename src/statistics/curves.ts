import type { SweepDesign, Trial as WholeTrial, TrialOutcome } from '../records/sweep.js';
import { cellsByContest, signOf } from './problems.js';
import type { CellCurves } from './summary.js';
import { withVolumeCurves } from './trial-volumes.js';
import { byCell, succeeded } from './trials.js';

const POINTS_ON_EACH_AXIS = 60;
const LEVELS = 51;

type Trial = TrialOutcome & Pick<WholeTrial, 'improvements' | 'earlierFronts'>;

interface CostRange {
  worst: number;
  best: number;
}

export function curvesOf(design: SweepDesign, trials: readonly Trial[]): CellCurves[] {
  return lazyCurvesOf(design, trials).map((compute) => compute());
}

/** For a view that shows a few cells of many. Each cell has counts of its own, unless `counts` are given for all. */
export function lazyCurvesOf(
  design: SweepDesign,
  stored: readonly Trial[],
  counts?: number[],
): (() => CellCurves)[] {
  const trials = withVolumeCurves(design, stored);
  const ranges = rangesByCell(design, trials);
  return byCell(design, trials).map((group, index) => () => {
    const { target } = design.cells[index];
    const sign = signOf(design, index);
    const evaluations =
      counts ?? gridUpTo(group.reduce((longest, trial) => Math.max(longest, trial.evaluations), 0));
    const points = pointsAt(evaluations, group, sign, ranges[index]);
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

export function gridUpTo(longest: number): number[] {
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
  range: CostRange,
): { quartiles: number[]; levels: number }[] {
  const costs = new Float64Array(trials.length).fill(NaN);
  let sorted: Float64Array = new Float64Array(0);
  let levels = 0;
  return changesAt(counts, trials).map((changes) => {
    const before = new Float64Array(changes.trials.length);
    const after = new Float64Array(changes.trials.length);
    for (let k = 0; k < after.length; k++) {
      before[k] = costs[changes.trials[k]];
      after[k] = costs[changes.trials[k]] = sign * changes.values[k];
      levels += levelsReached(after[k], range) - levelsReached(before[k], range);
    }
    // Few trials improve between two counts, so mending the order is cheaper than sorting again.
    if (after.length > 0) sorted = replaced(sorted, before.sort(), after.sort());
    return {
      quartiles: [0.25, 0.5, 0.75].map((share) => costAt(sorted, share * (trials.length - 1))),
      levels,
    };
  });
}

/** All three lists are sorted, and so is the result. A NaN at the end of `removed` removes nothing. */
function replaced(sorted: Float64Array, removed: Float64Array, added: Float64Array): Float64Array {
  const merged = new Float64Array(sorted.length + added.length);
  let [length, taken, dropped] = [0, 0, 0];
  for (let k = 0; k < sorted.length; k++) {
    const cost = sorted[k];
    if (dropped < removed.length && cost === removed[dropped]) dropped++;
    else {
      while (taken < added.length && added[taken] < cost) merged[length++] = added[taken++];
      merged[length++] = cost;
    }
  }
  merged.set(added.subarray(taken), length);
  return merged.subarray(0, length + added.length - taken);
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

/** Trials with no cost yet come after all of `sorted`, and give NaN. */
function costAt(sorted: Float64Array, place: number): number {
  const [lower, upper] = [Math.floor(place), Math.ceil(place)];
  if (upper >= sorted.length) return NaN;
  const [below, above] = [sorted[lower], sorted[upper]];
  return below === above ? below : below * (upper - place) + above * (place - lower);
}

/** The cells of one problem and size share a range. */
function rangesByCell(design: SweepDesign, trials: readonly Trial[]): CostRange[] {
  const signs = design.cells.map((_, cell) => signOf(design, cell));
  const ranges: CostRange[] = [];
  for (const cells of cellsByContest(design)) {
    const range = { worst: -Infinity, best: Infinity };
    for (const cell of cells) ranges[cell] = range;
  }
  for (const { cell, improvements } of trials) {
    const { target = NaN } = design.cells[cell];
    const [first, last] = [
      improvements.values.find(Number.isFinite),
      improvements.values.findLast(Number.isFinite),
    ];
    if (first === undefined || last === undefined) continue;
    const [range, sign] = [ranges[cell], signs[cell]];
    range.worst = Math.max(range.worst, sign * first);
    range.best = Number.isFinite(target) ? sign * target : Math.min(range.best, sign * last);
  }
  return ranges;
}

function levelsReached(cost: number, range: CostRange): number {
  if (range.best === Infinity) return 0;
  if (cost <= range.best) return LEVELS;
  if (!(cost <= range.worst)) return 0;
  // Scaled by a power of two, which is exact, so that values near the largest number do not overflow.
  const gain = (reached: number): number => range.worst / 128 - reached / 128;
  return 1 + Math.floor(((LEVELS - 1) * gain(cost)) / gain(range.best));
}
