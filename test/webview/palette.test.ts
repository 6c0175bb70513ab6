import { lab, rgb } from 'd3-color';
import { describe, expect, test } from 'vitest';
import { createPalette } from '../../webview/plot/palette.js';

describe.each([
  { kind: 'dark', page: '#1f1f1f' },
  { kind: 'light', page: '#ffffff' },
] as const)('on a $kind page', ({ kind, page }) => {
  const palette = createPalette(kind);
  const contrast = (colour: string): number => Math.abs(lab(colour).l - lab(page).l);
  const leans = [0, 0.1, 0.2, 0.3, 0.4, 0.5];

  test.each([-1, 1])('fills stand out more the further they are from ½ (direction %i)', (direction) => {
    const contrasts = leans.map((lean) => contrast(palette.fill(0.5 + direction * lean)));
    contrasts.slice(1).forEach((value, i) => expect(value).toBeGreaterThan(contrasts[i] + 3));
  });

  test('the sides differ on the blue–yellow axis, which red–green blindness keeps, and in lightness', () => {
    const [zero, half, one] = [0, 0.5, 1].map((probability) => lab(palette.fill(probability)));
    expect(zero.b).toBeLessThan(-40);
    expect(Math.abs(half.b)).toBeLessThan(5);
    expect(one.b).toBeGreaterThan(40);
    expect(one.l - zero.l).toBeGreaterThan(10);
  });

  test('lines can be seen at every probability', () => {
    for (let step = 0; step <= 10; step++) expect(contrast(palette.ink(step / 10))).toBeGreaterThan(35);
  });

  test('a pixel holds the bytes of the fill', () => {
    const { r, g, b } = rgb(palette.fill(0.8));
    expect([...new Uint8Array(Uint32Array.of(palette.pixel(0.8)).buffer)]).toEqual([r, g, b, 255]);
  });
});
