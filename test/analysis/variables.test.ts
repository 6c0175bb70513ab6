import fc from 'fast-check';
import { expect, test } from 'vitest';
import { importanceOf } from '../../src/analysis/importance';
import { effectTable } from '../../src/format/effects';
import { describeLinearity } from '../../src/format/landscape';
import { analyze, choice, flag, integer, list, permutation, real, subset } from '../../src/index';
import { Random } from '../../src/space/random';

const analyzer = (variables, fitness, rest = {}) =>
  analyze({ variables, fitness, goal: 'maximize', options: { seed: 1 }, ...rest } as never);
const summarize = (variables, fitness, rest = {}) => analyzer(variables, fitness, rest).ask('summary', {});
const rowsOf = ({ variables, exhaustive = false }: any) => effectTable(variables, exhaustive).rows;
const total = (values, term: (value, i) => number = Number) =>
  values.reduce((sum, value, i) => sum + term(value, i), 0);

test('a weighted sum of integers is linear, with its optimum and slopes', async () => {
  const [a, b, c] = [integer(0, 15), integer(0, 15), integer(0, 15)];
  const summary = await summarize({ a, b, c }, ({ a, b, c }) => 3 * a + 2 * b - c);
  expect(describeLinearity(summary)).toBe('Linear');
  expect(summary.optima!.local).toMatchObject({
    count: 1,
    best: [{ values: { a: 15, b: 15, c: 0 }, fitness: 75 }],
  });
  expect(rowsOf(summary)).toEqual([
    ['a', 'higher is better', '+3 per unit'],
    ['b', 'higher is better', '+2 per unit'],
    ['c', 'lower is better', '−1 per unit'],
  ]);
});

test('effects name the best value, no effect, and a dependence on the others', async () => {
  const variables = {
    x: integer(0, 4),
    kind: choice(['a', 'b', 'c']),
    idle: flag(),
    one: integer(3, 3),
    p: flag(),
    q: flag(),
  };
  const fitness = ({ x, kind, p, q }) => (x - 3) ** 2 + Number(kind !== 'b') + Number(p === q);
  const summary = await summarize(variables, fitness, { goal: 'minimize' });
  expect(summary).toMatchObject({ linear: false, contexts: 120 });
  expect(summary.dominance.slice(-3)).toEqual(['neutral', 'mixed', 'mixed']);
  expect(rowsOf(summary).map(([, words]) => words)).toEqual([
    '3 is best',
    '"b" is best',
    'no effect',
    'has one value',
    ...Array(2).fill('the best value depends on the others'),
  ]);
});

test('counts and optima are those of a brute force over values and their moves', async () => {
  const variables = {
    n: integer(1, 3),
    c: choice([0, 1, 2]),
    s: subset(4, { min: 1, max: 2 }),
    p: permutation(3),
  };
  const differ = (a, b) => a.filter((item) => !b.includes(item)).length;
  const isMove = {
    n: (a, b) => Math.abs(a - b) === 1,
    c: () => true,
    s: (a, b) => differ(a, b) <= 1 && differ(b, a) <= 1,
    p: (a, b) => a.filter((item, i) => item !== b[i]).length === 2,
  };
  await fc.assert(
    fc.asyncProperty(fc.nat(), async (seed) => {
      const [random, seen] = [new Random(seed), new Map()];
      const entry = (values) => {
        const texts = Object.values(values).map(String);
        const key = texts.join(' ');
        if (!seen.has(key))
          seen.set(key, { values, texts, score: random.below(30), feasible: random.below(4) > 0 });
        return seen.get(key);
      };
      const violation = (values) => Number(!entry(values).feasible);
      const { optima, constraint } = await summarize(variables, (values) => entry(values).score, {
        violation,
      });
      const feasible = [...seen.values()].filter((each) => each.feasible);
      const improves = (from, to) => {
        const [name, ...more] = Object.keys(isMove).filter((_, i) => from.texts[i] !== to.texts[i]);
        return more.length === 0 && isMove[name](from.values[name], to.values[name]);
      };
      const unbeaten = (by) =>
        feasible.filter((x) => !feasible.some((y) => y.score > x.score && by(x, y))).length;
      expect(seen.size).toBe(540);
      expect(constraint).toMatchObject({ strings: 540, feasible: feasible.length });
      expect([optima!.global.count, optima!.local.count]).toEqual([unbeaten(() => true), unbeaten(improves)]);
    }),
    { seed: 1, numRuns: 5 },
  );
});

