import { expect, test } from 'vitest';
import { LEGEND_ROW, legendHeight, swatch } from '../../webview/charts/toolkit/legend';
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
