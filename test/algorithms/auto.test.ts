import { mean, sampleVariance } from 'simple-statistics';
import { expect, test } from 'vitest';
import { resolveOptions } from '../../src/algorithms/resolve-options.js';
import {
  choice,
  flag,
  integer,
  list,
  optimize,
  Optimizer,
  permutation,
  real,
  subset,
} from '../../src/index.js';
import { Random } from '../../src/space/random.js';
import { SearchSpace } from '../../src/space/search-space.js';
import { placeVariables } from '../../src/space/variables.js';
import { gaussian, leadingOnes, oneMax, onesIn } from '../support/problems.js';

const seeds = (count: number) => Array.from({ length: count }, (_, seed) => seed);
const rugged = (x) =>
  x.reduce(
    (sum, bit, i) =>
      sum + (bit ^ x[(7 * i + 3) % x.length]) * (1 + (i % 5)) - (bit & x[(11 * i + 1) % x.length]) * 3,
    0,
  );

async function timesOf(fitness, bits: number, count: number) {
  const times: number[] = [];
  for (const seed of seeds(count)) {
    const { evaluations, stopReason } = await optimize(
      { bits, goal: 'maximize', target: bits, fitness },
      { seed },
    );
    expect(stopReason).toBe('target');
    times.push(evaluations);
  }
  return times;
}

test('it is the default, unless an option of the rule is set', () => {
  const chosen = (options) => resolveOptions(options, { bits: 9 }).algorithm;
  expect([{}, { seed: 1, initial: 0.2, workers: 2 }, { cumulation: false }].map(chosen)).toEqual([
    'auto',
    'auto',
    'pbil',
  ]);
  expect(() => chosen({ algorithm: 'auto', margin: 0 })).toThrow('auto cannot use margin');
});

test.each([
  ['LeadingOnes', leadingOnes, 25_750],
  ['OneMax', oneMax, 4500],
])('with one setting, %s-500 meets its target', async (_name, fitness, target) => {
  expect(mean(await timesOf(fitness, 500, 20))).toBeLessThanOrEqual(target);
});

test('under noise of σ = 10 it gets 99 of 100 bits right in 10,000 evaluations', async () => {
  const right: number[] = [];
  for (const seed of seeds(20)) {
    const noise = gaussian(seed);
    const { best } = await optimize(
      { bits: 100, goal: 'maximize', noisy: true, fitness: (x) => oneMax(x) + 10 * noise() },
      { seed, maxEvaluations: 10_000 },
    );
    right.push(onesIn(best!.bits));
  }
  expect(mean(right)).toBeGreaterThanOrEqual(99);
});

test('shifting and scaling the fitness, or reversing it with the goal, gives the very same run through every phase', async () => {
  const run = async (goal, warp) => {
    const phases = new Set();
    const onEvent = (event) => event.phase && phases.add(`${event.phase} ${Math.min(1, event.restarts)}`);
    const { best, probabilities } = await optimize(
      { bits: 60, goal, fitness: (x) => warp(rugged(x)) },
      { seed: 1, maxEvaluations: 60_000 },
      { onEvent },
    );
    expect([...phases]).toEqual(
      expect.arrayContaining([
        'learning 0',
        'climbing 0',
        'fitting 0',
        'walking 0',
        'learning 1',
        'walking 1',
      ]),
    );
    return [best!.bits, best!.evaluation, probabilities];
  };
  const plain = await run('maximize', (value) => value);
  expect(await run('maximize', (value) => value / 8 - 300)).toEqual(plain);
  expect(await run('minimize', (value) => 1e6 - 4 * value)).toEqual(plain);
});

test.each([leadingOnes, oneMax])(
  'shuffling and flipping the bits of problem %# does not change how well it does',
  async (fitness) => {
    const random = new Random(5);
    const wires = seeds(100)
      .map((bit) => ({ bit, key: random.uniform(), flip: random.below(2) }))
      .sort((a, b) => a.key - b.key);
    const disguised = (x) => fitness(Uint8Array.from(wires, ({ bit, flip }) => x[bit] ^ flip));
    const [a, b] = [await timesOf(fitness, 100, 60), await timesOf(disguised, 100, 60)];
    expect(Math.abs(mean(a) - mean(b))).toBeLessThan(
      3.5 * Math.sqrt((sampleVariance(a) + sampleVariance(b)) / 60),
    );
  },
);

