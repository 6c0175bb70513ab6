import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Auto } from '../../src/algorithms/auto/auto.js';
import { eliminate, planElimination } from '../../src/algorithms/methods/fitting/elimination.js';
import { Step, TermLearner } from '../../src/algorithms/methods/fitting/term-learner.js';
import { resolveOptions } from '../../src/algorithms/resolve-options.js';
import { integer, list, optimize } from '../../src/index.js';
import { Random } from '../../src/space/random.js';

const range = (count) => [...Array(count).keys()];

/** A sum of random tables over `width` bits each. */
function tables(bits, count, width, seed) {
  const random = new Random(seed);
  const terms = range(count).map(() => ({
    on: random.permutation(bits).slice(0, width),
    values: range(2 ** width).map(() => random.below(1000) / 7),
  }));
  return (x) => terms.reduce((sum, { on, values }) => sum + values[on.reduce((v, i) => 2 * v + x[i], 0)], 0);
}

/** Shuffled traps of five bits, with some of their bits inverted. The bits past the last trap do nothing. */
function traps(count, bits = 5 * count) {
  const random = new Random(3);
  const order = random.permutation(bits);
  const inverted = range(bits).map(() => random.below(2));
  const groups = range(count).map((k) => order.slice(5 * k, 5 * k + 5));
  const onesOf = (group, x) => group.reduce((ones, bit) => ones + (x[bit] ^ inverted[bit]), 0);
  const fitness = (x) => groups.reduce((sum, group) => sum + [4, 3, 2, 1, 0, 5][onesOf(group, x)], 0);
  return { groups, idle: order.slice(5 * count).sort((a, b) => a - b), fitness };
}

const stringOf = (flips, bits) => Uint8Array.from(range(bits), (bit) => Number(flips.includes(bit)));

function learn(cost, bits, seed) {
  const learner = new TermLearner(bits, 4, new Random(seed));
  for (let sets; (sets = learner.ask()).length > 0;)
    learner.tell(Float64Array.from(sets, (flips: number[]) => cost(stringOf(flips, bits))));
  return learner;
}

const createAuto = (bits, options = {}) =>
  new Auto({ bits } as any, resolveOptions({ seed: 1, maxEvaluations: 50_000, ...options }, { bits }));

/** Returns a digest of the strings that it asked for. */
function step(auto, cost) {
  const population = auto.ask();
  const strings = range(population.size).map((j) => population.at(j));
  const text = strings.map((x) => x.join('')).join();
  auto.tell(Float64Array.from(strings, cost), new Float64Array(strings.length));
  return text;
}

test('the model of a sum gives its cost anywhere, and elimination finds its least', () => {
  const property = fc.property(fc.nat(), fc.integer({ min: 1, max: 3 }), (seed, width) => {
    const cost = tables(13, 7, width, seed);
    const { model, step } = learn(cost, 13, seed);
    expect(step).toBe(Step.fitted);
    const all = range(2 ** 13).map((code) => range(13).filter((bit) => (code >> bit) & 1));
    const costs = all.map((flips) => cost(stringOf(flips, 13)));
    expect(all.filter((flips, code) => !model.predicts(flips, costs[code]))).toEqual([]);

    const flips = new Uint8Array(13);
    eliminate(model, planElimination(model, 13, new Random(seed)), flips);
    expect(cost(flips)).toBeCloseTo(Math.min(...costs), 9);
  });
  fc.assert(property, { seed: 1, numRuns: 8 });
});

test('it gives up on a function that is no sum after a few dozen evaluations', () => {
  const sum = tables(100, 100, 3, 1);
  let calls = 0;
  const { step } = learn((x) => (calls++, Math.sqrt(sum(x)) * Math.sin(sum(x))), 100, 1);
  expect([step, calls]).toEqual([Step.failed, 46]);
});

test.each([
  ['as they are', (value) => value],
  ['shifted and scaled', (value) => 1e6 + 0.137 * value],
  ['under a square root', Math.sqrt],
  ['under a logarithm', (value) => Math.log(value)],
  ['rounded', (value) => Number((value / 7).toFixed(7))],
])('it solves 20 shuffled traps, %s', async (_name, warp) => {
  const { fitness } = traps(20);
  for (const seed of range(3)) {
    const problem = { bits: 100, goal: 'maximize', target: warp(100), fitness: (x) => warp(fitness(x)) };
    expect(await optimize(problem as any, { seed, maxEvaluations: 4000 })).toMatchObject({
      stopReason: 'target',
    });
  }
});

test('it solves traps over variables', async () => {
  const scoreOf = (total) => (total === 6 ? 8 : 6 - total);
  const fitness = ({ x }) => range(20).reduce((sum, k) => sum + scoreOf(x[k] + x[k + 20] + x[k + 40]), 0);
  const variables = { x: list(60, integer(0, 2)) };
  const { best } = await optimize({ variables, goal: 'maximize', target: 160, fitness }, { seed: 1 });
  expect(best).toMatchObject({ fitness: 160, values: { x: Array(60).fill(2) } });
  expect(best!.evaluation).toBeLessThan(20_000);
});

test('its interactions are the pairs inside each trap, and a tiny effect is not called none', () => {
  const { groups, idle, fitness } = traps(8, 50);
  const auto = createAuto(50);
  for (let generation = 0; generation < 5000 && !auto.model().interactions?.isWhole; generation++)
    step(auto, (x) => -fitness(x) + 2 ** -30 * x[idle[0]]);
  const found = auto.model().interactions!;
  const pairs = groups.flatMap((group) =>
    group.flatMap((i) => group.filter((j) => i < j).map((j) => [i, j])),
  );
  expect(found.pairs.map(([i, j]) => `${i} ${j}`).sort()).toEqual(pairs.map((pair) => pair.join(' ')).sort());
  expect(found.idle).toEqual(idle.slice(1));
});

test('a model that fits is no proof: a term that it missed is still found', async () => {
  const ones = (x) => x.reduce((sum, bit) => sum + bit, 0);
  const fitness = (x) => (ones(x) === 40 ? 0 : ones(x));
  const result = await optimize({ bits: 40, goal: 'maximize', fitness }, { seed: 1, maxEvaluations: 20_000 });
  expect(result).toMatchObject({ best: { fitness: 39 }, evaluations: 20_000 });
});

test.each([
  ['solved outright', tables(40, 20, 3, 2)],
  ['annealed', tables(40, 300, 2, 2)],
])('a run restored while its model is fitted or %s goes on exactly', (_name, cost) => {
  const saved = createAuto(40);
  const phases = new Set();
  for (let generation = 0; !phases.has('walking') && generation < 20_000; generation++) {
    const { phase } = saved.model().cycle!;
    if (phases.has(phase) && (phase !== 'fitting' || generation % 40 > 0)) step(saved, cost);
    else {
      const restored = createAuto(40);
      restored.restore(structuredClone(saved.save()));
      expect(range(3).map(() => step(restored, cost))).toEqual(range(3).map(() => step(saved, cost)));
    }
    phases.add(phase);
  }
  expect([...phases]).toEqual(expect.arrayContaining(['fitting', 'walking']));
});

test('a later cycle does not count as having reached an optimum that only the model found', () => {
  const { fitness } = traps(12);
  const extra = tables(60, 500, 2, 4);
  const auto = createAuto(60, { maxEvaluations: 1e6 });
  for (let generation = 0; generation < 50_000 && auto.model().cycle!.restarts < 3; generation++)
    step(auto, (x) => extra(x) / 1e4 - fitness(x));
  expect(auto.model().cycle).toMatchObject({ restarts: 3, reached: 1 });
});
