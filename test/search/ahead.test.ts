import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Auto } from '../../src/algorithms/auto/auto.js';
import { resolveOptions } from '../../src/algorithms/resolve-options.js';
import {
  flag,
  integer,
  list,
  oneOf,
  optimize,
  partition,
  permutation,
  real,
  subset,
  analyze,
} from '../../src/index.js';
import { noticesOf } from '../../src/format/notices.js';
import { sealState, unsealState } from '../../src/node/log/sealed-state.js';
import { checkProblem } from '../../src/problem/problem.js';
import { initialState } from '../../src/records/state.js';
import { Search } from '../../src/search/search.js';
import { oneMax } from '../support/problems.js';
import { onVirtualClock, unevenTimes } from '../support/virtual-clock.mjs';

const outcome = ({ stopReason, evaluations, generations, best, front }: any) => ({
  stopReason,
  evaluations,
  generations,
  best,
  front,
});
const rugged = (x) => x.reduce((sum, bit, i) => sum + (bit ^ x[(i * 7 + 3) % x.length]) * (i % 5) + bit, 0);
const lateness = (order: number[]) => order.reduce((sum, item, place) => sum + Math.abs(item - place), 0);

const PROBLEMS: any[] = [
  { bits: 40, goal: 'maximize', fitness: rugged },
  { bits: 6, goal: 'maximize', fitness: rugged },
  { bits: 40, goal: 'maximize', fitness: oneMax, target: 33 },
  { bits: 30, goal: 'maximize', fitness: rugged, violation: (x) => oneMax(x) - 21 },
  { bits: 30, goal: 'maximize', fitness: (x) => rugged(x) + 3 * Math.random() },
  { bits: 30, goal: 'maximize', fitness: rugged, options: { hold: { 3: 1 } } },
  {
    bits: 30,
    goal: { rugged: 'maximize', ones: 'minimize' },
    fitness: (x) => ({ rugged: rugged(x), ones: oneMax(x) }),
  },
  {
    variables: {
      order: permutation(9),
      some: subset(12, 4),
      teams: partition(8, 2, { size: 4 }),
      parts: list({ min: 1, max: 4 }, integer(0, 9)),
      kind: oneOf({ a: { on: flag() }, b: { x: real(0, 1) } }),
    },
    goal: 'minimize',
    fitness({ order, some, teams, parts, kind }) {
      expect([new Set(order).size, new Set(some).size, teams[0].length]).toEqual([9, 4, 4]);
      return lateness(order) + lateness(some) + lateness(teams[0]) + lateness(parts) + (kind.x ?? 0.5);
    },
  },
];
/** The models take too long for a test of many runs. */
const METHODS = [['learning', 'climbing', 'fitting', 'walking'], ['walking']] as const;

const runs = fc
  .record({
    problem: fc.constantFrom(...PROBLEMS),
    options: fc.record({
      seed: fc.nat(),
      maxEvaluations: fc.integer({ min: 1, max: 260 }),
      maxStall: fc.integer({ min: 30, max: 300 }),
      batchSize: fc.constantFrom(undefined, 1, 8, 16),
      ahead: fc.integer({ min: 1, max: 50 }),
      methods: fc.constantFrom(...METHODS),
    }),
  })
  .map(({ problem, options }): any => ({
    problem,
    options: {
      ...problem.options,
      ...options,
      ...(typeof problem.goal === 'object' && {
        methods: undefined,
        maxEvaluations: 1 + (options.maxEvaluations % 40),
      }),
    },
  }));

test('six of eight slots stay busy, and the seed fixes the run', async () => {
  const run = (salt: number, ahead?: number) =>
    onVirtualClock(oneMax, unevenTimes(salt), (fitness) =>
      optimize(
        { bits: 100, goal: 'maximize', fitness },
        { seed: 1, maxEvaluations: 601, batchSize: 8, concurrency: 8, ahead },
      ),
    );
  const [waiting, one, other] = await Promise.all([run(1, 0), run(1), run(2)]);
  expect(waiting.busy).toBeLessThan(3);
  expect(Math.min(one.busy, other.busy)).toBeGreaterThanOrEqual(6);
  expect([one.mostInFlight, one.calls.length]).toEqual([8, 601]);
  expect(outcome(one.result)).toEqual(outcome(other.result));
  expect(one.result.best.fitness).toBeGreaterThanOrEqual(waiting.result.best.fitness);
});

