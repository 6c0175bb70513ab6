import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createAlgorithm } from '../../src/algorithms/create-algorithm.js';
import { PairCheck } from '../../src/algorithms/methods/factoring/pair-check.js';
import { resolveOptions } from '../../src/algorithms/resolve-options.js';
import { encoding, flag, optimize, permutation } from '../../src/index.js';
import { Random } from '../../src/space/random.js';
import { lengthOf, placeVariables } from '../../src/space/variables.js';

const range = (count) => [...Array(count).keys()];
const sum = (values, term) => values.reduce((total, value, k) => total + term(value, k), 0);

/** Machines on sites, with flows one way. Each flow is shortest, and no fixed cost is due, where machine k has site 7k + 3. */
function plant(machines, sites, seed) {
  const random = new Random(seed);
  const table = (draw) => range(sites).map((i) => range(sites).map((j) => draw(i, j)));
  const siteOf = (machine) => (7 * machine + 3) % sites;
  const links = range(2 * machines).map((k) => [
    k >> 1,
    ((k >> 1) + 1 + random.pick(machines - 1)) % machines,
  ]);
  const flows = links.map(() => 1 + random.pick(30));
  const distance = table(() => 5 + random.pick(40));
  for (const [i, j] of links) distance[siteOf(i)][siteOf(j)] = distance[siteOf(j)][siteOf(i)] = 4;
  const fixed = table((machine, site) => (site === siteOf(machine) ? 0 : random.pick(100)));
  const between = (a, b) => distance[Math.min(a, b)][Math.max(a, b)];
  const cost = (order) =>
    sum(links, ([i, j], k) => flows[k] * between(order[i], order[j])) +
    sum(order, (site, k) => fixed[k][site]);
  return { cost, optimum: 4 * sum(flows, (flow) => flow) };
}

function verdictOn(cost, seed) {
  const [check, random] = [new PairCheck(), new Random(seed)];
  while (check.verdict === undefined) check.tell(Float64Array.from(check.draw(24, 24, random), cost));
  return check.verdict;
}

test('the check takes a sum over pairs of places, and no tour, assignment or rule of three', () => {
  const tour = (order) => sum(order, (city, k) => Math.sqrt(Math.abs(city ** 2 - order.at(k - 1) ** 2)));
  const assignment = (order) => sum(order, (task, k) => Math.sin(task * k));
  const windows = (order) => sum(order, (car, k) => Math.sin(car * order.at(k - 1) * order.at(k - 3)));
  fc.assert(
    fc.property(fc.nat(), (seed) => {
      const costs = [plant(24, 24, seed).cost, tour, assignment, windows, () => 1];
      expect(costs.map((cost) => verdictOn(cost, seed))).toEqual([true, false, false, false, false]);
    }),
    { seed: 1, numRuns: 30 },
  );
});

test.each([
  [20, 20],
  [12, 16],
])('factoring alone places %i machines on %i sites at the least cost', async (machines, sites) => {
  const { cost, optimum } = plant(machines, sites, 1);
  const variables = { unused: flag(), order: permutation(sites, machines) };
  const { best } = await optimize(
    { variables, goal: 'minimize', target: optimum, fitness: ({ order }) => cost(order) },
    { methods: ['factoring'], maxEvaluations: 13 * sites ** 2, seed: 1 },
  );
  expect(best.fitness).toBe(optimum);
});

test('auto checks, fits and solves, and goes on alike from a state saved along the way', () => {
  const { cost } = plant(10, 10, 2);
  const variables = placeVariables({ order: permutation(10) });
  const { decode } = encoding({ order: permutation(10) });
  const setting = { bits: lengthOf(variables), variables };
  const create = () => createAlgorithm(setting, resolveOptions({ maxEvaluations: 20_000, seed: 1 }, setting));
  function trace(every) {
    const steps: string[] = [];
    for (let algorithm = create(); steps.length < 1000 && !steps.at(-3)?.startsWith('solving');) {
      const strings = algorithm.ask();
      const costs = Float64Array.from(range(strings.size), (j) => cost(decode(strings.at(j)).order));
      steps.push(`${algorithm.model().cycle?.phase} ${costs}`);
      algorithm.tell(costs, new Float64Array(costs.length));
      if (steps.length % every > 0) continue;
      const saved = structuredClone(algorithm.save());
      (algorithm = create()).restore(saved);
    }
    return steps;
  }
  const whole = trace(Infinity);
  expect(whole.map((step) => step.split(' ')[0])).toEqual(expect.arrayContaining(['fitting', 'solving']));
  expect(trace(3)).toEqual(whole);
});
