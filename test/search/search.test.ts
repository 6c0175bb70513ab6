import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { integer, optimize, Optimizer } from '../../src/index.js';
import { oneMax, onesIn } from '../support/problems.js';

const problem = { bits: 21, goal: 'maximize', fitness: oneMax } as const;
const outcome = ({ best, evaluations, probabilities, stopReason }) => ({
  best,
  evaluations,
  probabilities,
  stopReason,
});

test('every call is counted, the run stops at the very evaluation, and the best is the first best seen', async () => {
  const options = fc.record({
    algorithm: fc.constantFrom('pbil', 'cga', 'umda'),
    seed: fc.nat(),
    maxEvaluations: fc.integer({ min: 1, max: 400 }),
    maxStall: fc.integer({ min: 1, max: 200 }),
  });
  await fc.assert(
    fc.asyncProperty(
      options,
      fc.constantFrom(1, -1),
      fc.integer({ min: 12, max: 22 }),
      async (given, sign, level) => {
        const seen: { bits: string; ones: number }[] = [];
        const fitness = (x) => (seen.push({ bits: x.join(''), ones: oneMax(x) }), sign * oneMax(x));
        const result = await optimize(
          { bits: 21, goal: sign > 0 ? 'maximize' : 'minimize', target: sign * level, fitness },
          given,
        );

        let best = 0;
        const stop = seen.findIndex(({ ones }, k) => {
          if (ones > seen[best].ones) best = k;
          // The winner is scored once more before it ends the run.
          return (
            (seen[best].ones >= level && k > best) ||
            k + 1 >= given.maxEvaluations ||
            k - best >= given.maxStall
          );
        });
        expect([result.evaluations, stop + 1]).toEqual([seen.length, seen.length]);
        expect(result.best).toEqual({
          bits: seen[best].bits,
          fitness: sign * seen[best].ones,
          evaluation: best + 1,
          violation: 0,
        });
        const budgetReason = seen.length === given.maxEvaluations ? 'maxEvaluations' : 'maxStall';
        expect(result.stopReason).toBe(seen[best].ones >= level ? 'target' : budgetReason);
      },
    ),
  );
});

test('optimize, an async fitness and an ask/tell loop give the same run', async () => {
  const options = { algorithm: 'pbil', seed: 7, maxEvaluations: 300 } as const;
  const direct = await optimize(problem, options);
  expect(outcome(await optimize({ ...problem, fitness: async (x) => oneMax(x) }, options))).toEqual(
    outcome(direct),
  );
  const optimizer = new Optimizer({ bits: 21, goal: 'maximize', ...options });
  while (optimizer.generations < direct.generations) optimizer.tell(optimizer.ask().map(oneMax));
  expect([...optimizer.probabilities]).toEqual(direct.probabilities);
});

test('a run converges only without a margin', async () => {
  const free = await optimize(problem, { margin: 0, seed: 1 });
  expect(free.stopReason).toBe('converged');
  expect(Math.max(...free.probabilities.map((p) => Math.min(p, 1 - p)))).toBeLessThanOrEqual(1e-9);
  expect((await optimize(problem, { margin: 1e-12, seed: 1, maxEvaluations: 20_000 })).stopReason).toBe(
    'maxEvaluations',
  );
});

test('maxSeconds and an abort signal end a run', async () => {
  expect((await optimize(problem, { maxSeconds: 0.02, maxEvaluations: Infinity })).stopReason).toBe(
    'maxSeconds',
  );
  const controller = new AbortController();
  const stopped = await optimize(
    { ...problem, fitness: () => (controller.abort(), 1) },
    {},
    { signal: controller.signal },
  );
  expect([stopped.stopReason, stopped.evaluations]).toEqual(['stopped', 1]);
});

test('infinite values are ranked, also when there is nothing else', async () => {
  const hopeless = await optimize({ ...problem, fitness: () => -Infinity }, { maxEvaluations: 50 });
  expect(hopeless.best).toMatchObject({ fitness: -Infinity, evaluation: 1 });
  const fitness = (x) => (x[0] ? -Infinity : oneMax(x) === 20 ? Infinity : oneMax(x));
  expect((await optimize({ ...problem, fitness, target: Infinity }, { seed: 1 })).stopReason).toBe('target');
});

