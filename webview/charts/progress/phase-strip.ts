import { formatCount } from '../../../src/format/wording.js';
import { looksOf, OTHER_PHASES, stripOf, type PhaseLook } from '../../plot/phases.js';
import type { Range } from '../../plot/range.js';
import { nearest, within } from '../../plot/timeline.js';
import type { Theme } from '../../shell/theme.js';
import { LEGEND_ROW, legendHeight, paintLegend, SWATCH_PIXELS } from '../toolkit/legend.js';
import type { Axis, FigureKind, LegendEntry, LineChart, Picture, Table } from '../toolkit/picture.js';
import type { RunScene } from '../toolkit/scene.js';
import { colourOf } from '../toolkit/series.js';

type Mark = PhaseLook | 'restart' | 'many restarts';

const STRIP = { gap: 3, height: 8, room: 14 };
const LEGEND_GAP = 2;
const HATCH_OPACITY = 0.55;
const HATCH_PIXELS = 3;
/** The charts whose numbers are shares at some moments and probabilities at others. */
const OF_LEVELS = new Set(['heatmap', 'trajectories', 'convergence']);
const amongOf = ({ rows }: RunScene): string =>
  rows.areOfFront ? 'Shares among members of the front' : 'Shares among the best';

/** Adds a run's phases and restarts, if it has any, to a chart over time whose table starts with evaluations. */
export function withPhases(kind: FigureKind<RunScene>): FigureKind<RunScene> {
  return {
    ...kind,
    picture(scene, theme): Picture {
      const picture = kind.picture(scene, theme);
      // Taken from the whole run, so that zooming does not move the plot.
      const { looks, hasOthers } = looksOf(scene.points);
      if (looks.size === 0) return picture;
      const hasLevels = OF_LEVELS.has(kind.name) && scene.points.some(({ among }) => among !== undefined);
      const restarts = scene.points.at(-1)?.restarts ?? 0;
      const sparse = [...looks].map(([phase, look]) => entryOf(phase, look, theme));
      if (hasOthers) sparse.push(entryOf('other phases', OTHER_PHASES, theme));
      if (restarts > 0) sparse.push(entryOf('restart', 'restart', theme));
      const legend = restarts > 1 ? [...sparse, entryOf('many restarts', 'many restarts', theme)] : sparse;
      return {
        ...picture,
        x: {
          ...picture.x,
          grid: { ...picture.x.grid, drawTicks: false },
          ticks: { ...picture.x.ticks, padding: STRIP.room },
          // The padding of the ticks applies on both of their sides.
          afterFit(scale) {
            picture.x.afterFit?.(scale);
            scale.height -= STRIP.room - STRIP.gap;
          },
        } as Axis,
        footerHeight: (chart) => LEGEND_GAP + legendHeight(chart, legend, theme),
        paintAround(chart) {
          picture.paintAround?.(chart);
          const shown = paintStrip(chart, scene, looks, theme) ? legend : sparse;
          paintLegend(
            chart,
            shown,
            theme,
            chart.height - legendHeight(chart, legend, theme) + LEGEND_ROW / 2,
          );
        },
        read(chart, pointer) {
          const reading = picture.read(chart, pointer);
          const { phase, restarts = 0, among } = reading?.moment ?? {};
          if (phase) reading?.rows.push(['Phase', phase], ['Restarts', formatCount(restarts)]);
          if (among !== undefined && hasLevels) reading?.rows.push([amongOf(scene), formatCount(among)]);
          return reading;
        },
        table: () => withPhaseColumns(picture.table(), scene, hasLevels),
      };
    },
  };
}

function withPhaseColumns({ columns, rows }: Table, scene: RunScene, hasLevels: boolean): Table {
  return {
    columns: [...columns, 'Phase', 'Restarts', ...(hasLevels ? [amongOf(scene)] : [])],
    rows: rows.map((row) => {
      const { phase = null, restarts = null, among = null } = nearest(scene.points, Number(row[0]));
      return [...row, phase, restarts, ...(hasLevels ? [among] : [])];
    }),
  };
}

/** Returns whether any stretch has too many restarts to draw. */
function paintStrip(
  { ctx, chartArea, scales }: LineChart,
  scene: RunScene,
  looks: Map<string, PhaseLook>,
  theme: Theme,
): boolean {
  const { left, right, bottom, width } = chartArea;
  const top = Math.round(bottom) + STRIP.gap;
  const { phases, restarts, crowds } = stripOf(within(scene.points, scene.evaluations), (at) =>
    Math.round(scales.x.getPixelForValue(at)),
  );
  ctx.save();
  ctx.beginPath();
  ctx.rect(left, bottom + 1, width, STRIP.room);
  ctx.clip();
  for (const span of phases) paintMark(ctx, looks.get(span.phase) ?? OTHER_PHASES, span, top, theme);
  for (const crowd of crowds) {
    const min = Math.max(Math.floor(left), crowd.min);
    const max = Math.min(right, Math.max(crowd.max, crowd.min + 2 * HATCH_PIXELS));
    if (max <= min) continue;
    ctx.clearRect(min, top, max - min, STRIP.height);
    paintMark(ctx, 'many restarts', { min, max }, top, theme);
  }
  for (const at of restarts) paintMark(ctx, 'restart', { min: at, max: at }, top, theme);
  ctx.restore();
  return crowds.length > 0;
}

function paintMark(
  ctx: CanvasRenderingContext2D,
  mark: Mark,
  { min, max }: Range,
  top: number,
  theme: Theme,
): void {
  const { height } = STRIP;
  ctx.save();
  ctx.fillStyle = theme.text;
  if (mark === 'restart') ctx.fillRect((min + max) / 2 - 1, top - 2, 2, height + 4);
  else if (mark === 'many restarts') {
    ctx.globalAlpha = HATCH_OPACITY;
    for (let x = min; x < max; x += HATCH_PIXELS) ctx.fillRect(x, top, 1, height);
  } else {
    const { colour, opacity, thin } = mark;
    const inset = thin ? 2 : 0;
    ctx.globalAlpha = opacity;
    ctx.fillStyle = typeof colour === 'number' ? colourOf(colour, theme) : theme.series[colour];
    ctx.fillRect(min, top + inset, max - min, height - 2 * inset);
  }
  ctx.restore();
}

function entryOf(name: string, mark: Mark, theme: Theme): LegendEntry {
  return {
    name,
    width: SWATCH_PIXELS,
    paint: (ctx, min, middle) =>
      paintMark(ctx, mark, { min, max: min + SWATCH_PIXELS }, middle - STRIP.height / 2, theme),
  };
}
