import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { useWindow } from './helpers';

const window = useWindow({
  viewport: { width: 1366, height: 768 },
  files: {
    'oven.ts': `import { choice, integer, real } from 'pbil-lab';
export const variables = { heat: integer(150, 250), yeast: real(0.1, 10, { log: true }), flour: choice(['rye', 'spelt', 'wheat']) };
export const goal = 'maximize', options = { seed: 1, maxEvaluations: 300, onFailure: 'skip' };
export const violation = ({ yeast }) => Math.max(0, yeast - 5);
export function fitness({ heat, yeast, flour }) {
  if (heat > 235) throw new Error('burnt');
  return flour.length - ((heat - 210) / 30) ** 2 - Math.log(yeast) ** 2;
}`,
  },
});
const clipboard = () => window.page.evaluate(() => navigator.clipboard.readText());

test('a result is copied, listed, sorted, plotted, exported and continued', async () => {
  await window.openFile('oven.ts');
  const view = await window.run();
  await view.shows('status', /^(?!Running)/);
  await window.screenshot('results-answer');
  await view.part('copy-names').click();
  await expect.poll(clipboard).toMatch(/^heat = \d+\nyeast = [\d.]+\nflour = \w+$/);
  await view.part('copy-values').click();
  await expect.poll(clipboard).toMatch(/^{\s+"heat": \d+/);

  for (const name of ['top', 'failed', 'evaluations']) await view.part(`${name}-section`).click();
  await view.shows('failed-calls', /burnt.*heat = 2[345]\d/s);
  expect(await view.part('copy-top').count()).toBe(10);
  await view.part('top-section').evaluate((summary) => summary.scrollIntoView({ block: 'center' }));
  await window.screenshot('results-top');
  await view.shows('kept', 'every evaluation, 300 in all');
  await view.part('sort-2').click();
  await view.part('sort-2').click();
  const best = Number(await view.text('best-fitness'));
  const first = view.part('evaluations-data').locator('tbody td').nth(1);
  await expect.poll(async () => Number(await first.innerText())).toBeCloseTo(best, 4);
  await window.screenshot('results-table');
  expect(await view.part('scatter').count()).toBe(3);
  await view.part('scatter').last().scrollIntoViewIfNeeded();
  await window.screenshot('results-plots');

  await view.part('evaluations-csv').click();
  await window.answer('Export', join(window.folder, 'all.csv'));
  await expect
    .poll(() => readFileSync(join(window.folder, 'all.csv'), 'utf8').trim().split('\n').length)
    .toBe(301);

  const next = await window.newView(() => view.part('continue').click());
  await next.shows('status', /^(?!Running)/);
  await next.shows('settings', /300 given scores/);
  await next.part('evaluations-section').press('Enter');
  await next.shows('evaluations-data', /given/);
});
