// Two objectives: a dot for each member, on the staircase that bounds what the front beats.
import type { Objective, Point } from '../../../src/space/objectives.js';
import { clamp, type Range } from '../../plot/range.js';
import type { Theme } from '../../shell/theme.js';
import { numberAxis, valueAt } from '../toolkit/axes.js';
import type { LineChart, Position } from '../toolkit/picture.js';
import { betterWay, FADED, type Layout, limitColour, paintTarget, shortName, trace } from './layout.js';

const AXES = ['x', 'y'] as const;
const OPACITY = { shade: 0.09, stairs: 0.55, veil: 0.45 };
const RIM = 1.2;
const RADIUS = { min: 1.4, max: 4 };

export function plane(
  objectives: readonly Objective[],
  spans: Range[],
  whole: boolean[],
  theme: Theme,
): Layout {
  const positionOf = ({ scales }: LineChart, [x, y]: Point): Position => ({
    x: scales.x.getPixelForValue(x),
    y: scales.y.getPixelForValue(y),
  });
  const worst = objectives.map(({ goal }, k) => spans[k][goal === 'maximize' ? 'min' : 'max']);
  const [x, y] = objectives.map((objective, k) =>
    numberAxis(`${shortName(objective)} (${betterWay(objective)})`, spans[k], theme, {
      precision: whole[k] ? 0 : undefined,
    }),
  );
  return {
    x,
    y,
    positionOf,
    distance(chart, point, pointer) {
      const at = positionOf(chart, point);
      return Math.hypot(at.x - pointer.x, at.y - pointer.y);
    },
    paintFront(chart, points, look) {
      if (points.length === 0) return;
      const { ctx, chartArea } = chart;
      const dots = points.map((point) => positionOf(chart, point));
      const corner = positionOf(chart, worst);
      const stairs = dots.flatMap((dot, i) => [{ x: dot.x, y: (dots[i - 1] ?? corner).y }, dot]);
      stairs.push({ x: corner.x, y: dots[dots.length - 1].y });
      ctx.strokeStyle = ctx.fillStyle = look.colourOf(points[0]);
      if (look.isShaded) {
        ctx.globalAlpha = OPACITY.shade;
        trace(ctx, [...stairs, corner]);
        ctx.fill();
      }
      ctx.globalAlpha = points.every(look.isFaded) ? FADED : OPACITY.stairs;
      ctx.lineWidth = 1;
      trace(ctx, stairs);
      ctx.stroke();
      const radius = clamp(Math.sqrt(chartArea.width / points.length), RADIUS) + RIM * (look.under ?? 0);
      for (const isFaded of [true, false]) {
        const size = isFaded ? 0.75 * radius : radius;
        // One path for all, so that faded dots stay faint where they overlap.
        ctx.beginPath();
        points.forEach((point, i) => {
          if (look.isFaded(point) !== isFaded) return;
          ctx.moveTo(dots[i].x + size, dots[i].y);
          ctx.arc(dots[i].x, dots[i].y, size, 0, 2 * Math.PI);
          const error = look.errors?.[i];
          if (!error?.every(Number.isFinite)) return;
          const end = positionOf(chart, [point[0] + error[0], point[1] + error[1]]);
          const [across, down] = AXES.map((axis) => Math.abs(end[axis] - dots[i][axis]));
          ctx.rect(dots[i].x - across, dots[i].y - 0.5, 2 * across, 1);
          ctx.rect(dots[i].x - 0.5, dots[i].y - down, 1, 2 * down);
        });
        ctx.globalAlpha = isFaded ? FADED : 1;
        ctx.fillStyle = isFaded ? theme.mutedText : look.colourOf(points[0]);
        ctx.fill();
      }
      ctx.globalAlpha = 1;
    },
    paintMark(chart, point, isAnswer) {
      const { ctx, chartArea } = chart;
      const at = positionOf(chart, point);
      ctx.lineWidth = 1;
      if (!isAnswer) {
        ctx.strokeStyle = theme.text;
        ctx.beginPath();
        ctx.arc(at.x, at.y, 7, 0, 2 * Math.PI);
        return ctx.stroke();
      }
      ctx.strokeStyle = theme.axis;
      ctx.setLineDash([2, 3]);
      trace(ctx, [{ x: chartArea.left, y: at.y }, at, { x: at.x, y: chartArea.bottom }]);
      ctx.stroke();
      ctx.setLineDash([]);
      paintTarget(ctx, at, 7, theme);
    },
    paintLimit(chart, objective, value) {
      const { ctx, chartArea, scales } = chart;
      const { left, top, width, height } = chartArea;
      const [at, end] = [clamp(value, spans[objective]), worst[objective]].map((each) =>
        scales[AXES[objective]].getPixelForValue(each),
      );
      const band = (from: number, size: number): void =>
        objective === 0 ? ctx.fillRect(from, top, size, height) : ctx.fillRect(left, from, width, size);
      ctx.fillStyle = theme.background;
      ctx.globalAlpha = OPACITY.veil;
      band(Math.min(at, end), Math.abs(end - at));
      ctx.globalAlpha = 1;
      ctx.fillStyle = limitColour(theme);
      band(Math.round(at) - 1, 2);
    },
    dragged({ chartArea, scales }, from, to) {
      const isUpright = Math.abs(to.y - from.y) > Math.abs(to.x - from.x);
      const objective = Number(from.x < chartArea.left || (from.y <= chartArea.bottom && isUpright));
      return { objective, value: valueAt(scales[AXES[objective]], to[AXES[objective]]) };
    },
    stepOf: (_, axis, by) => ({ objective: AXES.indexOf(axis), by }),
  };
}
