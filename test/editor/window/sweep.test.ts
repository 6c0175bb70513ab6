import { existsSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import axe from 'axe-core';
import { expect, test } from 'vitest';
import { useWindow } from './helpers';

const SWEEP = 'PBIL: Run Sweep';
const ONES = `export const bits = 12;
export const goal = 'maximize';
export const target = 12;
export const options = { maxEvaluations: 2000 };
export const fitness = (x: Uint8Array) => x.reduce((ones, bit) => ones + bit, 0);
`;
/** Trials wait for a file named "go". Strings of 13 bits make the code fail. */
const GATED = `import { existsSync } from 'node:fs';
export const goal = 'minimize';
export const target = () => 0;
export const options = { maxEvaluations: 2000 };
export const sweep = {
  trials: 12,
  configurations: { climber: { algorithm: 'rls' }, '<b>blind': { algorithm: 'random' } },
  grid: { bits: [6, 12, 13] },
};
let open = false;
export async function fitness(x) {
  if (x.length === 13) throw new Error('unlucky size');
  while (x.length === 12 && !(open ||= existsSync(__dirname + '/go')))
    await new Promise((wake) => setTimeout(wake, 20));
  return x.reduce((ones, bit) => ones + bit, 0);
}
`;
const window = useWindow({ files: { 'gated.js': GATED } });
const rows = () => window.page.locator('.part.sidebar .monaco-list-row');
const sweepFolders = (name: string) =>
  readdirSync(join(window.folder, 'pbil-runs'), { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && entry.name.startsWith(name))
    .map((entry) => join(window.folder, 'pbil-runs', entry.name));

test('a sweep fills in, stops, finishes, follows its folder, and opens a trial as the same run', async () => {
  await window.openFile('gated.js');
  const view = await window.newView(() => window.command(SWEEP));
  await view.shows('progress', /^[1-9]\d? of 72 trials/);
  await view.part('stop').click();
  await view.shows('status', 'Incomplete');
  writeFileSync(join(window.folder, 'go'), '');
  await view.part('finish').click();
  await view.shows('status', 'Complete');
  await view.shows('progress', '72 of 72 trials');

  expect(await view.text('failures')).toMatch(/24 trials failed[^]*unlucky size[^]*gated.js:12/);
  await window.page.locator('.squiggly-error').first().waitFor();
  const tick = view.frame.getByRole('checkbox', { name: 'Compare climber, bits=6' });
  const isTicked = await view.beforeTheAnswer(
    () => tick.uncheck(),
    () => tick.isChecked(),
  );
  expect(isTicked).toBe(false);
  await view.part('median-table').click();
  await view.shows('median-data', /^CellEvaluations.*Upper quartileclimber, bits=12/);
  await view.part('median-table').click();
  expect(await view.text('tests')).toMatch(/“climber” beats “<b>blind”\s+bits=12/);
  for (const chart of ['median', 'ecdf', 'levels', 'scaling', 'grid'])
    expect(await view.part(chart).isVisible(), chart).toBe(true);
  await view.frame.getByRole('button', { name: 'Expected running time' }).click();
  await expect.poll(() => view.part('cell').first().innerText()).toBe('climber, bits=6');

  const body = view.frame.locator('body');
  await body.evaluate(axe.source);
  const { violations } = await body.evaluate(() => (globalThis as any).axe.run());
  expect(violations.filter(({ impact }) => ['serious', 'critical'].includes(impact))).toEqual([]);

  const table = await view.text('cells');
  const [folder] = sweepFolders('gated');
  const trialFiles = readdirSync(folder).filter((name) => name.endsWith('.jsonl'));
  for (const name of trialFiles) renameSync(join(folder, name), join(window.folder, name));
  await view.shows('progress', /^0 of 72 trials/);
  for (const name of trialFiles) renameSync(join(window.folder, name), join(folder, name));
  await expect.poll(() => view.text('cells')).toBe(table);

  await view.part('cell').filter({ hasText: 'climber, bits=12' }).click();
  await view.frame.locator('[data-test=listed-cell][current-value="1"]').waitFor();
  const evaluations = await view.part('trials').locator('tbody td').nth(1).innerText();
  const run = await window.newView(() => view.part('open-trial').first().click());
  await run.shows('status', 'Reached the target');
  expect(await run.evaluations()).toBe(Number(evaluations));
});

test('an unsaved buffer with no sweep gets the ready comparison, which exports, reopens and is deleted', async () => {
  await window.newUntitled(ONES);
  const view = await window.newView(async () => {
    await window.command(SWEEP);
    await window.pick('Compare cumulation on and off');
  });
  await view.shows('status', 'Complete');
  expect(await view.part('scaling').isVisible()).toBe(false);
  const table = await view.text('cells');
  const firstCell = await view.part('cell').first().innerText();

  const exported = join(window.folder, 'table.md');
  await view.part('export').click();
  await window.pick('Markdown');
  await window.answer('Export', exported);
  await expect.poll(() => existsSync(exported) && readFileSync(exported, 'utf8')).toContain(firstCell);

  await window.closeEditors();
  await window.page.locator('.activitybar [aria-label^="PBIL Lab"]').first().click();
  const row = rows().filter({ hasText: /Untitled.*sweep/ });
  expect(await (await window.newView(() => row.click())).text('cells')).toBe(table);
  await window.chooseFromMenu(row, 'Delete Run');
  await window.page.getByRole('button', { name: 'Delete Permanently' }).click();
  await expect.poll(() => sweepFolders('Untitled')).toEqual([]);
});
