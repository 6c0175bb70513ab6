import type { Theme } from '../shell/theme.js';
import type { Axis, LineChart, LineDataset } from '../charts/figure.js';
import { evaluationsAxis } from '../charts/axes.js';
import { line } from '../charts/point-lines.js';
import type { Range } from '../plot/range.js';

/** After Okabe and Ito, darkened where white paper needs it. Each also has dashes of its own. */
const COLOURS = ['#2f8fd6', '#d55e00', '#009e73', '#cc6aa5', '#b8860b', '#8a8a8a', '#8572e0'];
const DASHES = [[], [7, 3], [2, 2], [9, 3, 2, 3], [12, 3], [4, 4], [6, 2, 2, 2, 2, 2], [1, 4]];

export function colourOf(slot: number, theme: Theme): string {
  return COLOURS.at(slot) ?? theme.text;
}

export function seriesLine(
  label: string,
  data: LineDataset['data'],
  slot: number,
  theme: Theme,
): LineDataset {
  return { ...line(label, data, colourOf(slot, theme), 2), borderDash: DASHES[slot] };
}

export function titledLogAxis(text: string, range: Range, theme: Theme): Axis {
  const axis = evaluationsAxis(range, theme, true);
  return { ...axis, title: { ...axis.title, text } } as Axis;
}

/** A range around the finite `values`, with a little room at both ends. */
export function rangeAround(values: (number | null)[]): Range {
  const finite = values.filter((value): value is number => Number.isFinite(value));
  if (finite.length === 0) return { min: 0, max: 1 };
  const [min, max] = [Math.min(...finite), Math.max(...finite)];
  const room = (max - min) / 30 || Math.abs(max) / 10 || 1;
  return { min: min - room, max: max + room };
}

export function markAcross({ ctx, chartArea }: LineChart, x: number, theme: Theme): void {
  ctx.fillStyle = theme.text;
  ctx.fillRect(x - 0.5, chartArea.top, 1, chartArea.height);
}
