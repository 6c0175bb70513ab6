import { least, sum } from 'd3-array';
import type { Pair } from '../../src/analysis/reports.js';
import { countOf, formatCount } from '../../src/format/wording.js';
import { numberAxis, valueAt, withTicks } from '../charts/toolkit/axes.js';
import { swatch } from '../charts/toolkit/legend.js';
import type { Axis, FigureKind, LineChart, Picture, Position } from '../charts/toolkit/picture.js';
import { bitName, shorten } from '../plot/labels.js';
import { clamp } from '../plot/range.js';
import type { Theme } from '../shell/theme.js';
import { fieldTable } from './field-data.js';
import {
  END_COLOURS,
  paintArrows,
  paintBasins,
  paintCorners,
  paintDot,
  paintPaths,
  paintTrail,
} from './field-painting.js';
import type { Scene } from './model.js';
import { ENDS, formatChance, formatPair, formatStep } from './wording.js';

/** The arrow keys move by this much, and stop on its multiples. */
const KEY_STEP = 0.05;
/** Room around the unit square for the corners and their fitness. */
const BORDER = 1.5 * KEY_STEP;
const KEY_STEPS = Math.round((1 + 2 * BORDER) / KEY_STEP);
const NAME_LENGTH = 32;

export const fieldChart: FigureKind<Scene> = {
  name: 'field',
  title: 'Drift field',
  picture(scene, theme): Picture {
    const { summary, choices, point, field, basins, paths, trail } = scene;
    const names = choices.pair.map((bit) => shorten(bitName(bit, summary.labels), NAME_LENGTH));
    const othersVary = point.some((p, bit) => p > 0 && p < 1 && !choices.pair.includes(bit));
    const someUnsettled = basins?.cells.some(({ ends }) => ends[4] > 0);
    return {
      x: unitAxis(names[0], theme),
      y: unitAxis(names[1], theme),
      steps: { x: KEY_STEPS, y: KEY_STEPS },
      legend: [
        ...(trail ? [swatch('Run', theme.text)] : []),
        { name: 'Ends at' },
        ...ENDS.slice(0, someUnsettled ? 5 : 4).map((end, i) => swatch(end, END_COLOURS[i])),
      ],
      paint(chart) {
        if (basins) paintBasins(chart, basins);
        if (paths) paintPaths(chart, paths, theme);
        if (field) paintArrows(chart, field, theme);
        if (trail) paintTrail(chart, trail, theme);
        if (field) paintCorners(chart, field.corners, othersVary || summary.noisy, theme);
        paintDot(chart, choices.pair.map((bit) => point[bit]) as Pair, theme.text, theme);
      },
      caption: () =>
        [
          field
            ? `Arrows: the ${field.exact ? 'exact' : 'estimated'} expected step, rescaled.`
            : 'No arrows yet.',
          basins
            ? `Colour: the commonest end of ${countOf(basins.trials, 'run')} a cell, fainter when less sure.`
            : 'No ends measured yet.',
        ].join(' '),
      read(chart, pointer) {
        const at = pointUnder(chart, pointer);
        const distance = ({ at: [x, y] }: { at: Pair }): number => Math.hypot(x - at[0], y - at[1]);
        const arrow = least(field?.arrows ?? [], distance);
        const ends = least(basins?.cells ?? [], distance)?.ends ?? [];
        const runs = sum(ends);
        const stepRows = (arrow?.step ?? []).map((step, axis): [string, string] => [
          `Nearest arrow, bit ${choices.pair[axis]}`,
          formatStep(step, arrow?.error[axis] ?? 0),
        ]);
        const endRows = ends.map((count, end): [string, string] => [
          `Ended ${end < 4 ? 'at ' : ''}${ENDS[end]}`,
          `${formatCount(count)} of ${formatCount(runs)} (${formatChance(count / runs)})`,
        ]);
        return {
          title: `p = ${formatPair(at)}`,
          rows: [...stepRows, ...endRows.filter((_, end) => ends[end] > 0)],
          mark: () => paintDot(chart, at, theme.mutedText, theme),
        };
      },
      click: (chart, pointer) => scene.choose({ from: pointUnder(chart, pointer) }),
      table: () => fieldTable(scene, names),
    };
  },
};

function unitAxis(name: string, theme: Theme): Axis {
  const axis = numberAxis(`${name}: probability of 1`, { min: -BORDER, max: 1 + BORDER }, theme, {}, false);
  // A line along the axis would cross the corners' labels.
  return withTicks({ ...axis, border: { display: false } }, [0, 0.25, 0.5, 0.75, 1]);
}

/** In hundredths, so that the point can be typed again. */
function pointUnder({ scales }: LineChart, pointer: Position): Pair {
  const along = (axis: 'x' | 'y'): number =>
    clamp(Math.round(100 * valueAt(scales[axis], pointer[axis])) / 100, { min: 0, max: 1 });
  return [along('x'), along('y')];
}
