import type { Theme } from '../../shell/theme.js';
import { LEGEND_MIDDLE } from './legend.js';
import type { LineChart } from './picture.js';
import { fitText, setFont } from './text.js';

const RAMP_WIDTH = 36;
const RAMP_HEIGHT = 8;
const GAP = 5;

/** Paints "Probability of 1  0 ▬ ½ ▬ 1" above the plot's right corner. On the canvas, it is part of any export. */
export function paintColourBar(
  { ctx, chartArea }: LineChart,
  theme: Theme,
  title: string,
  colourOf: (probability: number) => string,
): void {
  let right = Math.floor(chartArea.right);
  const write = (text: string): void => {
    ctx.fillStyle = theme.mutedText;
    ctx.fillText(text, right, LEGEND_MIDDLE);
    right -= Math.ceil(ctx.measureText(text).width) + GAP;
  };
  const rampDownFrom = (top: number): void => {
    for (let step = 0; step < RAMP_WIDTH; step++) {
      ctx.fillStyle = colourOf(top - step / (RAMP_WIDTH - 1) / 2);
      // Each step covers part of the last, which leaves no seams in an SVG.
      ctx.fillRect(right - RAMP_WIDTH, LEGEND_MIDDLE - RAMP_HEIGHT / 2, RAMP_WIDTH - step, RAMP_HEIGHT);
    }
    right -= RAMP_WIDTH + GAP;
  };
  setFont(ctx, theme);
  ctx.textAlign = 'right';
  ctx.textBaseline = 'middle';
  write('1');
  rampDownFrom(1);
  write('½');
  rampDownFrom(0.5);
  write('0');
  right -= GAP;
  write(fitText(ctx, title, right));
}
