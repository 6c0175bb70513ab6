import { binsOf, probabilityOf } from './bins.js';
import type { Palette } from './palette.js';

const DASH_PERIOD = 8;
/** Dashes are long where few rows have one, to catch the eye, and short elsewhere, to leave the means readable. */
const LONG_DASH = 6;
const SHORT_DASH = 2;
const FEW_ROWS = 0.05;

/**
 * A heat map, row by row from bit 0, with one pixel for each of `columns`. A row has its bits' mean colour,
 * dashed with the colour of a bit on the other side, so that neither hides the other.
 */
export function heatPixels(columns: Uint16Array[], rows: number, palette: Palette): Uint32Array<ArrayBuffer> {
  const width = columns.length;
  const pixels = new Uint32Array(width * rows);
  for (let left = 0, right = 0; left < width; left = right) {
    const probabilities = columns[left];
    while (columns[right] === probabilities) right++;
    const { mean, dissenters } = binsOf(probabilities, rows);
    for (let row = 0; row < rows; row++) {
      pixels.fill(palette.pixel(mean[row]), row * width + left, row * width + right);
    }
    const dash = dissenters.size <= FEW_ROWS * rows ? LONG_DASH : SHORT_DASH;
    for (const [row, bit] of dissenters) {
      const colour = palette.pixel(probabilityOf(probabilities, bit));
      // Staggered dashes do not line up into false stripes.
      const stagger = (row * DASH_PERIOD) / 2;
      for (let x = left; x < right; x++) {
        if ((x + stagger) % DASH_PERIOD < dash) pixels[row * width + x] = colour;
      }
    }
  }
  return pixels;
}
