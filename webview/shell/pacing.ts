import { DrawPacer } from './draw-pacer.js';
import { onThemeChange, readTheme, type Theme } from './theme.js';

/** Draws a page on request, and again whenever the theme changes. */
export function paceDrawing(draw: (theme: Theme) => void): DrawPacer {
  let theme = readTheme();
  const pacer = new DrawPacer(() => timedFrame(() => draw(theme)));
  onThemeChange(() => {
    theme = readTheme();
    pacer.request();
  });
  return pacer;
}

/** Runs `draw` in the next frame. Resolves to its milliseconds, with the layout and painting that it causes. */
async function timedFrame(draw: () => void): Promise<number> {
  await new Promise(requestAnimationFrame);
  const began = performance.now();
  draw();
  await new Promise((resolve) => setTimeout(resolve));
  return performance.now() - began;
}
