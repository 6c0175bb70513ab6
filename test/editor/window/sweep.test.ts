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
export const algorithms = { oracle: ({ bits }) => ({ ask: () => [Array(bits).fill(1)], tell() {} }) };
export const fitness = (x: Uint8Array) => x.reduce((ones, bit) => ones + bit, 0);
`;
/** Trials, but not the six calls that check the scores, wait for a file named "go". Strings of 13 bits make the code fail. */
const GATED = `import { existsSync } from 'node:fs';
export const goal = 'minimize';
export const target = () => 0;
export const options = { maxEvaluations: 2000 };
export const sweep = {
  trials: 12,
  configurations: { climber: { algorithm: 'rls' }, '<b>blind': { algorithm: 'random' } },
  grid: { bits: [6, 12, 13] },
};
let [open, calls] = [false, 0];
export async function fitness(x) {
  if (x.length === 13) throw new Error('unlucky size');
  while (x.length === 12 && ++calls > 6 && !(open ||= existsSync(__dirname + '/go')))
    await new Promise((wake) => setTimeout(wake, 20));
  return x.reduce((ones, bit) => ones + bit, 0);
}
`;
/** Its price is read inside `fitness`, and its longer trials fail. */
const PRICED = `import { readFileSync } from 'node:fs';
import { integer } from 'pbil-lab';
export const variables = { n: integer(0, 63) };
export const goal = 'minimize';
export const sweep = { trials: 3, grid: { maxEvaluations: [400, 900] } };
let calls = 0;
export function fitness({ n }) {
  if (++calls > 800) throw new Error('out of credit');
  return Number(readFileSync(__dirname + '/base.txt', 'utf8')) + n + Math.random();
}
`;
/** It has no `fitness`, and its problems differ in goal and size. */
const SUITE = `const ones = (x) => x.reduce((sum, bit) => sum + bit, 0);
export const options = { algorithm: 'pbil', maxEvaluations: 2000 };
export const sweep = {
  trials: 3,
  problems: {
    up: { bits: 12, goal: 'maximize', target: 12, fitness: ones },
    down: { bits: 20, goal: 'minimize', target: 0, fitness: ones },
  },
  grid: { learningRate: [0.05, 0.5] },
};
`;
const window = useWindow({
  files: { 'gated.js': GATED, 'priced.js': PRICED, 'suite.js': SUITE },
  viewport: { width: 1366, height: 768 },
});
const rows = () => window.page.locator('.part.sidebar .monaco-list-row');
const showRuns = () => window.command('Focus on Runs View');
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
  await window.tab('Sweep of gated.js').waitFor();
  await showRuns();
  await rows()
    .filter({ hasText: /gated.js\s*Incomplete.*\d of 72 trials/ })
    .waitFor();
  writeFileSync(join(window.folder, 'go'), '');
  writeFileSync(join(window.folder, 'gated.js'), `${GATED}// An edit that scores the same.\n`);
  await window.page.getByText('An edit that scores').waitFor({ state: 'attached' });
  await view.part('finish').click();
  await window.page.getByRole('button', { name: 'Go On' }).click();
  await view.shows('status', 'Complete');
  await view.shows('progress', /^72 of 72 trials · [1-9]\d? reused/);
  await view.shows('accepted-changes', /^Changes to the code were accepted: [1-9]\d? trials? ran before/);
  await view.part('retry').click();
  await view.shows('progress', /^72 of 72 trials · 48 reused/);
  await view.shows('status', 'Complete');

  expect(await view.text('failures')).toMatch(
    /24 trials failed[^]*unlucky size[^]*with x = [01]{13}[^]*gated.js:12/,
  );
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
  // One more call confirms the target.
  expect(await run.evaluations()).toBe(Number(evaluations) + 1);
});

test('a sweep whose scores changed offers a new one, and large noisy values keep their digits', async () => {
  writeFileSync(join(window.folder, 'base.txt'), '1250000');
  await window.openFile('priced.js');
  const view = await window.newView(() => window.command(SWEEP));
  await view.shows('status', 'Complete');
  await view.shows('cells', /1,250,0\d\d\.\d+/);
  await view.shows('noise', /in [1-6] of 6 trials/);
  await view.shows('failures', /first with n = \d+/);

  writeFileSync(join(window.folder, 'base.txt'), '7000');
  await view.part('open-trial').first().click();
  await window.page.getByText(/Since it ran, \.\/base\.txt changed/).waitFor();
  await window.page.locator('.monaco-dialog-box').getByRole('button', { name: 'Cancel' }).click();
  await view.part('retry').click();
  const other = await window.newView(() =>
    window.page.getByRole('button', { name: 'Start a New Sweep' }).click(),
  );
  await other.shows('cells', /7,0\d\d\.\d+/);
  await other.shows('status', 'Complete');
  await window.page
    .getByText(/This is a new sweep.*base\.txt changed/)
    .first()
    .waitFor();
  const fresh = await window.newView(() => other.part('fresh').click());
  await fresh.shows('progress', /^6 of 6 trials · 0 reused/);
  expect(sweepFolders('priced')).toHaveLength(3);
});

