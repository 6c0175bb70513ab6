import { binsOf, dissenterOf, probabilityOf } from './bins.js';
import type { Palette } from './palette.js';

const DOT_PIXELS = 2;
const DOT_PERIOD = 6;

/**
 * A heat map, row by row from bit 0, with one pixel for each of `columns`. A row has its bits' mean colour,
 * dotted with the colour of a bit on the other side, so that neither hides the other.
 */
export function heatPixels(columns: Uint16Array[], rows: number, palette: Palette): Uint32Array<ArrayBuffer> {
  const width = columns.length;
  const pixels = new Uint32Array(width * rows);
  for (let left = 0, right = 0; left < width; left = right) {
    const probabilities = columns[left];
    while (columns[right] === probabilities) right++;
    const bins = binsOf(probabilities, rows);
    for (let row = 0; row < rows; row++) {
      const ground = palette.pixel(bins.mean[row]);
      const dissenter = dissenterOf(probabilities, bins, row);
      const dot = dissenter === undefined ? ground : palette.pixel(probabilityOf(probabilities, dissenter));
      // Staggered dots do not line up into false stripes.
      const stagger = (row * DOT_PERIOD) / 2;
      for (let x = left; x < right; x++) {
        pixels[row * width + x] = (x + stagger) % DOT_PERIOD < DOT_PIXELS ? dot : ground;
      }
    }
  }
  return pixels;
}
