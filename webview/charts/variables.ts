import { countOfValues, type PlacedVariable } from '../../src/problems/variables.js';
import { countOf } from '../../src/runlog/wording.js';
import { probabilityOf } from '../plot/bins.js';
import { distributionOf, formatValue, placesOf, valueAtPlace, type ValueBin } from '../plot/distribution.js';
import { formatProbability } from '../plot/labels.js';
import { clamp } from '../plot/range.js';
import type { Theme } from '../shell/theme.js';
import { outlineMark } from './marks.js';
import type { FigureKind, LineChart } from './picture.js';
import type { RunScene } from './scene.js';
import { fitText, FONT_SIZE, setFont } from './text.js';

const MAX_BINS = 32;
/** Up to this many values, each has its name under its bar. */
const NAMED_VALUES = 5;
const PANEL_ASPECT = 2.1;
const MARGIN = { top: 28, right: 28, bottom: 28 };
const DIGITS = 4;
const BAR_PIXELS = { min: 1, max: 36 };
const BAR_OPACITY = 0.75;

interface Panel {
  variable: PlacedVariable;
  bins: ValueBin[];
  /** The place of the solution's value. */
  best?: number;
}

interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

/** A small histogram for each variable. They share one canvas, so that they export as one chart. */
export const variables: FigureKind<RunScene> = {
  name: 'variables',
  title: 'Variables',
  picture({ start, current, solution }, theme) {
    const all = start.variables ?? [];
    const places = solution === undefined ? [] : placesOf(all, solution);
    const panels = all.map((variable, i): Panel => {
      const bins = distributionOf(variable, (bit) => probabilityOf(current.probabilities, bit), MAX_BINS);
      return { variable, bins, best: places.at(i) };
    });
    const noAxis = { type: 'linear', display: false, min: 0, max: 1 } as const;
    return {
      x: noAxis,
      y: noAxis,
      paint(chart) {
        boxesOf(chart, panels.length).forEach((box, i) => paintPanel(chart.ctx, panels[i], box, theme));
      },
      caption: () =>
        `How likely each value is after ${countOf(current.evaluations, 'evaluation')}` +
        (solution === undefined ? '' : `; a triangle marks the run’s ${start.noisy ? 'answer' : 'best'}`),
      table: () => ({
        columns: ['Variable', 'From', 'To', 'Probability'],
        rows: panels.flatMap(({ variable, bins }) =>
          bins.map(({ from, to, probability }) => {
            const ends = [from, to - 1].map((place) => valueAtPlace(variable, place));
            const cells = ends.map((end) => (typeof end === 'number' ? end : formatValue(end, DIGITS)));
            return [variable.name, ...cells, probability];
          }),
        ),
      }),
      read(chart, { x, y }) {
        const boxes = boxesOf(chart, panels.length);
        const index = boxes.filter(({ top }) => top - MARGIN.top <= y).findLastIndex(({ left }) => left <= x);
        const [box, { variable, bins }] = [boxes[Math.max(0, index)], panels[Math.max(0, index)]];
        const place = ((x - box.left) / box.width) * countOfValues(variable);
        const bin = bins.find(({ to }) => place < to) ?? bins[bins.length - 1];
        const ends = new Set([bin.from, bin.to - 1].map((end) => textAt(variable, end)));
        const [left, right] = [bin.from, bin.to].map((end) => pixelOf(variable, end, box));
        return {
          title: variable.name,
          rows: [
            ['Value', [...ends].join(' to ')],
            ['Probability', formatProbability(bin.probability)],
          ],
          mark: outlineMark([left, box.top, right - left, box.height], theme),
        };
      },
    };
  },
};

/** The grid that gives the largest panels. */
function boxesOf({ chartArea: { left, top, width, height } }: LineChart, count: number): Box[] {
  const sizes = Array.from({ length: count }, (_, i) =>
    Math.min(height / (i + 1), width / Math.ceil(count / (i + 1)) / PANEL_ASPECT),
  );
  const rows = 1 + sizes.indexOf(Math.max(...sizes));
  const columns = Math.ceil(count / rows);
  const step = { x: (width + MARGIN.right) / columns, y: height / rows };
  return Array.from({ length: count }, (_, i) => ({
    left: left + (i % columns) * step.x,
    top: top + Math.floor(i / columns) * step.y + MARGIN.top,
    width: step.x - MARGIN.right,
    height: Math.max(1, step.y - MARGIN.top - MARGIN.bottom),
  }));
}

function paintPanel(context: CanvasRenderingContext2D, panel: Panel, box: Box, theme: Theme): void {
  const { variable, bins, best } = panel;
  const bottom = Math.round(box.top + box.height);
  const densities = bins.map(({ from, to, probability }) => probability / (to - from));
  const peak = Math.max(...densities);
  context.fillStyle = theme.series.second;
  context.globalAlpha = BAR_OPACITY;
  bins.forEach(({ from, to }, i) => {
    const [left, right] = [from, to].map((end) => Math.round(pixelOf(variable, end, box)));
    const height = (box.height * densities[i]) / peak;
    const width = clamp(right - left - 1, BAR_PIXELS);
    context.fillRect(Math.floor((left + right - width) / 2), bottom - height, width, height);
  });
  context.globalAlpha = 1;
  context.fillStyle = theme.axis;
  context.fillRect(box.left, bottom, box.width, 1);

  setFont(context, theme);
  context.textBaseline = 'top';
  context.fillStyle = theme.mutedText;
  const labels = labelsOf(variable);
  const room = box.width / labels.length;
  const isNamed = countOfValues(variable) <= NAMED_VALUES;
  labels.forEach((label, i) => {
    const side = isNamed ? 0.5 : i / (labels.length - 1);
    write(context, label, box.left + (i + side) * room, bottom + 9, room - 4, side);
  });

  setFont(context, theme, 600, FONT_SIZE + 1);
  context.fillStyle = theme.text;
  const title = best === undefined ? variable.name : `${variable.name} = ${textAt(variable, best)}`;
  write(context, title, box.left, box.top - FONT_SIZE - 7, box.width, 0);
  if (best === undefined) return;
  context.fillStyle = theme.series.main;
  context.fill(new Path2D(`M${pixelOf(variable, best + 0.5, box)} ${bottom}l5 8h-10z`));
}

/** Bins are even in a real's codes, so the axis of one with `log` is logarithmic. */
function labelsOf(variable: PlacedVariable): string[] {
  const count = countOfValues(variable);
  if (count <= NAMED_VALUES) return Array.from({ length: count }, (_, place) => textAt(variable, place));
  const middle = variable.kind === 'real' && variable.log ? ['log scale'] : [];
  return [textAt(variable, 0), ...middle, textAt(variable, count - 1)];
}

/** `side` is the share of the text that lies left of `x`. Text wider than `room` is cut. */
function write(
  context: CanvasRenderingContext2D,
  text: string,
  x: number,
  y: number,
  room: number,
  side: number,
): void {
  const shown = fitText(context, text, room);
  context.textAlign = 'left';
  context.fillText(shown, x - side * context.measureText(shown).width, y);
}

function pixelOf(variable: PlacedVariable, place: number, { left, width }: Box): number {
  return left + (width * place) / countOfValues(variable);
}

function textAt(variable: PlacedVariable, place: number): string {
  return formatValue(valueAtPlace(variable, place), DIGITS);
}
