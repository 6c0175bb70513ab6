import { describe, expect, it } from 'vitest';
import { integer, optimize, permutation, real } from '../../src/index.js';
import { Random } from '../../src/space/random.js';

const variables = { a: real(0, 10), b: real(0, 10), c: real(0, 10) };
type Point = Record<keyof typeof variables, number>;
const bowl = ({ a, b, c }: Point): number => (a - 7) ** 2 + 2 * (b - 2) ** 2 + (c - 4 + (a - 7) / 2) ** 2;

function pastPoints(count: number): Point[] {
  const random = new Random(5);
  const draw = (): number => Math.round(1000 * random.uniform()) / 100;
  return Array.from({ length: count }, () => ({ a: draw(), b: draw(), c: draw() }));
}
const history = pastPoints(60).map((point) => ({ ...point, fitness: bowl(point) }));

describe('history', () => {
  it('lets 12 calls find what 12 calls alone miss', async () => {
    const problem = { variables, goal: 'minimize', fitness: bowl } as const;
    const options = { maxEvaluations: 12, seed: 1 };
    const [alone, taught] = [
      await optimize(problem, options),
      await optimize({ ...problem, history }, options),
    ];
    expect(taught.evaluations).toBe(12);
    expect(alone.best?.fitness).toBeGreaterThan(1);
    expect(taught.best?.fitness).toBeLessThan(0.05);
  });

  it('teaches the model of an ordering', async () => {
    const fitness = ({ order }) => order.reduce((sum, item, place) => sum + Math.abs(item - place), 0);
    const problem = { variables: { order: permutation(8) }, goal: 'minimize', fitness } as const;
    const random = new Random(3);
    const past = Array.from({ length: 60 }, () => {
      const order = [...Array(8).keys()]
        .map((item) => [random.uniform(), item])
        .sort()
        .map(([, item]) => item);
      return { order, fitness: fitness({ order }) };
    });
    expect(Math.min(...past.map((row) => row.fitness))).toBeGreaterThan(4);
    const { best } = await optimize({ ...problem, history: past }, { maxEvaluations: 12, seed: 1 });
    expect(best?.fitness).toBe(0);
  });
});

