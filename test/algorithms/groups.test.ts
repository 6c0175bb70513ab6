import { expect, test } from 'vitest';
import { AdditiveModel } from '../../src/algorithms/methods/walking/additive-model.js';
import { GroupForecast } from '../../src/algorithms/methods/walking/group-forecast.js';
import { Grouping } from '../../src/algorithms/methods/walking/grouping.js';
import { Solution } from '../../src/algorithms/moves/solution.js';
import { choice, integer, list, optimize, partition, permutation } from '../../src/index.js';
import { Terms } from '../../src/space/moves/move.js';
import { Random } from '../../src/space/random.js';
import { SearchSpace } from '../../src/space/search-space.js';
import { placeVariables } from '../../src/space/variables.js';

const sum = (values: number[]) => values.reduce((a, b) => a + b, 0);
const spaceOf = (variables) => new SearchSpace(placeVariables(variables));

test.each([
  ['a partition', { a: integer(1, 9), b: partition(7, 3) }, [7, 3]],
  ['routes', { a: partition(7, 3, { ordered: true }) }, [7, 3]],
  [
    'the longer of two lists',
    { a: list(4, integer(1, 3)), b: list(6, choice(['x', 'y', 'z', 'w'])) },
    [6, 4],
  ],
  ['no list with more values than members', { a: list(4, integer(1, 100)) }, undefined],
  ['no plain ordering', { a: permutation(7) }, undefined],
])('the groups are those of %s', (_name, variables, expected) => {
  const grouping = Grouping.of(spaceOf(variables));
  expect(grouping && [grouping.groupOf.length, grouping.groups]).toEqual(expected);
});

test.each([
  ['trusted where the violation is an overload', (load, group) => Math.max(0, load - 40 - 10 * group), true],
  ['not trusted where it is something else', (load) => load % 7, false],
])('the loads are %s', (_name, excess, trusted) => {
  const space = spaceOf({ bins: partition(12, 4) });
  const solution = new Solution(space);
  const forecast = new GroupForecast(Grouping.of(space)!, solution);
  const [random, step] = [new Random(1), solution.createStep()];
  for (let trial = 0; trial < 4000; trial++) {
    const loads = [0, 0, 0, 0];
    step.begin(0, 0);
    for (let item = 0; item < 12; item++) {
      step.add(item, random.below(4));
      loads[step.values[item]] += 5 + 2 * item;
    }
    const violation = sum(loads.map(excess));
    forecast.learnViolation(step, violation, violation, false);
  }
  expect(forecast.knowsLoads).toBe(trusted);
});

const BY_NUMBER = (x) =>
  Array.from({ length: 20 }, (_, bin) => [...x.keys()].filter((item) => x[item] === bin));

test.each([
  ['a partition', partition(36, 20), (x) => x, 1],
  ['a partition', partition(36, 20), (x) => x, 2],
  ['a whole number for each item', list(36, integer(0, 19)), BY_NUMBER, 3],
])('a count of bins alone leads to the fewest, as %s', async (_name, x, binsOf, seed) => {
  // Cut from twelve bins that are 96% full.
  const random = new Random(7);
  const sizes = Array.from({ length: 12 }, () => [15 + random.below(25), 15 + random.below(25)]).flatMap(
    (pair) => [...pair, 96 - sum(pair)],
  );
  const { best } = await optimize(
    {
      variables: { x },
      goal: 'minimize',
      target: 12,
      violation: ({ x }) =>
        sum(binsOf(x).map((bin) => Math.max(0, sum(bin.map((item) => sizes[item])) - 100))),
      fitness: ({ x }) => binsOf(x).filter((bin) => bin.length > 0).length,
    },
    { seed, maxEvaluations: 20_000 },
  );
  expect(best?.fitness).toBe(12);
});

test('a model that has no term for a step counts all of its change as error', () => {
  expect(new AdditiveModel(4).learn(new Terms(), -3)).toBe(3);
});
