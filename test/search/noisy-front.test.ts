import fc from 'fast-check';
import { expect, test } from 'vitest';
import { optimize } from '../../src/index.js';
import { bruteFront, frontAlgorithms, knapsack, mutating, ones } from '../support/fronts.js';

const DEVIATION = 2;
const normal = () => Math.sqrt(-2 * Math.log(1 - Math.random())) * Math.cos(2 * Math.PI * Math.random());
const errorOf = (x) => x.reduce((sum, bit, i) => sum + (1 - bit) * (i % 4), 0);
const truthOf = ({ bits }) => errorOf(Array.from(bits, Number));
const mean = (values) => ones(values) / values.length;

/** An exact count against a noisy error, which comes second. */
const selection = {
  bits: 16,
  goal: { features: 'minimize', error: 'minimize' },
  fitness: (x) => ({ features: ones(x), error: errorOf(x) + DEVIATION * normal() }),
};

test.each([true, undefined])(
  'the members are means that luck has not flattered, with noisy %s',
  async (noisy) => {
    const members: any[] = [];
    for (let seed = 1; seed <= 12; seed++) {
      const options = { seed, maxEvaluations: 1111, algorithm: seed === 1 ? 'auto' : 'mutating' };
      const result = await optimize({ ...selection, noisy, algorithms: { mutating } }, options);
      expect(result).toMatchObject({ stopReason: 'maxEvaluations', evaluations: 1111 });
      expect(bruteFront(result.front, selection.goal)).toEqual(result.front);
      expect(result.front).toContainEqual(result.best);
      expect(result.standing).toContain('an estimate of the front under noise');
      if (!noisy) expect(result.notices).toEqual([expect.stringContaining("noisy in 'error'")]);
      members.push(...result.front);
    }
    for (const { samples, standardErrors } of members) {
      expect(samples).toBeGreaterThan(3);
      expect(standardErrors.features).toBe(0);
    }
    const misses = members.map((member) => member.objectives.error - truthOf(member));
    expect(Math.abs(mean(misses))).toBeLessThan(0.1 * DEVIATION);
    const ratio =
      mean(misses.map((miss) => miss ** 2)) /
      mean(members.map(({ standardErrors }) => standardErrors.error ** 2));
    expect(ratio).toBeGreaterThan(0.6);
    expect(ratio).toBeLessThan(1.6);
  },
);

test('a few calls that agree by chance do not pass for precision', async () => {
  const options = { seed: 1, maxEvaluations: 150, algorithm: 'random' };
  const fitness = (x) => ({
    features: parseInt(x.join(''), 2),
    error: DEVIATION * normal() - parseInt(x.join(''), 2),
  });
  const { front } = await optimize({ ...selection, fitness, noisy: true }, options);
  expect(front.length).toBeGreaterThan(15);
  for (const { samples, standardErrors } of front) {
    expect(samples).toBeLessThan(4);
    expect(standardErrors!.error * Math.sqrt(samples!)).toBeGreaterThan(DEVIATION / 3);
  }
});

test('noisy = false keeps single calls, and says that they may be luck', async () => {
  const { front, notices } = await optimize(
    { ...selection, noisy: false },
    { seed: 1, maxEvaluations: 500, algorithm: 'random' },
  );
  expect(front.some(({ samples }) => samples)).toBe(false);
  expect(mean(front.map((member) => member.objectives.error - truthOf(member)))).toBeLessThan(-DEVIATION / 2);
  expect(notices).toEqual([expect.stringMatching(/in 'error', though `noisy` is false/)]);
});

test('slight noise in one objective is named, and costs no repeats', async () => {
  const fitness = (x) => ({
    ...knapsack.fitness(x),
    weight: knapsack.fitness(x).weight + 1e-4 * Math.random(),
  });
  const { front, notices } = await optimize(
    { ...knapsack, fitness },
    { seed: 1, maxEvaluations: 300, algorithm: 'random' },
  );
  expect(front.some(({ samples }) => samples)).toBe(false);
  expect(notices).toEqual([expect.stringContaining("slightly noisy in 'weight'")]);
});

test('a noisy run that stalls measures its front first', async () => {
  const { stopReason, front, evaluations } = await optimize(
    { ...selection, noisy: true },
    { seed: 1, maxStall: 150 },
  );
  expect(stopReason).toBe('maxStall');
  expect(evaluations).toBeLessThan(20_000);
  for (const { samples, evaluation } of front)
    expect([samples! > 1, evaluation > evaluations - 100]).toEqual([true, true]);
});

test('any budget is used exactly, whatever fails or turns infeasible on a repeat', async () => {
  const cases = fc.record({
    seed: fc.nat(1000),
    maxEvaluations: fc.oneof(fc.integer({ min: 2, max: 40 }), fc.integer({ min: 2, max: 400 })),
    algorithm: frontAlgorithms,
    noisy: fc.constantFrom(true, undefined),
    chances: fc.constantFrom([0, 0], [0.2, 0], [0, 0.05], [0, 0.9]),
  });
  await fc.assert(
    fc.asyncProperty(cases, async ({ noisy, chances: [fails, breaks], ...options }) => {
      let calls = 0;
      const fitness = (x) => {
        if (calls++ > 0 && Math.random() < fails) throw new Error('no');
        return { ...selection.fitness(x), violation: calls > 1 && Math.random() < breaks ? 1 : 0 };
      };
      const result = await optimize(
        { ...selection, fitness, noisy, algorithms: { mutating } },
        { ...options, onFailure: 'skip' },
      );
      expect([result.evaluations, calls]).toEqual([options.maxEvaluations, options.maxEvaluations]);
      expect(bruteFront(result.front, selection.goal)).toEqual(result.front);
      if (result.front.length > 0) expect(result.front).toContainEqual(result.best);
      else expect([result.best?.fitness, breaks + fails > 0]).toEqual([null, true]);
    }),
    { numRuns: 80, seed: 1 },
  );
});
