import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { CAN_MOUNT, smallDisk } from '../../support/small-disk.mjs';
import { writeFiles } from '../harness/files.mjs';
import { oneMax } from '../harness/fitness-files.mjs';
import { useNewWindow } from './helpers';

const window = useNewWindow({
  files: {
    'wide.ts': oneMax({ bits: 20_000 }),
    'pbil-runs': 'A file where the log folder should be.',
    'broken.pbil.jsonl': 'not a log',
  },
});

test('a run whose log fails says so, outlives its view, and can be saved', async () => {
  await window.openFile('wide.ts');
  await (await window.run()).shows('status', 'Used its evaluations');
  await window.notification('cannot be written').waitFor();
  await window.closeEditors();

  const view = await window.newView(() => window.statusItem.filter({ hasText: 'not saved' }).click());
  const best = await view.text('best-fitness');
  await window.command('PBIL: Export');
  await window.pick('CSV of every frame');
  await window.notification('Save the run, then export it').waitFor();
  await window.command('PBIL: Save Run Log to Workspace');
  await window.statusItem.waitFor({ state: 'hidden' });
  await window.closeEditors();
  const saved = await window.newView(() => window.openFile(window.logs('pbil-saved')[0]));
  expect(await saved.text('best-fitness')).toBe(best);
});

test.skipIf(!CAN_MOUNT)(
  'an export to a full disk says so and leaves nothing, and goes once there is room',
  async () => {
    const disk = await smallDisk(100_000);
    onTestFinished(disk.remove);
    await window.newView(() => window.openFile(window.logs('pbil-saved')[0]));
    const exportRun = async (outcome) => {
      await window.command('PBIL: Export');
      await window.pick('CSV of every frame');
      await window.answer('Export', join(disk.path, 'mon été.csv'));
      await window.notification(outcome).waitFor();
    };
    disk.fill(100);
    await exportRun(/Nothing was exported.*no space left/);
    disk.free();
    expect(readdirSync(disk.path)).toEqual([]);
    await exportRun(/Exported \//);
    expect(readdirSync(disk.path)).toEqual(['.pbil-exports', 'mon été.csv']);
  },
);

test('a renamed log is listed under its name, and a file that cannot be found is asked for', async () => {
  await window.command('Focus on Files Explorer');
  await window.newView(() => window.openFile(window.logs('pbil-saved')[0]));
  await window.command('Reveal Active File in Explorer View');
  await window.page
    .locator('.explorer-folders-view .monaco-list-row.focused', { hasText: '.pbil.jsonl' })
    .waitFor();
  await window.page.keyboard.press('F2');
  await window.page.locator('.explorer-folders-view input:focus').waitFor();
  const view = await window.newView(async () => {
    await window.page.keyboard.type('good');
    await window.page.keyboard.press('Enter');
  });
  await window.command('Focus on Runs View');
  await window.page.locator('[aria-label*="Runs"] .monaco-list-row', { hasText: /^good\s*best/ }).waitFor();

  rmSync(join(window.folder, 'wide.ts'));
  writeFiles(window.folder, { 'narrow.ts': "export const bits = 3, goal = 'max', fitness = (x) => x[0];" });
  await view.part('run-again').click();
  await window.page.getByRole('button', { name: 'Find the File' }).waitFor();
  await window.page.getByRole('button', { name: 'Find the File' }).click();
  await window.answer('Find wide.ts', join(window.folder, 'narrow.ts'));
  await window.tab('narrow-').waitFor();
});

test('a file that is no log says so', async () => {
  await window.openFile('broken.pbil.jsonl');
  await expect.poll(() => window.view.text('unreadable')).toMatch(/log/);
});
