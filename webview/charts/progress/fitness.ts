import type { Point } from '../../../src/records/events.js';
import { fitnessRange } from '../../plot/fitness-range.js';
import { directionOf, formatFitness } from '../../plot/labels.js';
import { lineThrough } from '../../plot/lines.js';
import { clamp, shareOf, type Range } from '../../plot/range.js';
import { during, thinToSlots, within } from '../../plot/timeline.js';
import { numberAxis } from '../toolkit/axes.js';
import type { FigureKind, LineDataset, Picture } from '../toolkit/picture.js';
import { overPoints } from '../toolkit/point-lines.js';
import type { RunScene } from '../toolkit/scene.js';
import { brokenLine, line } from '../toolkit/series.js';

const MARKER_SLOTS = 30;
const MEAN_DIGITS = 7;

interface Sample {
  evaluations: number;
  value: number;
}

export const fitness: FigureKind<RunScene> = {
  name: 'fitness',
  title: 'Fitness',
  picture(scene, theme): Picture {
    const { start, evaluations } = scene;
    const points = within(scene.points, evaluations);
    const bestName = scene.noisy ? 'Re-measured answer' : 'Best so far';
    const range = fitnessRange(points, start.target);
    const best = samplesOf(points, 'best');
    const mean = samplesOf(points, 'mean');
    const isOffScale = ({ value }: Sample): boolean => value !== clamp(value, range);
    const slotOf = (at: number): number => MARKER_SLOTS * shareOf(at, evaluations, scene.logTime);
    const markers = (samples: Sample[]): LineDataset['data'] =>
      [samples.filter(({ value }) => value < range.min), samples.filter(({ value }) => value > range.max)]
        .flatMap((side) => thinToSlots(side, slotOf))
        .map((sample) => ({ x: sample.evaluations, y: clamp(sample.value, range) }))
        .sort((a, b) => a.x - b.x);
    const series = (label: string, key: 'best' | 'mean', colour: string, width: number): LineDataset[] => [
      ...brokenLine(
        label,
        lineThrough(points, (point) => point[key], range),
        colour,
        width,
      ),
      offScaleMarkers(markers({ best, mean }[key]), colour, range),
    ];
    const datasets = [
      ...series(bestName, 'best', theme.series.main, 2),
      ...series('Mean', 'mean', theme.series.second, 1),
    ];
    if (start.target !== undefined && start.target === clamp(start.target, range)) {
      const y = start.target;
      const ends = [evaluations.min, evaluations.max].map((x) => ({ x, y }));
      datasets.push({ ...line('Target', ends, theme.series.reference, 1), borderDash: [4, 3] });
    }
    return {
      ...overPoints(scene, theme, (point) => [
        [bestName, formatFitness(point.best)],
        ['Mean', formatFitness(point.mean, MEAN_DIGITS)],
      ]),
      y: numberAxis('Fitness', range, theme),
      datasets,
      table: () => ({
        columns: ['Evaluations', bestName, 'Mean'],
        rows: during(scene.points, evaluations).map((point) => [point.evaluations, point.best, point.mean]),
      }),
      caption() {
        if (best.length + mean.length === 0)
          return points.some(({ feasible }) => feasible === 0)
            ? 'No feasible string, so no value'
            : 'No value yet';
        const direction = directionOf(start.goal);
        return [...best, ...mean].some(isOffScale)
          ? `${direction}; triangles mark values off the scale`
          : direction;
      },
    };
  },
};

function samplesOf(points: Point[], key: 'best' | 'mean'): Sample[] {
  return points.flatMap(({ evaluations, [key]: value }) => (value === null ? [] : { evaluations, value }));
}

/** Triangles on the edge that point towards the true values. */
function offScaleMarkers(data: LineDataset['data'], colour: string, range: Range): LineDataset {
  return {
    ...line('', data, colour, 0),
    showLine: false,
    pointStyle: 'triangle',
    pointRadius: 4,
    pointRotation: data.map(({ y }) => (y === range.min ? 180 : 0)),
  };
}
