import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import axe from 'axe-core';
import { expect, test, vi } from 'vitest';
import { LINEAR, oneMax } from '../harness/fitness-files.mjs';
import { useWindow } from './helpers';

const ANALYZE = 'PBIL: Analyze Landscape';
const window = useWindow({
  viewport: { width: 1366, height: 768 },
  files: {
    'pick.ts': `export const bits = 60, goal = 'maximize';
export const fitness = (x: Uint8Array) => x.reduce((sum, bit, i) => sum + (i < 45 ? bit * (1 + i) : 0), 0);
export const violation = (x: Uint8Array) => x.reduce((sum, bit) => sum + bit, 0) - 6;`,
    'mix.ts': LINEAR,
    'both.ts': `export const bits = 3, goal = { gain: 'maximize', cost: 'minimize' };
export const fitness = (x: Uint8Array) => ({ gain: x[0] + x[1] + x[2], cost: 7 + x[0] * x[1] + x[1] + x[0] - x[2] });`,
    'two.ts': readFileSync('examples/drift-two-optima.ts', 'utf8'),
    'ones.ts': oneMax({ bits: 6, options: { maxEvaluations: 600 } }),
    'skip.ts': oneMax({
      bits: 4,
      options: { onFailure: 'skip' },
      body: "if (x[0] && x[1]) throw new Error('diverged');",
    }),
    'faulty.ts': oneMax({
      bits: 3,
      body: "if (require('node:fs').existsSync('loop')) for (;;); if (x[2]) throw new Error('<b>no</b>');",
      extra: "require('node:fs').writeFileSync(__dirname + '/pid', String(process.pid));",
    }).replace("'loop'", "__dirname + '/loop'"),
  },
});

async function type(view, name, text) {
  await view.part(name).fill(text);
  await view.part(name).press('Enter');
}

test('the landscape of variables speaks in values', async () => {
  await window.openFile('mix.ts');
  const view = await window.newView(() => window.lens('Analyze Landscape').click());
  await view.shows('status', 'Done');
  await view.shows('linearity', /^Linear/);
  await view.shows('global-optima', /2 global optima.*a = 15, c = 0/);
  await view.shows('variable-effects', /higher is better\s*\+3 per unit.*idle\s*no effect/s);
  await view.shows('no-theory', 'independent bits');
  await window.screenshot('landscape-variables');
});

test('of several objectives it asks for one, and names it', async () => {
  await window.openFile('both.ts');
  const view = await window.newView(() => window.lens('Analyze Landscape').click());
  await view.shows('status', 'Choose an objective');
  await window.screenshot('landscape-objective-question');
  await view.part('objective-1').press('Enter');
  await view.shows('method', 'to minimize cost');
  await view.shows('global-optima', /001.*f = 6/);
  await view.shows('status', 'Done');
  await window.screenshot('landscape-objective');
  await view.part('objective-0').click();
  await view.shows('method', 'to maximize gain');
  await view.shows('global-optima', /111.*f = 3/);
  await view.shows('linearity', /^Linear/);
});

test('Figure 2 shows both optima and the measured chances, also after being hidden or reloaded', async () => {
  await window.openFile('two.ts');
  const view = await window.newView(() => window.lens('Analyze Landscape').click());
  await view.shows('method', 'Exact');
  await view.shows('linearity', 'Not linear');
  await view.shows('local-optima', /2 local optima.*00.*11/);

  await view.part('field').focus();
  for (const key of ['ArrowRight', 'ArrowUp'])
    for (let i = 0; i < 4; i++) await window.page.keyboard.press(key);
  await window.page.keyboard.press('Enter');
  await view.shows('chances', /Paths from \(0.7, 0.7\).*Measured over/);
  const chance = parseFloat(await view.part('end-00').locator('td').nth(1).innerText());
  expect(Math.abs(chance - 13.9)).toBeLessThan(6);

  await type(view, 'populationSize', '5');
  await view.shows('rule', 'λ 5');
  await view.shows('status', 'Done');
  for (const [box, bad, reason, good] of [
    ['learningRate', '2', 'The learning rate must be a number above 0', ''],
    ['populationSize', '1', 'λ must be a whole number', '5'],
    ['selectionSize', '5', 'μ must be from 1 to 4, below λ, not 5.', ''],
  ]) {
    await type(view, box, bad);
    await view.shows('refusal', reason);
    const marked = view.frame.locator('[aria-invalid=true]');
    expect(await marked.getAttribute('data-test')).toBe(box);
    const overhang = await view
      .part('refusal')
      .evaluate((note) => note.getBoundingClientRect().bottom - innerHeight);
    expect(overhang).toBeLessThan(1);
    expect(await view.text('chances')).toContain('Measured over');
    expect(await view.part('failure').count()).toBe(0);
    if (box === 'selectionSize') await window.screenshot('landscape-refusal');
    await type(view, box, good);
    await marked.waitFor({ state: 'detached' });
  }
  await view.shows('status', 'Done');
  expect(await window.page.locator('.squiggly-error').count()).toBe(0);
  const chances = await view.text('chances');

  await window.command('File: New Untitled Text File');
  await window.tab('Landscape of two.ts').click();
  await expect.poll(() => window.view.text('chances')).toBe(chances);
  const body = window.view.frame.locator('body');
  await body.evaluate(axe.source);
  const { violations } = await body.evaluate(() => (globalThis as any).axe.run());
  expect(violations.filter(({ impact }) => ['serious', 'critical'].includes(impact))).toEqual([]);

  await window.reload();
  await window.view.shows('waiting', 'The window was reloaded');
  await window.view.part('again').click();
  await window.view.shows('rule', 'λ 5');
  await window.view.shows('chances', /Paths from \(0.7, 0.7\).*Measured over/);
});

