import { binCount } from '../plot/bins.js';
import { heatPixels } from '../plot/heat-pixels.js';
import { nearest } from '../plot/timeline.js';
import { binsTable } from '../plot/tables.js';
import { bitAt, bitAxis, evaluationsAxis, valueAt } from './axes.js';
import { bitsPerBin, describeBin } from './bit-reading.js';
import { paintColourKey } from './colour-key.js';
import type { FigureKind, LineChart } from './figure.js';
import type { RunScene } from './scene.js';

/** Rows at least this tall get a gap, so that settled neighbours can be told apart. */
const SEPARATED_ROW_PIXELS = 8;

export const heatMap: FigureKind<RunScene> = {
  name: 'heatmap',
  title: 'Every bit over time',
  picture({ start, frames, evaluations }, theme) {
    const rowsOf = (chart: LineChart): number => binCount(start.bits, chart.chartArea.height);
    return {
      x: evaluationsAxis(evaluations, theme),
      y: { ...bitAxis(start, theme), reverse: true },
      paintLegend: (chart) => paintColourKey(chart, theme, 'Probability of 1', theme.palette.fill),
      paint(chart) {
        const { left, width } = chart.chartArea;
        const columns = Array.from(
          { length: Math.ceil(width) },
          (_, column) => nearest(frames, valueAt(chart.scales.x, left + column + 0.5)).probabilities,
        );
        fillPlot(chart, heatPixels(columns, rowsOf(chart), theme.palette), columns.length);
        separateRows(chart, rowsOf(chart));
      },
      table: () => binsTable(frames, start.labels),
      caption(chart) {
        const rows = rowsOf(chart);
        return rows === start.bits
          ? 'One row for each bit'
          : `A row is the mean of ${bitsPerBin(start.bits, rows)}; dashes mark a bit on the other side of ½`;
      },
      read(chart, pointer) {
        const { left, top, width, height } = chart.chartArea;
        const rows = rowsOf(chart);
        const frame = nearest(frames, valueAt(chart.scales.x, pointer.x));
        const words = describeBin(frame, bitAt(chart.scales.y, pointer.y, start.bits), rows, start.labels);
        return {
          ...words,
          mark(context) {
            context.strokeStyle = theme.text;
            context.lineWidth = 1;
            context.strokeRect(
              left - 1,
              top + (words.bin * height) / rows - 0.5,
              width + 2,
              height / rows + 1,
            );
          },
        };
      },
    };
  },
};

/** `putImageData` cannot scale, so the pixels pass through this canvas. */
const sheet = document.createElement('canvas');

function fillPlot({ ctx, chartArea }: LineChart, pixels: Uint32Array<ArrayBuffer>, columns: number): void {
  const image = new ImageData(new Uint8ClampedArray(pixels.buffer), columns);
  sheet.width = image.width;
  sheet.height = image.height;
  sheet.getContext('2d')?.putImageData(image, 0, 0);
  ctx.imageSmoothingEnabled = false;
  ctx.drawImage(sheet, chartArea.left, chartArea.top, chartArea.width, chartArea.height);
}

function separateRows({ ctx, chartArea: { left, top, width, height } }: LineChart, rows: number): void {
  if (height / rows < SEPARATED_ROW_PIXELS) return;
  for (let row = 1; row < rows; row++) ctx.clearRect(left, Math.round(top + (row * height) / rows), width, 1);
}
