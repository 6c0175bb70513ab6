import { least } from 'd3-array';
import { formatNumber } from '../../src/format/wording.js';
import type { SweepReport } from '../../src/protocol/sweep.js';
import { numberAxis } from '../charts/toolkit/axes.js';
import type { Axis, FigureKind, LineChart, Picture } from '../charts/toolkit/picture.js';
import { colourOf } from '../charts/toolkit/series.js';
import { directionOf, formatFitness } from '../plot/labels.js';
import type { Range } from '../plot/range.js';
import type { Theme } from '../shell/theme.js';
import { formatShare } from './measures.js';
import { shortNames } from './dimensions.js';
import { stepLines } from './step-lines.js';

const BAND_OPACITY = 0.14;
/** More bands than this hide each other and the lines. */
const MOST_BANDS = 5;

const THINNED = '; large fronts are thinned until a trial’s last, so the curve may end in a step';

interface CurveScene {
  report: SweepReport;
  logTime: boolean;
}

type Curve = SweepReport['curves'][number];
type Values = (curve: Curve) => (number | null)[];

export const convergence: FigureKind<CurveScene> = {
  name: 'median',
  title: 'Median best so far',
  picture(scene, theme): Picture {
    const { curves, cells, goal, scales } = scene.report;
    const leading = least(curves, ({ cell }) => cells[cell].place);
    const banded = curves.length > MOST_BANDS && leading ? [leading] : curves;
    const columns: Record<string, Values> = {
      Median: ({ median }) => median,
      'Lower quartile': ({ low }) => low,
      'Upper quartile': ({ high }) => high,
    };
    const whose = banded === curves ? '' : ` of “${cells[banded[0].cell].name}”`;
    const caption = `${directionOf(goal)}; a band holds the middle half of the trials${whose}${scales ? THINNED : ''}`;
    const range = rangeAround([
      ...curves.flatMap(({ median }) => median),
      ...banded.flatMap(({ low, high }) => [...low, ...high]),
    ]);
    return {
      ...overEvaluations(scene, theme, columns, formatFitness, caption),
      y: numberAxis(scales ? 'Hypervolume' : 'Fitness', range, theme),
      paint: (chart) => banded.forEach((curve) => paintBand(chart, curve, theme)),
    };
  },
};

export const volumes: FigureKind<CurveScene> = { ...convergence, title: 'Median hypervolume so far' };

export const runtimes = ecdf(
  'ecdf',
  'Runtime ECDF: the target',
  'Share of trials',
  ({ reached }) => reached ?? [],
  'Trials that have reached the target; censored and failed ones never do',
);

export const levels = ecdf(
  'levels',
  'Runtime ECDF: 51 levels',
  'Share of levels reached',
  ({ reachedLevels }) => reachedLevels,
  'Levels run evenly from the worst start to the target, or to the best value seen',
);

function ecdf(
  name: string,
  title: string,
  share: string,
  values: Values,
  caption: string,
): FigureKind<CurveScene> {
  return {
    name,
    title,
    picture: (scene, theme): Picture => ({
      ...overEvaluations(scene, theme, { [share]: values }, formatShare, caption),
      y: shareAxis(share, theme),
    }),
  };
}

export function shareAxis(title: string, theme: Theme): Axis {
  return numberAxis(title, { min: 0, max: 1 }, theme, {
    stepSize: 0.25,
    callback: (tick) => `${formatNumber(100 * Number(tick))}%`,
  });
}

/** A line for each compared cell, from the first of `columns`; the others appear in the table. */
function overEvaluations(
  { report: { curves, cells }, logTime }: CurveScene,
  theme: Theme,
  columns: Record<string, Values>,
  format: (value: number) => string,
  caption: string,
): Omit<Picture, 'y'> {
  const { names, shared } = shortNames(curves.map(({ cell }) => cells[cell]));
  const lines = curves.map((curve, index) => ({
    ...cells[curve.cell],
    label: names[index],
    slot: curve.slot,
    evaluations: curve.evaluations,
    columns: Object.values(columns).map((values) => values(curve)),
  }));
  return {
    ...stepLines(lines, ['Cell', ...Object.keys(columns)], format, logTime, theme),
    caption: () => (shared ? `${caption}; all with ${shared}` : caption),
  };
}

function paintBand({ ctx, scales }: LineChart, { evaluations, low, high, slot }: Curve, theme: Theme): void {
  const spans = evaluations.flatMap((at, i) => {
    const [from, to] = [low[i], high[i]];
    if (!isFinite(from) || !isFinite(to)) return [];
    // Like the line, it holds each value until the next count.
    return [at, evaluations[i + 1] ?? at].map((count) => ({ x: scales.x.getPixelForValue(count), from, to }));
  });
  ctx.beginPath();
  for (const { x, from } of spans) ctx.lineTo(x, scales.y.getPixelForValue(from));
  for (const { x, to } of spans.reverse()) ctx.lineTo(x, scales.y.getPixelForValue(to));
  ctx.globalAlpha = BAND_OPACITY;
  ctx.fillStyle = colourOf(slot, theme);
  ctx.fill();
  ctx.globalAlpha = 1;
}

function isFinite(value: number | null): value is number {
  return Number.isFinite(value);
}

/** A range around the finite `values`, with a little room at both ends. */
function rangeAround(values: (number | null)[]): Range {
  const finite = values.filter(isFinite);
  if (finite.length === 0) return { min: 0, max: 1 };
  const [min, max] = [Math.min(...finite), Math.max(...finite)];
  const room = (max - min) / 30 || Math.abs(max) / 10 || 1;
  return { min: min - room, max: max + room };
}