test('neither concurrency nor the order of answers changes a run, and no call is beyond the budget', async () => {
  await fc.assert(
    fc.asyncProperty(runs, fc.integer({ min: 2, max: 12 }), async ({ problem, options }, concurrency) => {
      let calls = 0;
      const fitness = async (x) => {
        const score = problem.fitness(x);
        for (let turns = (7 * ++calls) % 10 ? 1 : 200; turns > 0; turns--) await undefined;
        return score;
      };
      const parallel = await optimize({ ...problem, fitness }, { ...options, concurrency });
      expect(outcome(parallel)).toEqual(outcome(await optimize(problem, options)));
      expect(calls).toBeLessThanOrEqual(
        Math.min(options.maxEvaluations, parallel.evaluations + (parallel.unusedCalls ?? 0)),
      );
    }),
    { numRuns: 40 },
  );
});

test('a run resumes exactly, and pays for no finished call again', async () => {
  await fc.assert(
    fc.asyncProperty(runs, fc.integer({ min: 1, max: 200 }), async ({ problem, options }, until) => {
      const run = async (...breaks: number[]) => {
        let calls = 0;
        const checked = checkProblem({ ...problem, fitness: (x) => (calls++, problem.fitness(x)) });
        let search!: Search;
        for (const at of [...breaks, Infinity]) {
          const saved = search && sealState(search.save());
          search = new Search(checked, resolveOptions({ ...options, concurrency: 4 }, checked), {
            resumable: true,
          });
          if (saved) search.restore(unsealState(saved) as any);
          await search.advance(at);
          await search.close();
        }
        const { evaluations } = search.tally;
        return {
          ...search.best(),
          violations: undefined,
          evaluations,
          calls: search.stopReason === 'maxEvaluations' && calls,
        };
      };
      expect(await run(until, until + 13)).toEqual(await run());
    }),
    { numRuns: 40 },
  );
});

test('a model proposes ahead of its scores, and resumes exactly', async () => {
  const checked = checkProblem({ bits: 16, goal: 'maximize', fitness: oneMax });
  const create = () =>
    new Search(
      checked,
      resolveOptions(
        { seed: 1, maxEvaluations: 60, batchSize: 2, ahead: 8, methods: ['modelling'] },
        checked,
      ),
    );
  const [first, second] = [create(), create()];
  await first.advance(35);
  expect(first.lookahead.count).toBeGreaterThanOrEqual(6);
  second.restore(first.save());
  await Promise.all([first.advance(), second.advance()]);
  expect(second.best()).toEqual(first.best());
  expect(first.best()?.fitness).toBe(16);
});

test('a caller who asks again gets the proposals of the model on numbers too', () => {
  const problem = checkProblem({
    variables: { x: list(2, real(-1, 2)) },
    goal: 'minimize',
    fitness: ({ x }) => x[0] ** 2 + x[1] ** 2,
  });
  const auto = new Auto(
    problem,
    resolveOptions({ seed: 1, maxEvaluations: 80, batchSize: 4, methods: ['modelling'] }, problem),
  );
  const waiting: Float64Array[] = [];
  for (let batches = 0; batches < 20; batches++) {
    const asked = auto.ask();
    waiting.push(
      Float64Array.from({ length: asked.size }, (_, j) => problem.fitness(asked.at(j) as any) as number),
    );
    const oldest = waiting.length === 3 && waiting.shift();
    if (oldest) auto.tell(oldest, new Float64Array(oldest.length));
  }
  expect(auto.archive.best.cost).toBeLessThan(1e-4);
});

test.each([
  [{}, 23, 1],
  [{}, 70, 0],
  [{ ahead: 0 }, 23, 0],
  [{ algorithm: 'pbil' }, 23, 0],
])('with %o and slots busy for %i s of 80, %i notices suggest ahead', (own, slotSeconds, count) => {
  const options = resolveOptions({ concurrency: 8, ...own } as any, { bits: 20 });
  const state = initialState({ bits: 20, goal: 'maximize', options } as any);
  const parallel = {
    largestGeneration: 10,
    synchronous: false,
    callSeconds: 0,
    waitSeconds: 10,
    slotSeconds,
  };
  state.end = { stopReason: 'stopped', evaluations: 50, generations: 5, best: null, parallel } as any;
  expect(noticesOf(state).filter((notice) => notice.includes('`ahead` to 40'))).toHaveLength(count);
});

test.each([{ batchSize: 4 }, { methods: ['walking'] }])(
  'the theory of pbil stands in for auto with %o',
  async (options) => {
    const analyzer = analyze({ bits: 2, goal: 'minimize', fitness: (x) => x[0] + x[1], options } as any);
    expect(await analyzer.ask('summary', {})).toMatchObject({ options: { algorithm: 'pbil' } });
  },
);
