import { copyFileSync, readFileSync, rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readLog, runFile } from '../../dist/node.cjs';
import { workspace } from '../support/workspace.js';

const FILE = `
import { readFileSync } from 'node:fs';
import { integer, real } from 'pbil-lab';
export const variables = { a: real(0, 10), n: integer(1, 50) };
export const goal = 'minimize';
export const options = { maxEvaluations: 12, seed: 1 };
export const fitness = ({ a, n }) => (a - Number(readFileSync('centre.txt', 'utf8'))) ** 2 + (n - 31) ** 2;
`;
const rows = Array.from({ length: 30 }, (_, i) => [((7 * i) % 20) / 2, 1 + ((13 * i) % 50)]);
const TABLE = `A;N;Fitness\n${rows.map(([a, n]) => [a, n, (a - 3.25) ** 2 + (n - 31) ** 2].join(';').replaceAll('.', ',')).join('\n')}`;
const FILES = { 'f.ts': FILE, 'centre.txt': '3.25', 'past.csv': TABLE };

test('a log keeps its history, and resumes exactly without the table, with workers too', async () => {
  const { pbil, path } = workspace({ ...FILES, 'f.ts': `${FILE}export const history = 'past.csv';` });
  const whole = await pbil('run', 'f.ts', '--json', '--workers', '2', '--no-log');
  expect(whole.json).toMatchObject({ evaluations: 12, given: 30, best: { values: { n: 31 } } });
  const steering = [{ evaluations: 4, changes: { hold: { n: 27 } } }];
  const steered = await runFile({ file: path('f.ts'), steering });
  expect(steered.top.filter(({ given }) => given).map(({ values }) => values)).toEqual([{ a: 7, n: 27 }]);

  // The run is stopped between two calls, as a budget would change its plan.
  const stop = new AbortController();
  const request = { file: path('f.ts'), log: { path: path('log') }, pace: { paused: true }, paceFrom: 5 };
  const part = await runFile(request, {
    signal: stop.signal,
    onMessage: ({ evaluations }) => evaluations === 5 && stop.abort(),
  });
  expect(part.evaluations).toBe(5);
  rmSync(path('past.csv'));
  expect((await pbil('resume', 'log', '--json')).json).toMatchObject({ given: 30, top: whole.json.top });
  await pbil('export', 'log', '--format', 'evaluations', '--out', 'all.csv');
  expect(readFileSync(path('all.csv'), 'utf8').match(/^given,/gm)).toHaveLength(30);
  const { stdout } = await pbil('run', 'f.ts', '--history', 'all.csv', '--max-evaluations', '1');
  expect(stdout).toMatch(/History +42 given scores from all.csv\n[^]*\(given\)/);
});

test.each([
  ['none.csv', 'Cannot take history from'],
  ['book.xlsx', 'Save the sheet as CSV'],
  ['.', 'must be a CSV file or the log of a run'],
  ['wide.csv', "Line 2, column 2 ('n')"],
])('--history %s is wrong usage', async (name, message) => {
  const { pbil } = workspace({ ...FILES, 'book.xlsx': 'PK\x03\x04', 'wide.csv': 'a,n,fitness\n1,51,2' });
  expect(await pbil('run', 'f.ts', '--history', name)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  });
});

test('a run goes on from the scores of a log only while the problem is unchanged', async () => {
  const { path, write } = workspace(FILES);
  const file = path('f.ts');
  const first = await runFile({ file, log: { path: path('first') } });
  const next = await runFile({ file, continueFrom: first.log, log: { path: path('next') } });
  expect(next).toMatchObject({ given: 12, evaluations: 12 });
  expect((await runFile({ file, startAsIn: next.log })).top).toEqual(next.top);
  write('centre.txt', '8');
  for (const request of [{ continueFrom: first.log }, { startAsIn: next.log }]) {
    const changed = await runFile({ file, ...request, options: { maxEvaluations: 10 } });
    expect(changed.given).toBeUndefined();
    expect(changed.top.map(({ bits }) => bits)).toContain(first.best.bits);
  }
});

test('a log of 0.2.0 cannot be resumed, but the command that it offers goes on from its scores', async () => {
  const stored = 'test/stored/0.2.0/variables.pbil.jsonl';
  const { start, best } = await readLog(stored);
  const { pbil, path } = workspace({ [`logs/${start.file}`]: start.source, 'logs/.keep': '' });
  copyFileSync(stored, path('logs/old'));
  const { status, stderr } = await pbil('resume', 'logs/old');
  const [, command] = /\n {2}pbil (run .*--history .*)/.exec(stderr)!;
  const { json } = await pbil(...command.split(' '), '--json', '--max-evaluations', '5');
  expect([status, json.given, json.evaluations]).toEqual([2, 100, 5]);
  expect(json.top).toContainEqual(expect.objectContaining({ fitness: best.fitness, given: true }));
  expect((await runFile({ file: path(`logs/${start.file}`), continueFrom: path('logs/old') })).given).toBe(
    100,
  );
});
