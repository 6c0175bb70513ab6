import { least, tickStep } from 'd3-array';
import { interpolateLab, piecewise, quantize } from 'd3-interpolate';
import { titleOfEvaluation } from '../../../src/format/history.js';
import { countOf, formatCount } from '../../../src/format/wording.js';
import { memberAt, pointsOf } from '../../../src/records/fronts.js';
import type { Point } from '../../../src/space/objectives.js';
import { clamp, type Range, shareOf } from '../../plot/range.js';
import { describeLimit, formatObjective } from '../../plot/trade-off-phrases.js';
import { indexIn, type Limits, meets, pointOf, withLimit } from '../../plot/trade-off.js';
import { PRINT_THEME, type Theme } from '../../shell/theme.js';
import { swatch } from '../toolkit/legend.js';
import type { FigureKind, LegendEntry, LineChart, Picture, Position } from '../toolkit/picture.js';
import { colourOf } from '../toolkit/series.js';
import { captionOf, type FrontLayer, type FrontScene, tableOf } from './front-scene.js';
import { FADED, type Layout, paintDot, paintTarget, shortName, spansOf } from './layout.js';
import { parallel } from './parallel.js';
import { plane } from './plane.js';

interface Member {
  layer: FrontLayer;
  index: number;
  point: Point;
  evaluation: number;
}

/** A dragged limit is rounded to about this many values along its axis. */
const LIMIT_STEPS = 150;
const SHADES = 24;
const KEYS: Record<string, [axis: 'x' | 'y', by: number] | undefined> = {
  ArrowLeft: ['x', -1],
  ArrowRight: ['x', 1],
  ArrowUp: ['y', 1],
  ArrowDown: ['y', -1],
  PageUp: ['y', 10],
  PageDown: ['y', -10],
  Home: ['y', Infinity],
  End: ['y', -Infinity],
};

export const front: FigureKind<FrontScene> = {
  name: 'front',
  title: 'Front',
  keys: 'Arrow keys choose the answer.',
  picture(scene, theme): Picture {
    const { objectives, layers, actions, limits = objectives.map(() => null) } = scene;
    const pointsIn = layers.map((layer) => (layer.front ? pointsOf(layer.front) : []));
    const members: Member[] = layers.flatMap((layer, i) =>
      pointsIn[i].map((point, index) => ({
        layer,
        index,
        point,
        evaluation: layer.front?.found[index] ?? 0,
      })),
    );
    const later = scene.later ? pointsOf(scene.later) : [];
    const answer = scene.answer && pointOf(objectives, scene.answer);
    const all = [...pointsIn.flat(), ...later, ...(answer ? [answer] : [])];
    const spans = spansOf(objectives, all);
    const whole = objectives.map((_, k) => all.every((point) => Number.isInteger(point[k])));
    const layout = (objectives.length === 2 ? plane : parallel)(objectives, spans, whole, theme);
    const colours = coloursOf(scene, spans[0], theme);
    // Keys may come faster than pictures.
    const place = indexIn(layers[0].front, scene.answer);
    let chosen = place === undefined ? undefined : members[place];

    const paint = (chart: LineChart, within: Limits): void => {
      const isFaded = (point: Point): boolean => !meets(objectives, point, within);
      layout.paintFront(chart, later, { colourOf: () => theme.mutedText, isFaded: () => true });
      layers.forEach(({ run, front: shown }, i) => {
        const errors = shown?.errors && pointsOf({ values: shown.errors, found: shown.found });
        const own = run && ((): string => colourOf(run.index, theme));
        layout.paintFront(chart, pointsIn[i], {
          colourOf: own ?? colours.of,
          isFaded,
          isShaded: !run,
          under: layers.length - 1 - i,
          errors,
        });
      });
      within.forEach((limit, k) => limit !== null && layout.paintLimit(chart, k, limit));
      if (answer) layout.paintMark(chart, answer, true);
      layout.paintAxes?.(chart);
    };
    const nearest = (chart: LineChart, pointer: Position): Member | undefined =>
      // Where lines meet, the answer is the one that is read.
      least(
        members,
        (member) => layout.distance(chart, member.point, pointer) - (member === chosen ? 1e-6 : 0),
      );
    const pick = (member?: Member): void => {
      if (!member?.layer.front) return;
      chosen = member;
      actions?.pick(memberAt(member.layer.front, member.layer.start, member.index));
    };

    return {
      x: layout.x,
      y: layout.y,
      paintAround: layout.paintAround,
      footerHeight: layout.footerHeight,
      legend: [
        ...colours.legend,
        ...(later.length > 0 ? [dotEntry('Latest front', theme.mutedText, FADED)] : []),
        ...(answer ? [answerEntry(theme)] : []),
      ],
      paint: (chart) => paint(chart, limits),
      caption: () => captionOf(scene, theme === PRINT_THEME),
      table: () => tableOf(scene),
      read(chart, pointer) {
        const member = nearest(chart, pointer);
        if (!member) return undefined;
        const { layer, point, evaluation } = member;
        const name = layer.run?.name ?? (member === chosen ? 'The answer' : undefined);
        const samples = layer.front?.samples?.[member.index];
        const origin =
          samples && evaluation > 0 ? `Mean of ${countOf(samples, 'call')}` : titleOfEvaluation(evaluation);
        return {
          title: name ? `${name} · ${origin}` : origin,
          rows: objectives.map((objective, k) => [shortName(objective), formatObjective(point[k])]),
          mark: () => layout.paintMark(chart, point, false),
        };
      },
      ...(actions && {
        click: (chart, pointer) => pick(nearest(chart, pointer)),
        slide(chart, from, to) {
          const { objective, value } = layout.dragged(chart, from, to);
          const limit = roundLimit(value, spans[objective], whole[objective]);
          const within = withLimit(limits, objective, limit);
          const left = members.filter(({ point }) => meets(objectives, point, within)).length;
          return {
            title: describeLimit(objectives[objective], limit),
            rows: [['Solutions left', `${formatCount(left)} of ${formatCount(members.length)}`]],
            mark(ctx) {
              const { left: x, top, width, height } = chart.chartArea;
              ctx.fillStyle = theme.background;
              ctx.fillRect(x + 1, top - 1, width, height);
              paint(chart, within);
            },
            drop: () => actions.limit(within),
          };
        },
        key(chart, key, pointer) {
          const move = KEYS[key];
          if (!move || !answer) return undefined;
          const step = layout.stepOf(chart, ...move, pointer);
          const left = members.filter(({ point }) => meets(objectives, point, limits));
          const next =
            step.by === 0 ? undefined : stepFrom(left.length > 0 ? left : members, chosen, answer, step);
          pick(next);
          return layout.positionOf(chart, next?.point ?? answer, step.objective);
        },
      }),
    };
  },
};

