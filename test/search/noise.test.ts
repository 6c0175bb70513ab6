import { mean, sampleStandardDeviation } from 'simple-statistics';
import { expect, test } from 'vitest';
import { analyze, optimize } from '../../src/index.js';
import { ALGORITHMS, gaussian, oneMax, onesIn } from '../support/problems.js';

async function noisyRun(seed: number, options, extra = {}) {
  const noise = gaussian(seed);
  let calls = 0;
  const fitness = (x) => (calls++, oneMax(x) + 3 * noise());
  const result = await optimize(
    { bits: 30, goal: 'maximize', noisy: true, fitness, ...extra },
    { seed, ...options },
  );
  if (!('violation' in extra)) expect(result.evaluations).toBe(calls);
  return result;
}

function expectUnbiased(results) {
  const scores = results.map(({ best }) => (best.fitness - onesIn(best.bits)) / best.standardError);
  expect(Math.abs(mean(scores))).toBeLessThan(3.5 / Math.sqrt(scores.length));
  expect(sampleStandardDeviation(scores)).toBeCloseTo(1, 0.4);
}

const seeds = (count: number) => Array.from({ length: count }, (_, seed) => seed);

test.each(ALGORITHMS)(
  '%s reports an unbiased value with a true standard error, inside the budget',
  async (algorithm) => {
    const results = await Promise.all(
      seeds(200).map((seed) => noisyRun(seed, { algorithm, maxEvaluations: 1003 })),
    );
    expect(new Set(results.map(({ evaluations, stopReason }) => `${stopReason} ${evaluations}`))).toEqual(
      new Set(['maxEvaluations 1003']),
    );
    expectUnbiased(results);
    expect(mean(results.map(({ best }) => onesIn(best!.bits)))).toBeGreaterThan(17);
  },
);

test('a lucky sample does not stop a run, and the value at a target stop is unbiased too', async () => {
  const results = await Promise.all(
    seeds(200).map((seed) => noisyRun(seed, { maxEvaluations: 50_000 }, { target: 30 })),
  );
  expect(results.filter(({ stopReason }) => stopReason === 'target').length).toBeGreaterThan(180);
  expect(mean(results.map(({ best }) => onesIn(best!.bits)))).toBeGreaterThan(29.8);
  expectUnbiased(results);
});

test.each([
  [{ maxStall: 300 }, 'maxStall'],
  [{ margin: 0 }, 'converged'],
  [{ maxSeconds: 0.05, maxEvaluations: Infinity }, 'maxSeconds'],
])('with %j the run ends on a measurement', async (options, stopReason) => {
  const result = await noisyRun(1, options);
  expect(result.stopReason).toBe(stopReason);
  expect(result.best!.samples).toBeGreaterThanOrEqual(3);
});

test.each([1, 2, 5, 21, 64])('a budget of %i still gives a measured answer', async (maxEvaluations) => {
  expect(await noisyRun(1, { maxEvaluations })).toMatchObject({
    evaluations: maxEvaluations,
    best: { evaluation: maxEvaluations },
  });
});

test.each(ALGORITHMS)('under a constraint, the answer of %s is feasible', async (algorithm) => {
  for (const seed of seeds(10)) {
    const { best } = await noisyRun(
      seed,
      { algorithm, maxEvaluations: 2000 },
      { violation: (x) => oneMax(x) - 14 },
    );
    expect([best!.violation, onesIn(best!.bits) <= 14, best!.samples! > 20]).toEqual([0, true, true]);
  }
});

test.each(ALGORITHMS)(
  '%s notices noise that was not declared, and none where there is none',
  async (algorithm) => {
    const noise = gaussian(1);
    const run = (bits, fitness) =>
      optimize({ bits, goal: 'maximize', fitness }, { algorithm, seed: 1, maxEvaluations: 20_000 });
    expect((await run(9, (x) => oneMax(x) + noise() / 10)).twoScores).toHaveLength(2);
    expect(
      (await run(203, (x) => x.reduce((sum, bit, i) => sum + bit * Math.sqrt(i), 0))).twoScores,
    ).toBeUndefined();
  },
);

test('the analysis of a noisy function claims nothing exact', async () => {
  const noise = gaussian(1);
  const subject = analyze({
    bits: 2,
    goal: 'maximize',
    noisy: true,
    fitness: (x) => x[0] + noise(),
    options: { selectionSize: 1, seed: 1 },
  });
  expect(await subject.ask('summary', {})).toMatchObject({
    exhaustive: false,
    linear: null,
    dominance: ['oneOnAverage', 'undecided'],
  });
  expect((await subject.ask('step', {})).exact).toBe(false);
});

test.each(ALGORITHMS)('%s goes on as noisy, and reports no false success', async (algorithm) => {
  const results = await Promise.all(
    seeds(100).map((seed) =>
      noisyRun(seed, { algorithm, maxEvaluations: 3000 }, { noisy: undefined, target: 30 }),
    ),
  );
  expectUnbiased(results);
  const successes = results.filter(({ stopReason }) => stopReason === 'target');
  expect(successes.filter(({ best }) => onesIn(best!.bits) < 28)).toEqual([]);
  for (const { notices } of results)
    expect(notices).toEqual([expect.stringContaining('The function is noisy')]);
});

test('a lucky first string is checked before it can end the run', async () => {
  const values = [50];
  const fitness = () => values.pop() ?? 0;
  const result = await optimize({ bits: 9, goal: 'maximize', target: 50, fitness }, { maxEvaluations: 100 });
  expect(result).toMatchObject({ stopReason: 'maxEvaluations', twoScores: [50, 0], best: { fitness: 0 } });
});

test.each(ALGORITHMS)(
  '%s spends at most 2 of its first 100 evaluations on checks, and allows for rounding',
  async (algorithm) => {
    const seen = new Set<string>();
    let calls = 0;
    const fitness = (x) => (
      seen.add(x.join('')),
      1e6 * (oneMax(x) + 1) * (1 + (++calls % 7) * Number.EPSILON)
    );
    const result = await optimize(
      { bits: algorithm === 'gomea' ? 2000 : 50_000, goal: 'maximize', fitness },
      { algorithm, seed: 1, maxEvaluations: 100 },
    );
    expect([result.twoScores, calls]).toEqual([undefined, 100]);
    expect(seen.size).toBeGreaterThanOrEqual(98);
  },
);

test("a noisy run repeats from its seed, and the caller's Math.random is left as it was", async () => {
  const { random } = Math;
  const fitness = (x) => oneMax(x) + Math.random();
  const bestOf = async (seed) =>
    (await optimize({ bits: 20, goal: 'maximize', fitness }, { seed, maxEvaluations: 500 })).best;
  const [first, again, other] = await Promise.all([1, 1, 2].map(bestOf));
  expect(again).toEqual(first);
  expect(other!.fitness).not.toBe(first!.fitness);
  expect(Math.random).toBe(random);
});
