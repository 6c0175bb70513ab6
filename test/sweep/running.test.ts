import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readSweep, sweepFile } from '../../dist/node.cjs';
import { optimize } from '../../src/index.js';
import { without } from '../../src/records/without.js';
import { ONE_MAX_FILE, oneMax } from '../support/problems.js';
import { PATIENTLY, workspace } from '../support/workspace.js';

const SIZED = `export const goal = 'max', target = (bits) => bits, fitness = (x) => x.reduce((a, b) => a + b, 0);
export const options = { maxEvaluations: 300 };
export const sweep = { trials: 5, configurations: { compact: { algorithm: 'cGA' }, local: { algorithm: 'rls' } }, grid: { bits: [8, 200] } };`;
const timeless = ({ trials }) => trials.map((trial) => ({ ...trial, seconds: 0 }));

test('cells come in a fixed order, and each trial is the run that its seed gives', async () => {
  const { pbil } = workspace({ 'f.ts': SIZED });
  const { json, status } = await pbil('sweep', 'f.ts', '--json');
  expect([status, json.seed]).toEqual([0, 0]);
  expect(json.cells.map(({ name }) => name)).toEqual([
    'compact, bits=8',
    'compact, bits=200',
    'local, bits=8',
    'local, bits=200',
  ]);
  expect(json.cells[1]).toMatchObject({
    trials: 5,
    successes: 0,
    censored: 5,
    meanEvaluations: null,
    ert: 'Infinity',
  });

  const { plan, trials } = await readSweep(json.folder);
  expect(new Set(trials.map(({ seed }) => seed)).size).toBe(20);
  for (const { cell, seed, stopReason, best, evaluations, improvements, last } of trials) {
    const { bits, options } = plan.cells[cell];
    const values: number[] = [];
    const fitness = (x) => values[values.push(oneMax(x)) - 1];
    // The call that confirms a target is no part of a trial's runtime.
    const confirming = stopReason === 'target' && evaluations < options.maxEvaluations ? 1 : 0;
    expect(
      await optimize({ bits, goal: 'maximize', target: bits, fitness }, { ...options, seed }),
    ).toMatchObject({ best, evaluations: evaluations + confirming });
    const records = [...values.keys()].filter((k) => values[k] > Math.max(...values.slice(0, k)));
    expect([improvements, last]).toEqual([
      { evaluations: records.map((k) => k + 1), values: records.map((k) => values[k]) },
      values.at(-1),
    ]);
  }
  expect((await pbil('sweep', 'f.ts', '--json', '--seed', '1')).json.cells[0].ert).not.toBe(
    json.cells[0].ert,
  );
});

test('shards merge to exactly the unsplit result, and merge names what is missing or foreign', async () => {
  const { pbil, path } = workspace({ 'f.ts': SIZED });
  const whole = await pbil('sweep', 'f.ts', '--json', '--jobs', '1');
  await Promise.all([0, 2].map((index) => pbil('sweep', 'f.ts', '--out', 'split', '--shard', `${index}/3`)));
  expect(await pbil('merge', 'split')).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/7 trials missing[^]*'compact, bits=8' lacks 1, 4/),
  });

  await pbil('sweep', 'f.ts', '--out', 'elsewhere', '--shard', '1/3');
  cpSync(path('elsewhere'), path('split'), { recursive: true });
  expect(await pbil('merge', 'split', '--json')).toMatchObject({
    status: 0,
    json: { ...without(whole.json, ['reused']), folder: path('split') },
  });

  await pbil('sweep', 'f.ts', '--out', 'foreign', '--seed', '9');
  cpSync(path('foreign'), path('split'), { recursive: true, force: false });
  expect(await pbil('merge', 'split', '--json')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('other settings'),
    json: { cells: whole.json.cells },
  });
});

test('finished trials survive a kill, and a rerun does only what is missing', async () => {
  const source = `import { appendFileSync } from 'node:fs';
    appendFileSync('loads.txt', 'x');
    await new Promise((resolve) => setTimeout(resolve, 20));
    ${ONE_MAX_FILE} export const options = { maxEvaluations: 50 }, sweep = { trials: 60 };`;
  const { start, pbil, path, write } = workspace({ 'f.ts': source });
  const { child, ended } = start(['sweep', 'f.ts', '--out', 'out']);
  const stored = async () =>
    existsSync(path('out/sweep.pbil.json')) ? (await readSweep(path('out'))).trials.length : 0;
  await expect.poll(stored, PATIENTLY).toBeGreaterThan(5);
  child.kill('SIGKILL');
  await ended;
  await new Promise((resolve) => setTimeout(resolve, 300));

  const kept = await stored();
  write('loads.txt', '');
  await pbil('sweep', 'f.ts', '--out', 'out');
  // One load designs the sweep, and one checks how it scores.
  expect(readFileSync(path('loads.txt'), 'utf8').length).toBe(60 - kept + 2);
  await pbil('sweep', 'f.ts', '--out', 'unbroken');
  expect(timeless(await readSweep(path('out')))).toEqual(timeless(await readSweep(path('unbroken'))));
});

test.each([
  ['code', 'f.ts', (text) => `${text}\n// changed`],
  ['imported code', 'lib.ts', () => 'export default 2;'],
  ['data', 'data.txt', () => '5'],
])('results are not mixed after a change of %s', async (_kind, name, change) => {
  const { pbil, path, write } = workspace({
    'f.ts': `import { readFileSync } from 'node:fs'; import a from './lib';
      const b = Number(readFileSync('data.txt', 'utf8'));
      export const bits = 1, goal = 'max', fitness = () => a + b, options = { maxEvaluations: 1 }, sweep = { trials: 1 };`,
    'lib.ts': 'export default 1;',
    'data.txt': '1',
  });
  const { json } = await pbil('sweep', 'f.ts', '--json');
  write(name, change(readFileSync(path(name), 'utf8')));
  expect(await pbil('sweep', 'f.ts', '--out', json.folder)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('never mixed'),
  });
  await pbil('sweep', 'f.ts');
  expect(readdirSync(path('pbil-runs')).filter((name) => name.endsWith('.sweep'))).toHaveLength(2);
});

