import type { Theme } from '../../shell/theme.js';

export const FONT_SIZE = 11;

export function setFont(
  context: CanvasRenderingContext2D,
  theme: Theme,
  weight = 400,
  size = FONT_SIZE,
): void {
  context.font = `${weight} ${size}px ${theme.fontFamily}`;
}

/** `text`, or as much of it as fits `room` in the present font. */
export function fitText(context: CanvasRenderingContext2D, text: string, room: number): string {
  let shown = text;
  for (let length = Math.min(text.length, room / 3); length > 1; length--) {
    if (context.measureText(shown).width <= room) break;
    shown = `${text.slice(0, length - 1)}…`;
  }
  return shown;
}
