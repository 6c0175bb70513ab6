import { sum } from 'd3-array';
import type { Phase } from '../../src/engine/algorithm.js';
import { formatCount } from '../../src/runlog/wording.js';
import { isLocalSearch, stripOf } from '../plot/phases.js';
import type { Range } from '../plot/range.js';
import { nearest, within } from '../plot/timeline.js';
import type { Theme } from '../shell/theme.js';
import { FONT_SIZE } from './drawing.js';
import type { Axis, FigureKind, LineChart, Table } from './picture.js';
import type { RunScene } from './scene.js';

type Mark = Phase | 'restart' | 'many restarts';

const STRIP = { gap: 3, height: 8, room: 14 };
const KEY = { row: 15, swatch: 10, gap: 4, between: 10 };
/** In the order of the key. */
const OPACITY: Record<Mark, number> = {
  learning: 1,
  gated: 0.45,
  climbing: 0.55,
  annealing: 1,
  restart: 1,
  'many restarts': 0.55,
};
const HATCH_PIXELS = 3;

/** Adds a run's phases and restarts, if it has any, to a chart over time whose table starts with evaluations. */
export function withPhases(kind: FigureKind<RunScene>): FigureKind<RunScene> {
  return {
    ...kind,
    picture(scene, theme) {
      const picture = kind.picture(scene, theme);
      if (!scene.current.phase) return picture;
      const marks = marksOf(scene);
      return {
        ...picture,
        x: {
          ...picture.x,
          grid: { ...picture.x.grid, drawTicks: false },
          ticks: { ...picture.x.ticks, padding: STRIP.room },
          // The padding of the ticks applies on both of their sides.
          afterFit: (scale) => void (scale.height -= STRIP.room - STRIP.gap),
        } as Axis,
        footerHeight: (chart) => KEY.row * keyRows(chart, marks, theme).length,
        paintLegend(chart) {
          picture.paintLegend?.(chart);
          paintStrip(chart, scene, theme);
          paintKey(chart, marks, theme);
        },
        read(chart, pointer) {
          const reading = picture.read(chart, pointer);
          const { phase, restarts = 0 } = reading?.moment ?? {};
          if (phase) reading?.rows.push(['Phase', phase], ['Restarts', formatCount(restarts)]);
          return reading;
        },
        table: () => withPhaseColumns(picture.table(), scene),
      };
    },
  };
}

function withPhaseColumns({ columns, rows }: Table, { points }: RunScene): Table {
  return {
    columns: [...columns, 'Phase', 'Restarts'],
    rows: rows.map((row) => {
      const { phase = null, restarts = null } = nearest(points, Number(row[0]));
      return [...row, phase, restarts];
    }),
  };
}

/** Taken from the whole run, so that zooming does not move the plot. */
function marksOf({ points }: RunScene): Mark[] {
  const restarts = points.at(-1)?.restarts ?? 0;
  const seen = new Set<Mark | undefined>(points.map(({ phase }) => phase));
  if (restarts > 0) seen.add('restart');
  if (restarts > 1) seen.add('many restarts');
  return (Object.keys(OPACITY) as Mark[]).filter((mark) => seen.has(mark));
}

function paintStrip({ ctx, chartArea, scales }: LineChart, scene: RunScene, theme: Theme): void {
  const { left, right, bottom, width } = chartArea;
  const top = Math.round(bottom) + STRIP.gap;
  const { phases, restarts, crowds } = stripOf(within(scene.points, scene.evaluations), (at) =>
    Math.round(scales.x.getPixelForValue(at)),
  );
  ctx.save();
  ctx.beginPath();
  ctx.rect(left, bottom + 1, width, STRIP.room);
  ctx.clip();
  for (const span of phases) paintMark(ctx, span.phase, span, top, theme);
  for (const crowd of crowds) {
    const min = Math.max(Math.floor(left), crowd.min);
    const max = Math.min(right, Math.max(crowd.max, crowd.min + 2 * HATCH_PIXELS));
    if (max <= min) continue;
    ctx.clearRect(min, top, max - min, STRIP.height);
    paintMark(ctx, 'many restarts', { min, max }, top, theme);
  }
  for (const at of restarts) paintMark(ctx, 'restart', { min: at, max: at }, top, theme);
  ctx.restore();
}

/** Thickness and strength tell the phases apart without colour. */
function paintMark(
  ctx: CanvasRenderingContext2D,
  mark: Mark,
  { min, max }: Range,
  top: number,
  theme: Theme,
): void {
  const { height } = STRIP;
  ctx.save();
  ctx.globalAlpha = OPACITY[mark];
  ctx.fillStyle = theme.text;
  if (mark === 'restart') ctx.fillRect((min + max) / 2 - 1, top - 2, 2, height + 4);
  else if (mark === 'many restarts')
    for (let x = min; x < max; x += HATCH_PIXELS) ctx.fillRect(x, top, 1, height);
  else {
    const [colour, inset] = isLocalSearch(mark) ? [theme.series.second, 2] : [theme.series.main, 0];
    ctx.fillStyle = colour;
    ctx.fillRect(min, top + inset, max - min, height - 2 * inset);
  }
  ctx.restore();
}

/** The key's entries with their widths, wrapped to the chart. */
function keyRows({ ctx, width }: LineChart, marks: Mark[], theme: Theme): { mark: Mark; size: number }[][] {
  const rows: ReturnType<typeof keyRows> = [];
  let used = Infinity;
  ctx.save();
  ctx.font = `${FONT_SIZE}px ${theme.fontFamily}`;
  for (const mark of marks) {
    const size = KEY.swatch + KEY.gap + Math.ceil(ctx.measureText(mark).width) + KEY.between;
    if (used + size > width) {
      rows.push([]);
      used = 0;
    }
    rows[rows.length - 1].push({ mark, size });
    used += size;
  }
  ctx.restore();
  return rows;
}

function paintKey(chart: LineChart, marks: Mark[], theme: Theme): void {
  const { ctx, chartArea, width, height } = chart;
  ctx.save();
  ctx.font = `${FONT_SIZE}px ${theme.fontFamily}`;
  ctx.textAlign = 'left';
  ctx.textBaseline = 'middle';
  ctx.fillStyle = theme.mutedText;
  keyRows(chart, marks, theme).forEach((row, i, rows) => {
    const total = sum(row, ({ size }) => size);
    const top = Math.round(height - KEY.row * (rows.length - i)) + STRIP.gap;
    let min = Math.round(Math.min(width - total, chartArea.left + (chartArea.width - total) / 2));
    for (const { mark, size } of row) {
      paintMark(ctx, mark, { min, max: min + KEY.swatch }, top, theme);
      ctx.fillText(mark, min + KEY.swatch + KEY.gap, top + STRIP.height / 2);
      min += size;
    }
  });
  ctx.restore();
}
