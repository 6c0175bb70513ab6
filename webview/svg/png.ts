import { encode } from 'fast-png';
import { PRINT_SCALE } from '../charts/toolkit/sheet.js';

/**
 * The first `shownColumns` of an image as a data address, to be shown at `size`. Viewers blur what they enlarge, so
 * each pixel is repeated up to the resolution of print.
 */
export function pngAddress(
  pixels: Uint32Array,
  columns: number,
  shownColumns: number,
  size: { width: number; height: number },
): string {
  const rows = pixels.length / columns;
  const across = Math.max(1, Math.round((PRINT_SCALE * size.width) / shownColumns));
  const down = Math.max(1, Math.round((PRINT_SCALE * size.height) / rows));
  const [width, height] = [shownColumns * across, rows * down];
  const colours = [...new Set(pixels)];
  const indices = new Map(colours.map((colour, index) => [colour, index]));
  const data = new Uint8Array(width * height);
  for (let row = 0; row < rows; row++) {
    const first = row * down * width;
    for (let column = 0; column < shownColumns; column++) {
      const index = indices.get(pixels[row * columns + column]) as number;
      data.fill(index, first + column * across, first + (column + 1) * across);
    }
    for (let copy = 1; copy < down; copy++) data.copyWithin(first + copy * width, first, first + width);
  }
  // A theme's palette has fewer than the 256 colours that a PNG's can hold.
  const palette = colours.map((colour) => [...new Uint8Array(Uint32Array.of(colour).buffer, 0, 3)]);
  const png = encode({ width, height, data, channels: 1, palette }, { zlib: { level: 6 } });
  return `data:image/png;base64,${btoa(Array.from(png, (byte) => String.fromCharCode(byte)).join(''))}`;
}
