import { extent, least } from 'd3-array';
import type { Status } from '../../../src/format/evaluations.js';
import { evaluationCell, titleOfEvaluation } from '../../../src/format/history.js';
import { formatNumber } from '../../../src/format/wording.js';
import type { Input } from '../../plot/lanes.js';
import { shorten, shortenMiddle } from '../../plot/labels.js';
import { clamp, type Range } from '../../plot/range.js';
import type { Theme } from '../../shell/theme.js';
import { LABEL_LENGTH, logAxis, namedAxis, numberAxis } from './axes.js';
import { outlineMark } from './marks.js';
import type { Axis, FigureKind, LineChart, Picture, Position } from './picture.js';

export interface Dot {
  /** 0 for a score that was given. */
  evaluation: number;
  /** Sets it apart from others of its category, in place of `evaluation`. */
  spread?: number;
  status: Status;
  fitness: number | null;
  isAnswer: boolean;
  /** One for each plotted input. */
  places: number[];
}

type Mark = Status | 'answer' | 'given';

const NAMES: Record<Mark, string> = {
  ok: 'Evaluation',
  given: 'Given',
  answer: 'Answer',
  infeasible: 'Infeasible',
  failed: 'Failed',
};
/** Calls without a fitness lie in lanes under the others. These are shares of the span that the values cover. */
const LANE = 0.1;
const PADDING = 0.05;
/** How much of a category's width its dots are spread over. */
const SPREAD = 0.6;
const MANY_DOTS = 500;
/** This many names fit under a plot without being turned. */
const LEVEL_NAMES = 4;

/** Fitness against `input`, whose places are at `index` in each dot. An `objective` is what the dots' fitness is of. */
export const scatter = (input: Input, index: number, objective = 'Fitness'): FigureKind<Dot[]> => ({
  name: 'scatter',
  title: `${shorten(objective, 40)} against ${shorten(input.name, 60)}`,
  picture(all, theme): Picture {
    const dots = all.filter(({ places }) => !Number.isNaN(places[index]));
    const { name, categories } = input;
    const lanes = (['failed', 'infeasible'] as const).filter((lane) =>
      dots.some(({ status }) => status === lane),
    );
    const [low = 0, high = 1] = extent(dots, ({ fitness }) =>
      Number.isFinite(fitness) ? fitness : undefined,
    );
    const span = high - low || Math.abs(high) || 1;
    const scored = { min: low - PADDING * span, max: high + PADDING * span };
    const floor = scored.min - lanes.length * LANE * span;
    const positionOf = (
      { scales }: LineChart,
      { evaluation, spread = evaluation, status, fitness, places }: Dot,
    ): Position => ({
      // Multiples of the golden ratio spread evenly.
      x: scales.x.getPixelForValue(
        places[index] + (categories ? SPREAD * (((spread * 0.618034) % 1) - 0.5) : 0),
      ),
      y: scales.y.getPixelForValue(
        status === 'ok' ? clamp(fitness ?? 0, scored) : floor + (lanes.indexOf(status) + 0.5) * LANE * span,
      ),
    });
    const valueOf = ({ places }: Dot): string | number => categories?.[places[index]] ?? places[index];
    const answers = dots.filter(({ isAnswer }) => isAnswer).slice(0, 1);
    const markOf = ({ status, evaluation }: Dot): Mark =>
      status === 'ok' && evaluation === 0 ? 'given' : status;
    const given = dots.some((dot) => markOf(dot) === 'given') ? ['given' as const] : [];
    const marks: Mark[] = ['ok', ...given, ...answers.map(() => 'answer' as const), ...lanes];
    const y = numberAxis(shorten(objective, 40), { min: floor, max: scored.max }, theme);
    const hasInfinite = dots.some(({ fitness }) => fitness !== null && !Number.isFinite(fitness));
    return {
      x: axisOf(input, theme),
      y: {
        ...y,
        afterBuildTicks: (scale) =>
          void (scale.ticks = scale.ticks.filter(({ value }) => value >= scored.min)),
      } as Axis,
      legend: marks.map((mark) => ({
        name: NAMES[mark],
        width: 10,
        paint: (ctx, left, middle) => paintMark(ctx, mark, { x: left + 5, y: middle }, theme),
      })),
      paint(chart) {
        const { ctx, chartArea, scales } = chart;
        ctx.fillStyle = theme.axis;
        if (lanes.length > 0)
          ctx.fillRect(chartArea.left, scales.y.getPixelForValue(scored.min), chartArea.width, 1);
        ctx.globalAlpha = dots.length > MANY_DOTS ? 0.35 : 0.75;
        for (const dot of dots) paintMark(ctx, markOf(dot), positionOf(chart, dot), theme);
        ctx.globalAlpha = 1;
        for (const dot of answers) paintMark(ctx, 'answer', positionOf(chart, dot), theme);
      },
      caption: () =>
        (dots.length < all.length ? 'Only where it applies; the' : 'The') +
        ' other inputs vary too' +
        (lanes.length > 0 ? '; below the line, no fitness' : '') +
        (hasInfinite ? '; infinite values lie on the edge' : ''),
      read(chart, pointer) {
        const dot = least(dots, (each) => {
          const { x, y } = positionOf(chart, each);
          return Math.hypot(x - pointer.x, y - pointer.y);
        });
        if (!dot) return undefined;
        const [{ x, y }, value] = [positionOf(chart, dot), valueOf(dot)];
        return {
          title: titleOfEvaluation(dot.evaluation),
          rows: [
            [shorten(name, 40), typeof value === 'number' ? formatNumber(value) : shorten(value, 80)],
            [shorten(objective, 40), dot.fitness === null ? NAMES[dot.status] : formatNumber(dot.fitness)],
          ],
          mark: outlineMark([x - 5, y - 5, 10, 10], theme),
        };
      },
      table: () => ({
        columns: ['Evaluation', name, 'Status', objective],
        rows: dots.map((dot) => [evaluationCell(dot), valueOf(dot), dot.status, dot.fitness]),
      }),
    };
  },
});

