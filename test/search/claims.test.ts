import { randomInt } from 'node:crypto';
import { expect, test } from 'vitest';
import { runFile, sweepFile } from '../../dist/node.cjs';
import { choice, integer, list, optimize, real } from '../../src/index.js';
import { oneMax } from '../support/problems.js';
import { workspace } from '../support/workspace.js';

const goal = 'maximize' as const;
const seeds = (count: number) => Array.from({ length: count }, (_, seed) => seed);
const variables = { lanes: integer(1, 9), mode: choice(['a', 'b', 'c']) };
const oneRandomSetting = ({ lanes, mode }) => (lanes === 1 && mode === 'c' ? -Math.random() : lanes);

test.each([
  ['a coarse estimate', { fitness: ({ lanes }) => Number(Math.random() < 0.9 + lanes / 100) }],
  ['one random setting', { fitness: oneRandomSetting }],
  ['a draw after an await', { fitness: async (values) => (await 0, oneRandomSetting(values)) }],
  ['a random violation', { fitness: () => 0, violation: () => Math.ceil(Math.random() * 1.001) }],
  ['a violation from another source', { fitness: () => 0, violation: () => 1 + randomInt(1e9) }],
])('%s proves nothing', async (_name, members) => {
  const { random } = Math;
  for (const seed of seeds(30)) {
    const result = await optimize({ variables, goal, ...members }, { seed, maxEvaluations: 200 });
    expect(result.stopReason).not.toBe('exhausted');
    expect(result.standing ?? '').not.toMatch(/^proved/);
  }
  expect(Math.random).toBe(random);
});

test('a draw on a worker thread counts too', async () => {
  const { path } = workspace({
    'f.ts': `export const bits = 4, goal = 'max';
export const fitness = (x) => (x.includes(1) ? x[0] + x[1] : -Math.random());`,
  });
  expect(await runFile({ file: path('f.ts'), options: { seed: 1, workers: 2 } })).toMatchObject({
    stopReason: 'converged',
    standing: expect.stringContaining('all 16 strings tried, but the function is random'),
  });
});

test('the answer itself is scored again before a proof', async () => {
  for (const seed of seeds(10)) {
    const calls: string[] = [];
    const fitness = (x) => (calls.push(x.join('')), x.join('') === '0110101' ? 9 : -oneMax(x));
    const { standing } = await optimize({ bits: 7, goal, fitness }, { seed });
    expect(standing).toBe('proved optimal, all 128 strings tried');
    expect(calls.filter((bits) => bits === '0110101').length).toBeGreaterThan(1);
  }
});

test.each([
  [real(0, 1, { bits: 4 }), 'converged'],
  [list(2, real(0, 1, { bits: 2 })), 'converged'],
  [real(0, 1, { step: 0.125 }), 'exhausted'],
])('trying all of %j ends as %s', async (x, stopReason) => {
  const result = await optimize({ variables: { x }, goal, fitness: () => 1 }, { seed: 1 });
  expect([result.stopReason, result.standing!.startsWith('proved')]).toEqual([
    stopReason,
    stopReason === 'exhausted',
  ]);
});

test('a flaky value does not meet the target', async () => {
  const fitness = (x) => (Math.random() < 0.01 ? 60 : oneMax(x));
  for (const seed of seeds(20)) {
    const problem = { bits: 60, goal, target: 60, fitness };
    const { stopReason, best } = await optimize(problem, { seed, maxEvaluations: 3000 });
    if (stopReason === 'target') expect(best!.bits).toBe('1'.repeat(60));
    else expect(best!.samples).toBeGreaterThan(1);
  }
});

test("the confirming call is counted, but is no part of a trial's runtime", async () => {
  const problem = { bits: 30, goal, target: 30, fitness: oneMax };
  const { path } = workspace({
    'f.ts': `export const bits = 30, goal = 'max', target = 30, options = { algorithm: 'rls' }, sweep = { trials: 3 };
export const fitness = (x) => x.reduce((ones, bit) => ones + bit);`,
  });
  const { trials } = await sweepFile({ file: path('f.ts'), out: { path: path('out') } });
  expect(trials).toHaveLength(3);
  for (const { seed, evaluations } of trials) {
    const run = await optimize(problem, { algorithm: 'rls', seed });
    expect([run.best!.evaluation, run.evaluations]).toEqual([evaluations, evaluations + 1]);
  }
});

test('a later value withdraws a model that it contradicts', async () => {
  const fitness = (x) => oneMax(x.subarray(0, 14)) + (oneMax(x.subarray(14, 27)) === 13 ? 40 : 0);
  let found = 0;
  for (const seed of seeds(8)) {
    const { best, linkage } = await optimize({ bits: 30, goal, fitness }, { seed, maxEvaluations: 60_000 });
    if (best!.fitness! < 40) continue;
    found++;
    expect(linkage?.idle ?? []).not.toContain(20);
  }
  expect(found).toBeGreaterThan(3);
});

test('the library credits a start to the user', async () => {
  const problem = { bits: 30, goal, fitness: oneMax, start: '1'.repeat(30) };
  const { standing } = await optimize(problem, { seed: 1, maxEvaluations: 20_000 });
  expect(standing).toMatch(/^given as a start/);
});

test('whoever skips failures gets the whole budget', async () => {
  let calls = 0;
  const fitness = (x) => (++calls <= 150 ? NaN : oneMax(x));
  expect(
    await optimize({ bits: 40, goal, fitness }, { seed: 1, maxEvaluations: 400, onFailure: 'skip' }),
  ).toMatchObject({ stopReason: 'maxEvaluations', evaluations: 400, failedEvaluations: 150 });
});
