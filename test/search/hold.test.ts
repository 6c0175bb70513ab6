import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  choice,
  flag,
  integer,
  list,
  optimize,
  Optimizer,
  permutation,
  real,
  shares,
  subset,
} from '../../src/index.js';
import { climber } from '../support/climber.js';
import { genetic } from '../support/genetic.js';
import { oneMax } from '../support/problems.js';

const FOR_ANY = ['auto', 'pbil', 'cga', 'umda', 'rls', 'one-plus-one', 'annealing', 'random'];
const labels = [...'abcdefgh'];
const ones = { bits: 8, labels, goal: 'maximize', fitness: oneMax } as const;
const variables = {
  depth: integer(1, 100),
  rate: real(0, 1),
  kind: choice(['a', 'b', '7']),
  on: flag(),
  roster: list(2, list(2, choice(['day', 'night', 'off']))),
  sensors: subset(['roof', 'door', 'hall', 'yard'], { min: 1, max: 2 }),
  tour: permutation(3),
  mix: shares(['x', 'y']),
};
const mixed = { variables, goal: 'minimize', fitness: ({ depth, rate }) => (depth - 7) ** 2 + rate } as const;

test.each([...FOR_ANY, 'gomea'])(
  '%s searches the free bits as it would a problem of only those',
  async (algorithm) => {
    const seen: string[][] = [[], []];
    const rugged = (x) =>
      x.reduce((sum, bit, i) => sum + (bit ^ x[(i * 7 + 3) % x.length]) * (i % 5) + bit, 0);
    const noting = (side, x) => (seen[side].push(x.join('')), rugged(x));
    const options = { algorithm, seed: 3, maxEvaluations: 900 };
    await optimize({ bits: 30, goal: 'maximize', fitness: (x) => noting(0, [...x]) }, options);
    const fitness = (x) => (
      expect([x[0], x[11]]).toEqual([1, 0]),
      noting(
        1,
        [...x].filter((_, i) => i !== 0 && i !== 11),
      )
    );
    const { probabilities } = await optimize(
      { bits: 32, goal: 'maximize', fitness },
      { ...options, hold: { 0: 1, 11: 0 } },
    );
    expect(seen[1]).toEqual(seen[0]);
    expect([probabilities[0], probabilities[11]]).toEqual([1, 0]);
  },
);

test('a proof, its count and the ten best speak of the held problem', async () => {
  const result = await optimize(ones, { hold: { 1: 0, h: false } });
  expect(result).toMatchObject({ stopReason: 'exhausted', solutions: 64, best: { bits: '10111110' } });
  expect(result.standing).toBe('with b = 0, h = 0 held: proved optimal, all 64 strings tried');
  expect(result.top.map(({ bits }) => bits[1] + bits[7])).toEqual(Array(10).fill('00'));
});

test("a subset's held items count towards its size", async () => {
  const problem = {
    variables: { s: subset(6, 3) },
    goal: 'maximize',
    fitness: ({ s }) => s[0] + s[1] + s[2],
  } as const;
  const result = await optimize(problem, { hold: { 's.0': true, 's: 5': 0 } });
  expect(result).toMatchObject({ solutions: 6, best: { values: { s: [0, 3, 4] } } });
});

