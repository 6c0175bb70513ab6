import fc from 'fast-check';
import { expect, test } from 'vitest';
import { resolveOptions } from '../../src/algorithms/resolve-options.js';
import {
  ProbabilityModel,
  choice,
  integer,
  list,
  oneOf,
  partition,
  permutation,
  real,
  subset,
} from '../../src/index.js';
import { sealState, unsealState } from '../../src/node/log/sealed-state.js';
import { checkProblem } from '../../src/problem/problem.js';
import { applyEvent, initialState } from '../../src/records/state.js';
import { Recorder } from '../../src/search/recorder.js';
import { Search } from '../../src/search/search.js';
import { climber } from '../support/climber.js';
import { knapsack, mutating } from '../support/fronts.js';
import { genetic } from '../support/genetic.js';
import { ALGORITHMS, oneMax } from '../support/problems.js';

const rugged = (x) => x.reduce((sum, bit, i) => sum + (bit ^ x[(i * 7 + 3) % x.length]) * (i % 5) + bit, 0);

const falling = ({ bits, random }) => {
  const model = new ProbabilityModel({ bits, random });
  let generation = 0;
  return {
    ask: () => model.sample(),
    tell: (costs, violations) => model.update(costs, violations, { learningRate: 1 / (3 + generation++) }),
    probabilities: () => model.probabilities,
    save: () => [model.save(), generation],
    restore: (saved) => (model.restore(saved[0]), (generation = saved[1])),
  };
};

/** Runs to the end, and at each break goes on in a new search that has only the checkpoint. */
async function run(problem, given, breaks: number[], budgets: number[] = []) {
  const state = initialState({ bits: checkProblem(problem).bits } as any);
  let checkpoint;
  for (const until of [...breaks, ...budgets.map(() => Infinity), Infinity]) {
    const maxEvaluations = (until === Infinity && budgets.shift()) || given.maxEvaluations;
    const options = resolveOptions({ ...given, maxEvaluations }, checkProblem(problem));
    if (checkpoint) applyEvent(state, { ...checkpoint, type: 'resume', options });
    const search = new Search(checkProblem(problem), options, { resumable: true });
    search.rules.recall((search.tally.bestViolations = state.best?.violations));
    const recorder = new Recorder(
      search,
      (event) => applyEvent(state, event),
      checkpoint && unsealState(checkpoint.state),
    );
    await search.advance(until);
    checkpoint = recorder.checkpoint();
    checkpoint.state = sealState(checkpoint.state);
    // As after a kill, the log runs on past the checkpoint.
    await search.advance(until + 25);
    recorder.end(search.stopReason ?? 'stopped', search.best());
  }
  const timeless = (record) => ({ ...record, seconds: 0 });
  const { improvements, fronts } = state;
  return { end: timeless(state.end), frames: state.frames.map(timeless), improvements, fronts };
}

const problems = fc.record({
  bits: fc.constantFrom(1, 17, 40),
  goal: fc.constant('maximize'),
  fitness: fc.constantFrom(
    rugged,
    rugged,
    (x) => rugged(x) + (rugged(x) > 30 ? Math.random() : 0),
    (x) => rugged(x) + Math.random() / 1e4,
  ),
  violation: fc.constantFrom(undefined, (x) => oneMax(x) - 12),
  target: fc.constantFrom(undefined, 45),
  noisy: fc.constantFrom(true, undefined, undefined, false),
  algorithms: fc.constant({ genetic, falling, climber }),
});
const SETTINGS = [
  ...ALGORITHMS.map((algorithm) => ({ algorithm })),
  { algorithm: 'genetic', params: { size: 4 } },
  { algorithm: 'falling' },
  { algorithm: 'climber' },
  { cumulation: true, cumulationThreshold: 2, cumulationWeights: 'signed', mutationRate: 0.05 },
  { margin: 0, learningRate: 0.5 },
  { margin: 0.003, learningRate: 0.7, weights: 'signed', selectionSize: 3 },
  { algorithm: 'cga', margin: 0.003, learningRate: 0.3 },
];

test.each(SETTINGS)('with %j a run ends bit for bit the same, wherever it was broken', async (settings) => {
  const breaks = fc
    .array(fc.nat(3000), { minLength: 1, maxLength: 4 })
    .map((list) => list.sort((a, b) => a - b));
  await fc.assert(
    fc.asyncProperty(problems, fc.nat(), breaks, async (problem, seed, at) => {
      const options = { ...settings, seed, maxEvaluations: 3003 };
      expect(await run(problem, options, at)).toEqual(await run(problem, options, []));
    }),
    { numRuns: 15 },
  );
});

test.each(SETTINGS.filter(({ algorithm }) => algorithm !== 'gomea'))(
  'with %j so does a run on variables',
  async (settings) => {
    const problem = {
      variables: {
        a: permutation(5),
        b: subset(6, { min: 1, max: 3 }),
        c: choice([1, 2, 3]),
        d: integer(1, 50),
      },
      goal: 'maximize',
      fitness: ({ a, b, c, d }) => a[0] * c + b[0] + Math.sin(d),
      algorithms: { genetic, falling, climber },
    };
    const options = { ...settings, seed: 1, maxEvaluations: 403 };
    for (const noisy of [undefined, true])
      expect(await run({ ...problem, noisy }, options, [7, 100, 255])).toEqual(
        await run({ ...problem, noisy }, options, []),
      );
  },
);

