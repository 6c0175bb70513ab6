import fc from 'fast-check';
import { median } from 'simple-statistics';
import { expect, test } from 'vitest';
import { createAlgorithm } from '../../src/algorithms/create-algorithm.js';
import { Cholesky } from '../../src/algorithms/numbers/cholesky.js';
import { Gaussian } from '../../src/algorithms/numbers/gaussian.js';
import { solveQuadratic } from '../../src/algorithms/numbers/quadratic-program.js';
import { resolveOptions } from '../../src/algorithms/resolve-options.js';
import { choice, encoding, integer, list, optimize, permutation, real } from '../../src/index.js';
import { Random } from '../../src/space/random.js';
import { lengthOf, placeVariables } from '../../src/space/variables.js';

const range = (count) => [...Array(count).keys()];
const sum = (values) => values.reduce((total, value) => total + value, 0);
const dot = (a, b) => sum(range(a.length).map((i) => a[i] * b[i]));
const closeTo = (values, digits) => values.map((value) => expect.closeTo(value, digits));

test('a quadratic program’s answer meets the conditions of Karush, Kuhn and Tucker', () => {
  fc.assert(
    fc.property(fc.nat(), fc.integer({ min: 1, max: 6 }), fc.nat(9), (seed, n, count) => {
      const random = new Random(seed);
      const vector = () => Float64Array.from(range(n), () => random.normal());
      const roots = range(n).map(vector);
      const rows = range(n).map((i) => range(n).map((j) => dot(roots[i], roots[j]) + 0.1 * Number(i === j)));
      const factor = new Cholesky(n);
      factor.factorise(Float64Array.from(rows.flat()));
      const slope = vector().map((value) => 3 * value);
      const limits = range(count).map(() => ({ normal: vector(), room: random.uniform() }));
      const [low, high] = [-1, 1].map((end) => new Float64Array(n).fill(end));
      const { step, prices } = solveQuadratic(factor, slope, limits, low, high)!;
      limits.forEach(({ normal, room }, k) => {
        expect(dot(normal, step)).toBeLessThan(room + 1e-9);
        expect(prices[k]).toBeGreaterThanOrEqual(0);
        expect(prices[k] * (room - dot(normal, step))).toBeCloseTo(0, 8);
      });
      step.forEach((at, i) => {
        const push =
          slope[i] + dot(rows[i], step) + sum(limits.map(({ normal }, k) => prices[k] * normal[i]));
        expect(Math.abs(at)).toBeLessThanOrEqual(1);
        expect(Math.abs(at) === 1 ? push * at : Math.abs(push)).toBeLessThan(1e-8);
      });
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('a quadratic program with limits that contradict each other has no answer', () => {
  const factor = new Cholesky(1);
  factor.factorise(Float64Array.of(1));
  const limits = [1, -1].map((sign) => ({ normal: Float64Array.of(sign), room: -0.1 }));
  expect(
    solveQuadratic(factor, Float64Array.of(0), limits, Float64Array.of(-1), Float64Array.of(1)),
  ).toBeUndefined();
});

test('one generation changes the mean and the covariance as in pycma 4.0', () => {
  const draws = range(7).flatMap((j) => range(3).map((i) => 1.4 * Math.sin(1 + 3 * j + i * i * (j + 1))));
  const gaussian = new Gaussian(3, { normal: () => draws.shift() } as any);
  gaussian.start([0, 0, 0], 0.5, 7);
  const point = new Float64Array(3);
  const costs = range(7).map((j) => (gaussian.sample(j, point), point[0] + 2 * point[1] - point[2] ** 2));
  gaussian.update(Int32Array.from(range(7).sort((a, b) => costs[a] - costs[b])));
  expect([...gaussian.mean]).toEqual(
    closeTo([-0.007370743651129864, -0.3658948202398144, 0.3633197274628619], 12),
  );
  // pycma starts from variances that differ from 1 by up to 10⁻⁴.
  expect([0, 3, 4, 6, 7, 8].map((k) => gaussian.covariance[k])).toEqual(
    closeTo([0.9455549346, -0.0880778943, 0.860477259, 0.1323007461, -0.1287771793, 1.069370915], 3),
  );
});

const ellipsoid = ({ x }) => sum(x.map((_, i) => 10 ** i * (sum(x.slice(0, i + 1)) - 1) ** 2));
const valley = ({ x }) => sum(x.slice(1).map((at, i) => 100 * (at - x[i] ** 2) ** 2 + (1 - x[i]) ** 2));

async function overSeeds(problem, options, read) {
  const values: number[] = [];
  for (let seed = 0; seed < 5; seed++)
    values.push(read((await optimize({ goal: 'minimize', ...problem }, { seed, ...options })).best));
  return median(values);
}

test.each([
  ['cma', 2500],
  ['auto', 250],
])('%s solves a skewed ellipsoid of 5 numbers in %i evaluations', async (algorithm, maxEvaluations) => {
  const problem = { variables: { x: list(5, real(-5, 5)) }, fitness: ellipsoid, target: 1e-8 };
  expect(await overSeeds(problem, { algorithm, maxEvaluations }, (best) => best.fitness)).toBeLessThan(1e-8);
});

test('cma finds whole numbers, and an optimum on a bound', async () => {
  const variables = { k: list(4, integer(-20, 20)), x: real(0, 1) };
  const fitness = ({ k, x }) => sum(k.map((at, i) => (at - 3 * i) ** 2)) + x;
  const options = { algorithm: 'cma', maxEvaluations: 2000 };
  expect(await overSeeds({ variables, fitness }, options, (best) => best.fitness)).toBeLessThan(1e-9);
});

test.each([
  [{ bits: 5 }, 'this problem has none'],
  [{ variables: { x: real(0, 1), kind: choice(['a', 'b']) } }, 'kind is no real or integer'],
])('cma refuses %j', async (space, cause) => {
  await expect(
    optimize({ ...space, goal: 'minimize', fitness: () => 0 } as any, { algorithm: 'cma' }),
  ).rejects.toThrow(cause);
});

const debt = ({ x: [rate] }) =>
  Math.abs(range(120).reduce((owed) => owed * (1 + rate) - 100, 100 * ((1 - 1.005 ** -120) / 0.005)));

test.each([
  [
    'a line',
    list(2, real(-1e3, 1e3)),
    ({ x }) => sum(range(50).map((t) => ((x[0] - 0.75) * t + x[1] + 3) ** 2)),
    [0.75, -3],
  ],
  ['the root of a steep function', list(1, real(0, 1)), debt, [0.005]],
  ['a curved valley in wide bounds', list(4, real(-1e3, 1e3)), valley, [1, 1, 1, 1]],
  [
    'kinks',
    list(2, real(-9, 9)),
    ({ x }) => Math.abs(x[0] + x[1] - 3) + 9 * Math.abs(x[0] - 2 * x[1]),
    [2, 1],
  ],
])('it finds %s to six digits in 3,000 evaluations', async (_name, x, fitness, truth) => {
  const error = ({ values }) => Math.max(...truth.map((value, i) => Math.abs(values.x[i] / value - 1)));
  expect(
    await overSeeds({ variables: { x }, fitness, target: 1e-15 }, { maxEvaluations: 3000 }, error),
  ).toBeLessThan(5e-7);
});

test('it follows an equality to its best point, and scores no infeasible one', async () => {
  const violation = ({ x }) => Math.max(0, Math.abs(Math.hypot(...x) - 2) - 1e-3);
  const fitness = (values) => (violation(values) > 0 ? NaN : dot(values.x, [1, 2, 2, 4]));
  const problem = { variables: { x: list(4, real(-3, 3)) }, fitness, violation, target: -10 };
  expect(await overSeeds(problem, { maxEvaluations: 5000 }, (best) => best.fitness)).toBeLessThanOrEqual(-10);
});

/** Each choice has its own best numbers, so changing it alone always loses. */
const shifted = {
  variables: { kind: choice([0, 1, 2, 3, 4, 5]), order: permutation(3), x: list(3, real(-9, 9)) },
  fitness: ({ kind, order, x }) => kind + order[0] + 50 * sum(x.map((at, i) => (at - kind - order[i]) ** 2)),
  target: 1e-6,
};

test('it changes a choice or an order together with the numbers', async () => {
  const options = { maxEvaluations: 1500, methods: ['refining', 'hopping'] };
  expect(await overSeeds(shifted, options, (best) => best.fitness)).toBeLessThanOrEqual(1e-6);
});

test.each([
  ['cma', { x: list(3, real(-2, 2)) }, valley, {}, [undefined]],
  [
    'auto',
    shifted.variables,
    shifted.fitness,
    { methods: ['refining', 'hopping', 'adapting'] },
    ['refining', 'hopping', 'adapting'],
  ],
])(
  '%s goes on exactly from any saved state, under a constraint',
  (algorithm, variables: any, cost, options, phases) => {
    const placed = placeVariables(variables);
    const setting = { bits: lengthOf(placed), variables: placed };
    const create = () =>
      createAlgorithm(setting, resolveOptions({ algorithm, seed: 1, ...options } as any, setting));
    const { decode } = encoding(variables);
    const step = (searcher) => {
      const population = searcher.ask();
      const values: any[] = range(population.size).map((j) => decode(population.at(j)));
      const amounts = values.map(({ x }) => [sum(x) - 2, x[0] ** 2 - 4]);
      const violations = Float64Array.from(amounts, (each) => sum(each.map((amount) => Math.max(0, amount))));
      searcher.tell(
        violations.map((violation, j) => (violation > 0 ? 0 : cost(values[j]))),
        violations,
        amounts,
      );
      return values;
    };
    const [saved, seen] = [create(), new Set()];
    for (let round = 0; round < 150; round++) {
      const restored = create();
      restored.restore(structuredClone(saved.save()));
      seen.add(saved.model().cycle?.phase);
      expect(range(7).map(() => step(restored))).toEqual(range(7).map(() => step(saved)));
    }
    expect([...seen]).toEqual(expect.arrayContaining(phases));
  },
);

test('on 1,000 numbers it learns their scales, and makes steady progress', async () => {
  const fitness = ({ x }) => x.reduce((total, at, i) => total + (1 + (i % 10)) * (at - 1) ** 2, 0);
  const problem = { variables: { x: list(1000, real(-5, 5)) }, goal: 'minimize', fitness } as const;
  const { best } = await optimize(problem, { seed: 1, maxEvaluations: 6000 });
  // A random solution scores about 51,000.
  expect(best!.fitness).toBeLessThan(20_000);
});

test('restarts that end in one valley count as having reached it', async () => {
  const fitness = (values) => 3 + ellipsoid(values);
  const problem = { variables: { x: list(3, real(-5, 5)) }, goal: 'minimize', fitness } as const;
  let end;
  await optimize(problem, { seed: 1, maxEvaluations: 8000 }, { onEvent: (event) => (end = event) });
  const { restarts, reached } = end;
  expect(restarts).toBeGreaterThan(2);
  expect(reached).toBeGreaterThanOrEqual(restarts);
});

const HOSTILE = {
  flat: () => 1,
  huge: (total) => 1e300 * total * total,
  tiny: (total) => 1e-300 * total * total,
  infinite: (total) => (total > 1 ? Infinity : -total),
  failing: (total) => (total > 1 ? NaN : -total),
  steps: (total) => Math.floor(total),
  wild: (total) => Math.sin(1e9 * total),
};

test('on any numbers and any scores it spends its budget on values within their bounds', async () => {
  const number = fc.constantFrom<any>(
    real(-1, 1),
    real(1e-9, 1e9, { log: true }),
    real(0, 1, { step: 0.001 }),
    real(-1e300, 1e300),
    real(2, 2),
    integer(0, 9),
    integer(1, 1e9, { log: true }),
  );
  const property = fc.asyncProperty(
    fc.array(number, { maxLength: 3 }),
    fc.constantFrom(...Object.keys(HOSTILE)),
    fc.constantFrom<any>(
      { algorithm: 'cma' },
      ...[undefined, 3].map((batchSize) => ({ batchSize, methods: ['refining', 'hopping', 'adapting'] })),
    ),
    fc.boolean(),
    async (some, score, options, isConstrained) => {
      const variables = { ...some, last: real(0, 1) };
      const strays: unknown[] = [];
      const totalOf = (values) => {
        for (const [name, { min, max }] of Object.entries<any>(variables))
          if (!(values[name] >= min && values[name] <= max)) strays.push(values);
        return sum(Object.values<number>(values).map(Math.tanh)) - some.length;
      };
      const fitness = (values) => HOSTILE[score](totalOf(values) + 0.5);
      const violation = isConstrained ? (values) => [0.2 - values.last, totalOf(values) ** 2 - 9] : undefined;
      const problem = { variables, goal: 'minimize', fitness, violation } as any;
      const result = await optimize(problem, { ...options, seed: 1, maxEvaluations: 700, onFailure: 'skip' });
      expect([result.evaluations, strays]).toEqual([700, []]);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

test('it finds a design that differs from a good one in a choice and two steps of an integer', async () => {
  const variables = {
    radius: real(0.1, 3),
    height: real(0.1, 5),
    ribs: integer(0, 12),
    isMild: choice([true, false]),
  };
  const violation = ({ radius, height, ribs, isMild }) => [
    2 - Math.PI * radius ** 2 * height,
    radius - 0.6,
    height / (ribs + 1) - (isMild ? 0.4 : 0.7),
  ];
  const fitness = ({ radius, height, ribs, isMild }) =>
    (isMild ? 200 : 230) * Math.PI * radius * (radius + height) + 90 * ribs * radius;
  for (let seed = 0; seed < 5; seed++) {
    const problem = { variables, goal: 'minimize', target: 1109, fitness, violation } as const;
    expect((await optimize(problem, { seed, maxEvaluations: 3000 })).stopReason).toBe('target');
  }
});
