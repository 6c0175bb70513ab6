import { binsOf, probabilityOf, ZONES } from '../../plot/bins.js';
import { certainFrame } from '../../plot/rows.js';
import type { Theme } from '../../shell/theme.js';
import { binsAlong } from './axes.js';
import type { LineChart } from './picture.js';
import type { RunScene } from './scene.js';

export const ANSWER_STRIP = { gap: 3, width: 8 };

/** The answer as the last column of a heat map, a little apart from it. */
export function paintAnswer(chart: LineChart, scene: RunScene, theme: Theme): void {
  const { ctx, chartArea, currentDevicePixelRatio: ratio } = chart;
  const { rows, arrangement, solution } = scene;
  if (solution === undefined) return;
  const levels = arrangement.pick(certainFrame(rows, scene.logged[0], solution).probabilities);
  const count = binsAlong(chart, 'y', arrangement.count);
  const { zoneShares, zoneMeans, highestBit } = binsOf(levels, count);
  const edge = (row: number): number =>
    Math.round((chartArea.top + (row * chartArea.height) / count) * ratio) / ratio;
  const gap = chartArea.height / count >= 8 ? 1 : 0;
  const { width } = ANSWER_STRIP;
  for (let row = 0; row < count; row++) {
    const top = edge(row) + gap;
    // The next row covers the overlap. Without it, the paper would show through the seams of an SVG.
    const bottom = Math.min(edge(count), edge(row + 1) + 1 - gap);
    const fillFrom = (from: number, level: number): void => {
      ctx.fillStyle = theme.palette.fill(level);
      ctx.fillRect(chartArea.right + ANSWER_STRIP.gap + from, top, width - from, bottom - top);
    };
    if (rows.compete) {
      const level = probabilityOf(levels, highestBit[row]);
      // As in the heat map, values that share a variable run from the neutral colour.
      fillFrom(0, rows.isPosition(arrangement.bitAt(highestBit[row])) ? level : (1 + level) / 2);
      continue;
    }
    // The zeros and ones of a shared row stand side by side, each at least a pixel wide.
    for (let zone = row * ZONES, from = 0; zone < (row + 1) * ZONES; zone++) {
      if (zoneShares[zone] === 0) continue;
      fillFrom(Math.min(from, width - 1), zoneMeans[zone]);
      from += Math.max(1, Math.round(zoneShares[zone] * width));
    }
  }
}