function axisOf({ name, categories, range: { min, max }, isLog }: Input, theme: Theme): Axis {
  const title = shorten(name, 40);
  if (categories) {
    const axis = namedAxis(
      title,
      categories.map((each) => shortenMiddle(each, LABEL_LENGTH)),
      theme,
    );
    return categories.length > LEVEL_NAMES
      ? axis
      : ({ ...axis, ticks: { ...axis.ticks, maxRotation: 0 } } as Axis);
  }
  if (isLog) return logAxis(title, { min: min / 1.15, max: max * 1.15 }, theme);
  const room = 0.03 * (max - min) || 1;
  const padded: Range = { min: min - room, max: max + room };
  return numberAxis(title, padded, theme);
}

function paintMark(ctx: CanvasRenderingContext2D, mark: Mark, { x, y }: Position, theme: Theme): void {
  ctx.beginPath();
  ctx.lineWidth = 1.5;
  if (mark === 'ok') {
    ctx.fillStyle = theme.series.main;
    ctx.arc(x, y, 2.2, 0, 2 * Math.PI);
    return ctx.fill();
  }
  ctx.strokeStyle = {
    given: theme.text,
    answer: theme.text,
    infeasible: theme.series.second,
    failed: theme.palette.ink(1),
  }[mark];
  if (mark === 'answer') ctx.arc(x, y, 5, 0, 2 * Math.PI);
  else if (mark === 'given') {
    for (const [dx, dy] of [
      [0, -3],
      [3, 0],
      [0, 3],
      [-3, 0],
    ])
      ctx.lineTo(x + dx, y + dy);
    ctx.closePath();
  } else if (mark === 'infeasible') ctx.rect(x - 2.5, y - 2.5, 5, 5);
  else
    for (const side of [-3, 3]) {
      ctx.moveTo(x - 3, y - side);
      ctx.lineTo(x + 3, y + side);
    }
  ctx.stroke();
}