test("trials do not see each other's module state", async () => {
  const { pbil } = workspace({
    'f.ts':
      "import { next } from './counter'; export const bits = 100, goal = 'max', fitness = next, options = { maxEvaluations: 3 }, sweep = { trials: 50 };",
    'counter.ts': 'let calls = 0; export const next = () => ++calls;',
  });
  expect((await pbil('sweep', 'f.ts', '--json')).json.cells[0].meanBest).toBe(3);
});

test.each([
  ['throw new Error("boom")', 'boom'],
  ['process.exit(7)', 'process.exit(7)'],
])('a trial that fails with %s is recorded and shown, and the others finish', async (statement, message) => {
  const { pbil, path } = workspace({
    'f.ts': `let calls = 0;\nexport const goal = 'max', fitness = (x) => { if (x.length === 3 && ++calls === 5) ${statement}; return 1; };
      export const options = { maxEvaluations: 9 }, sweep = { trials: 2, grid: { bits: [2, 3, 4] } };`,
  });
  const { json, status, stderr } = await pbil('sweep', 'f.ts', '--json', '--out', 'out');
  expect([status, json.cells.map(({ trials, failures }) => [trials, failures])]).toEqual([
    1,
    [
      [2, 0],
      [2, 2],
      [2, 0],
    ],
  ]);
  expect(stderr).toMatch(/Trial 1 of 'bits=3' .* failed:\nf\.ts:2:/);
  expect((await readSweep(path('out'))).trials[2]).toMatchObject({
    evaluations: 5,
    best: { fitness: 1 },
    failure: { message: expect.stringContaining(message) },
  });
});

test.each([
  ['{ trials: 3 }', ['--trials', 'many'], "at least 1, not 'many'"],
  ['{ trials: 3, problems: [] }', [], 'names at least one'],
  ['{ trials: 3, problems: { a: (x) => x[0] } }', [], "In the problem 'a': A problem is an object"],
  ['{ trials: 3, problems: Object.fromEntries(Array(1001).fill().entries()) }', [], 'above the limit'],
  ['{ trails: 3 }', [], "Did you mean 'trials'"],
  ['{ trials: 3, grid: { learningRate: 0.1 } }', [], 'list of values'],
  ['{ trials: 3, grid: { seed: [1, 2] } }', [], 'use trials for repeats'],
  ['{ trials: 3, grid: { margin: [0.1, 0.1] } }', [], 'twice'],
  ['{ trials: 3, grid: { bits: [10, 30] } }', [], 'would score the wrong problem'],
  [
    "{ trials: 3, configurations: { a: { algorithm: 'rls' } }, grid: { margin: [0] } }",
    [],
    "In 'a, margin=0': rls cannot use margin",
  ],
  ['{ trials: 1e9 }', [], 'above the limit'],
  ['{ trials: 3 }', ['--shard', '2/2'], 'counts from 0'],
])('the sweep %j is refused before any trial', async (sweep, flags, message) => {
  const { pbil, folder } = workspace({ 'f.ts': ONE_MAX_FILE + (sweep && `export const sweep = ${sweep};`) });
  expect(await pbil('sweep', 'f.ts', ...flags)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  });
  expect(readdirSync(folder)).toEqual(['f.ts']);
});

test('a file with no sweep gets the ready comparison, and a stopped sweep says so', async () => {
  const { path } = workspace({ 'f.ts': ONE_MAX_FILE });
  const controller = new AbortController();
  const onMessage = ({ type }) => type === 'trials' && controller.abort();
  const { plan, trials, stopped } = await sweepFile(
    { file: path('f.ts'), out: { parent: path('.') }, fallback: 'cumulation' },
    { onMessage, signal: controller.signal },
  );
  expect(plan.cells.map(({ options }) => options.cumulation)).toEqual([
    ...Array(5).fill(false),
    ...Array(5).fill(true),
  ]);
  expect([stopped, trials.every(({ evaluations }) => evaluations === 1e6)]).toEqual([true, true]);
});

const T_95_FOR_30_TRIALS = 2.045;

test("a part of the paper's table agrees with the reference", async () => {
  const part = readFileSync('examples/table-1-2017.ts', 'utf8')
    .replace('trials: 50', 'trials: 30')
    .replace(/ +cGA: .*\n/, '')
    .replace('[false, true]', '[true]')
    .replace(/\[1 \/ N.*\]/, '[50 / N]');
  const { cells } = (await workspace({ 'f.ts': part }).pbil('sweep', 'f.ts', '--json')).json;
  expect(cells.map(({ successes }) => successes)).toEqual([30, 30]);
  // Each reference is a mean of 20 trials, so it has a standard error of its own.
  [
    [64_350, 100],
    [58_400, 1200],
  ].forEach(([reference, error], cell) => {
    const { meanEvaluations, intervals } = cells[cell];
    const ownError = (intervals.meanEvaluations.high - meanEvaluations) / T_95_FOR_30_TRIALS;
    expect(ownError).toBeLessThan(0.02 * reference);
    expect(Math.abs(meanEvaluations - reference)).toBeLessThan(3 * Math.hypot(error, ownError));
  });
});
