import { expect, test } from 'vitest';
import { readLog } from '../../../src/node/log/reader.js';
import { reporterOf } from '../../../src/node/sweep/report.js';
import { fromWire } from '../../../src/protocol/run.js';
import { cell, sweep, trial } from '../../export/fixtures.js';
import { workspace } from '../../support/workspace.js';
import { showEmptyPage } from './helpers';

test('the ten best have a CSV button', async () => {
  const { pbil, path } = workspace({
    'f.ts': "export const bits = 4, goal = 'max', fitness = (x) => parseInt(x.join(''), 2);",
  });
  await pbil('run', 'f.ts', '--log', 'run.jsonl');
  const { view, post, sent } = await showEmptyPage();
  const context = { live: false, pace: {} } as never;
  await post({ type: 'snapshot', state: await readLog(path('run.jsonl')), context });
  for (const name of ['top-section', 'top-csv']) await view.part(name).click();
  await expect.poll(() => sent.at(-1)).toHaveProperty('chartMessage');
  const { table } = fromWire<any>(sent.at(-1).chartMessage);
  expect(table.rows.map((row) => row[1])).toEqual([15, 14, 13, 12, 11, 10, 9, 8, 7, 6]);
});

test('a sweep offers the further trials that its folder holds', async () => {
  const { view, post, sent } = await showEmptyPage('sweep');
  const report = reporterOf({ ...sweep([cell('a')], [[trial({ 1: 2 })]]), storedTrials: 12 })();
  await post({ type: 'report', report, status: { live: false, canRun: true } });
  await view.shows('stored-trials', 'This shows 1 trial a cell, and the folder holds up to 12.');
  await view.part('show-stored').click();
  await expect.poll(() => sent.at(-1)).toEqual({ type: 'showStored' });
});