const assignment = ({ p }) => total(p, (item, i) => Math.sin(item * 7 + i * i));
const tour = ({ p }) => total(p, (item, i) => Math.abs(item - p.at(i - 1)) ** 0.5);
test.each([
  ['a small assignment', { p: permutation(6) }, assignment, true, true],
  [
    'one exception to it',
    { p: permutation(7) },
    (v) => assignment(v) + 0.001 * Number(v.p.join('') === '0213456'),
    true,
    false,
  ],
  ['a large assignment', { p: permutation(30) }, assignment, false, true],
  ['a small tour', { p: permutation(6) }, tour, true, false],
  ['a large tour', { p: permutation(200) }, tour, false, false],
  ['a sum over members', { s: subset(60, { min: 3, max: 9 }) }, ({ s }) => total(s, Math.sqrt), false, true],
  ['the largest member', { s: subset(60, 9) }, ({ s }) => Math.max(...s), false, false],
  [
    'two orderings that interact',
    { l: list(2, permutation(12)) },
    ({ l }) => total(l[0], (x, i) => x * l[1][i]),
    false,
    false,
  ],
  [
    'a log scale',
    { x: real(1e-12, 1, { log: true, bits: 12 }), y: integer(0, 2) },
    ({ x, y }) => 0.1 * x + y,
    true,
    true,
  ],
  [
    'a sum of reals',
    { l: list(5, real(-1, 1e3, { bits: 40 })) },
    ({ l }) => total(l, (x, i) => x * i * 0.1),
    false,
    true,
  ],
  ['a product of reals', { l: list(2, real(0, 1)) }, ({ l }) => l[0] * l[1], false, false],
  ['a parity', { l: list(3, integer(0, 1023)) }, ({ l }) => l[0] % 2, false, false],
  ['equal neighbours', { l: list(20, choice([1, 2, 3])) }, ({ l }) => Number(l[0] === l[1]), false, false],
])('linearity of %s', async (_, variables, fitness, exhaustive, linear) => {
  expect(await summarize(variables, fitness)).toMatchObject({ exhaustive, linear });
});

test('a constraint that random solutions miss is kept apart from the fitness', async () => {
  const violation = ({ l }) => total(l) - 300;
  const summary = await summarize({ l: list(6, integer(0, 1000)) }, ({ l }) => 2 * l[0], { violation });
  expect(summary).toMatchObject({ linear: true, constraint: { feasible: 0, leastViolation: 0 } });
  expect(
    rowsOf(summary)
      .slice(0, 2)
      .map((row) => row.slice(1, 4)),
  ).toEqual([
    ['higher was better in the samples', '+2 per unit', 'lower was better or tied in the samples'],
    ['no effect in the samples', '', 'lower was better or tied in the samples'],
  ]);
});

test('undeclared noise is found, and only real effects are named', async () => {
  const random = new Random(5);
  const variables = { a: integer(0, 5), idle: choice([1, 2, 3]), p: permutation(4), spare: subset(5, 2) };
  const summary = await summarize(variables, (v) => v.a + 5 * assignment(v) + random.uniform());
  expect(summary).toMatchObject({ undeclaredNoise: true, linear: null, exhaustive: false });
  expect(summary.variables!.map(importanceOf)).toEqual(['matters', 'unknown', 'matters', 'unknown']);
  expect(summary.variables![0].fitness).toMatchObject({ kind: 'beat', best: 5, worse: 0 });
});

test('the probe tells which variables matter under the given chances', async () => {
  const variables = { s: subset(3, 1), p: permutation(2), a: integer(0, 2), b: integer(0, 2) };
  const probed = analyzer(variables, ({ s, p, a, b }) => (s[0] === 2 && p[0] === 1 ? a : b));
  const matter = async (chances) =>
    (await probed.ask('probe', { chances: [...chances, ...Array(6).fill(1 / 3)] }))
      .variables!.filter((variable) => importanceOf(variable) === 'matters')
      .map(({ name }) => name);
  expect(await matter([0, 0, 1, 0, 1, 1, 0])).toEqual(['s', 'p', 'a']);
  expect(await matter([1, 0, 0, 1, 0, 0, 1])).toEqual(['b']);
  const byBits = await probed.ask('probe', { probabilities: [1, 0, 0, 0, 1, 0, 0, 0, 0], byVariable: true });
  expect(byBits.variables!.map(importanceOf)).toEqual(['masked', 'masked', 'masked', 'matters']);
  await expect(probed.ask('probe', { chances: [1] })).rejects.toThrow('these variables have 13');
});

test('the theory of bits is for binary spaces only', async () => {
  await expect(analyzer({ a: integer(0, 2) }, ({ a }) => a).ask('step', {})).rejects.toThrow(
    'independent bits',
  );
  const binary = analyzer({ on: flag(), side: choice(['l', 'r']) }, ({ on }) => Number(on));
  expect((await binary.ask('step', {})).expectedBest[0]).toBeGreaterThan(0.5);
  expect((await binary.ask('summary', {})).meanings).toEqual([
    ['false', 'true'],
    ['"l"', '"r"'],
  ]);
});

test('a pick has its left-out items as neighbours, and equal items count once', async () => {
  const byPlace = (values) => total(values, (value, i) => value * (i + 1));
  const variables = { pick: permutation(5, 2), line: permutation([0, 0, 1, 1]) };
  const summary = await summarize(variables, ({ pick, line }) => byPlace(pick) + byPlace(line));
  expect(summary).toMatchObject({ exhaustive: true, linear: true, contexts: 20 * 6 });
  expect(summary.optima!.local).toMatchObject({
    count: 1,
    best: [{ values: { pick: [3, 4], line: [0, 0, 1, 1] } }],
  });

  const large = { pick: permutation(60, 5), one: permutation(9, 1), depth: integer(0, 9) };
  const linear = await summarize(large, ({ pick, one, depth }) => total(pick) + one[0] + depth);
  expect(linear).toMatchObject({ exhaustive: false, linear: true });
  expect(linear.variables!.map(importanceOf)).toEqual(['matters', 'matters', 'matters']);
  expect((await summarize(large, ({ pick }) => total(pick) ** 2)).linear).toBe(false);
});
