import { countOf } from '../../../src/format/wording.js';
import { binsOf, probabilityOf } from '../../plot/bins.js';
import { meaningOf } from '../../plot/meaning.js';
import { clamp } from '../../plot/range.js';
import { atMoment, tabledBits } from '../../plot/tables.js';
import { binsAlong, probabilityAxis, valueAt } from '../toolkit/axes.js';
import { bitsPerBin, describeBin } from './bit-reading.js';
import { outlineMark } from '../toolkit/marks.js';
import type { FigureKind, LineChart, Picture, Position } from '../toolkit/picture.js';
import { arrangedAxis, markSelection, separateVariables, slotAt, selectBits } from '../toolkit/scene-axes.js';
import type { RunScene } from '../toolkit/scene.js';

const MAX_BAR_PIXELS = 64;
/** Narrower slots have no room for a gap between bars. */
const GAPPED_SLOT_PIXELS = 4;
const EXTREMES_OPACITY = 0.45;

export const bars: FigureKind<RunScene> = {
  name: 'bars',
  title: 'Probabilities',
  picture(scene, theme): Picture {
    const { rows, current, arrangement, actions } = scene;
    const { measure, note } = meaningOf(rows, [current]);
    const probabilities = arrangement.pick(current.probabilities);
    const barsIn = (chart: LineChart): number => binsAlong(chart, 'x', arrangement.count);
    const describe = (chart: LineChart, { x }: Position): ReturnType<typeof describeBin> =>
      describeBin(scene, current, slotAt(scene, chart.scales.x, x), barsIn(chart));
    const place = current === scene.frames[scene.frames.length - 1] ? actions?.place : undefined;
    const drag: Picture['drag'] = (chart, from, to) => {
      const { bit, bin } = describe(chart, from);
      const probability = clamp(Math.round(100 * valueAt(chart.scales.y, to.y)) / 100, { min: 0, max: 1 });
      return {
        title: `Set ${rows.nameOf(bit)} to ${probability}`,
        rows: [],
        grip: chart.scales.y.getPixelForValue(probabilityOf(current.probabilities, bit)),
        drop: () => place?.(bit, probability),
        mark(ctx) {
          const { left, width } = barPlace(chart, bin, barsIn(chart));
          const tip = chart.scales.y.getPixelForValue(probability);
          ctx.fillStyle = theme.text;
          ctx.fillRect(left - 3, tip - 1.5, width + 6, 3);
        },
      };
    };
    return {
      drag: place && drag,
      x: arrangedAxis(scene, theme),
      y: probabilityAxis(theme, measure),
      steps: { x: arrangement.count },
      zoom: actions && { x: actions.zoomBits },
      click: (chart, pointer) => actions?.toggleBits([describe(chart, pointer).bit]),
      select: actions && selectBits(scene, 'x'),
      paintAround: (chart) => markSelection(chart, scene, 'x', theme),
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
        if (count < arrangement.count) {
          ctx.globalAlpha = EXTREMES_OPACITY;
          for (const extremes of [bins.lowestBit, bins.highestBit]) {
            extremes.forEach((bit, bin) => paintBar(bin, probabilityOf(probabilities, bit)));
          }
          ctx.globalAlpha = 1;
        }
        bins.mean.forEach((mean, bin) => paintBar(bin, mean));
        separateVariables(chart, scene, 'x', theme);
      },
      table: () =>
        atMoment(current, {
          columns: [rows.space ? 'Row' : 'Bit', 'Label', measure],
          rows: tabledBits(scene).map((bit) => [
            bit,
            rows.labels?.[bit] ?? null,
            probabilityOf(current.probabilities, bit),
          ]),
        }),
      caption(chart) {
        const count = barsIn(chart);
        const when = `After ${countOf(current.evaluations, 'evaluation')}${note}${place ? '; drag a bar to set it, or press Space on it' : ''}`;
        return count === arrangement.count
          ? when
          : `${when}; a bar is the mean of ${bitsPerBin(arrangement.count, count, rows.noun)}, with faint extremes`;
      },
      read(chart, pointer) {
        const count = barsIn(chart);
        const words = describe(chart, pointer);
        const { left, width } = barPlace(chart, words.bin, count);
        return {
          ...words,
          mark: outlineMark([left - 0.5, chart.chartArea.top, width + 1, chart.chartArea.height], theme),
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