describe('given scores', () => {
  const peak = ({ n }) => -Math.abs(n - 6);
  const rowsOf = (...all: number[]) => all.map((n) => ({ n, fitness: peak({ n }) }));
  async function run(members, options = {}) {
    const calls: number[] = [];
    const { fitness = peak, ...rest } = members;
    const problem = { variables: { n: integer(1, 20) }, goal: 'maximize', ...rest };
    const result = await optimize(
      { ...problem, fitness: (x) => (calls.push(x.n), fitness(x)) },
      { seed: 1, ...options },
    );
    return { ...result, calls };
  }

  it('are marked, are never paid for, and prove nothing', async () => {
    const result = await run({ history: [...rowsOf(5, 6, 7), { n: 1, fitness: 'failed' }], start: { n: 6 } });
    expect(result.calls.toSorted((a, b) => a - b)).toEqual([
      2, 3, 4, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20,
    ]);
    expect(result).toMatchObject({
      evaluations: 16,
      given: 4,
      failedEvaluations: 0,
      stopReason: 'converged',
    });
    expect(result.best).toMatchObject({ values: { n: 6 }, given: true, evaluation: 0 });
    expect(result.top.slice(0, 4).map(({ given }) => given)).toEqual([true, true, true, undefined]);
    expect(result.standing).toContain('not proved optimal');
  });

  it('leave nothing to call where they cover every solution', async () => {
    const result = await run({ history: rowsOf(...Array.from({ length: 20 }, (_, n) => n + 1)) });
    expect(result).toMatchObject({ calls: [], stopReason: 'converged', best: { fitness: -0 } });
  });

  it('meet a target only once a call has confirmed it', async () => {
    expect(await run({ history: rowsOf(6), target: 0 })).toMatchObject({ calls: [6], stopReason: 'target' });
    const wrong = await run({ history: [{ n: 2, fitness: 50 }], target: 40 }, { maxEvaluations: 100 });
    expect(wrong).toMatchObject({ stopReason: 'maxEvaluations', best: { values: { n: 6 } } });
  });

  it('count towards maxStall from the start', async () => {
    expect(await run({ history: rowsOf(6) }, { maxStall: 5 })).toMatchObject({
      evaluations: 5,
      stopReason: 'maxStall',
    });
  });

  it('are held to the rules, unless they state their violation', async () => {
    const history = [...rowsOf(6, 12), { n: 3, violation: 7 }];
    const { best, top } = await run({ history, violation: ({ n }) => 10 - n }, { maxEvaluations: 50 });
    expect(best?.values).toEqual({ n: 10 });
    expect(top.filter(({ given }) => given).map(({ values }) => values)).toEqual([{ n: 12 }]);
  });

  it('show noise where repeats differ, so that a lucky row is not the answer', async () => {
    const history = [...rowsOf(1, 4, 9, 20), { n: 15, fitness: 30 }, { n: 15, fitness: -9 }];
    const noisy = await run({ history }, { maxEvaluations: 200 });
    expect(noisy).toMatchObject({
      twoScores: [30, -9],
      best: { values: { n: 6 }, samples: expect.any(Number) },
    });
    const denied = await run({ history, noisy: false }, { maxEvaluations: 3 });
    expect(denied.best).toMatchObject({ fitness: 10.5, given: true });
  });

  it('are left out where they lack a held value', async () => {
    const variables = { n: integer(1, 20), m: integer(0, 1) };
    const history = [
      { n: 6, m: 0, fitness: 9 },
      { n: 6, m: 1, fitness: 0 },
    ];
    const result = await run({ variables, history }, { hold: { m: 1 } });
    expect(result).toMatchObject({ given: 1, best: { values: { n: 6, m: 1 }, given: true } });
    expect(result.calls).not.toContain(6);
    expect(result.notices).toEqual([expect.stringContaining('1 row of the history was left out')]);
  });

  it.each([false, true])('join a front, with noisy = %s', async (noisy) => {
    const fitness = ({ n }) => ({ up: n, down: n * n });
    const history = [3, 4].map((n) => ({ n, ...fitness({ n }) }));
    const goal = { up: 'maximize', down: 'minimize' };
    const { front = [], calls } = await run({ goal, fitness, history, noisy }, { maxEvaluations: 400 });
    expect(front).toHaveLength(20);
    // Under noise every member is measured afresh.
    expect(front.filter(({ given }) => given).map(({ values }) => values?.n)).toEqual(noisy ? [] : [4, 3]);
    expect(calls.includes(3)).toBe(noisy);
  });

  it.each(['pbil', 'rls', 'annealing', 'cma'] as const)(
    'stay the answer of %s until it does better',
    async (algorithm) => {
      const known = { a: 7, b: 2, c: 4.1 };
      const problem = {
        variables,
        goal: 'minimize',
        fitness: bowl,
        history: [{ values: known, fitness: bowl(known) }],
      } as const;
      expect(
        (await optimize(problem, { algorithm, maxEvaluations: 3, seed: 1 })).best?.fitness,
      ).toBeLessThanOrEqual(bowl(known));
    },
  );

  it('reach an algorithm of your own', async () => {
    let seen;
    const own = (context) => ((seen = context.history), { ask: () => [{ n: 1 }], tell() {} });
    await run({ history: rowsOf(4), algorithms: { own } }, { algorithm: 'own', maxEvaluations: 1 });
    expect(seen).toEqual({ strings: [expect.any(Array)], costs: [2], violations: [0] });
  });

  it.each([
    [[{ n: 21, fitness: 1 }], 'history[0]: n must be a whole number from 1 to 20'],
    [[{ n: 1, fitness: 1 }, { n: 2 }], 'history[1]: It has no fitness.'],
    [[{ fitness: 1 }], 'It has no value for n.'],
    [[0.3, 0.2], 'rename it'],
    [new Array(100_001), 'limit of 100,000'],
    ['past.csv', 'optimize reads no files'],
  ])('are refused where they do not fit: %#', async (history, message) => {
    await expect(run({ history })).rejects.toThrow(message);
  });
});
