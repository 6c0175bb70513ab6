import { rgb, type RGBColor } from 'd3-color';
import { interpolateLab, piecewise, quantize } from 'd3-interpolate';

/** Odd, so that ½ has a colour of its own. */
const STEPS = 129;

/** Colours for 0, ½ and 1. Blue against orange survives every common colour blindness; ½ fades into the page. */
const STOPS = {
  dark: { fill: ['#3794f5', '#33353a', '#f5ab55'], inkCentre: '#8d9096' },
  light: { fill: ['#11539e', '#ececec', '#dd7a1c'], inkCentre: '#85888d' },
};

export interface Palette {
  /** For areas, as a CSS colour. */
  fill(probability: number): string;
  /** The same colour as one pixel of an `ImageData` seen through a `Uint32Array`. */
  pixel(probability: number): number;
  /** For lines and bars, which must stand out from the page at ½ too. */
  ink(probability: number): string;
}

export function createPalette(background: keyof typeof STOPS): Palette {
  const { fill, inkCentre } = STOPS[background];
  const [zero, half, one] = fill;
  const fills = ramp(zero, half, one);
  const fillNames = fills.map((colour) => colour.formatHex());
  const inkNames = ramp(zero, inkCentre, one).map((colour) => colour.formatHex());
  const pixels = new Uint32Array(
    Uint8ClampedArray.from(fills.flatMap(({ r, g, b }) => [r, g, b, 255])).buffer,
  );
  return {
    fill: (probability) => fillNames[stepOf(probability)],
    pixel: (probability) => pixels[stepOf(probability)],
    ink: (probability) => inkNames[stepOf(probability)],
  };
}

function stepOf(probability: number): number {
  return Math.round(probability * (STEPS - 1));
}

/** Mixed in Lab, so that equal steps of probability look equal. */
function ramp(zero: string, half: string, one: string): RGBColor[] {
  return quantize(piecewise(interpolateLab, [zero, half, one]), STEPS).map((colour: string) => rgb(colour));
}
