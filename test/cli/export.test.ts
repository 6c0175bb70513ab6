import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { workspace } from '../support/workspace.js';

const FILE = `export const bits = 2, goal = 'max', labels = ['=1+1', 'a,"b"'], fitness = (x) => x[0] - 5;`;

test('a run exports as CSV, with labels as text and numbers as numbers', async () => {
  const { pbil, path } = workspace({ 'f.ts': FILE });
  const { json } = await pbil(
    'run',
    'f.ts',
    '--log',
    'run.jsonl',
    '--max-evaluations',
    '30',
    '--algorithm',
    'pbil',
    '--seed',
    '1',
    '--json',
  );
  expect((await pbil('export', 'run.jsonl', '--format', 'csv', '--out', 'out/run.csv')).status).toBe(0);
  const [header, ...rows] = readFileSync(path('out/run.csv'), 'utf8').trim().split('\n');
  expect(header).toBe(
    `evaluations,generations,seconds,best,mean,entropy,atLower,atUpper,drift,'=1+1,"a,""b"""`,
  );
  const last = rows[3].split(',').map(Number);
  expect([rows.length, last[0], last[3], ...last.slice(-2)]).toEqual([
    4,
    30,
    -4,
    ...json.probabilities.map((p) => expect.closeTo(p, 4)),
  ]);

  for (const precious of ['run.jsonl', 'f.ts']) {
    const before = readFileSync(path(precious), 'utf8');
    expect((await pbil('export', 'run.jsonl', '--out', precious)).status).toBe(2);
    expect(readFileSync(path(precious), 'utf8')).toBe(before);
  }
});
