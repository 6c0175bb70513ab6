import { formatNumber } from '../../../src/format/wording.js';
import { lineThrough } from '../../plot/lines.js';
import { during, within } from '../../plot/timeline.js';
import { numberAxis } from '../toolkit/axes.js';
import type { FigureKind, Picture } from '../toolkit/picture.js';
import { overPoints } from '../toolkit/point-lines.js';
import type { RunScene } from '../toolkit/scene.js';
import { brokenLine } from '../toolkit/series.js';

const NAME = 'Feasible share';

export const feasibility: FigureKind<RunScene> = {
  name: 'feasibility',
  title: NAME,
  picture(scene, theme): Picture {
    const measured = scene.points.filter(({ feasible }) => feasible !== undefined);
    const data = lineThrough(within(scene.points, scene.evaluations), ({ feasible }) => feasible);
    return {
      ...overPoints(scene, theme, ({ feasible }) => [
        ['Feasible', feasible === undefined ? '–' : `${formatNumber(100 * feasible, 3)}%`],
      ]),
      y: numberAxis('Share of strings', { min: 0, max: 1 }, theme, { stepSize: 0.25 }),
      datasets: brokenLine('Feasible', data, theme.series.main, 1.5),
      caption: () =>
        measured.some(({ feasible }) => feasible)
          ? 'Of the strings tried since the previous frame'
          : 'No string has been feasible',
      table: () => ({
        columns: ['Evaluations', NAME],
        rows: during(measured, scene.evaluations).map(({ evaluations, feasible = 0 }) => [
          evaluations,
          feasible,
        ]),
      }),
    };
  },
};
