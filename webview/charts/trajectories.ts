import type { Frame } from '../../src/runlog/events.js';
import { formatCount } from '../../src/runlog/wording.js';
import { probabilityOf } from '../plot/bins.js';
import { followedBits } from '../plot/followed-bits.js';
import { nearest, thinToSlots } from '../plot/timeline.js';
import { evaluationsAxis, probabilityAxis, valueAt } from './axes.js';
import { describeBit } from './bit-reading.js';
import { paintColourKey } from './colour-key.js';
import type { FigureKind, LineChart } from './figure.js';
import type { RunScene } from './scene.js';

/** These two bound the cost of a draw, whatever the size of the run. */
const MAX_LINES = 100;
const SLOT_PIXELS = 6;
/** Up to this many lines are drawn bold; hairlines rasterise several times faster. */
const FEW_LINES = 12;

export const trajectories: FigureKind<RunScene> = {
  name: 'trajectories',
  title: 'Trajectories',
  picture({ start, frames, current, evaluations }, theme) {
    const followed = followedBits(current.probabilities, MAX_LINES);
    const few = followed.length <= FEW_LINES;
    return {
      x: evaluationsAxis(evaluations, theme),
      y: probabilityAxis(theme),
      paintLegend: (chart) => paintColourKey(chart, theme, 'Latest value', theme.palette.ink),
      paint(chart) {
        const trace = tracer(chart, frames);
        chart.ctx.globalAlpha = few ? 1 : 0.55;
        for (const bit of followed) {
          trace(
            bit,
            theme.palette.ink(probabilityOf(current.probabilities, bit)),
            few ? 1.5 : 1 / chart.currentDevicePixelRatio,
          );
        }
        chart.ctx.globalAlpha = 1;
      },
      caption: () =>
        followed.length === start.bits
          ? 'One line for each bit'
          : `${followed.length} of ${formatCount(start.bits)} bits: evenly spaced, plus the lowest and highest`,
      read(chart, pointer) {
        const frame = nearest(frames, valueAt(chart.scales.x, pointer.x));
        const pointed = valueAt(chart.scales.y, pointer.y);
        const distance = (bit: number): number => Math.abs(probabilityOf(frame.probabilities, bit) - pointed);
        const bit = followed.reduce((closest, other) =>
          distance(other) < distance(closest) ? other : closest,
        );
        return {
          ...describeBit(frame, bit, start.labels),
          mark: () => tracer(chart, frames)(bit, theme.text, 2),
        };
      },
    };
  },
};

function tracer(
  { ctx, scales: { x, y } }: LineChart,
  frames: Frame[],
): (bit: number, colour: string, width: number) => void {
  const shown = thinToSlots(frames, (evaluations) => x.getPixelForValue(evaluations) / SLOT_PIXELS);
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
