import type { Theme } from '../shell/theme.js';
import { FONT_SIZE, LEGEND_HEIGHT } from './drawing.js';
import type { LineChart } from './picture.js';

const RAMP_WIDTH = 36;
const RAMP_HEIGHT = 8;
const GAP = 5;

/** Paints "Probability of 1  0 ▬ ½ ▬ 1" above the plot's right corner. On the canvas, it is part of any export. */
export function paintColourKey(
  { ctx, chartArea }: LineChart,
  theme: Theme,
  title: string,
  colourOf: (probability: number) => string,
): void {
  const middle = chartArea.top - LEGEND_HEIGHT / 2;
  let right = Math.floor(chartArea.right);
  const write = (text: string): void => {
    ctx.fillStyle = theme.mutedText;
    ctx.fillText(text, right, middle);
    right -= Math.ceil(ctx.measureText(text).width) + GAP;
  };
  const rampDownFrom = (top: number): void => {
    for (let step = 0; step < RAMP_WIDTH; step++) {
      ctx.fillStyle = colourOf(top - step / (RAMP_WIDTH - 1) / 2);
      ctx.fillRect(right - step - 1, middle - RAMP_HEIGHT / 2, 1, RAMP_HEIGHT);
    }
    right -= RAMP_WIDTH + GAP;
  };
  setKeyFont(ctx, theme);
  write('1');
  rampDownFrom(1);
  write('½');
  rampDownFrom(0.5);
  write('0');
  right -= GAP;
  write(title);
}

/** Paints named colours in the same place. A name without a colour heads those after it. */
export function paintSwatches(
  { ctx, chartArea }: LineChart,
  theme: Theme,
  swatches: [name: string, colour?: string][],
): void {
  const middle = chartArea.top - LEGEND_HEIGHT / 2;
  let right = Math.floor(chartArea.right);
  setKeyFont(ctx, theme);
  for (const [name, colour] of [...swatches].reverse()) {
    ctx.fillStyle = theme.mutedText;
    ctx.fillText(name, right, middle);
    right -= Math.ceil(ctx.measureText(name).width) + GAP + RAMP_HEIGHT;
    if (!colour) continue;
    ctx.fillStyle = colour;
    ctx.fillRect(right, middle - RAMP_HEIGHT / 2, RAMP_HEIGHT, RAMP_HEIGHT);
    right -= 2 * GAP;
  }
}

function setKeyFont(ctx: CanvasRenderingContext2D, theme: Theme): void {
  ctx.font = `${FONT_SIZE}px ${theme.fontFamily}`;
  ctx.textAlign = 'right';
  ctx.textBaseline = 'middle';
}
