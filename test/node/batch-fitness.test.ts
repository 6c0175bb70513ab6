import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { workspace } from '../support/workspace.js';

const HEAD = `export const bits = 30, goal = 'max', sweep = { trials: 2 }, violation = (x) => x[0] + x[1] - 1;
export const options = { seed: 1, maxEvaluations: 120, algorithm: 'pbil', populationSize: 10 };
const ones = (x) => x.reduce((a, b) => a + b, 0);\n`;
const SINGLE = `${HEAD}export const fitness = ones;`;
const outcome = ({ json: { evaluations, best, probabilities } }) => ({ evaluations, best, probabilities });

test('batchFitness gives the run and the sweep of fitness, on workers too', async () => {
  const { pbil } = workspace({
    'single.ts': SINGLE,
    'batch.ts': `${HEAD}export const batchFitness = (all) => all.map(ones);`,
  });
  const single = outcome(await pbil('run', 'single.ts', '--json'));
  expect(outcome(await pbil('run', 'batch.ts', '--json'))).toEqual(single);
  expect(outcome(await pbil('run', 'batch.ts', '--json', '--workers', '2'))).toEqual(single);
  const [one, other] = await Promise.all(
    ['single.ts', 'batch.ts'].map((file) => pbil('sweep', file, '--json')),
  );
  expect([other.status, other.json.cells[0].best]).toEqual([0, one.json.cells[0].best]);
  expect(one.json.cells[0].best).toBeDefined();
});

test('a run that one entry ended resumes exactly, and pays again only for that entry', async () => {
  const { pbil, path } = workspace({
    'single.ts': SINGLE,
    'batch.ts': `${HEAD}import { appendFileSync } from 'node:fs';
      let calls = 0;
      export async function batchFitness(all) {
        appendFileSync('sizes', all.length + ' ');
        return all.map(ones).with(0, ++calls === 8 && all.length > 1 ? new Error('busy') : ones(all[0]));
      }`,
  });
  const failed = await pbil('run', 'batch.ts', '--json');
  expect(failed.json.failure).toMatchObject({ message: 'busy', location: { line: 8 } });
  writeFileSync(path('sizes'), '');
  const resumed = await pbil('resume', failed.json.log, '--json');
  expect(outcome(resumed)).toEqual(outcome(await pbil('run', 'single.ts', '--json')));
  // The calls of one before it make sure that the problem is the same.
  expect(
    readFileSync(path('sizes'), 'utf8')
      .replace(/^(1 )+/, '')
      .split(' ')
      .filter(Boolean),
  ).toHaveLength(4);
});

test('a whole call that fails says so, and one that blocks its thread is skipped', async () => {
  const { pbil } = workspace({
    'throws.ts': `${HEAD}export function batchFitness() { throw new Error('down'); }`,
    'loops.ts': `${HEAD}import { existsSync, writeFileSync } from 'node:fs';
      export async function batchFitness(all) {
        await 0;
        if (!existsSync('looped')) for (writeFileSync('looped', ''); ; );
        return all.map(ones);
      }`,
  });
  expect((await pbil('run', 'throws.ts')).stderr).toMatch(/down\s+The whole call of batchFitness failed/);
  const { json } = await pbil(
    'run',
    'loops.ts',
    '--json',
    '--evaluation-timeout',
    '1',
    '--on-failure',
    'skip',
  );
  expect([json.evaluations, json.failedEvaluations]).toEqual([120, 10]);
});
