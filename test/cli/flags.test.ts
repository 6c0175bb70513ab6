import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { ONE_MAX_FILE } from '../support/problems.js';
import { runSource, workspace } from '../support/workspace.js';

const WITH_OPTIONS = `${ONE_MAX_FILE}export const options = { cumulation: true, seed: 5, maxEvaluations: 30 };`;

test.each([
  [[], { cumulation: true, seed: 5 }],
  [['--no-cumulation', '--seed', '0'], { cumulation: false, seed: 0 }],
  [['--cumulation', 'false', '--max-evaluations', '1e2'], { cumulation: false, maxEvaluations: 100 }],
  [['--cumulation=true', '--weights', '0.5,0,-0.5'], { cumulation: true, weights: [0.5, 0, -0.5] }],
  [['--algorithm', 'cGA', '--learning-rate', '.5'], { algorithm: 'cga', learningRate: 0.5 }],
])('flags %j override the file', async (flags, options) => {
  expect((await runSource(WITH_OPTIONS, ...flags)).json.options).toMatchObject(options);
});

test.each([
  [['--learning-rat', '1'], '--learning-rate'],
  [['--max-evals=1'], "Did you mean '--max-evaluations'?"],
  [['--max-steps', '1'], "'--max-steps'. --help lists the options.\n"],
  [['--learning-rate', '0,5'], "not '0,5'"],
  [['--methods', 'walkin'], "not 'walkin'"],
  [['--seed', ''], "not ''"],
  [['--goal', 'up'], "'maximize' or 'minimize'"],
])('flags %j are wrong usage', async (flags, message) => {
  expect(await runSource(ONE_MAX_FILE, ...flags)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
    json: { stopReason: 'error' },
  });
});

test('--methods takes a list of names', async () => {
  const { json } = await runSource(ONE_MAX_FILE, '--methods', 'learning,walking', '--max-evaluations', '30');
  expect(json.options.methods).toEqual(['learning', 'walking']);
});

test('a switch may come before the file, and --no-log writes nothing', async () => {
  const { pbil, folder } = workspace({ 'f.ts': ONE_MAX_FILE });
  const { json } = await pbil('run', '--cumulation', 'f.ts', '--no-log', '--json', '--max-evaluations', '5');
  expect([json.options.cumulation, json.log, readdirSync(folder)]).toEqual([true, null, ['f.ts']]);
});

test('a missing file is wrong usage, and infinite values are strings in JSON', async () => {
  expect((await workspace().pbil('run', 'absent.ts')).status).toBe(2);
  const { json } = await runSource(
    "export const bits = 1, goal = 'max', fitness = () => -Infinity;",
    '--max-evaluations',
    '3',
  );
  expect(json.best.fitness).toBe('-Infinity');
});
