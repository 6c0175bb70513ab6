import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createAlgorithm } from '../../src/algorithms/create-algorithm.js';
import { learnGroups } from '../../src/algorithms/gomea/linkage-tree.js';
import { inferLinks } from '../../src/algorithms/gomea/linkage.js';
import { resolveOptions } from '../../src/algorithms/resolve-options.js';
import { optimize, permutation } from '../../src/index.js';
import { Random } from '../../src/space/random.js';
import { oneMax } from '../support/problems.js';

/** The cube root of 12 traps of 5 bits, which `auto` cannot fit as a sum. Bit i is in trap i mod 12. */
function rootOfTraps(x) {
  const ones = new Array(12).fill(0);
  x.forEach((value, bit) => (ones[bit % 12] += value));
  return Math.cbrt(ones.reduce((sum, count) => sum + (count === 5 ? 5 : 4 - count), 0));
}
const TRAPS = { bits: 60, goal: 'maximize', target: Math.cbrt(60), fitness: rootOfTraps } as const;

const create = (algorithm, bits = 60) =>
  createAlgorithm({ bits }, resolveOptions({ algorithm, seed: 1 }, { bits }));

/** The strings that it asks for. */
function drive(algorithm, fitness, generations) {
  const asked: string[] = [];
  for (let generation = 0; generation < generations; generation++) {
    const population = algorithm.ask();
    const strings = Array.from({ length: population.size }, (_, j) => population.at(j));
    asked.push(...strings.map((string) => string.join('')));
    algorithm.tell(
      Float64Array.from(strings, (string) => -fitness(string)),
      new Float64Array(strings.length),
    );
  }
  return asked;
}

test.each(['gomea', 'auto'])('%s solves scattered traps under a cube root', async (algorithm) => {
  for (let seed = 0; seed < 5; seed++)
    expect((await optimize(TRAPS, { algorithm, seed, maxEvaluations: 30_000 })).stopReason).toBe('target');
});

test('gomea goes by ranks alone, and asks for no string twice', () => {
  const asked = drive(create('gomea'), rootOfTraps, 3000);
  expect(drive(create('gomea'), (x) => Math.exp(rootOfTraps(x)) - 7, 3000)).toEqual(asked);
  expect(new Set(asked).size).toBe(3000);
});

test.each([
  ['gomea', 8000],
  ['auto', 3500],
])('%s shows only true links, and resumes exactly while it mixes', (name, generations) => {
  const [first, second] = [create(name), create(name)];
  drive(first, rootOfTraps, generations);
  const { interactions, cycle } = first.model();
  expect(cycle?.phase).toBe(name === 'auto' ? 'mixing' : undefined);
  expect(interactions).toMatchObject({ measured: false, isWhole: false });
  expect(interactions!.pairs.length).toBeGreaterThanOrEqual(10);
  expect(interactions!.pairs.filter(([i, j]) => i % 12 !== j % 12)).toEqual([]);
  second.restore(structuredClone(first.save()));
  expect(drive(second, rootOfTraps, 1000)).toEqual(drive(first, rootOfTraps, 1000));
});

test('a best that mixing carries into later cycles counts as reached once', () => {
  const auto = create('auto');
  const isMixingAgain = ({ phase, restarts }) => phase === 'mixing' && restarts > 0;
  for (let turn = 0; turn < 5000 && !isMixingAgain(auto.model().cycle!); turn++) drive(auto, rootOfTraps, 10);
  expect(isMixingAgain(auto.model().cycle!)).toBe(true);
  drive(auto, rootOfTraps, 2000);
  expect(auto.model().cycle!.reached).toBe(1);
});

test('a lone pair is not shown as the structure', () => {
  const random = new Random(1);
  const strings = Array.from({ length: 40 }, () => Uint8Array.from({ length: 40 }, () => random.below(2)));
  for (const string of strings) string[1] = string[0];
  expect(inferLinks(strings).links).toBeUndefined();
});

test('independent bits show no links', () => {
  const random = new Random(1);
  for (const size of [10, 40, 300]) {
    const strings = Array.from({ length: size }, () => Uint8Array.from({ length: 80 }, () => random.pick(2)));
    expect(inferLinks(strings)).toEqual({ isLinked: false });
  }
});

test('groups nest or are disjoint, and none holds every bit or depends on its own', () => {
  const string = fc.uint8Array({ minLength: 9, maxLength: 9, max: 1 });
  fc.assert(
    fc.property(fc.array(string, { minLength: 2, maxLength: 40 }), (strings) => {
      const groups = learnGroups(strings, new Random(1));
      for (const { bits, conditions } of groups) {
        expect(bits.length).toBeLessThan(9);
        expect(conditions.filter((bit) => bits.includes(bit))).toEqual([]);
        for (const other of groups)
          expect([0, bits.length, other.bits.length]).toContain(
            bits.filter((bit) => other.bits.includes(bit)).length,
          );
      }
    }),
    { seed: 1, numRuns: 40 },
  );
});

test('auto gives mixing up at once where neighbours’ scores are unrelated', () => {
  const auto = create('auto');
  const random = new Random(2);
  let mixed = 0;
  for (let generation = 0; generation < 3000; generation++) {
    const { length } = drive(auto, () => random.uniform(), 1);
    if (auto.model().cycle!.phase === 'mixing') mixed += length;
  }
  expect(mixed).toBeGreaterThan(0);
  expect(mixed).toBeLessThan(300);
});

test.each([1, 2, 5])('gomea spends its budget on %i bits', async (bits) => {
  const problem = { bits, goal: 'maximize', fitness: oneMax } as const;
  const result = await optimize(problem, { algorithm: 'gomea', seed: 1, maxEvaluations: 500 });
  expect([result.evaluations, result.best!.fitness]).toEqual([500, bits]);
});

test('gomea refuses other variables and too many bits', async () => {
  const options = { algorithm: 'gomea' };
  await expect(
    optimize({ variables: { order: permutation(4) }, goal: 'minimize', fitness: () => 0 }, options),
  ).rejects.toThrow('gomea mixes free bits');
  await expect(optimize({ ...TRAPS, bits: 2001 }, options)).rejects.toThrow('above the limit of 2,000');
});

test('mixing comes back after many turns without a gain', () => {
  const auto = create('auto');
  const mixed = [0, 0];
  for (let generation = 0; generation < 12_000; generation++) {
    const { length } = drive(auto, (x) => Math.cbrt(oneMax(x)), 1);
    if (auto.model().cycle!.phase === 'mixing') mixed[Number(generation >= 6000)] += length;
  }
  expect(mixed[1]).toBeGreaterThan(1000);
});
