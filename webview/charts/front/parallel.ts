// Three objectives or more: an upright axis for each, with its best end at the top, and a line for each member.
import { ticks } from 'd3-array';
import type { Objective, Point } from '../../../src/space/objectives.js';
import { formatTick } from '../../plot/labels.js';
import { clamp, type Range, shareOf, valueAtShare } from '../../plot/range.js';
import type { Theme } from '../../shell/theme.js';
import type { LineChart, Position } from '../toolkit/picture.js';
import { fitText, FONT_SIZE, setFont } from '../toolkit/text.js';
import { betterWay, type Layout, limitColour, paintDot, paintTarget, trace } from './layout.js';

/** Between the outer axes and the edges of the plot. */
const SIDE = { left: 58, right: 30 };
const NAMES_HEIGHT = 32;
const TICK_PIXELS = 45;
const FEW_LINES = 40;

export function parallel(
  objectives: readonly Objective[],
  spans: Range[],
  whole: boolean[],
  theme: Theme,
): Layout {
  const last = objectives.length - 1;
  // From the top of each axis to its bottom.
  const downwards = spans.map(({ min, max }, k) =>
    objectives[k].goal === 'maximize' ? { min: max, max: min } : { min, max },
  );
  const gapIn = ({ chartArea }: LineChart): number => (chartArea.width - SIDE.left - SIDE.right) / last;
  const xOf = (chart: LineChart, k: number): number =>
    Math.round(chart.chartArea.left + SIDE.left + k * gapIn(chart));
  const yOf = ({ chartArea }: LineChart, k: number, value: number): number =>
    chartArea.top + shareOf(value, downwards[k]) * chartArea.height;
  /** Counted in axes from the first. */
  const placeAt = (chart: LineChart, x: number): number =>
    clamp((x - xOf(chart, 0)) / gapIn(chart), { min: 0, max: last });
  const positionOf = (chart: LineChart, point: Point, k: number): Position => ({
    x: xOf(chart, k),
    y: yOf(chart, k, point[k]),
  });
  const pathOf = (chart: LineChart, point: Point): Position[] =>
    point.map((_, k) => positionOf(chart, point, k));
  const hidden = { type: 'linear', display: false, min: 0, max: 1 } as const;
  return {
    x: hidden,
    y: hidden,
    positionOf,
    footerHeight: () => NAMES_HEIGHT,
    paintAround(chart) {
      const { ctx, chartArea } = chart;
      ctx.textAlign = 'center';
      ctx.textBaseline = 'top';
      const room = Math.min(gapIn(chart) - 6, 2 * (chart.width - xOf(chart, last)));
      objectives.forEach((objective, k) => {
        const width = k === 0 || k === last ? room : gapIn(chart) - 6;
        setFont(ctx, theme, 600);
        ctx.fillStyle = theme.text;
        ctx.fillText(fitText(ctx, objective.name, width), xOf(chart, k), chartArea.bottom + 5);
        setFont(ctx, theme);
        ctx.fillStyle = theme.mutedText;
        ctx.fillText(fitText(ctx, betterWay(objective), width), xOf(chart, k), chartArea.bottom + 19);
      });
    },
    paintAxes(chart) {
      const { ctx, chartArea } = chart;
      setFont(ctx, theme);
      ctx.textAlign = 'right';
      ctx.textBaseline = 'middle';
      spans.forEach(({ min, max }, k) => {
        const x = xOf(chart, k);
        ctx.fillStyle = theme.mutedText;
        ctx.fillRect(x - 0.5, chartArea.top, 1, chartArea.height);
        const values = ticks(min, max, Math.max(3, chartArea.height / TICK_PIXELS));
        for (const value of values.filter((each) => !whole[k] || Number.isInteger(each))) {
          const [y, text] = [yOf(chart, k, value), formatTick(value, values)];
          const { width } = ctx.measureText(text);
          const middle = clamp(y, {
            min: chartArea.top + FONT_SIZE / 2,
            max: chartArea.bottom - FONT_SIZE / 2,
          });
          ctx.fillStyle = theme.background;
          ctx.globalAlpha = 0.8;
          ctx.fillRect(x - 9 - width, middle - 6, width + 4, 12);
          ctx.globalAlpha = 1;
          ctx.fillStyle = theme.text;
          ctx.fillRect(x - 4, y - 0.5, 4, 1);
          ctx.fillText(text, x - 7, middle);
        }
      });
    },
    distance(chart, point, pointer) {
      const place = placeAt(chart, pointer.x);
      const k = Math.min(last - 1, Math.floor(place));
      const [from, to] = [yOf(chart, k, point[k]), yOf(chart, k + 1, point[k + 1])];
      return Math.abs(from + (place - k) * (to - from) - pointer.y);
    },
    paintFront(chart, points, look) {
      const { ctx } = chart;
      const faded = points.filter(look.isFaded);
      const clear = points.filter((point) => !look.isFaded(point));
      // The more lines there are, the fainter each, so that their density shows.
      const opacityOf = (count: number): number => Math.min(0.9, 4.5 / Math.sqrt(count));
      ctx.lineWidth = 1;
      ctx.strokeStyle = theme.mutedText;
      ctx.globalAlpha = opacityOf(faded.length) / 4;
      for (const point of faded) {
        trace(ctx, pathOf(chart, point));
        ctx.stroke();
      }
      ctx.lineWidth = clear.length > FEW_LINES ? 1 : 1.6 * (1 + (look.under ?? 0));
      ctx.globalAlpha = opacityOf(clear.length);
      for (const point of clear) {
        const path = pathOf(chart, point);
        ctx.strokeStyle = ctx.fillStyle = look.colourOf(point);
        trace(ctx, path);
        ctx.stroke();
        if (clear.length <= FEW_LINES) for (const at of path) paintDot(ctx, at, 2.5);
      }
      ctx.globalAlpha = 1;
    },
    paintMark(chart, point, isAnswer) {
      const { ctx } = chart;
      const path = pathOf(chart, point);
      const width = isAnswer ? 2.5 : 1.25;
      for (const [colour, more] of [
        [theme.background, 3],
        [theme.text, 0],
      ] as const) {
        ctx.strokeStyle = colour;
        ctx.lineWidth = width + more;
        trace(ctx, path);
        ctx.stroke();
      }
      if (isAnswer) for (const at of path) paintTarget(ctx, at, 5, theme);
    },
    paintLimit(chart, k, value) {
      const { ctx, chartArea } = chart;
      const [x, y] = [xOf(chart, k), yOf(chart, k, clamp(value, spans[k]))];
      ctx.fillStyle = limitColour(theme);
      ctx.globalAlpha = 0.3;
      ctx.fillRect(x - 4, y, 8, chartArea.bottom - y);
      ctx.globalAlpha = 1;
      ctx.fillRect(x - 12, y - 1.5, 24, 3);
    },
    dragged(chart, from, to) {
      const objective = Math.round(placeAt(chart, from.x));
      const { top, height } = chart.chartArea;
      return { objective, value: valueAtShare((to.y - top) / height, downwards[objective]) };
    },
    stepOf(chart, axis, by, pointer) {
      const objective = Math.round(placeAt(chart, pointer.x));
      if (axis === 'x') return { objective: clamp(objective + by, { min: 0, max: last }), by: 0 };
      return { objective, by: objectives[objective].goal === 'maximize' ? by : -by };
    },
  };
}
