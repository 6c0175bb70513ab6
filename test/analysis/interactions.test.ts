import fc from 'fast-check';
import { expect, test } from 'vitest';
import * as trap from '../../examples/shuffled-trap.js';
import { describeLinkage, describeMeasuredLinkage } from '../../src/format/interactions.js';
import { analyze, choice, flag, optimize } from '../../src/index.js';
import { linkageOf, MOST_PAIRS, orderByGroups } from '../../src/records/linkage.js';
import { InteractionLog } from '../../src/search/interaction-log.js';
import { workspace } from '../support/workspace.js';

const goal = 'maximize';
const needs = (x) => (x[0] | x[1]) + (x[2] | x[3]) + 2 * (x[4] | x[5]) + x[6];
const sentenceOf = (linkage, count) => describeLinkage(linkage, { count, noun: 'bit' });

test('the example misleads pbil, and auto solves it and names its groups', async () => {
  const problem = { bits: trap.bits, goal, fitness: trap.fitness } as const;
  const plain = await optimize(problem, { algorithm: 'pbil', maxEvaluations: 10_000, seed: 1 });
  expect(plain.best!.fitness).toBeLessThan(90);
  expect(plain.interactions).toEqual([]);
  const { best, interactions, linkage } = await optimize(problem, { maxEvaluations: 10_000, seed: 1 });
  expect([best!.fitness, interactions.length]).toEqual([100, 200]);
  expect(linkage!.sentence).toMatch(/^20 independent groups of 5 bits \(measured/);
  for (const group of linkage!.groups)
    expect(new Set(group.map((bit) => Math.floor(((bit * 37) % 100) / 5))).size).toBe(1);
});

test('a log keeps the interactions, and the terminal says them', async () => {
  const { pbil } = workspace({
    'needs.ts': `export const bits = 40, goal = 'maximize', fitness = ${needs};`,
  });
  const run = await pbil(
    'run',
    'needs.ts',
    '--seed',
    '1',
    '--max-evaluations',
    '5000',
    '--log',
    'a.pbil.jsonl',
    '--json',
  );
  expect(run.json.interactions[0]).toEqual([4, 5, 2]);
  expect((await pbil('show', 'a.pbil.jsonl', '--json')).json.interactions).toEqual(run.json.interactions);
  const sentence = '3 independent groups of 2 bits; 1 bit acts alone; 33 bits have shown no effect';
  expect((await pbil('show', 'a.pbil.jsonl')).stdout).toContain(sentence);
  expect((await pbil('analyze', 'needs.ts')).stdout).toContain(sentence);
});

test('groups come from all pairs, kept or not', () => {
  const bits = MOST_PAIRS + 101;
  const pairs = Array.from({ length: bits - 1 }, (_, i): [number, number, number] => [i, i + 1, 1]);
  const linkage = linkageOf({ pairs, measured: true, isWhole: true, idle: [] });
  expect(linkage.pairs.length).toBe(MOST_PAIRS);
  expect(sentenceOf(linkage, bits)).toBe('1 connected web of 5,101 bits, with 5,100 linked pairs');
  expect(sentenceOf({ ...linkage, isWhole: false }, bits)).toMatch(/there may be more$/);
});

test('the order by groups holds each bit once, and no pair spans two groups', () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.nat(20), fc.nat(8))), (drawn) => {
      const pairs = drawn.map(([i, gap]): [number, number, number] => [i, i + gap + 1, 1]);
      const linkage = linkageOf({ pairs, measured: false, isWhole: false });
      expect([...orderByGroups(linkage, 30).sort()]).toEqual([...Array(30).keys()]);
      for (const [i, j] of pairs) expect(linkage.groups.find((group) => group.includes(i))).toContain(j);
    }),
    { seed: 1 },
  );
});

test('links that never stop changing take few records', () => {
  const log = new InteractionLog({ bits: 2 });
  let records = 0;
  for (let at = 1; at < 4096; at++)
    if (log.take({ pairs: [[0, 1, 1 / at]], measured: false, isWhole: false }, at, false)) records++;
  expect(records).toBe(12);
});

