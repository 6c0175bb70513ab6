import { formatProbability } from '../../plot/labels.js';
import { lineThrough } from '../../plot/lines.js';
import { meaningOf } from '../../plot/meaning.js';
import { during, within } from '../../plot/timeline.js';
import { numberAxis } from '../toolkit/axes.js';
import type { FigureKind, Picture } from '../toolkit/picture.js';
import { overPoints } from '../toolkit/point-lines.js';
import type { RunScene } from '../toolkit/scene.js';
import { line } from '../toolkit/series.js';

const SERIES = [
  ['entropy', 'Entropy'],
  ['atLower', 'At lower margin'],
  ['atUpper', 'At upper margin'],
] as const;

export const convergence: FigureKind<RunScene> = {
  name: 'convergence',
  title: 'Entropy and margins',
  picture(scene, theme): Picture {
    const shown = within(scene.points, scene.evaluations);
    const colours = [theme.series.main, theme.palette.ink(0), theme.palette.ink(1)];
    return {
      ...overPoints(scene, theme, (point) =>
        SERIES.map(([key, name]) => [name, formatProbability(point[key])]),
      ),
      y: numberAxis('Entropy, or share of bits', { min: 0, max: 1 }, theme, { stepSize: 0.25 }),
      datasets: SERIES.map(([key, name], i) =>
        line(
          name,
          lineThrough(shown, (point) => point[key]),
          colours[i],
          key === 'entropy' ? 2 : 1.25,
        ),
      ),
      caption: () =>
        `Entropy is 1 with every bit at ½, and 0 with every bit settled${meaningOf(scene.rows, scene.points).note}`,
      table: () => ({
        columns: ['Evaluations', ...SERIES.map(([, name]) => name)],
        rows: during(scene.points, scene.evaluations).map((point) => [
          point.evaluations,
          ...SERIES.map(([key]) => point[key]),
        ]),
      }),
    };
  },
};
