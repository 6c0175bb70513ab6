import type { Frame } from '../../../src/records/events.js';
import { heatPixels } from '../../plot/heat-pixels.js';
import { nearest } from '../../plot/timeline.js';
import type { Theme } from '../../shell/theme.js';
import { SvgContext } from '../../svg/svg-context.js';
import { binsAlong, valueAt } from '../toolkit/axes.js';
import { heldRows, markHeld } from '../toolkit/held-marks.js';
import type { LineChart, Picture, Position, Reading } from '../toolkit/picture.js';
import {
  arrangedAxis,
  heightForRows,
  markSelection,
  separateGroups,
  separateVariables,
  slotAt,
  selectBits,
  timeAxis,
} from '../toolkit/scene-axes.js';
import type { RunScene } from '../toolkit/scene.js';

/** Rows at least this tall get a gap, so that settled neighbours can be told apart. */
const SEPARATED_ROW_PIXELS = 8;

interface BitMap extends Pick<Picture, 'table' | 'legend'> {
  /** What colours a frame, on the scale of probabilities: a level for each slot, or for each row. */
  levels(frame: Frame, rows: number): Uint16Array;
  describe(frame: Frame, slot: number, rows: number): Omit<Reading, 'mark'> & { bin: number; bit: number };
  caption(rows: number): string;
  paintAround?(chart: LineChart): void;
}

/** A picture with time across and bits down. */
export function bitMap(scene: RunScene, theme: Theme, map: BitMap): Picture {
  const { frames, arrangement, actions } = scene;
  const held = heldRows(scene);
  const rowsOf = (chart: LineChart): number => binsAlong(chart, 'y', arrangement.count);
  const frameAt = (chart: LineChart, x: number): Frame => nearest(frames, valueAt(chart.scales.x, x));
  const describe = (chart: LineChart, { x, y }: Position): ReturnType<BitMap['describe']> =>
    map.describe(frameAt(chart, x), slotAt(scene, chart.scales.y, y), rowsOf(chart));
  return {
    x: timeAxis(scene, theme),
    y: { ...arrangedAxis(scene, theme), reverse: true },
    steps: { y: arrangement.count },
    zoom: actions && { x: actions.zoomTime, y: actions.zoomBits },
    printHeight: () => heightForRows(scene),
    table: map.table,
    legend: map.legend,
    caption: (chart) => map.caption(rowsOf(chart)) + (held.length > 0 ? '; a padlock: held' : ''),
    click: (chart, pointer) => actions?.toggleBits([describe(chart, pointer).bit]),
    select: actions && selectBits(scene, 'y'),
    paintAround(chart) {
      map.paintAround?.(chart);
      markSelection(chart, scene, 'y', theme);
    },
    paint(chart) {
      const { left, width } = chart.chartArea;
      const rows = rowsOf(chart);
      const columns = Array.from({ length: Math.ceil(width) }, (_, column) =>
        map.levels(frameAt(chart, left + column + 0.5), rows),
      );
      const pixels = heatPixels(columns, rows, theme.palette);
      fillPlot(chart, pixels, columns.length, Math.ceil(width * lastShare(chart, frames)));
      separateRows(chart, rows);
      separateVariables(chart, scene, 'y', theme);
      separateGroups(chart, scene, theme);
      markHeld(chart, scene, held, theme);
    },
    read(chart, pointer) {
      const { left, top, width, height } = chart.chartArea;
      const rowHeight = height / rowsOf(chart);
      const words = describe(chart, pointer);
      return {
        ...words,
        moment: frameAt(chart, pointer.x),
        mark(context) {
          context.strokeStyle = context.fillStyle = theme.text;
          context.lineWidth = 1;
          context.strokeRect(left - 1, top + words.bin * rowHeight - 0.5, width + 2, rowHeight + 1);
          context.fillRect(pointer.x - 0.5, top + words.bin * rowHeight - 4, 1, rowHeight + 8);
        },
      };
    },
  };
}

/** How much of the axis the run covers; an axis shared with a longer run goes on beyond it. */
function lastShare({ scales, chartArea }: LineChart, frames: Frame[]): number {
  const end = Math.max(1, frames[frames.length - 1].evaluations);
  // Along a front, the axis ends half a column after the last frame.
  return frames.length === 1 || scales.x.max - end <= 0.5
    ? 1
    : Math.min(1, (scales.x.getPixelForValue(end) - chartArea.left) / chartArea.width);
}

/** `putImageData` cannot scale, so the pixels pass through this canvas. */
let sheet: OffscreenCanvas | undefined;

export function fillPlot(
  { ctx, chartArea }: LineChart,
  pixels: Uint32Array<ArrayBuffer>,
  columns: number,
  shownColumns: number,
): void {
  if (ctx instanceof SvgContext) return ctx.drawPixels(pixels, columns, shownColumns, chartArea);
  const image = new ImageData(new Uint8ClampedArray(pixels.buffer), columns);
  sheet ??= new OffscreenCanvas(1, 1);
  sheet.width = image.width;
  sheet.height = image.height;
  sheet.getContext('2d')?.putImageData(image, 0, 0, 0, 0, shownColumns, image.height);
  ctx.imageSmoothingEnabled = false;
  ctx.drawImage(sheet, chartArea.left, chartArea.top, chartArea.width, chartArea.height);
}

function separateRows({ ctx, chartArea: { left, top, width, height } }: LineChart, rows: number): void {
  if (height / rows < SEPARATED_ROW_PIXELS) return;
  for (let row = 1; row < rows; row++) ctx.clearRect(left, Math.round(top + (row * height) / rows), width, 1);
}
