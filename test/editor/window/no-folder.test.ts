import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../harness/files.mjs';
import { oneMax } from '../harness/fitness-files.mjs';
import { RUN } from '../harness/workbench.mjs';
import { backups, ownServer, useNewWindow } from './helpers';

const window = useNewWindow();

test('with no folder, a bare function is completed, runs, is found again and is saved', async () => {
  await window.newUntitled('export const fitness = (x) => x[0] + x[1];\nexport const target = 0;\n');
  const view = await window.newView(async () => {
    await window.command(RUN);
    await window.pick('minimize');
    await window.answer('How many bits', '12');
  });
  await view.shows('status', 'Reached the target');
  await window.page.locator('.view-line', { hasText: /goal.=.'minimize'/ }).waitFor();

  await window.closeEditors();
  const reopened = await window.newView(async () => {
    await window.command('PBIL: Show Run');
    await window.pick('Untitled-1');
  });
  const folder = scratchFolder(ownServer().home);
  await reopened.part('save-log').click();
  await window.answer('Save Run Log', join(folder, 'kept'));
  await window.notification('Saved').waitFor();
  expect(existsSync(join(folder, 'kept.pbil.jsonl'))).toBe(true);
  await reopened.part('save-log').waitFor({ state: 'hidden' });
  const copy = await window.newView(() =>
    window.notification('Saved').getByRole('button', { name: 'Open' }).click(),
  );
  await copy.part('run-again').waitFor();
  expect(await copy.part('save-log').isVisible()).toBe(false);
});

test('a failed buffer is found after a reload, and again once it is mended and saved', async () => {
  await window.newUntitled(oneMax({ body: "throw new Error('oops');" }));
  await (await window.run()).shows('failure', 'oops');
  await expect.poll(backups).toContain('oops');
  await window.reload();
  await window.view.part('failure-location').click();
  await window.page.locator('[id="status.editor.selection"]', { hasText: 'Ln 6' }).waitFor();
  await window.newView(() => window.view.part('run-again').click());
  await window.notification('A call failed').waitFor();

  await window.page.locator('.view-line', { hasText: 'oops' }).click();
  await window.page.keyboard.press('Control+Shift+K');
  await window.command('File: Save As');
  await window.answer('Save As', join(scratchFolder(ownServer().home), 'mended.ts'));
  await window.tab('Untitled').filter({ hasNotText: '.pbil' }).waitFor({ state: 'detached' });
  await window.tab('mended.ts').waitFor();
  const view = await window.newView(() => window.view.part('run-again').click());
  await view.shows('status', 'Used its evaluations');
  await window.tab(/mended-.*pbil/).waitFor();
  expect(await window.notification('A call failed').isVisible()).toBe(false);
});
