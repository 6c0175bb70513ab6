import { expect, test } from 'vitest';
import { expectFirstScreen } from '../harness/expectations';
import { showEndedRun, showRun } from './helpers';

const NAMED = `export const bits = 40, goal = 'maximize';
export const labels = Array.from({ length: bits }, (_, i) => 'feature ' + i);
export const fitness = (x) => x.reduce((sum, bit) => sum + bit, 0);
export const options = { seed: 1, maxEvaluations: 6000 };
`;

test('a run opens on its action, with the controls and all of the first chart in sight', async () => {
  const view = await showEndedRun(NAMED);
  await view.shows('opening', /the best came at evaluation \d+\. Show the whole run/);
  await expectFirstScreen(view);
  const box = (name) => view.part(name).boundingBox();
  const [order, chart, line] = [await box('order'), await box('heatmap'), await box('heatmap-caption')];
  expect(order.y).toBeLessThan(chart.y);
  expect(line.height).toBeLessThan(20);
  await view.part('heatmap-more').press('Enter');
  await expect.poll(async () => (await box('heatmap-caption')).height).toBeGreaterThan(30);
  await view.part('heatmap-taller').click();
  await expect.poll(async () => (await box('heatmap')).height).toBeGreaterThan(40 * 12.5);

  for (const key of ['Home', 'End']) await view.part('scrubber').press(key);
  await view.shows('moment', /^\d{2,3} evaluations/);
  await view.part('whole-run').press('Enter');
  await view.part('opening').waitFor({ state: 'detached' });
  for (const key of ['Home', 'End']) await view.part('scrubber').press(key);
  await view.shows('moment', '6,000 evaluations');
});

test('a moment typed outside the zoom gets its cursor', async () => {
  const view = await showEndedRun(NAMED);
  await view.part('opening').waitFor();
  await view.part('moment').click();
  await view.part('moment-box').fill('5000');
  await view.part('moment-box').press('Enter');
  await view.frame.locator('.heatmap .cursor').waitFor();
});

test('before the first evaluation every bit is at ½', async () => {
  const view = await showRun(
    NAMED.replace(/fitness = .*/, 'fitness = () => { for (;;); };').replace('6000', '30'),
  );
  expect(await view.table('heatmap')).toMatch(/^0(\t0\.5\d*){40}/m);
});

test('a best at the first evaluation is worded in the singular', async () => {
  const view = await showEndedRun(NAMED.replace(/fitness = .*/, 'fitness = () => 1, target = 1;'));
  expect(await view.part('origin').locator('..').innerText()).toMatch(/\b1\s+evaluation$/);
});
