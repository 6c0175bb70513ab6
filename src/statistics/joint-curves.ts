import { group, max, mean } from 'd3-array';
import type { SweepDesign, Trial, TrialOutcome } from '../records/sweep.js';
import { gridUpTo, lazyCurvesOf } from './curves.js';
import { cellsByEntry, cellsByProblem, entryName } from './problems.js';
import type { CellCurves, JointCurves } from './summary.js';

/** The runtime ECDF of each entry over all problems. Undefined without two problems in which every cell has trials. */
export function jointCurvesOf(
  design: SweepDesign,
  trials: readonly (TrialOutcome & Pick<Trial, 'improvements' | 'earlierFronts'>)[],
): JointCurves | undefined {
  const started = new Set(trials.map(({ cell }) => cell));
  const problems = cellsByProblem(design).filter((cells) => cells.every((cell) => started.has(cell)));
  if (problems.length < 2) return undefined;
  const counted = new Set(problems.flat());
  const evaluations = gridUpTo(max(trials, (trial) => trial.evaluations) ?? 0);
  const curvesOfCell = lazyCurvesOf(design, trials, evaluations);
  const entries = cellsByEntry(design)
    .map((cells) => cells.filter((cell) => counted.has(cell)))
    .filter((cells) => cells.length > 0)
    .map((cells) => {
      const byProblem = [...group(cells, (cell) => design.cells[cell].problem).values()].map((sizes) =>
        sizes.map((cell) => curvesOfCell[cell]()),
      );
      const reachedLevels = meanCurve(evaluations, byProblem, 'reachedLevels') ?? [];
      return {
        name: entryName(design.cells[cells[0]]),
        reachedLevels,
        reached: meanCurve(evaluations, byProblem, 'reached'),
        area: areaOf(evaluations, reachedLevels),
      };
    });
  const timed = problems.filter((cells) => cells.some((cell) => design.cells[cell].target !== undefined));
  return { evaluations, problems: problems.length, problemsWithTarget: timed.length, entries };
}

/** Each problem that has the curve weighs the same, however many sizes and trials it has. */
function meanCurve(
  evaluations: number[],
  byProblem: CellCurves[][],
  key: 'reached' | 'reachedLevels',
): number[] | undefined {
  if (!byProblem.some((sizes) => sizes.some((curves) => curves[key]))) return undefined;
  return evaluations.map((_, at) =>
    Number(mean(byProblem, (sizes) => mean(sizes, (curves) => curves[key]?.[at]))),
  );
}

/** The mean height over a log axis, by the trapezoid rule. */
function areaOf(evaluations: number[], shares: number[]): number {
  if (evaluations.length < 2) return shares[0] ?? 0;
  let area = 0;
  for (let at = 1; at < evaluations.length; at++)
    area += (Math.log(evaluations[at] / evaluations[at - 1]) * (shares[at] + shares[at - 1])) / 2;
  return area / Math.log(evaluations[evaluations.length - 1]);
}
