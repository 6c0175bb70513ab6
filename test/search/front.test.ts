import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Front } from '../../src/algorithms/archive/front.js';
import { integer, optimize, Optimizer, real } from '../../src/index.js';
import { recordedEvaluations } from '../../src/records/evaluations.js';
import { formatBits } from '../../src/space/bits.js';
import { Population } from '../../src/space/population.js';
import { Random } from '../../src/space/random.js';
import { bruteFront, frontAlgorithms, knapsack, mutating, ones } from '../support/fronts.js';

const bitsOf = (front) => front.map(({ bits }) => bits).sort();

/** Runs a problem, and gives the events and the feasible calls too. */
async function watched(problem, options) {
  const [events, calls]: any[][] = [[], []];
  const fitness = (x) => {
    const returned = problem.fitness(x);
    const { violation = 0, ...objectives } = returned;
    if (violation <= 0) calls.push({ bits: formatBits(x), objectives });
    return returned;
  };
  const result: any = await optimize({ ...problem, fitness }, options, {
    onEvent: (event) => events.push(event),
  });
  return { result, events, calls };
}

describe('the front', () => {
  test('is every evaluated solution that nothing beats, ties included, and the log has each call', async () => {
    const cases = fc.record({
      count: fc.integer({ min: 2, max: 5 }),
      bits: fc.constantFrom(3, 9, 20),
      seed: fc.nat(1000),
      maxEvaluations: fc.integer({ min: 1, max: 300 }),
      algorithm: frontAlgorithms,
      rule: fc.constantFrom('none', 'exported', 'returned', 'throws'),
    });
    await fc.assert(
      fc.asyncProperty(cases, async ({ count, bits, rule, ...options }) => {
        const random = new Random(options.seed);
        const names = ['a', 'fitness', 'b c', 'constructor', '7'].slice(0, count);
        const goal = Object.fromEntries(
          names.map((name) => [name, random.below(2) ? 'minimize' : 'maximize']),
        );
        const weights = names.map(() => Array.from({ length: bits }, () => random.below(4) - 1));
        const breaks = (x) => x[0] * x[1];
        const fitness = (x) => {
          if (rule === 'throws' && breaks(x) && x[2]) throw new Error('no');
          const sums = names.map((name, k) => [name, weights[k].reduce((sum, w, i) => sum + w * x[i], 0)]);
          return { ...Object.fromEntries(sums), ...(rule === 'returned' && { violation: breaks(x) }) };
        };
        const problem = {
          bits,
          goal,
          fitness,
          algorithms: { mutating },
          ...(rule === 'exported' && { violation: breaks }),
        };
        const start = rule === 'throws' ? { start: '0'.repeat(bits) } : {};
        const { result, events, calls } = await watched(
          { ...problem, ...start },
          { ...options, onFailure: 'skip' },
        );
        const expected = bruteFront(calls, goal);
        expect(bitsOf(result.front)).toEqual(bitsOf(expected));
        for (const { bits, objectives } of result.front)
          expect(objectives).toEqual(expected.find((call) => call.bits === bits).objectives);
        if (calls.length > 0) expect(result.front).toContainEqual(result.best);

        const objectives = Object.keys(goal).map((name) => ({ name, goal: goal[name] as any }));
        const evaluations = events.filter(({ type }) => type === 'evaluations');
        const logged = Array.from(recordedEvaluations({ start: { bits, objectives }, evaluations }));
        expect(logged.flatMap((each) => (each.objectives ? [each.objectives] : []))).toEqual(
          calls.map((call) => Object.values(call.objectives)),
        );
      }),
      { numRuns: 60, seed: 1 },
    );
  });

  test.each([2, 3])('of %i objectives is thinned evenly past its size, and keeps its ends', (count) => {
    const [front, random] = [new Front(count, 100), new Random(count)];
    const points = Array.from({ length: 3000 }, (_, i) => {
      // Crowded in one corner, and each objective on a scale of its own.
      const shares = Array.from({ length: count }, (_, k) => random.uniform() ** (k + 1));
      const sum = shares.reduce((a, b) => a + b);
      const costs = shares.map((share, k) => (1000 ** k * share) / sum);
      front.offer(new Population(Uint8Array.from(i.toString(2).padStart(12, '0'), Number), 12), 0, costs, i);
      return costs;
    });
    const { members, isThinned } = front.shown();
    expect([members.length, isThinned]).toEqual([100, true]);
    for (let k = 0; k < count; k++) {
      for (const end of [Math.min, Math.max])
        expect(end(...members.map(({ costs }) => costs[k]))).toBe(end(...points.map((costs) => costs[k])));
    }
    const distance = (a, b) => Math.hypot(...a.map((cost, k) => (cost - b[k]) / 1000 ** k));
    const farthest = Math.max(
      ...points.map((point) => Math.min(...members.map(({ costs }) => distance(costs, point)))),
    );
    // About the spacing of 100 points on a grid over the line or the triangle.
    expect(farthest).toBeLessThan(count === 2 ? 0.015 : 0.11);
  });

  test('is exact at 1,000 members, and says when it is thinned', async () => {
    const run = (most) =>
      optimize(
        {
          variables: { n: integer(1, most) },
          goal: { a: 'minimize', b: 'maximize' },
          fitness: ({ n }) => ({ a: n, b: n }),
        },
        { seed: 1, algorithm: 'random', maxEvaluations: 15_000 },
      );
    const [full, over] = [await run(1000), await run(1001)];
    expect([full.front.length, full.frontThinned]).toEqual([1000, undefined]);
    expect([over.front.length, over.frontThinned]).toEqual([1000, true]);
    expect([over.front[0].values, over.front[999].values]).toEqual([{ n: 1 }, { n: 1001 }]);
    expect(full.standing).not.toContain('thinned');
    expect(over.standing).toContain('thinned to 1,000');
  });

  test.each([false, true])('does not depend on units or directions, with noisy %s', async (noisy) => {
    const run = (goal, valueUnit, weightUnit) => {
      const fitness = (x) => {
        const { value, weight } = knapsack.fitness(x);
        return { value: valueUnit * (value + (noisy ? 8 * Math.random() : 0)), weight: weightUnit * weight };
      };
      return optimize({ bits: knapsack.bits, goal, fitness, noisy }, { seed: 2, maxEvaluations: 120 });
    };
    const plain = await run(knapsack.goal, 1, 1);
    const scaled = await run({ value: 'minimize', weight: 'maximize' }, -(2 ** 40), -(2 ** -30));
    expect(bitsOf(scaled.front)).toEqual(bitsOf(plain.front));
    expect(scaled.best?.bits).toBe(plain.best?.bits);
  });

  test('holds a solution once, whatever string an algorithm gives for it', async () => {
    const strings = ({ bits, random }) => ({
      ask: () => [Array.from({ length: bits }, () => +(random() < 0.5))],
      tell() {},
    });
    const { front } = await optimize(
      {
        variables: { n: integer(1, 5) },
        goal: { a: 'min', b: 'max' },
        fitness: ({ n }) => ({ a: n, b: n }),
        algorithms: { strings },
      },
      { seed: 1, algorithm: 'strings', maxEvaluations: 200 },
    );
    expect(front.map(({ values }) => values?.n)).toEqual([1, 2, 3, 4, 5]);
  });
});

