import fc from 'fast-check';
import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readLog, runFile } from '../../dist/node.cjs';
import { resolveOptions } from '../../src/algorithms/resolve-options.js';
import { choice, integer, optimize, permutation, real } from '../../src/index.js';
import { checkProblem } from '../../src/problem/problem.js';
import { countRecorded, recordedEvaluations } from '../../src/records/evaluations.js';
import { applyEvent, initialState } from '../../src/records/state.js';
import { Search } from '../../src/search/search.js';
import { ALGORITHMS, oneMax } from '../support/problems.js';
import { workspace } from '../support/workspace.js';

const goal = 'maximize' as const;
const weighted = (x) => x.reduce((sum, bit, i) => sum + bit * (1 + (i % 4)), 0);
const listed = (state) => Array.from(recordedEvaluations(state), (e) => ({ ...e, bits: e.bits.join('') }));

async function recorded(problem, options) {
  const state = initialState({ bits: checkProblem(problem).bits } as any);
  const result = await optimize(problem, options, { onEvent: (event) => applyEvent(state, event) });
  return { result, state };
}

test.each(ALGORITHMS)('with %s, the log and the top ten are those of the calls made', async (algorithm) => {
  const sizes = fc.record({
    bits: fc.integer({ min: 2, max: 300 }),
    seed: fc.nat(),
    onFailure: fc.constant('skip'),
  });
  const check = async ({ bits, ...options }) => {
    const calls: any[] = [];
    const violation = (x) => {
      const call: any = { evaluation: calls.length + 1, bits: x.join(''), fitness: null, violation: 0 };
      calls.push(call);
      if (bits > 9 && x[7] && x[8] && x[9]) {
        Object.assign(call, { violation: Infinity, failure: expect.stringContaining('diverged') });
        throw new Error('diverged');
      }
      return (call.violation = x[0] && x[1] ? 2.5 : 0);
    };
    const fitness = (x) => (calls.at(-1).fitness = weighted(x));
    const problem = { bits, goal, fitness, violation, start: '0'.repeat(bits) };
    const { result, state } = await recorded(problem, { ...options, algorithm, maxEvaluations: 200 });
    expect(listed(state)).toEqual(calls);
    const distinct = calls.filter((call, i) => calls.findIndex(({ bits }) => bits === call.bits) === i);
    const feasible = distinct.filter(({ fitness }) => fitness !== null);
    expect(result.top).toEqual(feasible.sort((a, b) => b.fitness - a.fitness).slice(0, 10));
    expect(result.top[0]).toEqual(result.best);
    const failed = calls.filter(({ failure }) => failure);
    expect(result.failedEvaluations).toBe(failed.length);
    expect((result.failures ?? []).map(({ input }) => input)).toEqual(
      failed.slice(0, 20).map(({ bits }) => bits),
    );
  };
  await fc.assert(fc.asyncProperty(sizes, check), { seed: 1, numRuns: 8 });
});

test.each([
  [49_999, 10_000],
  [50_000, 1191],
])('of %i evaluations of 1,000 random bits, %i are recorded', async (maxEvaluations, count) => {
  const { state } = await recorded(
    { bits: 1000, goal, fitness: oneMax },
    { algorithm: 'random', seed: 1, maxEvaluations },
  );
  expect(
    listed(state).filter(({ bits, fitness }) => bits.replaceAll('0', '').length === fitness),
  ).toHaveLength(count);
});

test('only the first 10,000 evaluations are recorded', async () => {
  const { state } = await recorded({ bits: 60, goal, fitness: weighted }, { maxEvaluations: 10_050 });
  expect(countRecorded(state)).toBe(10_000);
});

test("two codes of one value are one solution, and a user's algorithm is given the start", async () => {
  let given;
  const every = ({ start }) => (
    (given = start),
    {
      ask: () => [
        [0, 0],
        [0, 1],
        [1, 1],
        [1, 0],
      ],
      tell() {},
    }
  );
  const problem = {
    variables: { n: integer(1, 3) },
    goal,
    fitness: ({ n }) => n,
    start: { n: 1 },
    algorithms: { every },
  };
  const { top } = await optimize(problem, { algorithm: 'every', maxEvaluations: 20 });
  expect([top.map(({ values }) => values), given]).toEqual([[{ n: 3 }, { n: 2 }, { n: 1 }], [[0, 0]]]);
});

