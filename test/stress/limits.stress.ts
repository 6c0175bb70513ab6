// Input just inside each limit works, under caps on memory and time, and what it writes opens again.
import { existsSync, readFileSync, statSync } from 'node:fs';
import { expect, test } from 'vitest';
import { runFile } from '../../dist/node.cjs';
import { MAX_CHANGES } from '../../src/algorithms/changes.js';
import { capped, fileWith, optimizeWith } from '../support/oversized.js';
import { workspace } from '../support/workspace.js';

const CAPS = capped(4096, 120);

async function expectRun(files: Record<string, string>, budget = 4) {
  const { start } = workspace(files);
  const pbil = (...args) => start([...args, '--json'], {}, CAPS).ended;
  const { status, stderr, json } = await pbil(
    'run',
    'f.ts',
    '--max-evaluations',
    `${budget}`,
    '--log',
    'run.jsonl',
  );
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  expect((await pbil('show', 'run.jsonl')).json.best).toEqual(json.best);
  const resumed = await pbil('resume', 'run.jsonl', '--max-evaluations', `${budget + 4}`);
  expect(resumed.json.evaluations).toBe(budget + 4);
  return json;
}

test.each([
  'bits: 1e6, options: { populationSize: 250, cumulation: true, initial: list(1e6, () => 1 / 3) }',
  'bits: 2500, options: { weights: list(1e5, (i) => 1 / (i + 1)) }',
  'bits: 9, fitness: async () => 1, options: { concurrency: 10_000, populationSize: 10_000 }',
  "bits: 1e6, labels: list(1e6, (i) => String(i).padStart(20, 'é'))",
  "bits: 20_000, labels: list(20_000, (i) => String(i).padStart(1000, 'a'))",
  'variables: keyed(1e5, () => real(0, 1, { bits: 10 }))',
  'variables: keyed(20_833, () => real(0, 1, { bits: 48 }))',
  "variables: { a: choice(list(1e6, (i) => String(i).padStart(20, 'a'))) }",
  'variables: { a: listOf(4, permutation(1000)) }',
  "variables: { a: listOf(4, permutation(1000)) }, options: { algorithm: 'pbil' }",
  'variables: { a: subset(1e6, 5e5) }',
  "variables: { a: subset(list(1e5, (i) => ({ i, text: 'a'.repeat(200) })), 3) }",
  'variables: { a: nested(8, (of) => listOf(4, of === 1 ? choice([1, 2, 3]) : of)) }',
  'variables: { a: partition(1e5, 40) }',
  'variables: { a: partition(4000, 1000, { size: 4 }) }',
  'variables: { a: partition(1000, 1000, { ordered: true }) }',
  'variables: { a: permutation(list(1000, (i) => i % 500)), b: permutation(1000, 999) }',
  'variables: { a: shares(83_333) }',
  'variables: { a: oneOf(keyed(99_999, () => ({ x: flag() }))) }',
  'variables: { a: listOf({ min: 0, max: 1000 }, listOf({ min: 0, max: 98 }, flag())) }',
  'variables: { a: listOf(316, listOf(316, choice([1, 2, 3]))) }',
  'bits: 20_000, options: { hold: Object.fromEntries(list(11_000, (i) => [i, 1])) }',
  "bits: 9, violation: (x) => Object.fromEntries(list(1000, (i) => [String(i).padStart(200, 'r'), x[i % 9]]))",
  "bits: 9, draw: () => '<svg>' + ' '.repeat(99_989) + '</svg>'",
  'bits: 2500, options: { batchSize: 10_000, evaluationTimeout: 1e6 }',
  "bits: 2000, options: { algorithm: 'gomea' }",
  "bits: 9, algorithms: keyed(1000, () => own()), options: { algorithm: 'v9', params: { a: 'a'.repeat(99_000), b: nested(31, (a) => [a]) } }",
  "bits: 2500, algorithms: { own: own({ ask: () => Array(1e5).fill(new Uint8Array(2500)) }) }, options: { algorithm: 'own' }",
  "bits: 9, algorithms: { own: own({ save: () => nested(1000, (a) => ({ a })) }) }, options: { algorithm: 'own' }",
])('the CLI and the library run %s', async (members) => {
  await expectRun({ 'f.ts': fileWith(members) });
  expect(await optimizeWith(members, CAPS)).toBe('4');
});

