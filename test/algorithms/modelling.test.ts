import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Auto } from '../../src/algorithms/auto/auto.js';
import { Axes } from '../../src/algorithms/methods/modelling/axes.js';
import { Cholesky } from '../../src/algorithms/numbers/cholesky.js';
import { GaussianProcess } from '../../src/algorithms/methods/modelling/gaussian-process.js';
import { choice, encoding, flag, integer, list, permutation, real, subset } from '../../src/index.js';
import { Random } from '../../src/space/random.js';
import { SearchSpace } from '../../src/space/search-space.js';
import { lengthOf, placeVariables } from '../../src/space/variables.js';

const mixed = { x: real(-5, 5), y: real(-5, 5), n: integer(1, 50), kind: choice(['a', 'b', 'c']) };
const bowl = ({ x, y, n, kind }) => (x - 1) ** 2 + (x + y) ** 2 + ((n - 17) / 10) ** 2 + Number(kind !== 'b');

function createAuto(variables, options) {
  const placed = placeVariables(variables);
  const setting = { bits: lengthOf(placed), variables: placed };
  return new Auto(setting as any, { seed: 1, initial: 0.5, maxEvaluations: 100, ...options });
}

/** `score` gives a cost, or a cost and a violation. */
function drive(auto, variables, score, evaluations) {
  const { decode } = encoding(variables);
  const trials: { values: any; cost: number; violation: number; phase: string }[] = [];
  while (trials.length < evaluations && !auto.isExhausted) {
    const population = auto.ask();
    const { phase } = auto.model().cycle;
    const batch = Array.from({ length: population.size }, (_, j) => {
      const values = structuredClone(decode(population.at(j)));
      const [cost, violation = 0] = [score(values)].flat();
      return { values, cost, violation, phase };
    });
    trials.push(...batch);
    auto.tell(
      Float64Array.from(batch, ({ cost }) => cost),
      Float64Array.from(batch, ({ violation }) => violation),
    );
  }
  return trials;
}

const run = (variables, score, options = {}, evaluations = 100) =>
  drive(createAuto(variables, options), variables, score, evaluations);
const leastOf = (trials) => Math.min(...trials.filter((each) => !each.violation).map(({ cost }) => cost));

test('the factor solves and inverts its matrix', () => {
  const matrix = [[4], [2, 5], [-1, 1, 3]];
  const factor = new Cholesky(3);
  matrix.forEach((row, i) => factor.append(Float64Array.from(row), row[i], 0));
  const [vector, inverse] = [Float64Array.of(5, 15, 10), new Float64Array(9)];
  factor.solve(vector);
  factor.invert(inverse);
  expect([...vector]).toEqual([1, 2, 3].map((value) => expect.closeTo(value, 12)));
  expect([...inverse]).toEqual(
    [14, 0, 0, -7, 11, 0, 7, -6, 16].map((value) => expect.closeTo(value / 35, 12)),
  );
});

test('the model learns which axes matter, and predicts between its points', () => {
  const axes = new Axes(new SearchSpace(placeVariables({ x: list(4, real(0, 1)) })));
  const random = new Random(1);
  const points = Array.from({ length: 30 }, () => axes.draw(random));
  const process = new GaussianProcess(axes, 30);
  process.fit(
    points,
    points.map(([x]) => Math.sin(6 * x)),
    20,
  );
  expect(process.weights[0]).toBeGreaterThan(100 * Math.max(...process.weights.subarray(1)));
  expect(process.meanAt(Float64Array.of(0.4, 0.5, 0.5, 0.5))).toBeCloseTo(Math.sin(2.4), 1);
});

test.each([
  [1, 0],
  [1e-9, 0],
  [1e200, 0],
  [3, -1e6],
])('100 evaluations find the bottom of a mixed bowl, times %d plus %d', (scale, shift) => {
  const trials = run(mixed, (values) => scale * bowl(values) + shift);
  expect((leastOf(trials) - shift) / scale).toBeLessThan(0.01);
});

test('100 evaluations set 24 weighted switches', () => {
  const cost = ({ on }) => on.reduce((sum, bit, i) => sum + (1 + i) * Number(bit !== (i % 3 === 0)), 0);
  expect(leastOf(run({ on: list(24, flag()) }, cost))).toBe(0);
});

test.each([
  ['failed calls', [0, Infinity]],
  ['infeasible strings', [0, 1]],
  ['infinite costs', [Infinity, 0]],
  ['huge costs', [1e300, 0]],
])('it steers away from %s on half of the space', (_, bad) => {
  const trials = run(mixed, (values) => (values.x < 0 ? bad : bowl(values)));
  expect(leastOf(trials)).toBeLessThan(0.1);
  expect(trials.slice(40).filter(({ values }) => values.x < 0).length).toBeLessThan(15);
});

test('it follows the violation into a small feasible region', () => {
  const trials = run(mixed, (values) => {
    const violation = Math.hypot(values.x - 3, values.y - 3) - 0.2;
    return violation > 0 ? [0, violation] : bowl(values);
  });
  expect(leastOf(trials)).toBeLessThan(Infinity);
});

test('no solution comes twice, on any space', () => {
  const variable = fc.constantFrom<any>(
    flag(),
    choice([1, 2, 3]),
    integer(1, 1000, { log: true }),
    integer(4, 4),
    real(0, 1),
    subset(8, 3),
    subset(6, { min: 1, max: 4 }),
  );
  fc.assert(
    fc.property(fc.array(variable, { maxLength: 3 }), fc.nat(), (some, seed) => {
      const variables = { ...some, last: integer(0, 5) };
      const trials = run(variables, (values) => JSON.stringify(values).length, { seed }, 40);
      expect(new Set(trials.map(({ values }) => JSON.stringify(values))).size).toBe(trials.length);
    }),
    { seed: 1, numRuns: 20 },
  );
});

test('a restored search goes on exactly as the saved one', () => {
  const score = (values) => (values.x < -2 ? [0, 1] : bowl(values));
  const [saved, restored] = [createAuto(mixed, {}), createAuto(mixed, {})];
  drive(saved, mixed, score, 40);
  restored.restore(structuredClone(saved.save()));
  expect(drive(restored, mixed, score, 40)).toEqual(drive(saved, mixed, score, 40));
});

test.each([1, 7, 64])('it asks for a batchSize of %d', (batchSize) => {
  const auto = createAuto(mixed, { batchSize, maxEvaluations: 300, methods: ['modelling'] });
  drive(auto, mixed, bowl, 30);
  expect([auto.ask().size, auto.model().cycle?.phase]).toEqual([batchSize, 'modelling']);
});

test('under a large budget it opens the run on a few numbers, and then hands over', () => {
  const trials = run(mixed, bowl, { maxEvaluations: 1e6 }, 40);
  expect([0, 31, 39].map((k) => trials[k].phase)).toEqual(['modelling', 'modelling', 'refining']);
});

test.each([
  ['an ordering', { x: permutation(8) }, 100],
  ['more switches than it has the work to model', { x: list(1000, flag()) }, 100],
  ['switches under a large budget', { x: list(30, flag()) }, 1e6],
])('it passes on %s', (_, variables, maxEvaluations) => {
  expect(run(variables, () => 0, { maxEvaluations }, 1)[0].phase).toBe('learning');
});
