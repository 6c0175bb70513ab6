import { mean, median } from 'simple-statistics';
import { expect, test } from 'vitest';
import { choice, integer, optimize, permutation, real } from '../../src/index.js';
import { criticalT } from '../../src/statistics/estimates.js';
import { gaussian, oneMax, onesIn } from '../support/problems.js';

const seeds = (count: number) => Array.from({ length: count }, (_, seed) => seed + 1);
const goal = 'minimize' as const;

const variables = { size: integer(1, 40), fill: real(0, 1), kind: choice(['list', 'tree', 'hash']) };
const excess = ({ size, fill, kind }) =>
  10 * Math.log2(size / 12) ** 2 + 200 * (fill - 0.7) ** 2 + { list: 25, tree: 12, hash: 0 }[kind];

function tune(seed: number, maxEvaluations: number, noisy?: boolean) {
  const noise = gaussian(seed);
  const fitness = (values) => (100 + excess(values)) * (1 + 0.05 * noise());
  return optimize({ variables, goal, noisy, fitness }, { seed, maxEvaluations });
}

test.each([true, undefined])(
  'with noisy %s, 83 calls come well within one deviation of the noise',
  async (noisy) => {
    const results = await Promise.all(seeds(9).map((seed) => tune(seed, 83, noisy)));
    expect(median(results.map(({ best }) => excess(best!.values)))).toBeLessThan(1.5);
    for (const { best, evaluations } of results) expect([evaluations, best!.samples]).toEqual([83, 8]);
  },
);

test('at a small budget the reported value is unbiased, and its error covers the truth', async () => {
  const results = await Promise.all(seeds(120).map((seed) => tune(seed, 41, seed % 2 ? true : undefined)));
  const errors = results.map(({ best }) => best!.fitness! - 100 - excess(best!.values));
  // One error has a deviation of about 2.6, so their mean has 0.24.
  expect(Math.abs(mean(errors))).toBeLessThan(0.75);
  const covered = results.filter(
    ({ best }, i) => Math.abs(errors[i]) <= criticalT(0.05, best!.samples! - 1) * best!.standardError!,
  );
  expect(covered.length).toBeGreaterThanOrEqual(107);
});

test('ten solutions are kept, each with its count and error, and the answer first', async () => {
  const { top, best } = await tune(1, 157);
  expect(top[0]).toEqual(best);
  expect(new Set(top.map(({ bits }) => bits)).size).toBe(10);
  for (const { samples, standardError, fitness, values } of top) {
    expect(samples).toBeGreaterThanOrEqual(1);
    expect(Math.abs(fitness! - 100 - excess(values))).toBeLessThan(6 * standardError!);
  }
});

test.each([211, 3001])('a lottery does not beat a steady setting in %i calls', async (maxEvaluations) => {
  const problem = {
    variables: { solver: choice(['a', 'b', 'c', 'wild']), depth: integer(1, 5) },
    goal,
    noisy: true,
    fitness: ({ solver, depth }) =>
      solver === 'wild' && depth === 1 ? 3 + 80 * (Math.random() - 0.5) : -depth / 10,
  };
  const results = await Promise.all(seeds(8).map((seed) => optimize(problem, { seed, maxEvaluations })));
  expect(results.map(({ best }) => best!.values!.depth)).toEqual(seeds(8).map(() => 5));
});

test('traps are solved while the noise is small beside their steps', async () => {
  const traps = (x) => seeds(8).reduce((sum, k) => sum + ((oneMax(x.slice(4 * k - 4, 4 * k)) + 1) % 5), 0);
  for (const seed of seeds(3)) {
    const fitness = (x) => traps(x) + 0.3 * Math.random();
    const { best } = await optimize(
      { bits: 32, goal, noisy: true, fitness },
      { seed, maxEvaluations: 15_001 },
    );
    expect(onesIn(best!.bits)).toBe(32);
  }
});

test('a tour is walked to its optimum while the noise is small beside its steps', async () => {
  const length = ({ tour }) =>
    tour.reduce((sum, at, i) => sum + Math.abs(Math.sin((Math.PI * (at - tour.at(i - 1))) / 24)), 0);
  for (const seed of seeds(3)) {
    const { best } = await optimize(
      {
        variables: { tour: permutation(24) },
        goal,
        noisy: true,
        fitness: (v) => length(v) + 0.1 * Math.random(),
      },
      { seed, maxEvaluations: 5003 },
    );
    expect(length(best!.values!)).toBeCloseTo(24 * Math.sin(Math.PI / 24), 9);
  }
});

test('averaging takes numbers far below the noise', async () => {
  const bowl = ({ a, b, c }) => (a - 0.3) ** 2 + (a + b) ** 2 + (b - c + 0.5) ** 2;
  const box = { a: real(-1, 1), b: real(-1, 1), c: real(-1, 1) };
  for (const seed of seeds(3)) {
    const noise = gaussian(seed);
    const { best } = await optimize(
      { variables: box, goal, noisy: true, fitness: (values) => bowl(values) + 0.1 * noise() },
      { seed, maxEvaluations: 8009, methods: ['learning', 'adapting', 'walking'] },
    );
    expect(bowl(best!.values!)).toBeLessThan(0.002);
  }
});

test.each([13, 47, 83])(
  'an optimum on a constraint gives a feasible answer in %i calls',
  async (maxEvaluations) => {
    const problem = {
      variables: { a: real(0, 1), b: real(0, 1) },
      goal,
      noisy: true,
      fitness: ({ a, b }) => 0.1 * Math.random() - a - b,
      violation: ({ a, b }) => a * a + b * b - 0.6,
    };
    for (const seed of seeds(12)) {
      const { values } = (await optimize(problem, { seed, maxEvaluations })).best!;
      expect(values!.a ** 2 + values!.b ** 2).toBeLessThanOrEqual(0.6);
    }
  },
);

test('a batch too large for the budget leaves a tenth to the final measurement', async () => {
  const fitness = (values) => excess(values) + 9 * Math.random();
  const { best } = await optimize(
    { variables, goal, noisy: true, fitness },
    { seed: 1, maxEvaluations: 119, batchSize: 64 },
  );
  expect(best!.samples).toBe(11);
});

test('noisy = false is obeyed, with one notice and no proof', async () => {
  const fitness = (x) => oneMax(x) + 5 * Math.random();
  const result = await optimize({ bits: 5, goal, noisy: false, fitness }, { seed: 1 });
  expect(result).toMatchObject({
    stopReason: 'converged',
    standing: expect.stringContaining('not proved'),
    notices: [expect.stringContaining('though `noisy` is false')],
  });
  expect([result.best!.samples, result.evaluations < 50]).toEqual([undefined, true]);
});
