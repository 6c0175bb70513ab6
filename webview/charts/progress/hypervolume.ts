import { bisectRight, extent } from 'd3-array';
import { formatNumber } from '../../../src/format/wording.js';
import type { Objective } from '../../../src/space/objectives.js';
import { describeSides, type Scale, volumeCurveOf } from '../../../src/statistics/front-scale.js';
import { lineThrough, type Vertex } from '../../plot/lines.js';
import type { Range } from '../../plot/range.js';
import { during, withLatest, within } from '../../plot/timeline.js';
import type { Theme } from '../../shell/theme.js';
import { numberAxis } from '../toolkit/axes.js';
import type { Axis, FigureKind, Picture, Table } from '../toolkit/picture.js';
import { overPoints } from '../toolkit/point-lines.js';
import type { RunScene } from '../toolkit/scene.js';
import { line } from '../toolkit/series.js';

export const HYPERVOLUME = 'Hypervolume';
const PADDING = { share: 0.06, least: 1e-6, level: 0.05 };
export const VOLUME_DIGITS = 6;

export interface Volume {
  evaluations: number;
  share: number;
}

/** The Fitness chart of a run with several objectives. */
export const hypervolume: FigureKind<RunScene> = {
  name: 'fitness',
  title: 'Fitness of the front',
  picture(scene, theme): Picture {
    const { volumes, scale } = volumesOf(scene);
    const shown = within(volumes, scene.evaluations);
    return {
      ...overPoints(scene, theme, ({ evaluations }) => [[HYPERVOLUME, formatVolumeAt(volumes, evaluations)]]),
      y: volumeAxis(shown, theme),
      datasets: [{ ...line('', volumeLine(shown), theme.series.main, 2), stepped: true }],
      table: () => volumeTable(volumes, scene.evaluations),
      ...stateScale(scene.start.objectives as Objective[], scale),
    };
  },
};

/** One for each known front, and one for the end of the run. Without `shared`, the scale is the run's own. */
export function volumesOf(scene: RunScene, shared?: Scale): { volumes: Volume[]; scale?: Scale } {
  const curve = volumeCurveOf(scene.start.objectives as Objective[], scene.fronts, shared);
  if (!curve) return { volumes: [] };
  const known = curve.evaluations.map((evaluations, i) => ({ evaluations, share: curve.shares[i] }));
  const { evaluations } = scene.points[scene.points.length - 1];
  const last = known.at(-1);
  return { volumes: withLatest(known, last && { ...last, evaluations }), scale: curve.scale };
}

export function volumeLine(volumes: Volume[]): Vertex[] {
  return lineThrough(volumes, ({ share }) => share);
}

export function formatVolumeAt(volumes: Volume[], at: number): string {
  const known = bisectRight(
    volumes.map(({ evaluations }) => evaluations),
    at,
  );
  return known > 0 ? formatNumber(volumes[known - 1].share, VOLUME_DIGITS) : '–';
}

export function volumeAxis(volumes: Volume[], theme: Theme): Axis {
  const [least = 0, most = 1] = extent(volumes, ({ share }) => share);
  const padding = most > least ? Math.max(PADDING.least, PADDING.share * (most - least)) : PADDING.level;
  return numberAxis(
    HYPERVOLUME,
    { min: Math.max(0, least - padding), max: Math.min(1, most + padding) },
    theme,
  );
}

export function volumeTable(volumes: Volume[], range: Range): Table {
  return {
    columns: ['Evaluations', HYPERVOLUME],
    rows: during(volumes, range).map(({ evaluations, share }) => [evaluations, share]),
  };
}

/** The sides of the box are in the legend, which is never cut short as a caption is. */
export function stateScale(
  objectives: readonly Objective[],
  scale?: Scale,
): Pick<Picture, 'caption' | 'legend'> {
  if (!scale) return { caption: () => 'No feasible solution, so no front' };
  return {
    caption: () => 'The share of a box that the front beats; higher is better',
    legend: describeSides(objectives, scale).map((side, k) => ({
      name: k === 0 ? `The box: ${side}` : side,
    })),
  };
}