test.each([
  { methods: ['modelling'] },
  { methods: ['refining', 'hopping', 'adapting', 'walking'] },
  { algorithm: 'pbil' },
])('with %j so does a run on branches and a list of varying length', async (settings) => {
  const problem = {
    variables: {
      m: oneOf({ a: { x: real(0, 1) }, b: { x: real(0, 2), y: integer(1, 30) }, c: {} }),
      l: list({ max: 3 }, real(0, 1)),
    },
    goal: 'maximize',
    fitness: ({ m: { x = 0, y = 0 }, l }) =>
      Math.sin(3 * x) + Math.sin(y) + l.reduce((sum, at) => sum + Math.sin(9 * at), 0),
  };
  const maxEvaluations = settings.methods?.length === 1 ? 61 : 1203;
  const breaks = [0.1, 0.3, 0.6, 0.9].map((share) => Math.round(share * maxEvaluations));
  const options = { ...settings, seed: 1, maxEvaluations };
  for (const noisy of [undefined, true])
    expect(await run({ ...problem, noisy }, options, breaks)).toEqual(
      await run({ ...problem, noisy }, options, []),
    );
});

test.each(['pbil', 'cga', 'umda'])('an extended run of %s equals one longer run', async (algorithm) => {
  await fc.assert(
    fc.asyncProperty(problems, fc.integer({ min: 1, max: 900 }), async (problem, budget) => {
      const [exact, options] = [
        { ...problem, fitness: rugged, noisy: undefined },
        { algorithm, seed: 1, maxEvaluations: 1001 },
      ];
      expect(await run(exact, options, [], [budget])).toEqual(await run(exact, options, []));
    }),
    { numRuns: 15 },
  );
});

test.each([
  [{ maxEvaluations: 163 }, [3, 18, 19, 61, 118, 143, 146, 155]],
  [{ maxEvaluations: 1203, methods: ['learning', 'adapting', 'walking'] }, [55, 130, 400, 777, 1120, 1170]],
])('with %j a run on noisy numbers ends the same, wherever it was broken', async (settings, breaks) => {
  const problem = {
    variables: { a: integer(1, 50), b: integer(1, 500), c: choice([1, 2]) },
    goal: 'minimize',
    fitness: ({ a, b, c }) => Math.abs(a - 20) + Math.abs(b - 100) / 10 + c + 9 * Math.random(),
  };
  const options = { ...settings, seed: 2 };
  for (const noisy of [undefined, true])
    expect(await run({ ...problem, noisy }, options, breaks)).toEqual(
      await run({ ...problem, noisy }, options, []),
    );
});

test.each(['auto', 'pbil', 'annealing', 'climber', 'falling'])(
  'so does a run of %s that holds some bits',
  async (algorithm) => {
    await fc.assert(
      fc.asyncProperty(problems, fc.nat(), fc.nat(1500), async (given, seed, at) => {
        const problem = { ...given, bits: 40 };
        const options = { algorithm, seed, maxEvaluations: 1503, hold: { 3: 1, 20: 0 } };
        expect(await run(problem, options, [at])).toEqual(await run(problem, options, []));
      }),
      { numRuns: 10 },
    );
  },
);

test.each(['auto', 'random', 'mutating'])(
  'so does a run of %s with several objectives, and its fronts',
  async (algorithm) => {
    const cases = fc.record({
      noise: fc.constantFrom(0, 0, 1e-5, 9),
      noisy: fc.constantFrom(true, undefined, undefined),
      violation: fc.constantFrom(undefined, (x) => ({ count: oneMax(x) - 7 })),
      start: fc.constantFrom(undefined, ['0'.repeat(20), '01'.repeat(10)]),
    });
    const breaks = fc
      .array(fc.nat(203), { minLength: 1, maxLength: 5 })
      .map((list) => list.sort((a, b) => a - b));
    await fc.assert(
      fc.asyncProperty(
        cases,
        fc.nat(),
        fc.boolean(),
        breaks,
        async ({ noise, ...given }, seed, holds, at) => {
          const fitness = (x) => ({ ...knapsack.fitness(x), third: rugged(x) + noise * Math.random() });
          const problem = {
            ...knapsack,
            ...given,
            goal: { ...knapsack.goal, third: 'max' },
            fitness,
            algorithms: { mutating },
          };
          const options = { algorithm, seed, maxEvaluations: 203, ...(holds && { hold: { 3: 1 } }) };
          expect(await run(problem, options, at)).toEqual(await run(problem, options, []));
        },
      ),
      { numRuns: algorithm === 'auto' ? 2 : 15, seed: 1 },
    );
  },
);

test.each([false, true])('so does a run on a partition with ordered: %s', async (ordered) => {
  const costOf = (group) =>
    group.flatMap((a) => group.map((b) => Math.sin(a * b))).reduce((a, b) => a + b, 0);
  const problem = {
    variables: { x: partition(14, 3, { size: { min: 3, max: 6 }, ordered }) },
    goal: 'minimize',
    fitness: ({ x }) => costOf(x[0]) + costOf(x[1]) + costOf(x[2]),
  };
  const options = { seed: 1, maxEvaluations: 1500 };
  expect(await run(problem, options, [7, 300, 900])).toEqual(await run(problem, options, []));
});

test('a run on a table with rules ends the same, wherever it was broken', async () => {
  const total = (values) => values.reduce((sum, value) => sum + value, 0);
  const problem = {
    variables: { plan: list(5, list(6, integer(0, 3))) },
    goal: 'minimize',
    fitness: ({ plan }) => total(plan.flat().map((amount, i) => ((i * i + 7 * amount * i) % 13) + amount)),
    violation: ({ plan }) => ({
      rows: total(plan.map((row) => Math.max(0, total(row) - 9))),
      columns: total(plan[0].map((_, column) => Math.max(0, 7 - total(plan.map((row) => row[column]))))),
    }),
  };
  const options = { seed: 3, maxEvaluations: 3000, methods: ['walking'] };
  const breaks = Array.from({ length: 12 }, (_, k) => 105 + 230 * k);
  expect(await run(problem, options, breaks)).toEqual(await run(problem, options, []));
});
