import fc from 'fast-check';
import { median } from 'simple-statistics';
import { expect, test } from 'vitest';
import { createMoves } from '../../src/algorithms/moves/create-moves.js';
import { Basis, Terms } from '../../src/space/moves/move.js';
import { Rota } from '../../src/algorithms/moves/rota.js';
import { Solution } from '../../src/algorithms/moves/solution.js';
import { choice, flag, integer, list, optimize, permutation, real, subset } from '../../src/index.js';
import { Random } from '../../src/space/random.js';
import { SearchSpace } from '../../src/space/search-space.js';
import { placeVariables } from '../../src/space/variables.js';
import { oneMax } from '../support/problems.js';

const seeds = [1, 2, 3, 4, 5];
const numbers = (count: number, seed: number) => {
  const random = new Random(seed);
  return Array.from({ length: count }, () => 1 + random.below(99));
};
const medianBest = async (problem, maxEvaluations, options = {}) =>
  median(
    await Promise.all(
      seeds.map(
        async (seed) => (await optimize(problem, { seed, maxEvaluations, ...options })).best!.fitness!,
      ),
    ),
  );

const variable = fc.oneof(
  fc.integer({ min: 1, max: 9 }).map((n) => permutation(n)),
  fc
    .tuple(fc.integer({ min: 1, max: 9 }), fc.nat(3), fc.nat(3))
    .map(([n, a, b]) => subset(n + 3, { min: a, max: a + b })),
  fc.constantFrom(
    flag(),
    choice(['a', 'b', 'c']),
    integer(1, 1000, { log: true }),
    real(0, 1),
    list(3, integer(0, 6)),
    integer(4, 4),
  ),
);

test('every move leads to a valid solution, whose string and hash are those of its genes', () => {
  fc.assert(
    fc.property(fc.array(variable, { minLength: 1, maxLength: 4 }), fc.nat(), (variables, seed) => {
      const space = new SearchSpace(placeVariables({ ...variables } as any));
      const random = new Random(seed);
      const [solution, fresh] = [new Solution(space), new Solution(space)];
      const moves = createMoves(solution, random);
      const step = solution.createStep();
      solution.moveTo(solution.string.map(() => random.below(2)));
      for (let k = 0; k < 100 && moves.length > 0; k++) {
        step.begin(random.below(moves.length), 0);
        if (!moves[step.move].draw(step)) continue;
        moves[step.move].spellOut?.(step);
        solution.take(step);
        fresh.moveTo(solution.string);
        expect([fresh.genes, fresh.string, fresh.hash]).toEqual([
          solution.genes,
          solution.string,
          solution.hash,
        ]);
      }
    }),
    { numRuns: 60 },
  );
});

test('the links that a move lists are the ones that it breaks and makes', () => {
  fc.assert(
    fc.property(fc.integer({ min: 2, max: 9 }), fc.nat(), (n, seed) => {
      const random = new Random(seed);
      const solution = new Solution(new SearchSpace(placeVariables({ order: permutation(n) })));
      const moves = createMoves(solution, random);
      const weights = numbers((n + 1) ** 2, seed);
      solution.moveTo(solution.string);
      for (const [index, move] of moves.entries()) {
        const directed = move.bases.includes(Basis.arrows) && seed % 2 === 0;
        const link = (a, b) => weights[directed || a < b ? a * (n + 1) + b : b * (n + 1) + a];
        const length = ({ genes }) =>
          genes.reduce(
            (sum, item, i) => sum + link(item, genes[(i + 1) % n]),
            link(n, genes[0]) + link(genes[n - 1], n),
          );
        const [step, terms, before] = [solution.createStep(), new Terms(), length(solution)];
        step.begin(index, 0);
        if (!move.draw(step)) continue;
        move.listLinks!(step, directed, terms);
        move.spellOut!(step);
        solution.take(step);
        const listed = terms.indices
          .subarray(0, terms.count)
          .reduce((sum, term, k) => sum + terms.signs[k] * weights[term], 0);
        expect(listed).toBe(length(solution) - before);
      }
    }),
  );
});