test.each([8, 40])('an analysis of %i bits measures the same pairs', async (bits) => {
  const analyzer = analyze({ bits, goal, fitness: needs, options: { seed: 1 } });
  const { linkage, outcome } = await analyzer.ask('interactions', {});
  expect(outcome).toBe(bits === 8 ? 'exact' : 'fitted');
  expect(linkage!.pairs.toSorted()).toEqual([
    [0, 1, 1],
    [2, 3, 1],
    [4, 5, 2],
  ]);
  expect(linkage!.idle!.length).toBe(bits - 7);
});

test.each([10, 40])(
  'equal traps in %i bits are equally strong, from whatever string they are measured',
  async (bits) => {
    const trapOf = (x, first) =>
      [4, 3, 2, 1, 0, 5][x.slice(first, first + 5).reduce((ones, bit) => ones + bit, 0)];
    const fitness = (x) => trapOf(x, 0) + trapOf(x, 5);
    const { linkage } = await analyze({ bits, goal, fitness, options: { seed: 1 } }).ask('interactions', {});
    // The change is 6 where the trap's other three bits are ones, and otherwise 0.
    expect(linkage!.pairs.map((pair) => pair[2])).toEqual(
      Array(20).fill(expect.closeTo(6 / Math.sqrt(8), 4)),
    );
  },
);

test('an analysis claims no independence where it could not finish', async () => {
  const ask = (more) =>
    analyze({ bits: 40, goal, fitness: needs, options: { seed: 1 }, ...more }).ask('interactions', {});
  const rooted = await ask({ fitness: (x) => Math.sqrt(x.reduce((sum, bit, i) => sum + bit * i, 0)) });
  expect(rooted).toMatchObject({ outcome: 'tangled', linkage: undefined });
  expect(await ask({ violation: (x) => x[9] })).toMatchObject({
    outcome: 'infeasible',
    linkage: undefined,
  });
  expect(await ask({ fitness: Math.random })).toMatchObject({ outcome: 'noisy' });
});

test.each([8, 60])('no link is ruled out in %i bits of which no pair could be measured', async (bits) => {
  const sentenceUnder = async (violation) =>
    describeMeasuredLinkage(
      await analyze({ bits, goal, fitness: needs, violation, options: { seed: 1 } }).ask('interactions', {}),
    );
  const ones = (x) => x.reduce((sum, bit) => sum + bit, 0);
  expect(await sentenceUnder((x) => Math.abs(ones(x) - 3))).toMatch(/^Not measured/);
  expect(await sentenceUnder(() => 0)).toMatch(/^3 independent groups/);
});

const MENU = {
  variables: {
    wine: choice(['red', 'white', 'none']),
    dish: choice(['fish', 'beef', 'egg']),
    tip: flag(),
    hat: flag(),
  },
  goal,
  fitness: ({ wine, dish, tip }) => Number(wine === 'white' || dish === 'fish') + Number(tip),
} as const;

test('links are between variables, not their bits', async () => {
  const { linkage, units } = await analyze(MENU).ask('interactions', {});
  expect(units.labels).toEqual(['wine', 'dish', 'tip', 'hat']);
  expect(describeLinkage(linkage!, units)).toBe(
    '1 group of 2 variables; 1 variable acts alone; 1 variable has shown no effect',
  );
});

test('a probe does not call neutral what others stand in for', async () => {
  const fitness = (x) => needs(x) + Number(x.subarray(10, 25).includes(1));
  const probabilities = Array.from({ length: 40 }, (_, bit) => Number(bit < 25));
  const query = { probabilities, seed: 1, acting: [9] };
  const { bits } = await analyze({ bits: 40, goal, fitness }).ask('probe', query);
  const roles = bits.map(({ role }) => role);
  expect(roles.slice(0, 10)).toEqual([...Array(6).fill('masked'), 'one', 'neutral', 'neutral', 'masked']);
  expect(roles.slice(10, 25)).toEqual(Array(15).fill('masked'));

  const { variables } = await analyze(MENU).ask('probe', { chances: [0, 1, 0, 1, 0, 0, 1, 1], seed: 1 });
  expect(variables!.map(({ masked }) => masked)).toEqual([true, true, undefined, undefined]);
});
