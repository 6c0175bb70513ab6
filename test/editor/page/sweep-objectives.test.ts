import { expect, test } from 'vitest';
import { sweepFile } from '../../../dist/node.cjs';
import { reporterOf } from '../../../src/node/sweep/report.js';
import { workspace } from '../../support/workspace.js';
import { screenshot, showEmptyPage } from './helpers';

const KNAPSACK = `export const bits = 30, goal = { weight: 'minimize', value: 'maximize' };
const total = (x, step) => x.reduce((sum, bit, i) => sum + bit * (1 + ((i * step) % 17)), 0);
export const fitness = (x) => ({ weight: total(x, 5), value: total(x, 7) });
export const options = { maxEvaluations: 600 };
export const sweep = { trials: 5, configurations: { auto: {}, random: { algorithm: 'random' } } };`;

test('a sweep with several objectives speaks of the hypervolume, and states its scale', async () => {
  const { path } = workspace({ 'f.ts': KNAPSACK });
  const results = await sweepFile({ file: path('f.ts'), out: { path: path('out') }, jobs: 1 });
  const { view, post } = await showEmptyPage('sweep');
  const status = { live: false, elsewhere: false, secondsLeft: null, canRun: true };
  await post({ type: 'report', report: reporterOf(results)(), status });
  await view.drawn();
  await view.shows('scale', /weight from \d+ to \d+ and value from -?\d+ to \d+\. Higher is better/);
  await view.shows('cells', /Mean hypervolume/);
  await view.shows('trials', /Hypervolume/);
  expect(await view.frame.innerText('main')).not.toMatch(/best value\b(?! seen)|fitness/i);
  await screenshot(view, 'sweep-objectives');
});
