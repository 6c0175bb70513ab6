import { sum } from 'd3-array';
import { interpolateLab } from 'd3-interpolate';
import type { BasinsReport, FieldReport, Pair, PathsReport } from '../../src/analysis/reports.js';
import type { Trail } from '../../src/protocol/landscape.js';
import type { LineChart } from '../charts/toolkit/picture.js';
import { setFont } from '../charts/toolkit/text.js';
import { formatFitness } from '../plot/labels.js';
import type { Theme } from '../shell/theme.js';
import { ENDS } from './wording.js';

/** After Okabe and Ito's palette, which stays distinct under each common colour blindness. */
export const END_COLOURS = ['#2f8fd6', '#009e73', '#cc79a7', '#e69f00', '#8d9096'];
/** Full colour would hide the arrows. */
const CERTAIN_OPACITY = 0.42;
const PATH_OPACITY = 0.75;
const TEXT_SHARE_OF_PATH = 0.35;
const ARROW_SHARE_OF_SPACING = 0.85;
const HEAD_PIXELS = 5;

function pixelOf({ scales }: LineChart, [x, y]: Pair): Pair {
  return [scales.x.getPixelForValue(x), scales.y.getPixelForValue(y)];
}

/** A cell takes the colour of its likeliest end, and fades as that end becomes less sure. */
export function paintBasins(chart: LineChart, { size, cells }: BasinsReport): void {
  const { ctx, currentDevicePixelRatio: ratio } = chart;
  const snapped = (at: Pair, shift: number): number[] =>
    pixelOf(chart, [at[0] + shift, at[1] + shift]).map((pixel) => Math.round(pixel * ratio) / ratio);
  for (const { at, ends } of cells) {
    const most = Math.max(...ends);
    if (most === 0) continue;
    const [[left, bottom], [right, top]] = [snapped(at, -0.5 / size), snapped(at, 0.5 / size)];
    ctx.globalAlpha = CERTAIN_OPACITY * (most / sum(ends)) ** 2;
    ctx.fillStyle = END_COLOURS[ends.indexOf(most)];
    ctx.fillRect(left, top, right - left, bottom - top);
  }
  ctx.globalAlpha = 1;
}

/** The longest arrow nearly reaches the next. One that is shorter than its error is faint. */
export function paintArrows(chart: LineChart, { arrows }: FieldReport, theme: Theme): void {
  const { ctx } = chart;
  const longest = Math.max(1e-9, ...arrows.map(({ step }) => Math.hypot(...step)));
  const scale = ARROW_SHARE_OF_SPACING / (Math.sqrt(arrows.length) - 1) / longest;
  ctx.strokeStyle = theme.text;
  ctx.lineWidth = 1;
  for (const { at, step, error } of arrows) {
    const [x, y] = pixelOf(chart, at);
    const [tipX, tipY] = pixelOf(chart, [at[0] + scale * step[0], at[1] + scale * step[1]]);
    const angle = Math.atan2(tipY - y, tipX - x);
    const head = Math.min(HEAD_PIXELS, 0.7 * Math.hypot(tipX - x, tipY - y));
    ctx.globalAlpha = step.some((part, axis) => Math.abs(part) > error[axis]) ? 1 : 0.35;
    ctx.beginPath();
    ctx.arc(x, y, 0.5, 0, 2 * Math.PI);
    ctx.moveTo(x, y);
    ctx.lineTo(tipX, tipY);
    for (const side of [-0.45, 0.45]) {
      ctx.moveTo(tipX, tipY);
      ctx.lineTo(tipX - head * Math.cos(angle + side), tipY - head * Math.sin(angle + side));
    }
    ctx.stroke();
  }
  ctx.globalAlpha = 1;
}

/** A path's colour is mixed with the text's, so that it shows against a basin of the same end. */
export function paintPaths(chart: LineChart, { paths }: PathsReport, theme: Theme): void {
  chart.ctx.globalAlpha = PATH_OPACITY;
  for (const { points, end } of paths)
    trace(chart, points, interpolateLab(END_COLOURS[end], theme.text)(TEXT_SHARE_OF_PATH), 1);
  chart.ctx.globalAlpha = 1;
}

export function paintTrail(chart: LineChart, { points }: Trail, theme: Theme): void {
  const places = points.map(({ at }) => at);
  trace(chart, places, theme.background, 4.25);
  trace(chart, places, theme.text, 2.25);
}

function trace(chart: LineChart, points: Pair[], colour: string, width: number): void {
  const { ctx } = chart;
  ctx.beginPath();
  for (const point of points) ctx.lineTo(...pixelOf(chart, point));
  ctx.lineJoin = 'round';
  ctx.strokeStyle = colour;
  ctx.lineWidth = width;
  ctx.stroke();
}

export function paintDot(chart: LineChart, at: Pair, colour: string, theme: Theme): void {
  const { ctx } = chart;
  ctx.beginPath();
  ctx.arc(...pixelOf(chart, at), 5.5, 0, 2 * Math.PI);
  ctx.fillStyle = colour;
  ctx.fill();
  ctx.strokeStyle = theme.background;
  ctx.lineWidth = 2;
  ctx.stroke();
}

export function paintCorners(
  chart: LineChart,
  corners: FieldReport['corners'],
  areMeans: boolean,
  theme: Theme,
): void {
  const { ctx } = chart;
  setFont(ctx, theme, 600);
  ctx.textBaseline = 'middle';
  corners.forEach((fitness, corner) => {
    const at: Pair = [corner >> 1, corner & 1];
    const [x, y] = pixelOf(chart, at);
    paintDot(chart, at, END_COLOURS[corner], theme);
    ctx.textAlign = at[0] ? 'right' : 'left';
    ctx.fillStyle = theme.text;
    const value =
      fitness === null
        ? `no finite f${areMeans ? ' seen' : ''}`
        : `${areMeans ? 'mean f ≈' : 'f ='} ${formatFitness(fitness, 4)}`;
    ctx.fillText(`${ENDS[corner]}: ${value}`, x, y + (at[1] ? -13 : 14));
  });
}
