import { copyFileSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { useWindow } from './helpers';

const window = useWindow({
  files: { 'figure.ts': readFileSync('examples/figure-1-2017-leading-ones.ts', 'utf8') },
});
const rows = () => window.page.locator('.part.sidebar .monaco-list-row');

test('one click compares a run with cumulation, under one zoom, through hiding and a reload', async () => {
  await window.openFile('figure.ts');
  await (await window.run()).shows('status', 'Reached the target');
  await window.page.locator('.activitybar [aria-label^="PBIL Lab"]').first().click();
  await rows().filter({ hasText: 'Reached the target' }).hover();
  const view = await window.newView(() => rows().getByLabel('Compare With and Without Cumulation').click());
  await expect.poll(() => view.text('results')).toMatch(/Reached the target\s+Reached the target/);
  expect(await view.text('settings')).toMatch(
    /^Settings that differ\s+A\s+B\s+cumulation\s+false\s+true\s*$/,
  );
  const results = await view.text('results');
  const [without, withIt] = /Evaluations\s+(\S+)\s+(\S+)/
    .exec(results)!
    .slice(1)
    .map((count) => Number(count.replaceAll(',', '')));
  expect(withIt).toBeLessThan(without / 1.5);

  const curves = await view.picture('fitness');
  await view.part('heatmap').first().press('+');
  await expect.poll(() => view.picture('fitness')).not.toBe(curves);

  await window.tab('.pbil.jsonl').click();
  await window.tab('Cumulation on').click();
  await expect.poll(() => window.view.text('results')).toBe(results);
  await window.reload();
  await window.view.drawn();
  expect(await window.view.text('results')).toBe(results);
  expect(await window.view.part('reset-zoom').isVisible()).toBe(true);
});

test('the Runs view follows the disk, opens saved source and deletes', async () => {
  const [log] = window.logs().map((name) => join(window.folder, name));
  const copy = join(window.folder, 'pbil-runs/copy.pbil.jsonl');
  copyFileSync(log, copy);
  rmSync(join(window.folder, 'figure.ts'));
  await expect.poll(() => rows().count()).toBe(3);

  await window.chooseFromMenu(rows().first(), 'Open Saved Source');
  await window.page.locator('.monaco-editor', { hasText: 'firstZero' }).waitFor();
  await window.newView(() => rows().first().click());
  const view = await window.newView(async () => {
    await window.tab('copy.pbil.jsonl').click();
    await window.page.locator('.editor-actions').getByLabel('Compare With and Without Cumulation').click();
    await window.page.getByRole('button', { name: 'Run Saved Source' }).click();
  });
  await view.shows('run-name', 'B: with cumulation');
  await expect.poll(() => rows().filter({ hasText: 'Reached the target' }).count()).toBe(4);

  await window.chooseFromMenu(rows().nth(1), 'Delete Run');
  await window.page.getByRole('button', { name: 'Delete Permanently' }).click();
  await expect.poll(() => rows().count()).toBe(3);
  expect(window.logs()).not.toContain('pbil-runs/copy.pbil.jsonl');
  await view.shows('unreadable', 'copy.pbil.jsonl');
});