test('the fitness and the constraint are described apart', async () => {
  await window.openFile('pick.ts');
  const view = await window.newView(() => window.lens('Analyze Landscape').click());
  await view.shows(
    'linearity',
    /Linear on feasible strings.*1 won in the samples.*45 bits.*no effect.*15 bits/,
  );
  await view.shows('constraint', /0 of 64 random strings.*1 only raised it in the samples.*60 bits/);

  await window.closeEditors();
  await window.openFile('skip.ts');
  const skipping = await window.newView(() => window.command(ANALYZE));
  await skipping.shows('skipped', 'diverged');
  await skipping.shows('constraint', '12 of 16 strings are feasible');
  await skipping.shows('global-optima', '2 global optima');
  await window.screenshot('landscape-skipped');
});

test('a run whose file has changed is analysed as it ran, once the user agrees', async () => {
  await window.openFile('ones.ts');
  await (await window.run()).shows('status', 'Used its evaluations');
  await window.closeEditors();
  writeFileSync(join(window.folder, 'ones.ts'), oneMax({ bits: 6, body: 'return -x[0];' }));
  await window.newView(() => window.openFile(window.logs().find((log) => log.includes('ones-'))));
  const view = await window.newView(async () => {
    await window.command(ANALYZE);
    await window.page.getByRole('button', { name: 'Run Saved Source' }).click();
  });
  await view.shows('global-optima', '111111');
  const hold = await view.beforeTheAnswer(
    async () => {
      await type(view, 'populationSize', '7');
      await type(view, 'selectionSize', '3');
      await view.part('hold').click();
      await view.part('hold').getByText('At a frame of the run').click();
    },
    () => view.part('hold').getAttribute('current-value'),
  );
  expect(hold).toBe('frame');
  await view.shows('rule', /λ 7.*μ 3/);
  await view.part('frame').waitFor();
  await view.part('frame').press('End');
  const held = view.part('bit-5').locator('input');
  await expect.poll(async () => Number(await held.inputValue())).toBeGreaterThan(0.8);
});

test('a failure is marked, an endless loop is stopped, and closing the page ends the process', async () => {
  await window.openFile('faulty.ts');
  await window.command(ANALYZE);
  const { view } = window;
  await view.shows('failure', '<b>no</b>');
  await view.shows('failure-location', 'faulty.ts:6');
  await window.page.locator('.squiggly-error').first().waitFor({ state: 'attached' });

  writeFileSync(join(window.folder, 'loop'), '');
  await view.part('again').click();
  await view.shows('status', 'Working');
  await window.command('PBIL: Stop');
  await view.shows('status', 'Stopped');

  const pidFile = join(window.folder, 'pid');
  rmSync(pidFile, { force: true });
  await view.part('continue').click();
  const pid = await vi.waitUntil(() => existsSync(pidFile) && Number(readFileSync(pidFile, 'utf8')), 30_000);
  await window.tab('Landscape of').click({ button: 'middle' });
  await vi.waitFor(() => expect(() => process.kill(pid, 0)).toThrow(), 30_000);
});

test('a bare unsaved function is completed, and many bits are estimated', async () => {
  await window.newUntitled('export const fitness = (x) => x[0] - x[70];\n');
  const view = await window.newView(async () => {
    await window.command(ANALYZE);
    await window.pick('maximize');
    await window.answer('How many bits', '100');
  });
  await view.shows('method', 'Estimated');
  await view.part('find-bit').fill('70');
  await view.shows('bit-70', /0 won in the samples.*−0\.\d+ ± /);
});
