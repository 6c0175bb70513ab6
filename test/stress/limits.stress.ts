// Input just inside each limit works, under caps on memory and time, and what it writes opens again.
import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { capped, fileWith, optimizeWith } from '../support/oversized.js';
import { workspace } from '../support/workspace.js';

const CAPS = capped(4096, 120);

async function expectRun(files: Record<string, string>) {
  const { start } = workspace(files);
  const pbil = (...args) => start([...args, '--json'], {}, CAPS).ended;
  const { status, stderr, json } = await pbil('run', 'f.ts', '--max-evaluations', '4', '--log', 'run.jsonl');
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  expect((await pbil('show', 'run.jsonl')).json.best).toEqual(json.best);
  expect((await pbil('resume', 'run.jsonl', '--max-evaluations', '8')).json.evaluations).toBe(8);
}

test.each([
  'bits: 1e6, options: { populationSize: 250, cumulation: true, initial: list(1e6, () => 1 / 3) }',
  'bits: 2500, options: { weights: list(1e5, (i) => 1 / (i + 1)) }',
  'bits: 9, options: { concurrency: 10_000, populationSize: 10_000 }',
  "bits: 1e6, labels: list(1e6, (i) => String(i).padStart(20, 'é'))",
  "bits: 20_000, labels: list(20_000, (i) => String(i).padStart(1000, 'a'))",
  'variables: keyed(1e5, () => real(0, 1, { bits: 10 }))',
  'variables: keyed(20_833, () => real(0, 1, { bits: 48 }))',
  "variables: { a: choice(list(1e6, (i) => String(i).padStart(20, 'a'))) }",
])('the CLI and the library run %s', async (members) => {
  await expectRun({ 'f.ts': fileWith(members) });
  expect(await optimizeWith(members, CAPS)).toBe('4');
});

test('256 workers fit the memory limit', async () => {
  const { pbil } = workspace({ 'f.ts': fileWith('bits: 9, options: { workers: 256, populationSize: 256 }') });
  expect(await pbil('run', 'f.ts', '--max-evaluations', '512')).toMatchObject({ status: 0 });
});

test('a file imports 20 MB of JSON', () =>
  expectRun({
    'data.json': JSON.stringify(Array.from({ length: 2_499_000 }, (_, i) => 1e6 + i)),
    'f.ts': `import data from './data.json';\n${fileWith('bits: data.length - 2_498_990')}`,
  }));

test.each([
  ['bits: 9, sweep: { trials: 1000, grid: { maxStall: list(1000, (i) => i + 1) } }', 1e6],
  [
    'bits: 1e6, options: { initial: list(1e6, () => 1 / 3) }, sweep: { trials: 1, grid: { maxStall: [1, 2, 3, 4, 5] } }',
    5,
  ],
])('a sweep runs and merges %s', async (members, trials) => {
  const { start } = workspace({ 'f.ts': fileWith(members) });
  const pbil = (...args) => start([...args, '--json'], {}, capped(4096, 280)).ended;
  const flags = ['--algorithm', 'random', '--max-evaluations', '1', '--out', 'out'];
  expect((await pbil('sweep', 'f.ts', ...flags)).status).toBe(0);
  const { cells } = (await pbil('merge', 'out')).json;
  expect(cells.reduce((sum, cell) => sum + cell.trials, 0)).toBe(trials);
});

test('a run of a million bits that is stopped keeps its last state and its description', async () => {
  const { start, path } = workspace({ 'f.ts': fileWith("bits: 1e6, describe: () => 'whole'") });
  const { child, ended } = start(['run', 'f.ts', '--log', 'run.jsonl', '--json']);
  await expect.poll(() => existsSync(path('run.jsonl.state')), { timeout: 60_000 }).toBe(true);
  child.kill('SIGINT');
  const { json } = await ended;
  expect(json.best.description).toBe('whole');
  const checkpoint = readFileSync(path('run.jsonl'), 'latin1').split('\n').at(-3)!;
  expect(JSON.parse(checkpoint)).toMatchObject({ type: 'checkpoint', evaluations: json.evaluations });
});