test.each([1, 2, 3, 9, 11])(
  'at %i bits it never stalls: it finds a needle that all signs point away from',
  async (bits) => {
    for (const initial of [0.5, 0]) {
      const fitness = (x) => (oneMax(x) === bits ? 1 : -oneMax(x));
      const result = await optimize(
        { bits, goal: 'maximize', target: 1, fitness },
        { seed: 1, initial, maxEvaluations: 3e6 },
      );
      expect(result.stopReason).toBe('target');
    }
  },
);

test('at 100,000 bits it makes steady progress', async () => {
  const { best } = await optimize(
    { bits: 100_000, goal: 'maximize', fitness: oneMax },
    { seed: 1, maxEvaluations: 8000 },
  );
  expect(best!.fitness).toBeGreaterThan(52_000);
});

test('it shows the shares among its best solutions: what matters goes to its side, and the rest stays open', async () => {
  const fitness = (x) => x.subarray(0, 10).reduce((sum, bit, i) => sum + (1 + i) * (bit ^ (i % 2)), 0);
  for (const seed of seeds(10)) {
    for (const maxEvaluations of [2000, 30_000]) {
      const { probabilities } = await optimize(
        { bits: 40, goal: 'maximize', fitness },
        { seed, maxEvaluations },
      );
      expect(probabilities.slice(0, 10)).toEqual([1, 0, 1, 0, 1, 0, 1, 0, 1, 0]);
      expect(probabilities.slice(10).filter((p) => p < 0.2 || p > 0.8)).toEqual([]);
    }
  }
});

const SPACES = [
  { bits: 3 },
  { bits: 12 },
  { bits: 30 },
  { variables: { depth: integer(1, 6), kind: choice(['a', 'b', 'c']), cache: flag() } },
  { variables: { order: permutation(5), picked: subset(5, { min: 1, max: 2 }) } },
  { variables: { leaf: integer(1, 100), sizes: list(3, integer(1, 12)) } },
  { variables: { order: permutation(12) } },
];

test.each(SPACES.flatMap((space) => [undefined, 3, 64].map((batchSize) => [space, batchSize])))(
  'in %j with batches of %s, it asks for no solution twice until it has had them all',
  (space: any, batchSize) => {
    const optimizer = new Optimizer({ ...space, goal: 'minimize', seed: 1, batchSize });
    const count = space.bits ? 2 ** space.bits : new SearchSpace(placeVariables(space.variables)).count();
    const seen = new Set<string>();
    let asked = 0;
    while (seen.size < Math.min(count, 20_000)) {
      const strings = optimizer.ask();
      if (batchSize) expect(strings.length).toBeLessThanOrEqual(batchSize);
      if (batchSize === 64 && count - seen.size > 2000) expect(strings.length).toBe(64);
      asked += strings.length;
      for (const x of strings) seen.add(space.bits ? x.join('') : JSON.stringify(optimizer.decode(x)));
      optimizer.tell(
        strings.map(rugged),
        strings.map((x) => x[0] & x[1] & x[2]),
      );
      expect(seen.size).toBe(asked);
    }
    expect(optimizer.ask().length).toBeGreaterThan(0);
  },
);

test('it steers away from calls that fail', () => {
  const variables = { kinds: list(4, choice(['a', 'b', 'c', 'broken'])), sizes: list(8, real(0, 1)) };
  const optimizer = new Optimizer({ variables, goal: 'minimize', seed: 1, maxEvaluations: 5000 });
  const fails: number[] = [];
  while (fails.length < 5000) {
    const values = optimizer.ask().map((x) => optimizer.decode(x));
    const violations = values.map(({ kinds }) => (kinds.includes('broken') ? Infinity : 0));
    optimizer.tell(
      values.map(({ sizes }) => sizes.reduce((sum, size) => sum + Math.abs(size - 0.3), 0)),
      violations,
    );
    fails.push(...violations.map((violation) => Number(violation > 0)));
  }
  expect(mean(fails.slice(1000))).toBeLessThan(0.03);
});
