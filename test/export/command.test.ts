import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { workspace } from '../support/workspace.js';
import { readIoh } from './fixtures.js';

const SCRIPTED = `export const bits = 8, goal = 'maximize', options = { maxEvaluations: 6, seed: 1 };
const values = [2, 2, 5, 1, 7, 3];
export const fitness = () => values.shift();`;

test('a log exports its improvements and its last value, even when cut short', async () => {
  const { pbil, path, write } = workspace({ 'f.ts': SCRIPTED, 'data.csv': 'mine' });
  await pbil('run', 'f.ts', '--log', 'run.jsonl');
  expect(await pbil('export', 'run.jsonl', '--format', 'ioh', '--out', 'ioh')).toMatchObject({ status: 0 });
  const [{ json, data }] = readIoh(path('ioh'));
  expect(data).toEqual(['evaluations raw_y\n1 2\n3 5\n5 7\n6 3\n']);
  expect(json.scenarios[0].runs).toMatchObject([{ evals: 6, best: { evals: 5, y: 7 }, seed: 1 }]);

  write('cut.jsonl', readFileSync(path('run.jsonl'), 'utf8').replace(/^\{"type":"end".*\n/m, ''));
  await pbil('export', 'cut.jsonl', '--format', 'ioh', '--out', 'ioh');
  expect(readIoh(path('ioh'))).toMatchObject([
    {
      data: ['evaluations raw_y\n1 2\n3 5\n5 7\n'],
      json: { algorithm: { info: expect.stringContaining('Incomplete') } },
    },
  ]);

  for (const out of ['table.tex', 'data.csv'])
    expect((await pbil('export', 'run.jsonl', '--out', out)).status).toBe(2);
});

test('half a sweep exports with a warning, in the format of the file’s ending', async () => {
  const { pbil, path } = workspace({
    'f.ts': `export const bits = 8, goal = 'max', target = 1, fitness = (x) => x[0], sweep = { trials: 4 };`,
  });
  await pbil('sweep', 'f.ts', '--out', 'half', '--shard', '0/2', '--jobs', '1');
  const { status, stderr } = await pbil('export', 'half', '--out', 'table.md');
  expect({ status, stderr }).toEqual({ status: 0, stderr: expect.stringContaining('2 of 4 trials') });
  expect(readFileSync(path('table.md'), 'utf8')).toContain('| Configuration | Trials | Success % |');
});
