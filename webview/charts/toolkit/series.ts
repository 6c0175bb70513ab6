import { loneVertices } from '../../plot/lines.js';
import type { Theme } from '../../shell/theme.js';
import type { LineDataset } from './picture.js';

const END_DOT_RADIUS = 3;
/** After Okabe and Ito, darkened where white paper needs it. The first two avoid the hues of 0 and 1. */
const COLOURS = ['#009e73', '#cc6aa5', '#2f8fd6', '#d55e00', '#b8860b', '#8572e0', '#8a8a8a'];
const DASHES = [[], [7, 3], [2, 2], [9, 3, 2, 3], [12, 3], [4, 4], [6, 2, 2, 2, 2, 2], [1, 4]];

export function line(label: string, data: LineDataset['data'], colour: string, width: number): LineDataset {
  return {
    label,
    data,
    borderColor: colour,
    backgroundColor: colour,
    borderWidth: width,
    borderJoinStyle: 'bevel',
    clip: 5,
    // A single point would be invisible as a line.
    pointRadius: data.length === 1 ? 2 : 0,
  };
}

/** A line, and dots for its values between two gaps. Two datasets, since a radius for each point is slow. */
export function brokenLine(
  label: string,
  data: LineDataset['data'],
  colour: string,
  width: number,
): LineDataset[] {
  const dots = { ...line('', loneVertices(data), colour, 0), showLine: false, pointRadius: width + 0.5 };
  return [line(label, data, colour, width), dots];
}

/** The colour of one of up to eight compared things. */
export function colourOf(slot: number, theme: Theme): string {
  return COLOURS.at(slot) ?? theme.text;
}

/** Tells many lines apart: each colour in turn, and then each again with other dashes. */
export function lookOf(index: number, theme: Theme): { colour: string; dashes: number[] } {
  const colours = COLOURS.length + 1;
  return { colour: colourOf(index % colours, theme), dashes: DASHES[Math.floor(index / colours)] };
}

/** The line of one compared thing. Dashes identify it without colour, and a dot marks its last point. */
export function comparedLine(
  label: string,
  data: LineDataset['data'],
  slot: number,
  theme: Theme,
): LineDataset {
  return {
    ...line(label, data, colourOf(slot, theme), 2),
    borderDash: DASHES[slot],
    pointRadius: data.map((_, i) => (i === data.length - 1 ? END_DOT_RADIUS : 0)),
  };
}