test('a rota gives each number once before any twice', () => {
  for (let count = 1; count < 60; count++) {
    const rota = new Rota();
    expect(new Set(Array.from({ length: count }, () => rota.next(count))).size).toBe(count);
  }
});

test.each(['auto', 'rls', 'one-plus-one', 'annealing'])(
  '%s searches every kind of variable at once',
  async (algorithm) => {
    const problem = {
      variables: {
        order: permutation(6),
        picked: subset(9, 3),
        kinds: list(3, choice(['a', 'b', 'c'])),
        size: integer(1, 5000),
        on: flag(),
      },
      goal: 'minimize',
      fitness: ({ order, picked, kinds, size, on }) =>
        order.filter((item, i) => item !== 5 - i).length +
        picked.reduce((a, b) => a + b) +
        kinds.filter((kind) => kind !== 'b').length +
        Math.abs(size - 1234) +
        Number(!on),
    };
    expect(await medianBest(problem, 6000, { algorithm })).toBe(3);
  },
);

test('it finds the shortest tour of points on a circle, whatever the unit', async () => {
  const order = numbers(40, 3)
    .map((key, city) => [key, city])
    .sort(([a], [b]) => a - b)
    .map(([, city]) => city);
  const length = (tour) =>
    tour.reduce(
      (sum, city, i) => sum + Math.abs(Math.sin((Math.PI * (order[city] - order[tour[(i + 1) % 40]])) / 40)),
      0,
    );
  for (const unit of [1, 1e-6]) {
    const problem = {
      variables: { tour: permutation(40) },
      goal: 'minimize',
      fitness: ({ tour }) => unit * (length(tour) + 100),
    };
    expect((await medianBest(problem, 10_000)) / unit - 100).toBeCloseTo(40 * Math.sin(Math.PI / 40), 6);
  }
});

test('it learns the four flips that keep an assignment feasible, and never scores an infeasible one', async () => {
  const n = 7;
  const costs = numbers(n * n, 5).map((cost, cell) =>
    cell % n === (3 * Math.floor(cell / n)) % n ? 0 : cost,
  );
  const lines = Array.from({ length: n }, (_, i) => [
    costs.map((_, cell) => cell % n === i),
    costs.map((_, cell) => Math.floor(cell / n) === i),
  ]).flat();
  const violation = (x) =>
    lines.reduce(
      (sum, line) => sum + Math.abs(x.reduce((ones, bit, cell) => ones + (line[cell] ? bit : 0), -1)),
      0,
    );
  const fitness = (x) => (violation(x) > 0 ? NaN : x.reduce((sum, bit, cell) => sum + bit * costs[cell], 0));
  expect(await medianBest({ bits: n * n, goal: 'minimize', target: 0, fitness, violation }, 20_000)).toBe(0);
});

test.each([
  ['sparse', (x) => oneMax(x) - 100],
  ['dense', (x) => 1900 - oneMax(x)],
  ['exactly 300', (x) => Math.max(0, Math.abs(oneMax(x) - 300) - 10)],
])('a feasible string that is %s is found within 200 evaluations', async (_name, violation) => {
  expect(await medianBest({ bits: 2000, goal: 'maximize', fitness: () => 1, violation }, 200)).toBe(1);
});

test('a score of 0 for every overweight string is no obstacle', async () => {
  const worth = numbers(80, 7);
  const fitness = (x) => (oneMax(x) > 6 ? 0 : x.reduce((sum, bit, i) => sum + bit * worth[i], 0));
  const optimum = worth
    .toSorted((a, b) => b - a)
    .slice(0, 6)
    .reduce((a, b) => a + b);
  expect(await medianBest({ bits: 80, goal: 'maximize', fitness }, 5000)).toBe(optimum);
});

test('a constraint that seldom binds leaves the search for bits as it is', async () => {
  const phases = new Set();
  const violation = (x) => Number(oneMax(x.subarray(0, 6)) === 0);
  const onEvent = (event) => phases.add(event.phase);
  const result = await optimize(
    { bits: 200, goal: 'maximize', target: 200, fitness: oneMax, violation },
    { seed: 1 },
    { onEvent },
  );
  expect([result.stopReason, phases.has('walking')]).toEqual(['target', false]);
});
