import { existsSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { oneMax } from '../harness/fitness-files.mjs';
import { backups, useNewWindow } from './helpers';

const window = useNewWindow({ files: { 'Untitled-1.ts': oneMax({ bits: 7 }) } });
const button = (name) => window.page.getByRole('button', { name });
const bitsRun = () =>
  window.logs().map((log) => JSON.parse(readFileSync(join(window.folder, log), 'utf8').split('\n')[0]).bits);

test('after a reload, an edited buffer is asked for, and the file of its name is not run', async () => {
  await window.newUntitled(oneMax({ bits: 21 }));
  await (await window.run()).shows('status', 'Used its evaluations');
  await window.page.locator('.view-line', { hasText: 'return ones' }).click();
  await window.page.keyboard.press('Control+End');
  await window.page.keyboard.type('// afterthought');
  await expect.poll(backups).toContain('afterthought');
  await window.reload();
  await window.view.part('run-again').click();
  await button('Use the File on Disk').waitFor();
  await window.screenshot('which-file');
  await window.newView(() => button('Use the Unsaved Buffer').click());
  expect(bitsRun()).toEqual([21, 21]);
});

test('a template is saved in the workspace folder after a click in its run, and followed through a reload', async () => {
  await window.command('PBIL: New Fitness Function');
  await window.pick('Plain bits');
  await window.lens('Run with PBIL').waitFor();
  const view = await window.run();
  await view.shows('status', /^(?!Running)/);
  await view.part('status').click();
  await window.tab('bits-1.ts').click();
  await window.command('File: Save As');
  const offered = window.page
    .locator('.quick-input-widget', { hasText: 'Save As' })
    .locator('.quick-input-box input');
  await expect.poll(() => offered.inputValue()).toBe(join(window.folder, 'bits-1.ts'));
  await window.answer('Save As', join(window.folder, 'mine.ts'));
  await window.tab('mine.ts').waitFor();
  expect(existsSync(join(window.folder, 'mine.ts'))).toBe(true);

  await window.reload();
  await window.view.part('run-again').click();
  await window.tab(/mine-.*pbil/).waitFor();

  renameSync(join(window.folder, 'mine.ts'), join(window.folder, 'copy.ts'));
  await window.tab('mine.ts').click({ button: 'middle' });
  await window.tab('mine.ts').waitFor({ state: 'detached' });
  await window.view.part('run-again').click();
  await button('Find the File').waitFor();
});

test('a template opens with the other code while a run has the focus', async () => {
  await window.openFile('Untitled-1.ts');
  await (await window.run()).part('status').click();
  await window.command('PBIL: New Fitness Function');
  await window.pick('Plain bits');
  await window.tab(/^bits-\d\.ts/).waitFor();
  const codeTabs = window.page.locator('.editor-group-container').first().locator('.tab');
  expect(await codeTabs.allInnerTexts()).toEqual(['Untitled-1.ts', expect.stringMatching(/^bits-\d\.ts$/)]);
});
