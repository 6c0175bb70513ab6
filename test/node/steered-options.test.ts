import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { startRun } from '../../dist/node.cjs';
import { describeCurrentOptions } from '../../src/format/steering.js';
import { readLogEnds } from '../../src/node/log/ends.js';
import { workspace } from '../support/workspace.js';

test('lists, summaries and exports of a steered run give the options as they changed', async () => {
  const { path, pbil, write } = workspace({
    'f.ts': `export const bits = 20, goal = 'max', fitness = (x) => x[0];
      export const options = { algorithm: 'pbil', seed: 1, learningRate: 0.1, populationSize: 10, maxEvaluations: 200 };`,
  });
  const steering = [{ evaluations: 50, changes: { learningRate: 0.3 } }];
  await startRun({ file: path('f.ts'), log: { path: path('a.jsonl') }, steering }, () => undefined).done;
  const lines = readFileSync(path('a.jsonl'), 'utf8').trim().split('\n');
  write('killed.jsonl', `${lines.slice(0, -2).join('\n')}\n`);
  for (const log of ['a.jsonl', 'killed.jsonl'])
    expect(describeCurrentOptions(await readLogEnds(path(log))).join(', ')).toMatch(
      /rate 0.3, .*after 1 change$/,
    );

  expect((await pbil('show', 'a.jsonl')).stdout).toMatch(/Settings .*rate 0.3.*\nBegan with .*rate 0.1/);
  await pbil('export', 'a.jsonl', '--format', 'ioh', '--out', 'ioh');
  const name = readdirSync(path('ioh'), { recursive: true }).find((name) =>
    /IOHprofiler.*json$/.test(`${name}`),
  );
  const { algorithm, experiment_attributes } = JSON.parse(readFileSync(path(`ioh/${name}`), 'utf8'));
  expect(algorithm.info).toMatch(/rate 0.1, .*; then rate 0.3 after 51 evaluations$/);
  expect(experiment_attributes).toContainEqual({ populationSize: '10' });
  expect(JSON.stringify(experiment_attributes)).not.toContain('learningRate');
});