test('a sweep of several problems has an overview, and each problem its drift and its trials', async () => {
  await window.openFile('suite.js');
  const view = await window.newView(() => window.lens('Run Sweep').click());
  await view.shows('status', 'Complete');
  await view.shows('mean-ranks', /learningRate=0.5[^]* of 2/);
  for (const chart of ['levels', 'ecdf', 'ranks'])
    expect(await view.part(chart).isVisible(), chart).toBe(true);

  await view.part('open-problem').filter({ hasText: 'down' }).click();
  await view.part('wrong-bits-table').click();
  await view.shows('wrong-bits-data', /^SettingslearningRateFixed against the best/);
  expect(await view.part('fixing-time').isVisible()).toBe(true);
  const evaluations = await view.part('trials').locator('tbody td').nth(1).innerText();
  const run = await window.newView(() => view.part('open-trial').first().click());
  await run.shows('status', 'Reached the target');
  expect(await run.evaluations()).toBe(Number(evaluations.replace(',', '')) + 1);
  await showRuns();
  await rows().filter({ hasText: 'down in suite.js' }).waitFor();

  await window.closeEditors();
  await window.openFile('suite.js');
  const grown = await window.newView(() => window.command(SWEEP));
  await grown.part('more').click();
  await window.answer('Trials for each cell', '5');
  await grown.shows('progress', /^20 of 20 trials · 12 reused/);
  await grown.shows('status', 'Complete');
  await window.command(SWEEP);
  await grown.shows('progress', /^20 of 20 trials · 20 reused/);
});

test('an unsaved buffer with no sweep gets the ready comparison, which grows, exports, reopens and is deleted', async () => {
  await window.newUntitled(ONES);
  const view = await window.newView(async () => {
    await window.command(SWEEP);
    const offers = window.page.locator('.quick-input-list .monaco-list-row', {
      hasText: /evaluations, .*\d+ (s|min)/,
    });
    await offers.nth(1).filter({ hasText: 'Compare cumulation on and off' }).waitFor();
    await offers.first().filter({ hasText: 'Compare all algorithms' }).click();
  });
  await view.shows('status', 'Complete');
  await view.shows('verdict', /^“oracle” is best/);
  const best = view.part('cells').locator('tr.best');
  expect(await best.innerText()).toMatch(/^oracle\s+★ Best\s+\d/);
  expect(await best.getByRole('checkbox').isChecked()).toBe(true);
  const isInSight = (element) => {
    const { right, bottom } = element.getBoundingClientRect();
    return right < innerWidth && bottom < innerHeight;
  };
  expect(await best.locator('td').first().evaluate(isInSight)).toBe(true);

  const done = parseInt(await view.text('progress'));
  await view.part('more').click();
  await window.answer('Trials for each cell', '12');
  await view.shows('progress', new RegExp(`^(\\d+) of \\1 trials · ${done} reused`));
  await view.shows('status', 'Complete');
  await view.shows('verdict', 'in 12 of 12 trials');
  expect(await view.part('stored-trials').count()).toBe(0);
  expect(await view.part('scaling').isVisible()).toBe(false);
  const table = await view.text('cells');
  const firstCell = await view.part('cell').first().innerText();

  const exported = join(window.folder, 'table.md');
  await view.part('export').click();
  const offered = window.page.getByPlaceholder('Export what?');
  await window.find('SVG', 'SVG for print');
  await offered.fill('Mean ranks');
  await expect
    .poll(() => window.page.locator('.quick-input-list .monaco-list-row', { hasText: 'CSV' }).count())
    .toBe(0);
  await offered.fill('');
  await window.pick('Markdown');
  await window.answer('Export', exported);
  await expect.poll(() => existsSync(exported) && readFileSync(exported, 'utf8')).toContain(firstCell);

  await window.closeEditors();
  await showRuns();
  const row = rows().filter({ hasText: /Untitled.*sweep/ });
  expect(await (await window.newView(() => row.click())).text('cells')).toBe(table);
  await window.chooseFromMenu(row, 'Delete Run');
  await window.page.getByRole('button', { name: 'Delete Permanently' }).click();
  await expect.poll(() => sweepFolders('Untitled')).toEqual([]);
});