test.each([
  [79e6, ''],
  [110e6, expect.stringContaining('above the limit of 80,000,000')],
])('a run whose state has %d random bytes opens and resumes', async (bytes, note) => {
  const algorithms = `{ own: own({ save: () => randomBytes(${bytes}) }) }`;
  const { pbil } = workspace({
    'f.ts': `import { randomBytes } from 'node:crypto';
      ${fileWith(`bits: 9, algorithms: ${algorithms}, options: { algorithm: 'own' }`)}`,
  });
  const run = await pbil('run', 'f.ts', '--max-evaluations', '4', '--log', 'run.jsonl', '--json');
  expect(run).toMatchObject({ status: 0, stderr: note });
  expect((await pbil('resume', 'run.jsonl', '--max-evaluations', '8', '--json')).json.evaluations).toBe(8);
});

test('a sweep of 1,000 problems grows, and is printed and drawn', async () => {
  const problems = "keyed(1000, (i) => ({ bits: 9 + i, goal: 'max', fitness: (x) => x[i] }))";
  const { start } = workspace({ 'f.ts': fileWith(`bits: 9, sweep: { trials: 1, problems: ${problems} }`) });
  const pbil = (...args) => start(args, {}, CAPS).ended;
  const sweep = ['sweep', 'f.ts', '--algorithm', 'pbil', '--max-evaluations', '20', '--out', 'out', '--json'];
  await pbil(...sweep);
  expect((await pbil(...sweep, '--trials', '2')).json.reused).toBe(1000);
  for (const out of ['out.tex', 'out.svg'])
    expect((await pbil('export', 'out', '--out', out)).status).toBe(0);
});

test.each([
  'bits: 1e6',
  'variables: { a: permutation(1000) }',
  'variables: keyed(1e5, () => choice([1, 2, 3]))',
])('the main figure of a run with %s is small', async (members) => {
  const { start, path } = workspace({ 'f.ts': fileWith(`${members}, fitness: Math.random`) });
  const pbil = (...args) => start(args, {}, CAPS).ended;
  await pbil('run', 'f.ts', '--algorithm', 'pbil', '--max-evaluations', '100', '--log', 'run.jsonl');
  expect((await pbil('export', 'run.jsonl', '--out', 'out.svg')).status).toBe(0);
  expect(statSync(path('out.svg')).size).toBeLessThan(10e6);
});

test.each([
  'variables: { a: choice(list(1e6, (i) => i)) }, start: list(1000, (i) => ({ a: 999_999 - i }))',
  'bits: 10_000, start: list(1000, (i) => i.toString(2).padStart(10_000, 0))',
])('a run starts from %s', (members) => expectRun({ 'f.ts': fileWith(members) }, 1000));

test('a front of five objectives and 20,000 bits is thinned to 1,000 members', async () => {
  const json = await expectRun(
    {
      'f.ts': fileWith(`bits: 20_000, goal: keyed(5, () => 'max'), options: { algorithm: 'random' },
        fitness(x) {
          const parts = list(4, (k) => x.subarray(5000 * k, 5000 * k + 5000).reduce((sum, bit) => sum + bit));
          return keyed(5, (k) => parts[k] ?? -parts.reduce((sum, part) => sum + part));
        }`),
    },
    1500,
  );
  expect(json.frontThinned).toBe(true);
});

test('a run is steered as often as it may be, and opens', async () => {
  const { path, pbil } = workspace({ 'f.ts': fileWith('bits: 50, fitness: (x) => x[0]') });
  const steering = Array.from({ length: MAX_CHANGES }, (_, i) => ({
    evaluations: 10 * i,
    changes: { learningRate: 1 / (i + 2) },
  }));
  const options = { algorithm: 'pbil', maxEvaluations: 10 * MAX_CHANGES };
  await runFile({ file: path('f.ts'), options, steering, log: { path: path('run.jsonl') } });
  expect((await pbil('show', 'run.jsonl', '--json')).json.steering).toHaveLength(MAX_CHANGES);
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
