import type { Theme } from '../../shell/theme.js';
import type { LineChart, Reading } from './picture.js';

export type Box = [left: number, top: number, width: number, height: number];

/** A line from the top of the plot to its bottom. */
export function uprightMark({ chartArea }: LineChart, x: number, theme: Theme): Reading['mark'] {
  return (context) => {
    context.fillStyle = theme.text;
    context.fillRect(x - 0.5, chartArea.top, 1, chartArea.height);
  };
}

export function outlineMark(box: Box, theme: Theme): Reading['mark'] {
  return (context) => {
    context.strokeStyle = theme.text;
    context.lineWidth = 1;
    context.strokeRect(...box);
  };
}
