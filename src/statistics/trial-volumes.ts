// Gives each trial with several objectives one figure, its hypervolume, on the scale of all the trials of its problem.
import { problemOf, type SweepDesign, type Trial, type TrialOutcome } from '../records/sweep.js';
import { describeBox, rememberedShare, type Scale, scaleOf } from './front-scale.js';

type Traced = TrialOutcome & Pick<Trial, 'improvements' | 'earlierFronts'>;

const NO_BOX = 'none yet, since no trial has a front';

export function hasFronts(design: SweepDesign): boolean {
  return (design.problems ?? [design]).some(({ objectives }) => objectives);
}

/** For each cell. Undefined with one objective, and until a trial of its problem has a front. */
function scalesOf(design: SweepDesign, trials: readonly TrialOutcome[]): (Scale | undefined)[] {
  const fronts = new Map(design.cells.map(({ problem }) => [problem, [] as number[][][]]));
  for (const { cell, front } of trials) if (front) fronts.get(design.cells[cell].problem)?.push(front.points);
  const scales = new Map(
    [...fronts].map(([problem, own]) => {
      const { objectives } = problemOf(design, { problem });
      return [problem, objectives && scaleOf(objectives, own.flat())];
    }),
  );
  return design.cells.map(({ problem }) => scales.get(problem));
}

/** For each cell with several objectives, its scale in words. */
export function boxesOf(design: SweepDesign, trials: readonly TrialOutcome[]): (string | undefined)[] {
  if (!hasFronts(design)) return [];
  return scalesOf(design, trials).map((scale, cell) => {
    const { objectives } = problemOf(design, design.cells[cell]);
    return objectives && (scale ? describeBox(objectives, scale) : NO_BOX);
  });
}

/** The trials, each with its hypervolume as its best fitness, found when its front last grew. Those with one objective stay as they are. */
export function withVolumes<T extends TrialOutcome>(design: SweepDesign, trials: readonly T[]): readonly T[] {
  if (!hasFronts(design)) return trials;
  const scales = scalesOf(design, trials);
  const isOfFronts = design.cells.map((cell) => problemOf(design, cell).objectives !== undefined);
  return trials.map((trial) => {
    const { cell, best, front } = trial;
    const scale = scales[cell];
    if (!isOfFronts[cell] || typeof best?.fitness !== 'number') return trial;
    // A trial whose process was ended has lost its front.
    if (!front || !scale) return { ...trial, best: null };
    const fitness = rememberedShare(front, scale, () => front.points);
    return { ...trial, best: { ...best, fitness, evaluation: front.evaluations } };
  });
}

/** The trials, each with its hypervolume over time as its improvements. */
export function withVolumeCurves<T extends Traced>(design: SweepDesign, trials: readonly T[]): readonly T[] {
  if (!hasFronts(design)) return trials;
  const scales = scalesOf(design, trials);
  const isOfFronts = design.cells.map((cell) => problemOf(design, cell).objectives !== undefined);
  return trials.map((trial) => {
    const { cell, front, earlierFronts = [] } = trial;
    const scale = scales[cell];
    if (!isOfFronts[cell]) return trial;
    if (!front || !scale) return { ...trial, improvements: { evaluations: [], values: [] } };
    const fronts = [...earlierFronts.filter(({ evaluations }) => evaluations < front.evaluations), front];
    const improvements = {
      evaluations: fronts.map(({ evaluations }) => evaluations),
      values: fronts.map((each) => rememberedShare(each, scale, () => each.points)),
    };
    return { ...trial, improvements };
  });
}
