import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import axe from 'axe-core';
import { expect, test } from 'vitest';
import { settled } from '../harness/expectations';
import { builtIn } from '../harness/fitness-files.mjs';
import { useWindow } from './helpers';

/** Bits 0 to 9 count, and start on the wrong side if they are 8 or 9; the rest do nothing. */
const SOURCE = `export const bits = 20;
export const goal = 'maximize';
export const labels = Array.from({ length: bits }, (_, i) => (i === 3 ? '=SUM(<b>)' : 'item ' + i));
const initial = labels.map((_, i) => (i === 8 || i === 9 || i === 19 ? 0.1 : 0.5));
export const options = { algorithm: 'pbil', cumulation: true, initial, seed: 1, maxEvaluations: 3000 };
export const fitness = (x: Uint8Array) => x.slice(0, 10).reduce((ones, bit) => ones + bit, 0);
`;

const window = useWindow({
  files: { 'half.ts': SOURCE, 'zoomed.ts': builtIn('trap(60)', { maxEvaluations: 1000 }) },
});

async function saved(name, action) {
  const path = join(window.folder, name);
  await action();
  await window.answer('Export', path);
  await window.notification(name).waitFor();
  expect(existsSync(path)).toBe(true);
  return readFileSync(path);
}

test('a run is scrubbed, zoomed, probed and exported, and keeps its view while hidden', async () => {
  await window.openFile('half.ts');
  let view = await window.run();
  await view.shows('status', 'Used its evaluations');

  await view.part('scrubber').press('Home');
  await view.shows('moment', /^0 evaluations/);
  await view.part('bars').press('Home');
  await view.shows('readout', 'Bit 0 · item 0');
  await view.part('bars').press('Enter');
  await expect.poll(() => view.part('selection').inputValue()).toBe('0');
  const whole = await view.picture('fitness');
  await view.part('heatmap').press('+');
  await expect.poll(() => view.picture('fitness')).not.toBe(whole);

  await view.part('convergence-section').click();
  await view.part('probe-section').click();
  await view.part('probe').click();
  await view.shows('found-wrongSide', '2 on the wrong side');
  expect(await view.text('found-drifted')).toBe('0 drifted');
  expect(await view.text('found-neutral')).toBe('10 neutral');
  expect(await view.evaluations()).toBe(3000);
  await view.part('selection').fill('=sum');
  await view.part('effects-table').click();
  await view.shows('effects-data', '=SUM(<b>)');

  const { violations } = await view.frame
    .locator('body')
    .evaluate((_, source) => (0, eval)(`${source}; axe.run()`), axe.source);
  expect(
    violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .map(({ id, nodes }) => [id, nodes.map(({ html }) => html)]),
  ).toEqual([]);

  const csv = await saved('effects.csv', () => view.part('effects-csv').click());
  expect(String(csv)).toContain("3,'=SUM(<b>),pushed to 1,");
  await view.part('found-wrongSide').click();
  const png = await saved('gates.png', async () => {
    await window.command('PBIL: Export');
    await window.page.getByPlaceholder('Export what?').waitFor();
    // On a busy machine, the focus that the palette gives back to the page arrives as late as this.
    await view.part('bars').focus();
    await settled(() => window.page.locator('.quick-input-widget').isVisible());
    await window.page.getByPlaceholder('Export what?').fill('Open gates');
    await window.pick(/Open gates.*PNG/);
  });
  expect(png.readUInt32BE(16)).toBeGreaterThan(2000);

  await window.command('File: New Untitled Text File');
  await window.tab('Untitled').waitFor();
  view = await window.newView(() => window.tab('.pbil.jsonl').click());
  await view.shows('found-wrongSide', '2 on the wrong side');
  expect(await view.part('selection').inputValue()).toBe('8-9');
  expect(await view.text('moment')).toBe('0 evaluations');
  expect(await view.part('reset-zoom').isVisible()).toBe(true);

  writeFileSync(join(window.folder, 'half.ts'), SOURCE.replace('ones + bit', 'ones - bit'));
  await window.page.locator('.view-line', { hasText: 'ones - bit' }).waitFor();
  await view.part('probe-selected').click();
  await window.page.getByRole('button', { name: 'Run Saved Source' }).click();
  await view.shows('probe-account', 'source saved in the log');
  expect(await view.text('found-one')).toBe('2 pushed to 1');
});

test('the Stop command ends a probe that hangs', async () => {
  const hang = `import { existsSync } from 'node:fs';\n${SOURCE}while (existsSync(__dirname + '/hang'));`;
  writeFileSync(join(window.folder, 'probed.ts'), hang);
  await window.openFile('probed.ts');
  const view = await window.run();
  await view.shows('status', 'Used its evaluations');
  writeFileSync(join(window.folder, 'hang'), '');
  await view.part('probe-section').click();
  await view.part('probe').click();
  await view.part('stop-probe').waitFor();
  await window.command('PBIL: Stop');
  // If the page for a slow load has covered the run's meanwhile, that comes back in a new frame.
  await expect.poll(() => window.view.text('probe-note')).toContain('stopped');
});

test('a view with no room draws again once it has some', async () => {
  await window.openFile('zoomed.ts');
  const view = await window.run();
  await view.shows('status', 'Used its evaluations');
  await view.part('heatmap').press('+');

  // Any error in the page fails the test.
  const canvasWidth = () => view.part('heatmap').evaluate((canvas) => canvas.width);
  await window.tab('zoomed.ts').click();
  await window.command('View: Toggle Maximize Editor Group');
  await view.part('heatmap').waitFor({ state: 'hidden' });
  await window.command('View: Toggle Maximize Editor Group');
  await view.part('heatmap').waitFor();
  await expect.poll(canvasWidth).toBeGreaterThan(300);
});
