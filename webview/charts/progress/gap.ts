import { extent } from 'd3-array';
import type { Point } from '../../../src/records/events.js';
import { formatFitness } from '../../plot/labels.js';
import { lineThrough } from '../../plot/lines.js';
import { during, within } from '../../plot/timeline.js';
import { numberAxis } from '../toolkit/axes.js';
import type { FigureKind, Picture } from '../toolkit/picture.js';
import { overPoints } from '../toolkit/point-lines.js';
import type { RunScene } from '../toolkit/scene.js';
import { brokenLine } from '../toolkit/series.js';

/** Gains that differ by more powers of ten than this cannot all be seen on the linear Fitness chart. */
const LINEAR_DECADES = 3;
const NAME = 'Distance';

/** How far a point's best is from the run's, or null if either has no finite value. */
function gapOf({ points }: RunScene, { best }: Point): number | null {
  const gap = Math.abs((best ?? NaN) - (points[points.length - 1].best ?? NaN));
  return Number.isFinite(gap) ? gap : null;
}

const decadesOf = (scene: RunScene, point: Point): number | undefined => {
  const gap = gapOf(scene, point);
  return gap ? Math.log10(gap) : undefined;
};

export function hasLateGains(scene: RunScene): boolean {
  const [least = 0, most = 0] = extent(scene.points, (point) => decadesOf(scene, point));
  return !scene.noisy && most - least > LINEAR_DECADES;
}

/** The Fitness chart's best on a log scale, where late convergence shows. */
export const gap: FigureKind<RunScene> = {
  name: 'gap',
  title: 'Fitness: distance from the best',
  picture(scene, theme): Picture {
    const points = within(scene.points, scene.evaluations);
    const [least = 0, most = 0] = extent(points, (point) => decadesOf(scene, point));
    const range = { min: Math.ceil(least) - 1, max: Math.floor(most) + 1 };
    const callback = (power: string | number): string => `1e${power}`;
    const line = lineThrough(points, (point) => decadesOf(scene, point), range);
    return {
      ...overPoints(scene, theme, (point) => [[NAME, formatFitness(gapOf(scene, point), 3)]]),
      y: numberAxis(NAME, range, theme, { callback, precision: 0 }),
      datasets: brokenLine('Best so far', line, theme.series.main, 2),
      caption: () => 'On a log scale, so the line ends where it reaches the run’s best',
      table: () => ({
        columns: ['Evaluations', NAME],
        rows: during(scene.points, scene.evaluations).map((point) => [
          point.evaluations,
          gapOf(scene, point),
        ]),
      }),
    };
  },
};
