import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { isAlive } from '../../support/workspace';
import { ENDLESS, oneMax } from '../harness/fitness-files.mjs';
import { supervisorsBelow } from '../harness/processes.mjs';
import { ownServer, useWindow } from './helpers';

const TUNING = `import { choice, integer, real } from 'pbil-lab';
export const goal = 'maximize';
export const noisy = true;
export const variables = { depth: integer(1, 8), rate: real(1e-4, 1, { log: true }), kind: choice(['a', 'b']) };
export const options = { algorithm: 'pbil', seed: 1, maxEvaluations: 2000 };
export const violation = ({ depth }) => Math.max(0, depth - 5);
export const fitness = ({ depth }) => 10 * depth + Math.random();
`;

const FRAGILE = `export const bits = 30, goal = 'maximize', options = { seed: 1, maxEvaluations: 200 };
export const fitness = (x) => (x[0] && x[1] ? NaN : x.reduce((a, b) => a + b));`;

const hung = (options = {}) =>
  oneMax({ options: { ...options, maxEvaluations: 40 }, body: 'while (x[0] && x[1] && x[2]);' });

const window = useWindow({
  files: {
    'tuning.ts': TUNING,
    'fragile.ts': FRAGILE,
    'hung.ts': hung(),
    'edited.ts': oneMax({ options: { maxEvaluations: 200 }, bits: 200 }),
    'unending.ts': oneMax({ options: ENDLESS }),
  },
});

test('a noisy, constrained run is shown by name, and goes on with a larger budget and its saved source', async () => {
  await window.openFile('tuning.ts');
  const view = await window.run();
  await view.shows('status', 'Used its evaluations');
  expect(await view.text('best-fitness')).toMatch(/^50\.\d+ ± 0\.\d+$/);
  expect(await view.text('best-values')).toMatch(/depth\s*5/);
  for (const chart of ['variables', 'feasibility']) await view.part(chart).waitFor();

  writeFileSync(join(window.folder, 'tuning.ts'), TUNING.replace('10 * depth', '-depth'));
  await window.page.getByText('-depth').waitFor();
  await view.part('resume').click();
  await window.answer('Resume Run', '3,000');
  await window.page.getByRole('button', { name: 'Resume Saved Source' }).click();
  await view.shows('settings', /budget 3,000/);
  await view.shows('status', 'Used its evaluations');
  expect(await view.evaluations()).toBe(3000);
  expect(await view.text('best-fitness')).toMatch(/^50\./);
  expect(window.logs()).toHaveLength(1);
});

test('a run whose file was edited but scores the same goes on with the changes', async () => {
  await window.openFile('edited.ts');
  const view = await window.run();
  await view.shows('status', 'Used its evaluations');
  appendFileSync(join(window.folder, 'edited.ts'), "export const describe = () => 'afterthought';");
  await window.page.getByText('afterthought').waitFor();
  await view.part('resume').click();
  await window.answer('Resume Run', '400');
  await window.page.getByRole('button', { name: 'Resume Saved Source' }).waitFor();
  await window.page.getByRole('button', { name: 'Resume With Changes' }).click();
  await view.shows('best-description', 'afterthought');
  expect(await view.evaluations()).toBe(400);
});

test('a run that hung goes on once its file has a timeout', async () => {
  await window.openFile('hung.ts');
  const view = await window.run();
  await view.shows('status', 'One call has not returned');
  await view.part('stop').click();
  await view.shows('status', 'Stopped');
  writeFileSync(join(window.folder, 'hung.ts'), hung({ onFailure: 'skip', evaluationTimeout: 0.05 }));
  await window.page.getByText('onFailure').waitFor();
  await view.part('resume').click();
  await window.page.getByRole('button', { name: 'Resume With Changes' }).click();
  await view.shows('status', 'Used its evaluations');
});

test('a run that a reload interrupted leaves no process, and goes live again from the palette', async () => {
  await window.openFile('unending.ts');
  await (await window.run()).shows('status', 'Running');
  const logs = window.logs();
  const before = supervisorsBelow(ownServer().pid);
  expect(before).not.toEqual([]);
  await window.reload();
  const { view } = window;
  await view.shows('status', 'Interrupted');
  await expect.poll(() => before.filter(isAlive)).toEqual([]);
  const reached = await view.evaluations();
  await window.command('PBIL: Resume Run');
  await window.pick('unending.ts');
  await view.shows('status', 'Running');
  await expect.poll(() => view.evaluations()).toBeGreaterThan(reached);
  await view.part('stop').click();
  await view.shows('status', 'Stopped');
  expect(window.logs()).toEqual(logs);
});

test('a failed call offers to resume with skipping, which a run that continues it keeps until the file says otherwise', async () => {
  await window.openFile('fragile.ts');
  const view = await window.run();
  await window
    .notification('A call failed')
    .getByRole('button', { name: 'Resume and Skip Failures' })
    .click();
  await view.shows('status', 'Used its evaluations');
  expect(await view.evaluations()).toBe(200);

  const continued = await window.newView(() => view.part('continue').click());
  await continued.shows('status', 'Used its evaluations');
  await continued.shows('notice', /calls failed/);
  writeFileSync(join(window.folder, 'fragile.ts'), FRAGILE.replace('seed: 1', "seed: 1, onFailure: 'stop'"));
  await window.page.getByText('onFailure').waitFor();
  await (await window.newView(() => continued.part('continue').click())).shows('failure', 'NaN');
});
