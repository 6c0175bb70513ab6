import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createScores, rank, tied } from '../../src/algorithms/ranking.js';
import { Optimizer } from '../../src/index.js';
import { Random } from '../../src/space/random.js';
import { oneMax } from '../support/problems.js';
import { createOracle } from './oracle.js';

function expectOracle(bits: number, options, levels: number, generations = 25) {
  const optimizer = new Optimizer({ bits, goal: 'minimize', ...options });
  const oracle = createOracle(bits, optimizer.options);
  for (let generation = 0; generation < generations; generation++) {
    const strings = optimizer.ask();
    const costs = strings.map((x) => (oneMax(x) + 3 * x[0]) % levels);
    optimizer.tell(costs);
    oracle.update(strings, costs);
    const errors = optimizer.probabilities.map((p, i) => Math.abs(p - oracle.p[i]));
    expect(Math.max(...errors)).toBeLessThan(2e-14);
    // Weights with a negative sum amplify rounding, so each step starts from the same place.
    oracle.p.splice(0, bits, ...optimizer.probabilities);
  }
}

const ruleOptions = fc.integer({ min: 2, max: 24 }).chain((populationSize) => {
  const listed = fc
    .array(fc.integer({ min: -8, max: 8 }), { minLength: populationSize, maxLength: populationSize })
    .filter((list) => list.some(Boolean))
    .map((list) => list.map((weight) => weight / 37));
  const weights = fc.oneof(fc.constantFrom('positive', 'signed', 'exponential'), listed);
  return fc.record({
    seed: fc.nat(),
    populationSize: fc.constant(populationSize),
    selectionSize: fc.integer({ min: 1, max: populationSize >> 1 }),
    learningRate: fc.constantFrom(0.013, 0.21, 0.73),
    weights,
    cumulationWeights: fc.option(weights, { nil: undefined }),
    ties: fc.constantFrom('share', 'first'),
    margin: fc.constantFrom(0, 0.001, 0.2),
    initial: fc.constantFrom(0.5, 0.13),
    cumulation: fc.boolean(),
    cumulationThreshold: fc.constantFrom(0.37, 1.93, 11),
    cumulationRate: fc.constantFrom(0.047, 0.31),
  });
});

describe('the update rule equals a literal transcription of the formulas', () => {
  test.each([1, 2, 15, 16, 17, 33, 100])('at %i bits', (bits) => {
    fc.assert(
      fc.property(ruleOptions, fc.constantFrom(2, 5, 1000), (options, levels) =>
        expectOracle(bits, options, levels),
      ),
      { numRuns: 60 },
    );
  });

  test.each(['cga', 'umda'])('as %s', (algorithm) => expectOracle(37, { algorithm, seed: 1 }, 1000));

  test.each(['positive', 'signed'])('with more than 127 strings of one %s weight', (weights) => {
    expectOracle(17, { populationSize: 600, selectionSize: 300, weights, initial: 0.97, seed: 2 }, 1000, 3);
  });

  test.each([0.999, 1, 0])('from %d, where blocks rest at the margins between flips', (initial) => {
    fc.assert(
      fc.property(ruleOptions, (options) => expectOracle(70, { ...options, margin: 0.001, initial }, 5, 40)),
      { numRuns: 40 },
    );
    for (const cumulation of [false, true])
      expectOracle(70, { algorithm: 'cga', cumulation, margin: 0.001, initial, seed: 1 }, 1000, 400);
  });

  test('with a starting probability for each bit', () => {
    expectOracle(3, { algorithm: 'pbil', initial: [0, 0.3, 1], seed: 3 }, 1000);
  });
});

test('a cGA step is half the learning rate, and a tie moves nothing', () => {
  const optimizer = new Optimizer({
    bits: 64,
    goal: 'maximize',
    algorithm: 'cga',
    learningRate: 0.25,
    seed: 0,
  });
  optimizer.ask();
  optimizer.tell([1, 1]);
  expect(new Set(optimizer.probabilities)).toEqual(new Set([0.5]));
  const [a, b] = optimizer.ask();
  optimizer.tell([0, 1]);
  expect([...optimizer.probabilities]).toEqual(a.map((bit, i) => 0.5 + (b[i] - bit) / 8));
});

test('mutation moves the stated share of probabilities by the stated shift, and the sampler follows', () => {
  const bits = 100_000;
  const optimizer = new Optimizer({
    bits,
    goal: 'maximize',
    algorithm: 'cga',
    mutationRate: 0.2,
    mutationShift: 0.8,
    seed: 4,
  });
  optimizer.ask();
  optimizer.tell([0, 0]);
  const p = optimizer.probabilities;
  const [x] = optimizer.ask();
  for (const moved of [0.1, 0.9]) {
    const sampled = x.filter((_, i) => Math.abs(p[i] - moved) < 1e-12);
    expect(Math.abs(sampled.length - 0.1 * bits)).toBeLessThan(4 * Math.sqrt(0.09 * bits));
    expect(oneMax(sampled) / sampled.length).toBeCloseTo(moved, 1.7);
  }
});

test('ranking is a stable sort by violation and then cost, as far as the leading ranks and their ties', () => {
  fc.assert(
    fc.property(
      fc.oneof(fc.integer({ min: 1, max: 60 }), fc.integer({ min: 1, max: 3000 })),
      fc.nat(),
      (size, seed) => {
        const random = new Random(seed);
        const levels = 1 + random.below(seed % 2 ? size : 4);
        const scores = createScores(size);
        for (let j = 0; j < size; j++) {
          if (random.below(4) === 0) scores.violations[j] = 1 + random.below(3);
          else scores.costs[j] = random.below(levels);
        }
        const order = new Int32Array(size);
        const { costs, violations } = scores;
        const sorted = [...order.keys()].sort((a, b) => violations[a] - violations[b] || costs[a] - costs[b]);
        for (const leading of [size, 1, 1 + random.below(size)]) {
          rank(scores, order, leading);
          const ranked = 1 + sorted.findLastIndex((j) => tied(scores, j, sorted[leading - 1]));
          expect([...order.subarray(0, ranked)]).toEqual(sorted.slice(0, ranked));
          expect(new Set(order).size).toBe(size);
        }
      },
    ),
    { numRuns: 100 },
  );
});

test('ask repeats itself until tell, which refuses what cannot be ranked and loses nothing', () => {
  const optimizer = new Optimizer({ bits: 9, goal: 'maximize', algorithm: 'cga', seed: 5 });
  expect(() => optimizer.tell([1, 2])).toThrow('ask()');
  const strings = optimizer.ask();
  expect(() => optimizer.tell([1])).toThrow('each of the 2 strings');
  expect(() => optimizer.tell([1, '2' as never])).toThrow(/string 1 .* '2'/);
  expect(optimizer.ask()).toEqual(strings);
  optimizer.tell([Infinity, NaN], [0, 3]);
  expect(optimizer.generations).toBe(1);
});
