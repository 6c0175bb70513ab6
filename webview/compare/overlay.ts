import { countOf } from '../../src/format/wording.js';
import type { Point } from '../../src/records/events.js';
import { numberAxis, valueAt } from '../charts/toolkit/axes.js';
import { fitness } from '../charts/progress/fitness.js';
import { uprightMark } from '../charts/toolkit/marks.js';
import { withPhases } from '../charts/progress/phase-strip.js';
import type { FigureKind, LineDataset, Picture } from '../charts/toolkit/picture.js';
import { timeAxis } from '../charts/toolkit/scene-axes.js';
import type { RunScene } from '../charts/toolkit/scene.js';
import { comparedLine } from '../charts/toolkit/series.js';
import { marksOf } from '../charts/toolkit/time-marks.js';
import { fitnessRange } from '../plot/fitness-range.js';
import { directionOf, formatFitness } from '../plot/labels.js';
import { lineThrough } from '../plot/lines.js';
import { describeRestarts } from '../plot/phases.js';
import { clamp, type Range } from '../plot/range.js';
import { nearest, within } from '../plot/timeline.js';
import type { Theme } from '../shell/theme.js';
import { joinTables } from './join-tables.js';
import { labelOf, type NamedScene } from './run-charts.js';

/** Each run's best so far, on one pair of axes. The list is not empty. */
export const fitnessOverlay: FigureKind<NamedScene[]> = {
  name: 'fitness',
  title: 'Best fitness',
  picture(scenes, theme): Picture {
    const [{ evaluations, start }] = scenes;
    const shown = scenes.map((scene) => ({ ...scene, points: within(scene.points, evaluations) }));
    const range = sharedRange(shown);
    return {
      ...overSharedTime(scenes, theme, (run, at) => describePoint(nearest(scenes[run].points, at))),
      y: numberAxis('Fitness', range, theme),
      datasets: shown.map((scene) => comparedLine(labelOf(scene), bestsOf(scene, range), scene.index, theme)),
      table: () =>
        joinTables(
          'Run',
          scenes.map((scene) => [labelOf(scene), withPhases(fitness).picture(scene, theme).table()]),
        ),
      caption() {
        if (scenes.some((scene) => scene.start.goal !== start.goal)) return 'The runs have opposite goals';
        const direction =
          directionOf(start.goal) +
          (scenes.some((scene) => scene.noisy) ? '; a noisy run’s line is its re-measured answer' : '');
        const isOffScale = ({ best }: Point): boolean => best !== null && best !== clamp(best, range);
        return shown.some(({ points }) => points.some(isOffScale))
          ? `${direction}; some values lie off the scale`
          : direction;
      },
    };
  },
};

/** The time axis of several runs, and a readout with a row for each. */
export function overSharedTime(
  scenes: NamedScene[],
  theme: Theme,
  describe: (run: number, at: number) => string,
): Pick<Picture, 'x' | 'zoom' | 'read'> {
  const [{ actions }] = scenes;
  const marks = scenes.flatMap((scene) =>
    marksOf(scene).map(({ at, label }) => ({ at, label: `${label} (${labelOf(scene)})` })),
  );
  return {
    x: { ...timeAxis(scenes[0], theme), marks: marks.sort((a, b) => a.at - b.at) },
    zoom: actions && { x: actions.zoomTime },
    read(chart, pointer) {
      const at = Math.round(valueAt(chart.scales.x, pointer.x));
      return {
        title: `Near ${countOf(at, 'evaluation')}`,
        rows: scenes.map((scene, run) => [labelOf(scene), describe(run, at)]),
        mark: uprightMark(chart, pointer.x, theme),
      };
    },
  };
}

function describePoint({ best, phase, restarts }: Point): string {
  return formatFitness(best) + (phase ? ` (${phase}, ${describeRestarts(restarts)})` : '');
}

function sharedRange(scenes: RunScene[]): Range {
  const valued = scenes.filter(({ points }) => points.some(({ best }) => Number.isFinite(best)));
  const ranges = (valued.length > 0 ? valued : scenes).map(({ points, start }) =>
    fitnessRange(
      points.map(({ best }) => ({ best, mean: null })),
      start.target,
    ),
  );
  return { min: Math.min(...ranges.map(({ min }) => min)), max: Math.max(...ranges.map(({ max }) => max)) };
}

function bestsOf({ points }: RunScene, range: Range): LineDataset['data'] {
  return lineThrough(points, ({ best }) => best, range);
}
