import { expect, test } from 'vitest';
import { settled } from '../harness/expectations';
import { showRun } from './helpers';

const TRAPS = `import { trap } from 'pbil-lab/problems';
const labels = ['Paris, France', 'Paris, Texas', ...Array.from({ length: 58 }, (_, i) => String(2002 + i))];
export default { ...trap(60), labels, target: undefined };
export const options = { seed: 1, maxEvaluations: 20_000 };
`;

test('the mouse zooms and pans, Play crosses the zoomed time, and a strip shows the phases', async () => {
  const view = await showRun(TRAPS, { width: 525, height: 786 });
  await view.shows('status', 'Used its evaluations');
  const { mouse, keyboard } = view.frame;
  const moment = async () => parseInt((await view.text('moment')).replaceAll(',', ''));
  /** The scrubber spans the time that the charts show. */
  async function shownTime() {
    const ends = [];
    for (const key of ['Home', 'End']) {
      await view.part('scrubber').press(key);
      ends.push(await settled(moment));
    }
    return ends;
  }

  await view.part('heatmap').press('0');
  await view.part('heatmap').press('Home');
  await view.shows('readout', /Phase\s*learning/);
  expect(await paintsColour(view, 'heatmap', '--vscode-charts-green')).toBe(true);

  await view.part('heatmap').hover();
  await keyboard.down('Control');
  await mouse.wheel(0, -400);
  await keyboard.up('Control');
  await view.part('reset-zoom').waitFor();
  const [from, to] = await shownTime();
  expect(from).toBeGreaterThan(4000);
  expect(to).toBeLessThan(16_000);

  await view.part('heatmap').hover();
  const { x, y, width, height } = await view.part('heatmap').boundingBox();
  await mouse.down();
  await mouse.move(x + 0.8 * width, y + height / 2, { steps: 3 });
  await mouse.up();
  const [earlier, end] = await shownTime();
  expect(earlier).toBeLessThan(from - 1000);
  expect(end).toBeLessThan(to - 1000);
  expect(await view.part('selection').inputValue()).toBe('');

  await view.part('play').click();
  await expect.poll(moment).toSatisfy((at) => at > earlier && at < end);
  await view.part('play').click();
  expect(await settled(moment)).toBeLessThan(end);

  const column = (table, nth) => view.part(table).locator(`tbody tr > :nth-child(${nth})`).allInnerTexts();
  await view.part('selection').fill('2020, Paris, France');
  for (const name of ['heatmap', 'bars']) await view.part(`${name}-table`).click();
  await expect.poll(() => column('bars-data', 2)).toEqual(['Paris, France', '2020']);
  const at = String(await moment());
  expect(await column('bars-data', 4)).toEqual([at, at]);
  expect(await view.part('heatmap-data').locator('[aria-current] th').innerText()).toBe(at);
  expect(
    await view
      .part('heatmap-data')
      .getByText(/^Bit \d/)
      .count(),
  ).toBe(2);
  expect((await column('heatmap-data', 1)).filter((time) => time < earlier || time > end)).toEqual([]);

  await view.part('selection').fill('');
  await view.part('heatmap-table').click();
  const shownBits = async () => (await column('bars-data', 1)).length;
  const turnWheel = (deltaY) =>
    view.part('heatmap').dispatchEvent('wheel', { ctrlKey: true, deltaY, clientX: 0, clientY: 0 });
  await turnWheel(-2000);
  await expect.poll(shownBits).toBe(2);
  // Each step widens the zoom by an eighth of a bit.
  await expect.poll(() => turnWheel(20).then(shownBits)).toBeGreaterThan(2);

  await view.part('order').click();
  await view.part('order').getByText('Bits by time of fixing').last().click();
  const picked = view.part('order').locator('.selected-value', { hasText: 'time of fixing' });
  expect(await picked.evaluate((text) => text.scrollWidth - text.clientWidth)).toBe(0);
});

/** Whether a chart has a pixel in the colour of a theme's variable. */
function paintsColour(view, chart, variable) {
  return view.part(chart).evaluate((canvas, name) => {
    const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
    const sample = new OffscreenCanvas(1, 1).getContext('2d');
    sample.fillStyle = getComputedStyle(canvas).getPropertyValue(name);
    sample.fillRect(0, 0, 1, 1);
    return new Uint32Array(data.buffer).includes(
      new Uint32Array(sample.getImageData(0, 0, 1, 1).data.buffer)[0],
    );
  }, variable);
}
