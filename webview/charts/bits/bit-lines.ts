import { least } from 'd3-array';
import { countOf } from '../../../src/format/wording.js';
import type { Frame } from '../../../src/records/events.js';
import { followedBits, spacedIndices } from '../../plot/followed-bits.js';
import { shortenMiddle } from '../../plot/labels.js';
import { columnExtremes } from '../../plot/lines.js';
import { meaningOf } from '../../plot/meaning.js';
import { bitsTable, probabilityIn, type BitValue } from '../../plot/tables.js';
import { nearest, within } from '../../plot/timeline.js';
import { PRINT_THEME, type Theme } from '../../shell/theme.js';
import { valueAt } from '../toolkit/axes.js';
import { colourBar } from '../toolkit/colour-bar.js';
import { entryOf } from '../toolkit/legend.js';
import type { Axis, LineChart, Picture, Position, Reading } from '../toolkit/picture.js';
import { timeAxis } from '../toolkit/scene-axes.js';
import type { RunScene } from '../toolkit/scene.js';
import { lookOf, line } from '../toolkit/series.js';

/** Up to this many lines are drawn bold; more are hairlines, which are cheaper to rasterise. */
const FEW_LINES = 20;
const NAME_LENGTH = 18;
const OPACITY = { faint: 0.65, unselected: 0.14 };

interface BitLines {
  y: Axis;
  valueOf: BitValue;
  describe(frame: Frame, bit: number): Omit<Reading, 'mark'>;
  /** Drawn under the lines, and explained by `note` in the caption. */
  paintGuide(chart: LineChart): void;
  note: string;
  /** Drawn over the lines. */
  paintOver?(chart: LineChart): void;
}

/** A picture with a line over time for each selected bit, or else for a sample of all. */
export function bitLines(scene: RunScene, theme: Theme, lines: BitLines): Picture {
  const { rows, frames, selected, actions } = scene;
  const { valueOf } = lines;
  const latest = frames[frames.length - 1];
  const { spaced, extremes } = followedBits(latest.probabilities, rows.compete);
  const chosen = spacedIndices(selected.length).map((i) => selected[i]);
  const [main, outliers, behind] = chosen.length > 0 ? [chosen, [], spaced] : [spaced, extremes, []];
  const [faint, bold] = main.length <= FEW_LINES ? [[], main] : [main, outliers];
  const shown = within(frames, scene.evaluations);
  // Faint hairlines would vanish in print.
  const inPrint = theme === PRINT_THEME;
  const tracer = (chart: LineChart): Tracer => tracerOf(chart, shown, valueOf);
  const colourOf = (bit: number): string => theme.palette.ink(probabilityIn(latest, bit));
  // Selected bits often end alike, so each gets a look of its own and a place in the legend.
  const looks = new Map(chosen.length > FEW_LINES ? [] : chosen.map((bit, i) => [bit, lookOf(i, theme)]));
  const last = meaningOf(rows, frames.slice(-1));
  const colouredBy = last.measure.startsWith(last.quantity)
    ? `Latest ${last.quantity.toLowerCase()}`
    : 'Latest position';
  const named = [...looks].map(([bit, { colour, dashes }]) =>
    entryOf({
      ...line(shortenMiddle(rows.labels?.[bit] || `Bit ${bit}`, NAME_LENGTH), [], colour, 1),
      borderDash: dashes,
    }),
  );
  const closest = (chart: LineChart, pointer: Position): [Frame, number] => {
    const frame = nearest(frames, valueAt(chart.scales.x, pointer.x));
    const pointed = valueAt(chart.scales.y, pointer.y);
    return [
      frame,
      least([...main, ...outliers, ...behind], (bit) => Math.abs(valueOf(frame, bit) - pointed)) ?? 0,
    ];
  };
  return {
    x: timeAxis(scene, theme),
    y: lines.y,
    zoom: actions && { x: actions.zoomTime },
    legend: named.length > 0 ? named : colourBar(theme, colouredBy, theme.palette.ink),
    paint(chart) {
      const trace = tracer(chart);
      const hairline = inPrint ? 0.8 : 1 / chart.currentDevicePixelRatio;
      lines.paintGuide(chart);
      chart.ctx.globalAlpha = OPACITY.unselected;
      for (const bit of behind) trace(bit, theme.mutedText, hairline);
      chart.ctx.globalAlpha = OPACITY.faint;
      for (const bit of faint) trace(bit, colourOf(bit), hairline);
      chart.ctx.globalAlpha = 1;
      for (const bit of bold)
        trace(bit, looks.get(bit)?.colour ?? colourOf(bit), 1.5, looks.get(bit)?.dashes);
      lines.paintOver?.(chart);
    },
    table: () => bitsTable(scene, [...new Set([...main, ...outliers])], valueOf),
    caption: () =>
      [describeLines(main.length, scene), lines.note].filter(Boolean).join('; ') +
      meaningOf(rows, frames).note,
    click: (chart, pointer) => actions?.toggleBits([closest(chart, pointer)[1]]),
    read(chart, pointer) {
      const [frame, bit] = closest(chart, pointer);
      return { ...lines.describe(frame, bit), moment: frame, mark: () => tracer(chart)(bit, theme.text, 2) };
    },
  };
}

function describeLines(drawn: number, { selected, rows }: RunScene): string {
  if (selected.length > 0)
    return `${drawn < selected.length ? `${drawn} of ` : ''}${countOf(selected.length, `selected ${rows.noun}`)}${drawn > FEW_LINES ? '; point at a line for its name' : ''}`;
  if (rows.compete && drawn < rows.count)
    return `The ${drawn} of ${countOf(rows.count, 'value')} that are highest at the end`;
  return drawn === rows.count
    ? `One line for each ${rows.noun}`
    : `${drawn} of ${countOf(rows.count, rows.noun)}, plus the lowest and the highest in bold`;
}

type Tracer = (bit: number, colour: string, width: number, dashes?: number[]) => void;

function tracerOf(
  { ctx, scales: { x, y }, currentDevicePixelRatio }: LineChart,
  frames: Frame[],
  valueOf: BitValue,
): Tracer {
  const lefts = frames.map(({ evaluations }) => x.getPixelForValue(evaluations));
  const columns = lefts.map((left) => Math.floor(left * currentDevicePixelRatio));
  return (bit, colour, width, dashes = []) => {
    const values = frames.map((frame) => valueOf(frame, bit));
    ctx.beginPath();
    for (const i of columnExtremes(columns, values)) ctx.lineTo(lefts[i], y.getPixelForValue(values[i]));
    ctx.strokeStyle = colour;
    ctx.lineWidth = width;
    ctx.lineJoin = 'bevel';
    ctx.setLineDash(dashes);
    ctx.stroke();
    ctx.setLineDash([]);
  };
}

/** Shades the present path and gives it a dashed edge. */
export function shadeGuide(ctx: CanvasRenderingContext2D, theme: Theme): void {
  ctx.save();
  ctx.fillStyle = ctx.strokeStyle = theme.series.reference;
  ctx.lineWidth = 1;
  ctx.setLineDash([4, 3]);
  ctx.stroke();
  ctx.globalAlpha = 0.06;
  ctx.fill();
  ctx.restore();
}
