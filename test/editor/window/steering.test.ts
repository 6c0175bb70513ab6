import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { readLog } from '../../../dist/node.cjs';
import { useWindow } from './helpers';

const window = useWindow({
  files: {
    'branched.ts': `export const bits = 60, goal = 'maximize';
export const options = { algorithm: 'pbil', learningRate: 0.02, maxEvaluations: 2000 };
export const fitness = (x) => x.reduce((a, b) => a + b);`,
    'held.ts': `export const bits = 30, goal = 'maximize', options = { seed: 1, maxEvaluations: 2000 };
export const fitness = (x) => x.reduce((a, b) => a + b);`,
  },
});

test('a branch opens beside its run, paused at the chosen moment, and goes on with a change', async () => {
  await window.openFile('branched.ts');
  const first = await window.run();
  await first.shows('status', 'Used its evaluations');
  const [firstLog] = window.logs();
  await first.part('steer').click();
  await first.part('moment').click();
  await first.part('moment-box').fill('500');
  await first.part('moment-box').press('Enter');
  const branch = await window.newView(() => first.part('branch').click());
  await branch.shows('status', 'Paused');
  await branch.part('steer').click();
  await branch.part('steer-cumulation').click();
  await branch.shows('settings', 'after 1 change');
  await branch.part('pause').click();
  await branch.shows('status', 'Used its evaluations');
  await branch.shows('evaluations', '2,000');
  await window.screenshot('branch');
  await window.closeEditors();
  await window.command('Focus on Runs View');
  await window.page.locator('.part.sidebar .monaco-list-row', { hasText: 'cumulation · steered' }).waitFor();

  const logs = [firstLog, window.logs().find((log) => log !== firstLog)];
  const [plain, steered] = await Promise.all(logs.map((log) => readLog(resolve(window.folder, log))));
  const at = steered.steering[0].evaluations;
  expect(Math.abs(at - 500)).toBeLessThan(10);
  const before = ({ frames }) => frames.filter(({ evaluations }) => evaluations < at).map(({ mean }) => mean);
  expect(before(steered)).toEqual(before(plain));
  expect(steered.end.probabilities).not.toEqual(plain.end.probabilities);
});

test('a branch of the default holds a bit from its row, and finds the best of the rest', async () => {
  await window.openFile('held.ts');
  const first = await window.run();
  await first.shows('status', /^(?!Running)/);
  await first.part('steer').click();
  await first.part('moment').click();
  await first.part('moment-box').fill('100');
  await first.part('moment-box').press('Enter');
  const branch = await window.newView(() => first.part('branch').click());
  await branch.shows('status', 'Paused');
  await branch.part('heatmap').click();
  await branch.part('hold-at').first().click();
  await branch.part('pause').click();
  await branch.shows('status', /^(?!Running|Paused)/);
  await branch.shows('standing', /with bit \d+ = 0 held/);
  await branch.shows('best-fitness', /^29$/);
  await branch.shows('holding-cost', 'What holding costs is unknown');
  await window.screenshot('held-branch');
});
