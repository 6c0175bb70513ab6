import { countOf } from '../../src/runlog/wording.js';
import { binCount, binsOf, probabilityOf } from '../plot/bins.js';
import { bitAt, bitAxis, probabilityAxis } from './axes.js';
import { bitsPerBin, describeBin } from './bit-reading.js';
import type { FigureKind, LineChart } from './figure.js';
import type { RunScene } from './scene.js';

const MAX_BAR_PIXELS = 64;
/** Narrower slots have no room for a gap between bars. */
const GAPPED_SLOT_PIXELS = 4;
const EXTREMES_OPACITY = 0.45;

export const bars: FigureKind<RunScene> = {
  name: 'bars',
  title: 'Current probabilities',
  picture({ start, current }, theme) {
    const { probabilities } = current;
    const barsIn = (chart: LineChart): number => binCount(start.bits, chart.chartArea.width);
    return {
      x: bitAxis(start, theme),
      y: probabilityAxis(theme),
      paint(chart) {
        const { ctx, scales } = chart;
        const count = barsIn(chart);
        const bins = binsOf(probabilities, count);
        const centre = scales.y.getPixelForValue(0.5);
        const paintBar = (bin: number, probability: number): void => {
          const { left, width } = barPlace(chart, bin, count);
          const tip = scales.y.getPixelForValue(probability);
          ctx.fillStyle = theme.palette.ink(probability);
          ctx.fillRect(left, Math.min(tip, centre) - 0.5, width, Math.abs(tip - centre) + 1);
        };
        if (count < start.bits) {
          ctx.globalAlpha = EXTREMES_OPACITY;
          for (const extremes of [bins.lowestBit, bins.highestBit]) {
            extremes.forEach((bit, bin) => paintBar(bin, probabilityOf(probabilities, bit)));
          }
          ctx.globalAlpha = 1;
        }
        bins.mean.forEach((mean, bin) => paintBar(bin, mean));
      },
      table: () => ({
        columns: ['Bit', 'Label', 'Probability of 1'],
        rows: Array.from(probabilities, (_, bit) => [
          bit,
          start.labels?.[bit] ?? null,
          probabilityOf(probabilities, bit),
        ]),
      }),
      caption(chart) {
        const count = barsIn(chart);
        return count === start.bits
          ? `After ${countOf(current.evaluations, 'evaluation')}`
          : `A bar is the mean of ${bitsPerBin(start.bits, count)}; faint bars reach their extremes`;
      },
      read(chart, pointer) {
        const count = barsIn(chart);
        const words = describeBin(current, bitAt(chart.scales.x, pointer.x, start.bits), count, start.labels);
        const { left, width } = barPlace(chart, words.bin, count);
        return {
          ...words,
          mark(context) {
            context.strokeStyle = theme.text;
            context.lineWidth = 1;
            context.strokeRect(left - 0.5, chart.chartArea.top, width + 1, chart.chartArea.height);
          },
        };
      },
    };
  },
};

/** On whole device pixels, since blurred edges make thin bars shimmer. */
function barPlace(chart: LineChart, bin: number, count: number): { left: number; width: number } {
  const ratio = chart.currentDevicePixelRatio;
  const snap = (pixel: number): number => Math.round(pixel * ratio) / ratio;
  const slot = chart.chartArea.width / count;
  const gap = slot < GAPPED_SLOT_PIXELS ? 0 : Math.max(1, snap(slot / 5), slot - MAX_BAR_PIXELS);
  const start = chart.chartArea.left + bin * slot + gap / 2;
  return {
    left: snap(start),
    width: snap(chart.chartArea.left + (bin + 1) * slot + gap / 2) - snap(start) - gap,
  };
}
