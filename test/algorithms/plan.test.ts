import { expect, test } from 'vitest';
import { Auto } from '../../src/algorithms/auto/auto.js';
import { resolveOptions } from '../../src/algorithms/resolve-options.js';
import { flag, list, optimize, real, subset } from '../../src/index.js';
import { generate } from '../support/families.js';
import { leadingOnes, oneMax } from '../support/problems.js';

async function run(problem, options) {
  const phases = new Set();
  const onEvent = (event) => event.phase && phases.add(event.phase);
  return { ...(await optimize(problem, { seed: 1, ...options }, { onEvent })), phases: [...phases] };
}

test.each(['modelling', 'learning', 'climbing', 'fitting', 'mixing', 'walking'])(
  '%s alone solves a small problem',
  async (method) => {
    const problem = { bits: 24, goal: 'maximize', target: 24, fitness: oneMax };
    const { stopReason, phases } = await run(problem, { methods: [method], maxEvaluations: 3000 });
    expect(stopReason).toBe('target');
    const own = { learning: ['gated'], fitting: ['solving'] }[method] ?? [];
    expect([method, 'sampling', ...own]).toEqual(expect.arrayContaining(phases));
  },
);

test('on variables, local search goes before fitting, which gains nothing until it is done', async () => {
  const { variables, cost } = generate('colours', 1);
  const { phases } = await run({ variables, goal: 'minimize', fitness: cost }, { maxEvaluations: 30_000 });
  expect(phases.filter((phase) => phase === 'walking' || phase === 'fitting')).toEqual([
    'walking',
    'fitting',
  ]);
});

test('it can be asked ahead, and gives no solution twice', () => {
  const auto = new Auto({ bits: 40 } as any, resolveOptions({ seed: 1 }, { bits: 40 }));
  const seen = new Set();
  const waiting: Uint8Array[][] = [];
  let asked = 0;
  while (asked < 4000) {
    const population = auto.ask();
    waiting.push(Array.from({ length: population.size }, (_, j) => population.at(j).slice()));
    for (const string of waiting.at(-1)!) seen.add(string.join(''));
    asked += population.size;
    if (waiting.length < 3) continue;
    const oldest = waiting.shift()!;
    auto.tell(
      Float64Array.from(oldest, (x) => -oneMax(x)),
      new Float64Array(oldest.length),
    );
  }
  expect([seen.size, auto.archive.best.cost]).toEqual([asked, -40]);
});

const bowl = ({ x }) => x.reduce((sum, at, i) => sum + (at - 0.7 * i + 1) ** 2, 0);

test.each([
  ['a budget of 499', {}, 499],
  ['a budget of 503', {}, 503],
  ['flags that nothing reads', { unread: list(2, flag()) }, 307],
])('with %s it finds the bottom of a bowl', async (_name, more, maxEvaluations) => {
  const variables = { x: list(5, real(-5, 5)), ...more };
  const { best } = await run({ variables, goal: 'minimize', fitness: bowl }, { maxEvaluations });
  expect(best!.fitness).toBeLessThan(1e-4);
});

test('a budget just short of all solutions is spent on different ones', async () => {
  const seen = new Set();
  const fitness = ({ team }) => (seen.add(team.join()), team.reduce((sum, k) => sum + ((k * k) % 7), 0));
  const problem = { variables: { team: subset(14, 5) }, goal: 'minimize', fitness };
  expect((await run(problem, { maxEvaluations: 1999 })).evaluations).toBe(1999);
  expect(seen.size).toBeGreaterThan(1980);
});

test('on warped LeadingOnes no seed takes three times the median', async () => {
  const problem = { bits: 100, goal: 'maximize', target: 100 ** 3, fitness: (x) => leadingOnes(x) ** 3 };
  const times: number[] = [];
  for (let seed = 0; seed < 60; seed++) times.push((await run(problem, { seed })).evaluations);
  times.sort((a, b) => a - b);
  expect(times.at(-1)).toBeLessThan(3 * times[30]);
});