test.each([true, undefined])(
  'under noise (declared: %s) there is no proof, and the answer is measured',
  async (noisy) => {
    const fitness = (x) => weighted(x) + Math.random();
    const result = await optimize({ bits: 3, goal, fitness, noisy }, { seed: 1, maxEvaluations: 300 });
    expect(result).toMatchObject({
      stopReason: 'maxEvaluations',
      best: { bits: '111', samples: expect.any(Number) },
    });
  },
);

test('a noisy answer is measured although some of its calls fail', async () => {
  const fitness = (x) => (Math.random() < 0.2 ? NaN : weighted(x) + Math.random());
  const { best } = await optimize(
    { bits: 5, goal, fitness, noisy: true },
    { seed: 1, maxEvaluations: 2000, onFailure: 'skip' },
  );
  expect(best).toMatchObject({ bits: '11111', fitness: expect.closeTo(11.5, 0), evaluation: 2000 });
});

test.each([
  [{ bits: 3 }, {}, { stopReason: 'exhausted', solutions: 8, evaluations: 9 }],
  [
    { bits: 10 },
    { maxEvaluations: 1024 },
    {
      stopReason: 'maxEvaluations',
      solutions: 1024,
      standing: expect.stringContaining('no evaluation was left to confirm'),
    },
  ],
  [{ bits: 10 }, { maxEvaluations: 1025 }, { stopReason: 'exhausted', evaluations: 1025 }],
  [{ bits: 10 }, { maxEvaluations: 1023 }, { stopReason: 'maxEvaluations' }],
  [{ bits: 1, target: 1, start: '0' }, {}, { stopReason: 'target' }],
  [{ bits: 1, start: ['0', '1'] }, {}, { stopReason: 'exhausted', evaluations: 3 }],
  [
    { bits: 3, fitness: (x) => (x[0] ? NaN : 1) },
    { onFailure: 'skip' },
    { stopReason: 'converged', solutions: 8, failedEvaluations: 4 },
  ],
])('%j with %j ends as %j', async (problem, options: any, expected) => {
  expect(await optimize({ goal, fitness: weighted, ...problem }, { seed: 1, ...options })).toMatchObject(
    expected,
  );
});

test.each([
  [40, 50],
  [3, 8],
])('on %i bits a run whose %i calls all fail ends in an error', async (bits, calls) => {
  await expect(
    optimize({ bits, goal, fitness: () => NaN }, { onFailure: 'skip', maxEvaluations: 50 }),
  ).rejects.toThrow(new RegExp(`${calls} of ${calls} failed.*NaN`));
});

test.each(ALGORITHMS)('%s evaluates the start first, and goes on from its best', async (algorithm) => {
  const good = `${'1'.repeat(190)}${'0'.repeat(10)}`;
  const problem = { bits: 200, goal, fitness: oneMax, start: ['0'.repeat(200), good, [...good].map(Number)] };
  const { result, state } = await recorded(problem, { algorithm, seed: 1, maxEvaluations: 600 });
  const [first, second, third] = listed(state);
  expect([first.fitness, second.fitness]).toEqual([0, 190]);
  expect(result.best?.fitness).toBeGreaterThanOrEqual(
    ['random', 'annealing'].includes(algorithm) ? 190 : 191,
  );
  if (algorithm !== 'random') expect(third.fitness).toBeGreaterThan(180);
});

test.each(ALGORITHMS.filter((name) => name !== 'gomea'))(
  '%s is never worse than named values or an earlier top',
  async (algorithm) => {
    const variables = { order: permutation(8), rate: real(0, 1), mode: choice(['a', 'b', 'c']) };
    const fitness = ({ order, rate, mode }) => Number(order.join('') === '31402765' && mode === 'c') + rate;
    const options = { algorithm, seed: 2, maxEvaluations: 60 };
    const start = { order: [3, 1, 4, 0, 2, 7, 6, 5], rate: 1, mode: 'c' as const };
    const { best, top } = await optimize({ variables, goal, fitness, start }, options);
    expect(best).toMatchObject({ fitness: 2, evaluation: 1, values: start });
    expect((await optimize({ variables, goal, fitness, start: top }, options)).best).toEqual(best);
  },
);

test('neither a target nor a stall cuts the start short', async () => {
  const problem = { bits: 4, goal, fitness: oneMax, target: 2, start: ['0011', '0000', '0001', '0111'] };
  expect(await optimize(problem, { maxStall: 1 })).toMatchObject({
    stopReason: 'target',
    best: { bits: '0111' },
  });
});

