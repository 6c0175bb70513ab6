import { drawPoint } from 'chart.js/helpers';
import { max, sum } from 'd3-array';
import type { Theme } from '../../shell/theme.js';
import { VERTICAL_AXIS_WIDTH } from './axes.js';
import type { LegendEntry, LineChart, LineDataset, Picture } from './picture.js';
import { fitText, setFont } from './text.js';

export const LEGEND_ROW = 16;
/** The middle of the first row of the legend above a plot. */
export const LEGEND_MIDDLE = 10;
export const RIGHT_PADDING = 18;
export const SWATCH_PIXELS = 9;
const LINE_PIXELS = 22;
/** Beyond this, names are cut, so that the plot keeps some room. */
const MOST_ROWS = 8;
const GAP = { inside: 5, between: 14 };

type Room = Pick<LineChart, 'ctx' | 'width'>;

interface Placed {
  entry: LegendEntry;
  left: number;
  row: number;
  /** The most pixels that the name may take. */
  room: number;
}

export function swatch(name: string, colour: string): LegendEntry {
  return {
    name,
    width: SWATCH_PIXELS,
    paint(context, left, middle) {
      context.fillStyle = colour;
      context.fillRect(left, Math.round(middle - SWATCH_PIXELS / 2), SWATCH_PIXELS, SWATCH_PIXELS);
    },
  };
}

/** A sample of a dataset's line with its dashes, or else of its points. */
export function entryOf(dataset: LineDataset): LegendEntry {
  const { label = '', showLine = true, borderDash = [], borderWidth, pointStyle } = dataset;
  return {
    name: label,
    width: showLine ? LINE_PIXELS : SWATCH_PIXELS,
    paint(context, left, middle) {
      context.strokeStyle = dataset.borderColor as string;
      context.fillStyle = dataset.backgroundColor as string;
      context.lineWidth = showLine ? 2 : Number(borderWidth);
      context.setLineDash(borderDash as number[]);
      const point = { pointStyle: pointStyle as 'circle', radius: 4, borderWidth: 1 };
      if (!showLine) return drawPoint(context, point, left + SWATCH_PIXELS / 2, middle);
      context.beginPath();
      context.moveTo(left, middle);
      context.lineTo(left + LINE_PIXELS, middle);
      context.stroke();
    },
  };
}

export function legendOf({ legend = [], datasets = [] }: Picture): LegendEntry[] {
  return [...legend, ...datasets.filter(({ label }) => label).map(entryOf)];
}

/** It depends only on the chart's width, so it can be asked before the axes are laid out. */
export function legendHeight(chart: Room, entries: LegendEntry[], theme: Theme): number {
  return LEGEND_ROW * (1 + (place(chart, entries, theme).at(-1)?.row ?? 0));
}

export function paintLegend(
  chart: LineChart,
  entries: LegendEntry[],
  theme: Theme,
  firstMiddle = LEGEND_MIDDLE,
): void {
  const { ctx } = chart;
  for (const { entry, left, row, room } of place(chart, entries, theme)) {
    const middle = firstMiddle + row * LEGEND_ROW;
    ctx.save();
    setFont(ctx, theme);
    ctx.textAlign = 'left';
    ctx.textBaseline = 'middle';
    ctx.fillStyle = theme.mutedText;
    ctx.fillText(fitText(ctx, entry.name, room), left + indentOf(entry), middle);
    entry.paint?.(ctx, left, middle);
    ctx.restore();
  }
}

function indentOf({ width }: LegendEntry): number {
  return width ? width + GAP.inside : 0;
}

/** One row that ends at the plot's right edge if the entries fit in one, and otherwise even columns from its left. */
function place({ ctx, width }: Room, entries: LegendEntry[], theme: Theme): Placed[] {
  ctx.save();
  setFont(ctx, theme);
  const natural = entries.map(
    (entry) => indentOf(entry) + Math.ceil(ctx.measureText(entry.name).width) + GAP.between,
  );
  ctx.restore();
  // A chart in a hidden editor group has no width.
  const end = Math.max(1, Math.floor(width) - RIGHT_PADDING + GAP.between);
  const fits = sum(natural) <= end;
  const widest = Math.min(end, max(natural) ?? 0);
  const rows = fits ? 1 : Math.min(MOST_ROWS, Math.ceil(entries.length / Math.floor(end / widest)));
  const columns = Math.ceil(entries.length / rows);
  const widths = fits ? natural : Array<number>(columns).fill(Math.min(widest, Math.floor(end / columns)));
  const start = fits ? end - sum(widths) : Math.min(VERTICAL_AXIS_WIDTH, end - sum(widths));
  return entries.map((entry, i) => ({
    entry,
    left: start + sum(widths.slice(0, i % columns)),
    row: Math.floor(i / columns),
    room: widths[i % columns] - GAP.between - indentOf(entry),
  }));
}
