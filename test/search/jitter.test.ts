import { median } from 'simple-statistics';
import { expect, test } from 'vitest';
import { sweepFile } from '../../dist/node.cjs';
import { choice, flag, integer, optimize, real } from '../../src/index.js';
import { ALGORITHMS, oneMax } from '../support/problems.js';
import { workspace } from '../support/workspace.js';

const seeds = (count: number) => Array.from({ length: count }, (_, seed) => seed);
const slightNotice = [expect.stringContaining('slightly noisy')];
const shaken = (value: number, width: number) => value + width * (Math.random() - 0.5);

test('a timing that jitters in its sixth digit is tuned as well as a steady one', async () => {
  const variables = {
    pool: integer(1, 40),
    page: integer(8, 2048, { log: true }),
    fill: real(0.2, 1),
    index: choice(['list', 'tree', 'hash']),
    pinned: flag(),
  };
  const excess = ({ pool, page, fill, index, pinned }) =>
    9 * Math.log2(pool / 14) ** 2 +
    4 * Math.log2(page / 256) ** 2 +
    150 * (fill - 0.65) ** 2 +
    { list: 30, tree: 8, hash: 0 }[index] +
    (pinned ? 0 : 10);
  const runs = (width: number) =>
    Promise.all(
      seeds(7).map((seed) =>
        optimize(
          { variables, goal: 'minimize', fitness: (values) => shaken(200 + excess(values), width) },
          { seed, maxEvaluations: 103 },
        ),
      ),
    );
  const [steady, jittery] = [await runs(0), await runs(0.001)];
  const typical = (results) => median(results.map(({ best }) => excess(best.values)));
  expect(typical(jittery)).toBeLessThan(2 * typical(steady) + 0.001);
  for (const { notices, twoScores, jitter, top } of jittery) {
    expect([notices, twoScores, top.length]).toEqual([slightNotice, undefined, 10]);
    expect(jitter).toBeLessThanOrEqual(0.001);
  }
});

test('the rounding of a running total leaves a search as good as it was', async () => {
  const loads = seeds(48).map((i) => 3e4 * Math.cos(i * i + 1));
  const imbalance = (x) => Math.abs(loads.reduce((sum, load, i) => sum + load * x[i], -777));
  const runningTotal = () => {
    let [last, sum] = [new Uint8Array(48), -777];
    return (x) => {
      loads.forEach((load, i) => (sum += load * (x[i] - last[i])));
      last = x;
      return Math.abs(sum);
    };
  };
  const runs = (create) =>
    Promise.all(
      seeds(9).map((seed) =>
        optimize({ bits: 48, goal: 'minimize', fitness: create() }, { seed, maxEvaluations: 4001 }),
      ),
    );
  const [exact, rounded] = [await runs(() => imbalance), await runs(runningTotal)];
  const typical = (results) => median(results.map(({ best }) => imbalance([...best.bits].map(Number))));
  expect(typical(rounded)).toBeLessThan(3 * typical(exact));
  expect(rounded.filter(({ twoScores }) => twoScores)).toEqual([]);
  expect(rounded.filter(({ jitter }) => jitter)).not.toEqual([]);
});

test.each(ALGORITHMS)('%s lists ten different solutions under slight noise', async (algorithm) => {
  const { top, notices } = await optimize(
    { bits: 12, goal: 'maximize', fitness: (x) => shaken(oneMax(x), 1e-5) },
    { algorithm, seed: 1, maxEvaluations: 3001 },
  );
  expect(notices).toEqual(slightNotice);
  expect(new Set(top.map(({ bits }) => bits)).size).toBe(10);
  const scores = top.map(({ fitness }) => fitness!);
  expect(scores).toEqual(scores.toSorted((a, b) => b - a));
});

test('slight noise from any source proves nothing', async () => {
  let calls = 0;
  const fitness = (x) => oneMax(x) + 1e-7 * Math.sin(++calls);
  expect(await optimize({ bits: 6, goal: 'maximize', fitness }, { seed: 1 })).toMatchObject({
    stopReason: 'converged',
    best: { bits: '111111' },
    standing: expect.stringMatching(/not proved optimal: all 64 strings tried, but .* slightly noisy/),
  });
});

test.each([
  [1e-6, 'target'],
  [-1e-6, 'maxEvaluations'],
])('a target that a repeat passes by %d ends the run as %s', async (margin, stopReason) => {
  const seen = new Set<string>();
  const fitness = (x) => oneMax(x) + (seen.has(x.join('')) ? margin : (seen.add(x.join('')), 2e-6));
  expect(
    await optimize({ bits: 30, goal: 'maximize', target: 30, fitness }, { seed: 1, maxEvaluations: 2003 }),
  ).toMatchObject({ stopReason, best: { bits: '1'.repeat(30) }, notices: slightNotice });
});

test('noise that starts slight and grows makes the run a noisy one', async () => {
  let calls = 0;
  const fitness = (x) => shaken(oneMax(x), ++calls < 500 ? 1e-6 : 4);
  const result = await optimize({ bits: 40, goal: 'maximize', fitness }, { seed: 1, maxEvaluations: 3001 });
  expect(result.notices).toEqual([expect.stringContaining('The function is noisy')]);
  expect([result.jitter, result.best!.samples! > 1]).toEqual([undefined, true]);
});

test.each([
  ['unseen rounding', 'sum += 1000 * Math.sin(i + 1) * (x[i] - last[i])'],
  ['a slow drift', 'sum += 1000 * Math.sin(i + 1) * (x[i] - last[i]) + 1e-10'],
])('a run with %s can be resumed', async (_name, step) => {
  const { pbil } = workspace({
    'f.ts': `export const bits = 40, goal = 'min';
let last = new Uint8Array(bits), sum = 0;
export function fitness(x) { for (let i = 0; i < bits; i++) ${step}; last = x; return Math.abs(sum - 99); }`,
  });
  await pbil('run', 'f.ts', '--seed', '1', '--max-evaluations', '1100', '--log', 'a.jsonl');
  expect((await pbil('resume', 'a.jsonl', '--max-evaluations', '1200', '--json')).json.evaluations).toBe(
    1200,
  );
});

test('a sweep says that it met slight noise', async () => {
  const { path } = workspace({
    'f.ts': `export const bits = 20, goal = 'max', options = { maxEvaluations: 70 }, sweep = { trials: 3 };
export const fitness = (x) => x.reduce((ones, bit) => ones + bit, Math.random() / 1e6);`,
  });
  const { summary } = await sweepFile({ file: path('f.ts'), out: { path: path('out') } });
  expect(summary.noise).toContain('slightly noisy: in 3 of 3 trials');
});