test('feasible beats infeasible, and fitness is not called on infeasible strings', async () => {
  const scored: number[] = [];
  const fitness = (x) => (scored.push(oneMax(x)), oneMax(x));
  const result = await optimize(
    { bits: 100, goal: 'maximize', target: 3, fitness, violation: (x) => oneMax(x) - 3 },
    { seed: 1 },
  );
  expect(result).toMatchObject({ stopReason: 'target', best: { fitness: 3, violation: 0 } });
  expect(Math.max(...scored)).toBe(3);
  expect(result.evaluations).toBeGreaterThan(scored.length);
});

describe('x is safe', () => {
  const options = { seed: 3, maxEvaluations: 20_000 };

  test('to write to', async () => {
    const vandal = await optimize(
      { ...problem, fitness: (x) => [oneMax(x), x.fill(7)][0] as number },
      options,
    );
    expect(outcome(vandal)).toEqual(outcome(await optimize(problem, options)));
    expect(onesIn(vandal.best!.bits)).toBe(vandal.best!.fitness);
  });

  test('to keep', async () => {
    const kept: [Uint8Array, string][] = [];
    await optimize({ ...problem, fitness: (x) => (kept.push([x, x.join('')]), kept.length % 7) }, options);
    expect(kept.filter(([x, text]) => x.join('') !== text)).toEqual([]);
  });

  const x = new Optimizer({ bits: 21, goal: 'maximize', seed: 1 }).ask().at(-1)!;
  const plain = Array.from(x);

  test('to read through its buffer', () => {
    expect([...Buffer.from(x.buffer)]).toEqual(plain);
    expect([...new Uint8Array(x.buffer, x.byteOffset, x.byteLength)]).toEqual(plain);
    expect([...Buffer.from(x.subarray(3, 9).buffer)]).toEqual(plain.slice(3, 9));
  });

  test('to map and reduce', () => {
    expect(x.map((bit) => bit * 300.5)).toEqual(plain.map((bit) => bit * 300.5));
    expect(x.slice(2).map((bit) => -bit)).toEqual(plain.slice(2).map((bit) => -bit));
    expect(x.reduce((sum, bit, i) => sum + bit * i, 5)).toBe(plain.reduce((sum, bit, i) => sum + bit * i, 5));
    expect(x.reduce((sum, bit) => sum + bit)).toBe(oneMax(x));
  });
});

test('the library lets timers run, so a signal with a timeout ends a run', async () => {
  const result = await optimize(problem, { maxEvaluations: Infinity }, { signal: AbortSignal.timeout(20) });
  expect(result).toMatchObject({ stopReason: 'stopped', notices: [] });
});

test.each([
  [{ maxSeconds: 0.05 }, undefined, 'maxSeconds'],
  [{}, 50, 'stopped'],
])(
  'with %j and a timeout of %s, a call that never returns is given up and named',
  async (options, timeout, stopReason) => {
    let calls = 0;
    const result = await optimize(
      {
        variables: { size: integer(1, 64) },
        goal: 'maximize',
        fitness: ({ size }) => (++calls === 5 ? new Promise<number>(() => (calls = -size)) : size),
      },
      { seed: 1, ...options },
      { signal: timeout && AbortSignal.timeout(timeout) },
    );
    expect(result).toMatchObject({ stopReason, evaluations: 5, unreturned: { values: { size: -calls } } });
    expect(result.notices).toEqual([expect.stringContaining(`with size = ${-calls}.`)]);
  },
);

test('only a run that never saw a difference is told that it has no signal', async () => {
  const noticesOf = async (fitness, maxEvaluations) =>
    (await optimize({ bits: 30, goal: 'maximize', fitness }, { seed: 1, maxEvaluations })).notices;
  for (const budget of [1000, 2000, 3000, 5000]) {
    expect(await noticesOf(oneMax, budget)).toEqual([]);
    expect(await noticesOf((x) => x[0] + x[1], budget)).toEqual([]);
    expect(await noticesOf(() => 0, budget)).toEqual([expect.stringContaining('No signal')]);
  }
});

test('the mean of finite values is finite', async () => {
  const means: unknown[] = [];
  const onEvent = (event) => event.type === 'frame' && means.push(event.mean);
  const fitness = (x) => (x[0] ? Number.MAX_VALUE : Number.MAX_VALUE / 2);
  await optimize({ ...problem, fitness }, { seed: 1, maxEvaluations: 200 }, { onEvent });
  for (const mean of means.slice(1)) expect(Number(mean) / Number.MAX_VALUE).toBeCloseTo(0.75, 0.29);
});