describe('a run with several objectives', () => {
  test('stalls when the front gains no point, whatever ties come', async () => {
    const fitness = (x) => ({ a: ones(x.slice(0, 4)), b: ones(x.slice(0, 4)) });
    const { result, calls } = await watched(
      { bits: 30, goal: { a: 'min', b: 'max' }, fitness },
      { seed: 1, maxStall: 77 },
    );
    const gainedAt =
      1 +
      calls.findLastIndex(
        (call, i) => calls.findIndex((each) => each.objectives.a === call.objectives.a) === i,
      );
    expect(result).toMatchObject({ stopReason: 'maxStall', evaluations: gainedAt + 77 });
    expect(result.standing).toBe('the front so far, with no new point in the last 77 evaluations');
  });

  test.each([
    [{}, 'proved to be the whole front, all 32 strings tried'],
    [{ hold: { 0: 1 } }, 'proved to be the whole front, all 16 strings tried'],
    [{ onFailure: 'skip' }, 'the front so far: all 32 strings tried, but 1 call failed'],
  ])('says what trying every solution proves, with %j', async (options: any, standing) => {
    const fitness = (x) =>
      options.onFailure && ones(x) === 5 ? { value: NaN, weight: 0 } : knapsack.fitness(x);
    expect((await optimize({ ...knapsack, bits: 5, fitness }, { seed: 1, ...options })).standing).toContain(
      standing,
    );
  });

  test('begins with start, and keeps what is held', async () => {
    const start = '1'.repeat(knapsack.bits);
    const given = await optimize({ ...knapsack, start }, { seed: 1, maxEvaluations: 50 });
    expect(given.front[0]).toMatchObject({ bits: start, evaluation: 1 });
    const held = await optimize(
      { ...knapsack, start },
      { seed: 1, maxEvaluations: 100, hold: { 0: 0, 3: 1 } },
    );
    expect(held.front.length).toBeGreaterThan(5);
    for (const { bits } of held.front) expect(bits).toMatch(/^0..1/);
  });

  test.each([false, true])(
    'gives the nearest miss where nothing is feasible, with noisy %s',
    async (noisy) => {
      const result = await optimize(
        { ...knapsack, noisy, violation: (x) => 1 + x[0] + x[1] },
        { seed: 1, maxEvaluations: 99 },
      );
      expect(result).toMatchObject({ front: [], evaluations: 99, best: { fitness: null, violation: 1 } });
      expect(result.best).not.toHaveProperty('objectives');
    },
  );

  test("gives the amounts of the balanced member's rules", async () => {
    const violation = (x) => ({ count: ones(x) - 12, light: knapsack.fitness(x).weight - 99 });
    const { best } = await optimize(
      { ...knapsack, violation },
      { seed: 1, algorithm: 'random', maxEvaluations: 900 },
    );
    expect(best?.violations).toEqual(violation(Array.from(best!.bits, Number)));
  });

  test('sees no tie where only the first objective is level', async () => {
    const fitness = (x) => ({ level: 1, count: ones(x) });
    const problem = { bits: 30, goal: { level: 'min', count: 'min' }, fitness, start: '0'.repeat(30) };
    expect((await optimize(problem, { seed: 1, algorithm: 'random', maxEvaluations: 500 })).notices).toEqual(
      [],
    );
  });

  test('ends the same with concurrency', async () => {
    const slow = { ...knapsack, fitness: async (x) => knapsack.fitness(x) };
    const options = { seed: 1, maxEvaluations: 133, batchSize: 10 };
    expect((await optimize(slow, { ...options, concurrency: 4 })).front).toEqual(
      (await optimize(knapsack, options)).front,
    );
  });

  test('tells an algorithm of your own all the costs', async () => {
    const told: unknown[] = [];
    const mine = ({ objectives }) => ({
      ask: () => [[0], [1]],
      tell: (...scores) => void told.push(objectives, ...scores),
    });
    const fitness = (x) => ({ a: 2, b: 3, violation: x[0] });
    await optimize(
      { bits: 1, goal: { a: 'min', b: 'max' }, fitness, algorithms: { mine } },
      { algorithm: 'mine', maxEvaluations: 2 },
    );
    // prettier-ignore
    expect(told).toEqual([2, [2, Infinity], [0, 1], [[2, -3], [Infinity, Infinity]]]);
  });

  test('asks for the same strings in an Optimizer', async () => {
    const options = { seed: 3, maxEvaluations: 60 };
    const optimizer = new Optimizer({ bits: knapsack.bits, goal: knapsack.goal, ...options });
    const asked = new Set<string>();
    while (asked.size < 60) {
      const strings = optimizer.ask();
      for (const string of strings) asked.add(formatBits(string));
      optimizer.tell(strings.map(knapsack.fitness));
    }
    const ran = new Set((await watched(knapsack, options)).calls.map(({ bits }) => bits));
    expect([...ran]).toEqual([...asked].slice(0, ran.size));
    expect(() => optimizer.tell(optimizer.ask().map(() => ({ value: 1 })))).toThrow(
      "string 0 does not fit: you gave no 'weight'",
    );
  });

  const goal = { error: 'min', size: 'min' };
  test.each([
    [{ fitness: () => ({ error: 1 }) }, "returned no 'size'"],
    [{ fitness: () => ({ error: 1, sise: 1 }) }, "'sise', which goal does not name. Did you mean 'size'?"],
    [{ fitness: () => ({ error: 1, size: '3' }) }, "as 'size', but an objective must be a finite number"],
    [{ fitness: () => ({ error: NaN, size: 3 }) }, "NaN as 'error'"],
    [{ fitness: () => ({ error: Infinity, size: 3 }) }, "Infinity as 'error'"],
    [{ fitness: () => [1, 2] }, 'it must return { error, size }'],
    [{ goal: { a: 'min', toString: 'min' }, fitness: () => ({ a: 1 }) }, "returned no 'toString'"],
    [{ goal: 'min' }, "goal = { error: 'minimize', size: 'minimize' }"],
    [
      { goal: 'min', fitness: () => ({ a: 1, 'b c': 2, violation: 0 }) },
      "goal = { a: 'minimize', 'b c': 'minimize' }",
    ],
    [{ goal: { error: 'min', size: 'small' } }, "The goal of 'size' must be"],
    [{ goal: { error: 'min' } }, "For one, write goal = 'min'"],
    [{ goal: { error: 'min', ['__proto__']: 'min' } }, "cannot be named '__proto__'"],
    [{ goal: { error: 'min', violation: 'min' } }, "cannot be named 'violation'"],
    [{ target: 0 }, 'A target is a value of one objective'],
    [{ options: { algorithm: 'umda' } }, 'umda ranks solutions by one objective'],
    [
      { bits: undefined, variables: { x: real(0, 1) }, options: { algorithm: 'cma' } },
      'cma ranks solutions by one',
    ],
  ])('names the mistake in %j', async (members, message) => {
    const problem: any = { bits: 4, goal, fitness: () => ({ error: 1, size: 2 }), ...members };
    await expect(optimize(problem, { maxEvaluations: 20 })).rejects.toThrow(message);
  });
});