test.each([
  [{ start: '011' }, {}, 'start: It has 3 bits, but the problem has 4.'],
  [{ start: ['0110', [0, 1, 2, 0]] }, {}, 'start[1]: Bit 2 must be 0 or 1, not 2.'],
  [{ start: 7 }, {}, 'not 7. If it is something else, rename it.'],
  [{ start: Array(1001).fill('0110') }, {}, 'above the limit of 1,000'],
  [{ start: ['0110', '1110'] }, { maxEvaluations: 1 }, 'too few for the 2 known solutions'],
  [{}, { initial: { depth: 3 } }, 'export const start'],
])('a wrong start is refused: %#', async (members: any, options: any, message) => {
  await expect(optimize({ bits: 4, goal, fitness: weighted, ...members }, options)).rejects.toThrow(message);
});

test('a run goes on from a log by named values, and resumes with its start and no repeats', async () => {
  const source = (depth, more = '') => `import { integer, choice } from 'pbil-lab';
export const goal = 'max', variables = { ${more} size: integer(0, 999), depth: ${depth} };
export const fitness = ({ size, depth }) => -Math.abs(size - 700) - Math.abs(depth - 30);`;
  const { pbil, path } = workspace({
    'a.ts': source('integer(0, 50)'),
    'wider.ts': source('integer(-200, 900)'),
    'narrow.ts': source('integer(-2, -1)'),
    'more.ts': source('integer(0, 50)', "mode: choice(['x', 'y']),"),
  });
  const run = (file, ...flags) =>
    pbil('run', file, '--seed', '1', '--json', '--max-evaluations', '40', ...flags);
  const { top } = (await run('a.ts', '--log', 'a.jsonl')).json;
  await run('wider.ts', '--start', 'a.jsonl', '--log', 'b.jsonl');
  const resumed = await pbil('resume', 'b.jsonl', '--max-evaluations', '90', '--json');
  const whole = await runFile({
    file: path('wider.ts'),
    start: top.map(({ values }) => values),
    options: { seed: 1, maxEvaluations: 10 },
  });
  expect(whole.top.map(({ values }) => values)).toEqual(top.map(({ values }) => values));
  const evaluations = listed(await readLog(path('b.jsonl')));
  expect(evaluations.map(({ evaluation }) => evaluation)).toEqual(
    Array.from({ length: 90 }, (_, i) => i + 1),
  );
  // The top came through JSON, which has no negative zero.
  expect(evaluations.slice(0, 10).map(({ fitness }) => fitness + 0)).toEqual(
    top.map(({ fitness }) => fitness),
  );
  expect(evaluations[resumed.json.best.evaluation - 1].bits).toBe(resumed.json.best.bits);
  for (const [file, message] of [
    ['narrow.ts', 'no longer fits: depth'],
    ['more.ts', 'no value for mode'],
  ])
    expect(JSON.stringify(await run(file, '--start', 'a.jsonl'))).toContain(message);

  const lines = readFileSync(path('a.jsonl'), 'utf8').replace(/"first":1,/, '"first":99999,');
  writeFileSync(path('damaged.jsonl'), lines);
  await expect(readLog(path('damaged.jsonl'))).rejects.toThrow('is damaged');
});

test.each([1, 10])(
  'calls that finished ahead of their turn are not made again with concurrency %i',
  async (concurrency) => {
    let calls = 0;
    let hangs = true;
    const fitness = async (x) => (++calls === 1 && hangs ? new Promise(() => {}) : weighted(x));
    const problem = checkProblem({ bits: 40, goal, fitness });
    const searchWith = (concurrency) =>
      new Search(
        problem,
        resolveOptions({ algorithm: 'pbil', seed: 1, maxEvaluations: 10, concurrency }, problem),
        { resumable: true },
      );
    const killed = searchWith(10);
    void killed.advance();
    await new Promise((resolve) => setTimeout(resolve));
    [calls, hangs] = [0, false];
    const resumed = searchWith(concurrency);
    resumed.restore(killed.save());
    await resumed.advance();
    expect(calls).toBe(1);
    const unbroken = searchWith(1);
    await unbroken.advance();
    expect(resumed.answer.topWith(resumed.tally.best())).toEqual(
      unbroken.answer.topWith(unbroken.tally.best()),
    );
  },
);
