import type { Frame } from '../../src/runlog/events.js';
import { countOf } from '../../src/runlog/wording.js';
import { probabilityOf } from '../plot/bins.js';
import { followedBits } from '../plot/followed-bits.js';
import { bitsTable } from '../plot/tables.js';
import { nearest, thinToSlots } from '../plot/timeline.js';
import { evaluationsAxis, probabilityAxis, valueAt } from './axes.js';
import { describeBit } from './bit-reading.js';
import { paintColourKey } from './colour-key.js';
import type { FigureKind, LineChart } from './figure.js';
import type { RunScene } from './scene.js';

/** The lines share about this many points, however long the run and however wide the chart. */
const POINT_BUDGET = 12_000;
/** Up to this many lines are drawn bold; more are hairlines, which are cheaper to rasterise. */
const FEW_LINES = 20;
const FAINT_OPACITY = 0.65;

export const trajectories: FigureKind<RunScene> = {
  name: 'trajectories',
  title: 'Trajectories',
  picture({ start, frames, current, evaluations }, theme) {
    const { spaced, extremes } = followedBits(current.probabilities);
    const [faint, bold] = spaced.length <= FEW_LINES ? [[], spaced] : [spaced, extremes];
    const colourOf = (bit: number): string => theme.palette.ink(probabilityOf(current.probabilities, bit));
    return {
      x: evaluationsAxis(evaluations, theme),
      y: probabilityAxis(theme),
      paintLegend: (chart) => paintColourKey(chart, theme, 'Latest value', theme.palette.ink),
      paint(chart) {
        const trace = tracer(chart, frames, spaced.length);
        chart.ctx.globalAlpha = FAINT_OPACITY;
        for (const bit of faint) trace(bit, colourOf(bit), 1 / chart.currentDevicePixelRatio);
        chart.ctx.globalAlpha = 1;
        for (const bit of bold) trace(bit, colourOf(bit), 1.5);
      },
      table: () => bitsTable(frames, [...new Set([...spaced, ...extremes])], start.labels),
      caption: () =>
        spaced.length === start.bits
          ? 'One line for each bit'
          : `${spaced.length} of ${countOf(start.bits, 'bit')}, plus the lowest and the highest in bold`,
      read(chart, pointer) {
        const frame = nearest(frames, valueAt(chart.scales.x, pointer.x));
        const pointed = valueAt(chart.scales.y, pointer.y);
        const distance = (bit: number): number => Math.abs(probabilityOf(frame.probabilities, bit) - pointed);
        const bit = [...spaced, ...extremes].reduce((closest, other) =>
          distance(other) < distance(closest) ? other : closest,
        );
        return {
          ...describeBit(frame, bit, start.labels),
          mark: () => tracer(chart, frames, spaced.length)(bit, theme.text, 2),
        };
      },
    };
  },
};

function tracer(
  { ctx, scales: { x, y } }: LineChart,
  frames: Frame[],
  lines: number,
): (bit: number, colour: string, width: number) => void {
  const slotPixels = Math.max(1, (2 * lines * x.width) / POINT_BUDGET);
  const shown = thinToSlots(frames, (evaluations) => x.getPixelForValue(evaluations) / slotPixels);
  const lefts = shown.map(({ evaluations }) => x.getPixelForValue(evaluations));
  return (bit, colour, width) => {
    ctx.beginPath();
    shown.forEach(({ probabilities }, i) =>
      ctx.lineTo(lefts[i], y.getPixelForValue(probabilityOf(probabilities, bit))),
    );
    ctx.strokeStyle = colour;
    ctx.lineWidth = width;
    ctx.lineJoin = 'bevel';
    ctx.stroke();
  };
}