/** From `chosen` if it is a member, or else from where `point` would stand among them. */
function stepFrom(
  members: Member[],
  chosen: Member | undefined,
  point: Point,
  { objective, by }: ReturnType<Layout['stepOf']>,
): Member | undefined {
  const sorted = members.toSorted((a, b) => a.point[objective] - b.point[objective]);
  const place = chosen ? sorted.indexOf(chosen) : -1;
  const below = sorted.filter((member) => member.point[objective] < point[objective]).length;
  const from = place >= 0 ? place : below - (by > 0 ? 1 : 0);
  return sorted.at(clamp(from + by, { min: 0, max: sorted.length - 1 }));
}

function roundLimit(value: number, span: Range, isWhole: boolean): number {
  const step = Math.max(isWhole ? 1 : 0, tickStep(span.min, span.max, LIMIT_STEPS));
  return Number((Math.round(clamp(value, span) / step) * step).toPrecision(15)) + 0;
}

/** Lines that cross are easier to follow in a colour that tells their first objective. */
function coloursOf(
  { objectives, layers }: FrontScene,
  span: Range,
  theme: Theme,
): { of: (point: Point) => string; legend: LegendEntry[] } {
  const { main, second } = theme.series;
  const runs = layers.flatMap(({ run }) => (run ? swatch(run.name, colourOf(run.index, theme)) : []));
  if (runs.length > 0) return { of: () => main, legend: runs };
  if (objectives.length === 2) return { of: () => main, legend: [dotEntry('Unbeaten solution', main)] };
  // Through blue, since their own mean is the grey of a faded line.
  const shades = quantize<string>(piecewise(interpolateLab, [main, theme.palette.ink(0), second]), SHADES);
  if (objectives[0].goal === 'maximize') shades.reverse();
  return {
    of: ([value]) => shades[Math.round(shareOf(value, span) * (SHADES - 1))],
    legend: [
      swatch(`Better ${shortName(objectives[0])}`, main),
      swatch('Between', theme.palette.ink(0)),
      swatch('Worse', second),
    ],
  };
}

function dotEntry(name: string, colour: string, opacity = 1): LegendEntry {
  return {
    name,
    width: 7,
    paint(ctx, left, y) {
      ctx.fillStyle = colour;
      ctx.globalAlpha = opacity;
      paintDot(ctx, { x: left + 3.5, y }, 3.5);
    },
  };
}

function answerEntry(theme: Theme): LegendEntry {
  return {
    name: 'Answer',
    width: 11,
    paint: (ctx, left, y) => paintTarget(ctx, { x: left + 5.5, y }, 5.5, theme),
  };
}
