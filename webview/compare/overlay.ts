import type { Point } from '../../src/runlog/events.js';
import { countOf } from '../../src/runlog/wording.js';
import { evaluationsAxis, numberAxis, valueAt } from '../charts/axes.js';
import type { FigureKind, LineDataset } from '../charts/figure.js';
import { fitness } from '../charts/fitness.js';
import { withPhases } from '../charts/phase-strip.js';
import type { RunScene } from '../charts/scene.js';
import { fitnessRange } from '../plot/fitness-range.js';
import { formatFitness } from '../plot/labels.js';
import { describeRestarts } from '../plot/phases.js';
import { clamp, type Range } from '../plot/range.js';
import { nearest, thinToSlots } from '../plot/timeline.js';
import type { Theme } from '../shell/theme.js';
import { letterOf } from './differences.js';

export interface NamedScene extends RunScene {
  /** The run's place in the comparison. */
  index: number;
  name: string;
}

const LINE_SLOTS = 250;
/** These stand out from dark and light pages alike. The dashes tell the lines apart without colour. */
const MORE_COLOURS = ['#d55e00', '#2f8fd6', '#b8860b', '#d1549a', '#009e9e', '#808080'];
const DASHES = [[], [7, 3], [2, 2], [9, 3, 2, 3]];

export function colourOf(index: number, { series }: Theme): string {
  return [series.main, series.second, ...MORE_COLOURS][index];
}

/** Each run's best so far, on one pair of axes. The list is not empty. */
export const fitnessOverlay: FigureKind<NamedScene[]> = {
  name: 'fitness',
  title: 'Best fitness',
  picture(scenes, theme) {
    const [{ evaluations, start }] = scenes;
    const range = sharedRange(scenes);
    const labelOf = ({ index, name }: NamedScene): string => `${letterOf(index)}: ${name}`;
    return {
      x: evaluationsAxis(evaluations, theme),
      y: numberAxis('Fitness', range, theme),
      datasets: scenes.map((scene) => ({ ...bestLine(scene, range, theme), label: labelOf(scene) })),
      table() {
        const each = scenes.map((scene) => withPhases(fitness).picture(scene, theme).table());
        const { columns } = each.reduce((widest, table) =>
          table.columns.length > widest.columns.length ? table : widest,
        );
        return {
          columns: ['Run', ...columns],
          rows: each.flatMap(({ rows }, i) =>
            rows.map((row) => [labelOf(scenes[i]), ...columns.map((_, column) => row[column] ?? null)]),
          ),
        };
      },
      caption() {
        if (scenes.some((scene) => scene.start.goal !== start.goal)) return 'The runs have opposite goals';
        const direction =
          (start.goal === 'maximize' ? 'Higher is better' : 'Lower is better') +
          (scenes.some((scene) => scene.start.noisy) ? '; a noisy run’s line is its re-measured answer' : '');
        const isOffScale = ({ best }: Point): boolean => best !== null && best !== clamp(best, range);
        return scenes.some(({ points }) => points.some(isOffScale))
          ? `${direction}; values off the scale run along its edge`
          : direction;
      },
      read({ scales, chartArea }, pointer) {
        const at = Math.round(valueAt(scales.x, pointer.x));
        return {
          title: `Near ${countOf(at, 'evaluation')}`,
          rows: scenes.map((scene) => [labelOf(scene), describePoint(nearest(scene.points, at))]),
          mark(context) {
            context.fillStyle = theme.text;
            context.fillRect(pointer.x - 0.5, chartArea.top, 1, chartArea.height);
          },
        };
      },
    };
  },
};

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

/** A dot marks how far the run has come. */
function bestLine({ points, evaluations, index }: NamedScene, range: Range, theme: Theme): LineDataset {
  const data = thinToSlots(points, (at) => (LINE_SLOTS * at) / evaluations.max).flatMap(
    ({ evaluations: x, best }) => (best === null ? [] : { x, y: clamp(best, range) }),
  );
  const colour = colourOf(index, theme);
  return {
    data,
    borderColor: colour,
    backgroundColor: colour,
    borderWidth: 2,
    borderDash: DASHES[index % DASHES.length],
    clip: 5,
    pointRadius: data.map((_, i) => (i === data.length - 1 ? 3 : 0)),
  };
}
