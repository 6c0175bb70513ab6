import { createContext, render, type ComponentChild } from 'preact';
import { useContext, useLayoutEffect } from 'preact/hooks';
import { DrawPacer } from './draw-pacer.js';
import { onThemeChange, PRINT_THEME, readTheme, type Theme } from './theme.js';

export interface Page {
  /** Renders at the pace that drawing can afford. `onRested` is called when the page is ready for more. */
  redraw(onRested?: () => void): void;
  /** Renders all in the next frame, with no rest first. */
  redrawSoon(): void;
  /** Renders before it returns. Charts whose scene is the same object are not drawn again. */
  redrawNow(): void;
}

const ThemeContext = createContext(PRINT_THEME);

export const useTheme = (): Theme => useContext(ThemeContext);

/**
 * Shows `view` now, on request and when the theme changes. While it returns undefined, the page stays as it is.
 * `revision` counts the paced renders: what is memoised on it is not computed again by `redrawNow`.
 */
export function mountPage(root: HTMLElement, view: (revision: number) => ComponentChild): Page {
  let theme = readTheme();
  let revision = 0;
  const redrawNow = (): void => {
    const content = view(revision);
    if (content !== undefined)
      render(<ThemeContext.Provider value={theme}>{content}</ThemeContext.Provider>, root);
  };
  let frame: Promise<number> | undefined;
  const revise = (): Promise<number> =>
    (frame ??= timedFrame(() => {
      frame = undefined;
      revision++;
      redrawNow();
    }));
  const pacer = new DrawPacer(revise);
  onThemeChange(() => {
    theme = readTheme();
    void revise();
  });
  redrawNow();
  return { redraw: (onRested) => pacer.request(onRested), redrawSoon: () => void revise(), redrawNow };
}

/** Sets `data-drawn` on the body, which tests and benchmarks wait for. */
export function useDrawn(drawn = true): void {
  useLayoutEffect(() => void document.body.toggleAttribute('data-drawn', drawn), [drawn]);
}

/** Runs `draw` in the next frame. Resolves to its milliseconds, with the layout and painting that it causes. */
async function timedFrame(draw: () => void): Promise<number> {
  await new Promise(requestAnimationFrame);
  const began = performance.now();
  draw();
  await new Promise((resolve) => setTimeout(resolve));
  return performance.now() - began;
}