test('whatever is held has its value in every call and all of its chance, with any algorithm, start, rule and noise', async () => {
  const holds: [string, unknown, (values) => unknown, (chances) => number][] = [
    ['depth', 50, (v) => v.depth, (c) => c.depth.find(({ from, to }) => from <= 50 && to >= 50).chance],
    ['rate', 0.3, (v) => v.rate, (c) => c.rate.find(({ from, to }) => from <= 0.3 && to >= 0.3).chance],
    ['kind', 'b', (v) => v.kind, (c) => c.kind[1].chance],
    ['on', true, (v) => v.on, (c) => c.on],
    ['roster[0]', ['off', 'day'], (v) => v.roster[0], (c) => c.roster[0][0][2].chance],
    ['roster[1][0]', 'night', (v) => v.roster[1][0], (c) => c.roster[1][0][1].chance],
    ['sensors.door', true, (v) => v.sensors.includes('door'), (c) => c.sensors[1].chance],
    ['sensors.yard', false, (v) => v.sensors.includes('yard'), (c) => 1 - c.sensors[3].chance],
    ['tour', [2, 0, 1], (v) => v.tour, (c) => c.tour[0][2].chance],
    ['mix', { x: 0.25, y: 0.75 }, (v) => v.mix, () => 1],
  ];
  const start = {
    ...{
      depth: 7,
      rate: 0,
      kind: 'a',
      on: false,
      sensors: ['roof', 'hall'],
      tour: [0, 1, 2],
      mix: { x: 1, y: 0 },
    },
    roster: [
      ['day', 'day'],
      ['day', 'day'],
    ],
  };
  const settings = [
    fc.subarray(holds, { minLength: 1 }),
    fc.constantFrom(...FOR_ANY, 'climber', 'genetic'),
    fc.boolean(),
    fc.boolean(),
  ] as const;
  await fc.assert(
    fc.asyncProperty(...settings, async (held, algorithm, noisy, isStarted) => {
      const expected = JSON.stringify(held.map(([, value]) => value));
      const seen = new Set();
      const violation = (values) => (
        seen.add(JSON.stringify(held.map(([, , read]) => read(values)))),
        values.depth - 90
      );
      const problem = { ...mixed, violation, noisy, algorithms: { climber, genetic } };
      const { chances } = await optimize({ ...problem, ...(isStarted && { start }) } as any, {
        algorithm,
        seed: 1,
        maxEvaluations: 150,
        hold: Object.fromEntries(held),
        ...(algorithm === 'pbil' && { cumulation: true }),
      });
      expect([...seen]).toEqual([expected]);
      if (chances) for (const [, , , chanceOf] of held) expect(chanceOf(chances)).toBe(1);
    }),
    { numRuns: 40, seed: 1 },
  );
});

test('where only plain bits stay free, their values still have chances', async () => {
  const problem = {
    variables: { n: integer(1, 9), side: choice(['l', 'r']), on: flag() },
    goal: 'maximize',
    fitness: ({ side, on }) => Number(side === 'r') - Number(on),
  } as const;
  const { chances }: any = await optimize(problem, {
    algorithm: 'pbil',
    seed: 1,
    maxEvaluations: 3000,
    hold: { n: 3 },
  });
  expect([chances.n[2], ...chances.side].map(({ chance }) => Math.round(chance))).toEqual([1, 0, 1]);
  expect(chances.on).toBeLessThan(0.2);
});

test('cma runs once all but the numbers are held', async () => {
  const problem = {
    variables: { kind: choice([1, 2]), x: list(3, real(-5, 5)) },
    goal: 'minimize',
    fitness: ({ kind, x }) => (x[0] - kind) ** 2 + (x[2] - x[1]) ** 2,
  } as const;
  const { best } = await optimize(problem, {
    algorithm: 'cma',
    seed: 1,
    maxEvaluations: 1500,
    hold: { kind: 2, 'x[1]': -3 },
  });
  expect(best?.values?.x).toEqual([expect.closeTo(2, 4), -3, expect.closeTo(-3, 4)]);
});

test('an Optimizer holds too, and a number may stand for text or a flag', () => {
  const optimizer = new Optimizer({ variables, goal: 'minimize', hold: { kind: 7, on: 1 } });
  expect(optimizer.options.hold).toEqual({ kind: '7', on: true });
  for (const x of optimizer.ask()) expect(optimizer.decode(x)).toMatchObject({ kind: '7', on: true });
});

test.each([
  [ones, { 8: 1 }, "There is no bit '8'."],
  [ones, { a: 2 }, 'Bit a must be 0 or 1'],
  [ones, { a: 1, 0: 0 }, 'a is held twice, at different values'],
  [ones, Object.fromEntries(labels.map((label) => [label, 1])), 'leaves nothing to choose'],
  [{ ...ones, labels: [...'aacdefgh'] }, { a: 1 }, "Several bits have the label 'a'"],
  [ones, [1], 'hold must be an object'],
  [mixed, { dept: 3 }, "There is no variable 'dept'. Did you mean 'depth'?"],
  [mixed, { depth: 0 }, 'depth must be a whole number from 1 to 100, not 0'],
  [mixed, { 'roster[2]': [] }, "There is no variable 'roster[2]'"],
  [mixed, { 'tour[0]': 1 }, 'tour can only be held whole'],
  [mixed, { 'mix.x': 0 }, 'can only be held all together'],
  [mixed, { 'sensors.rof': true }, "Did you mean 'sensors.roof'?"],
  [
    mixed,
    { 'sensors.roof': 1, 'sensors.door': 1, 'sensors.hall': 1 },
    'takes at most 2 items, and 3 are held',
  ],
])('a wrong hold is refused: %#', async (problem: any, hold: any, message) => {
  await expect(optimize(problem, { hold })).rejects.toThrow(message);
});
