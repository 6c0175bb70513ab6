import { max } from 'd3-array';
import { wasEverOn } from '../../../src/records/steering.js';
import { spreadOf } from '../../plot/drift.js';
import { formatProbability } from '../../plot/labels.js';
import { lineThrough } from '../../plot/lines.js';
import { placementsOf } from '../../plot/neutral-band.js';
import { during, nearest, within } from '../../plot/timeline.js';
import { numberAxis } from '../toolkit/axes.js';
import type { FigureKind, Picture } from '../toolkit/picture.js';
import { overPoints } from '../toolkit/point-lines.js';
import type { RunScene } from '../toolkit/scene.js';
import { line } from '../toolkit/series.js';

const SERIES = [
  ['measured', 'This run'],
  ['expected', 'Theory'],
] as const;
/** The spread once every bit has gone from ½ to 0 or 1. */
const FULL_SPREAD = 0.25;

export const drift: FigureKind<RunScene> = {
  name: 'drift',
  title: 'Drift against the theory',
  picture(scene, theme): Picture {
    const { start, frames } = scene;
    const placements = placementsOf(scene);
    const spreads = frames.map((frame) => ({
      evaluations: frame.evaluations,
      ...spreadOf(frames[0], frame, placements),
    }));
    const shown = within(spreads, scene.evaluations);
    const range = { min: 0, max: Math.max(FULL_SPREAD, max(spreads, ({ measured }) => measured) ?? 0) };
    const [measured, expected] = SERIES.map(([key]) => lineThrough(shown, (spread) => spread[key], range));
    const { mutationRate } = start.options;
    const [margin, cumulation] = [wasEverOn(scene, 'margin'), wasEverOn(scene, 'cumulation')];
    const leftOut = [margin && 'margin', cumulation && 'gate', mutationRate && 'mutation'].filter(Boolean);
    return {
      ...overPoints({ ...scene, points: frames }, theme, ({ evaluations }) =>
        SERIES.map(([key, name]) => [name, formatProbability(nearest(spreads, evaluations)[key])]),
      ),
      y: numberAxis('Mean of (p − p₀)²', range, theme),
      datasets: [
        { ...line('Theory', expected, theme.text, 1.25), borderDash: [5, 3] },
        line('This run', measured, theme.series.main, 2.5),
      ],
      caption: () =>
        'How far the bits are from their start p₀; the theory is p₀(1 − p₀)(1 − Π(1 − v)), with v = c² Σw² in each generation' +
        (leftOut.length > 0 ? `, and leaves out this run’s ${leftOut.join(' and ')}` : ''),
      table: () => ({
        columns: ['Evaluations', ...SERIES.map(([, name]) => name)],
        rows: during(spreads, scene.evaluations).map((spread) => [
          spread.evaluations,
          ...SERIES.map(([key]) => spread[key]),
        ]),
      }),
    };
  },
};
