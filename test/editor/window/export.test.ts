import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { useWindow } from './helpers';

const window = useWindow({
  files: {
    'run.pbil.jsonl': readFileSync('test/stored/0.1.0/plain.pbil.jsonl', 'utf8'),
    'mine.csv': 'mine',
    'both.ts': `export const bits = 1, goal = { gain: 'maximize', cost: 'minimize' };
export const fitness = (x: Uint8Array) => ({ gain: x[0], cost: 5 + x[0] });`,
    'data/1_other/notes': 'mine',
  },
});

test('an export replaces a file once that is confirmed, and adds to a data set', async () => {
  await window.newView(() => window.openFile('run.pbil.jsonl'));
  const text = () => readFileSync(join(window.folder, 'mine.csv'), 'utf8');
  await window.command('PBIL: Export');
  await window.pick('CSV of every frame');
  await window.answer('Export', join(window.folder, 'mine.csv'));
  await window.page.getByText('already exists').waitFor();
  expect(text()).toBe('mine');
  await window.page.getByRole('button', { name: 'OK', exact: true }).click();
  await expect.poll(text).toMatch(/^evaluations,/);

  await window.command('PBIL: Export');
  await window.pick('Add to an IOHprofiler');
  await window.answer('Add to Folder', join(window.folder, 'data/'));
  await expect
    .poll(() => readdirSync(join(window.folder, 'data')).sort())
    .toEqual(['.pbil-exports', '1_other', '2_auto']);
});

test('a run with several objectives exports its front, and is probed in one of them', async () => {
  await window.openFile('both.ts');
  const view = await window.newView(() => window.lens('Run with PBIL').click());
  await view.shows('status', 'Tried every solution');
  await view.part('matters').click();
  await view.part('matters-1').click();
  await view.shows('matters-answer', /For cost alone.* bit 0 by 1/s);

  await window.command('PBIL: Export');
  await window.pick('The front');
  const file = join(window.folder, 'front.csv');
  await window.answer('Export', file);
  await expect
    .poll(() => existsSync(file) && readFileSync(file, 'utf8'))
    .toMatch(/^gain,cost,evaluation,balanced,x0\n1,6,.*\n0,5,/);
});

test('the tests notice an error in a page', async () => {
  const view = await window.newView(() => window.openFile('run.pbil.jsonl'));
  await view.frame.locator('html').evaluate(() => dispatchEvent(new MessageEvent('message', { data: null })));
  await expect.poll(() => window.pageErrors.splice(0).join()).toContain('TypeError');
});

test('the manual opens with its pictures, and no network', async () => {
  await window.command('PBIL: Open the Manual');
  await (await window.find('Tutorial', 'Tutorial')).click();
  await window.view.frame.getByRole('heading', { name: 'Tutorial', level: 1 }).waitFor();
  const picture = window.view.frame.locator('img').first();
  await expect
    .poll(() => picture.evaluate((image: HTMLImageElement) => image.naturalWidth))
    .toBeGreaterThan(0);
});
