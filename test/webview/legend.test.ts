import { expect, test } from 'vitest';
import { colourBar } from '../../webview/charts/toolkit/colour-bar';
import { LEGEND_ROW, legendHeight, paintLegend, swatch } from '../../webview/charts/toolkit/legend';
import { PRINT_THEME } from '../../webview/shell/theme';

const ctx = { save() {}, restore() {}, measureText: (text) => ({ width: 6 * text.length }) };
const rowsAt = (width, count) => {
  const entries = Array.from({ length: count }, (_, i) => swatch(`entry ${i}`, 'red'));
  return legendHeight({ ctx, width } as never, entries, PRINT_THEME) / LEGEND_ROW;
};

test('a legend is laid out at any width, down to none', () => {
  for (let width = 0; width < 20; width++)
    expect([0, 1, 3].map((count) => rowsAt(width, count))).toEqual([1, 1, 3]);
  expect(rowsAt(600, 3)).toBe(1);
});

test.each([200, 500])('a colour bar keeps its whole title at %d pixels', (width) => {
  const title = 'Mean position, first to last';
  const written: string[] = [];
  const context = { ...ctx, fillRect() {}, fillText: (text) => written.push(text) };
  paintLegend({ ctx: context, width } as never, colourBar(PRINT_THEME, title, String), PRINT_THEME);
  expect(written.filter(Boolean)).toEqual([title, '0', '½', '1']);
});
