import { expect, test } from 'vitest';
import { FrontAuto } from '../../src/algorithms/front/front-auto.js';
import { resolveOptions } from '../../src/algorithms/resolve-options.js';
import {
  choice,
  flag,
  integer,
  list,
  oneOf,
  optimize,
  partition,
  permutation,
  real,
  shares,
  subset,
} from '../../src/index.js';
import { checkProblem } from '../../src/problem/problem.js';
import { Random } from '../../src/space/random.js';

const sum = (values) => values.reduce((a, b) => a + b, 0);
const goal = { a: 'minimize', b: 'minimize' } as const;

/** Two unrelated scores of any values. */
function scrambled(values) {
  const codes = [...JSON.stringify(values)].map((letter) => letter.charCodeAt(0));
  const score = (step) => sum(codes.map((code, i) => (code * (i * step + 3)) % 17));
  return { a: score(5), b: -score(7) };
}

const SMALL = {
  flags: [{ x: list(7, flag()) }, 128],
  'a subset': [{ x: subset(9, 3) }, 84],
  'an ordering': [{ x: permutation(5) }, 120],
  'equal items': [{ x: permutation([0, 0, 1, 1, 2, 2]) }, 90],
  'a pick': [{ x: permutation(6, 3) }, 120],
  groups: [{ x: partition(6, 3, { size: 2 }) }, 90],
  routes: [{ x: partition(4, 2, { ordered: true, size: { min: 1, max: 3 } }) }, 72],
  branches: [{ x: oneOf({ p: { n: integer(1, 50) }, q: { c: choice(['u', 'v']), m: integer(1, 20) } }) }, 90],
  lengths: [{ x: list({ min: 0, max: 4 }, choice([0, 1, 2])) }, 121],
};

test.each(Object.entries(SMALL))(
  'a search for a front tries each solution of %s once, and ends',
  async (_, [variables, count]) => {
    const seen = new Set();
    const fitness = (values) => (seen.add(JSON.stringify(values)), scrambled(values));
    const result = await optimize({ variables, goal, fitness } as never, { seed: 1 });
    expect([result.stopReason, seen.size]).toEqual(['exhausted', count]);
    // The rest are checks for noise.
    expect(result.evaluations).toBeLessThanOrEqual((count as number) + 4);
  },
);

const MIXED = {
  order: permutation(7),
  picks: subset(12, 4),
  mix: shares(3),
  rate: real(0, 1),
  teams: partition(6, 2),
};

function driver(options) {
  const problem = checkProblem({ variables: MIXED, goal, fitness: scrambled });
  const create = () =>
    new FrontAuto(problem, resolveOptions({ seed: 2, maxEvaluations: 5000, ...options }, problem));
  const ask = (algorithm) => {
    const population = algorithm.ask();
    return Array.from({ length: population.size }, (_, j) => population.at(j).slice());
  };
  const tell = (algorithm, strings) => {
    const points = strings.map((string) => Object.values(problem.fitness(string) as object));
    algorithm.tell(
      Float64Array.from(points, ([first]) => first),
      new Float64Array(points.length),
      undefined,
      points,
    );
  };
  return { create, ask, tell };
}

test('batches have the size asked for and hold nothing twice, also when several wait', () => {
  const { create, ask, tell } = driver({ batchSize: 7 });
  const algorithm = create();
  const waiting = [ask(algorithm), ask(algorithm)];
  const seen = new Set();
  for (let round = 0; round < 60; round++) {
    waiting.push(ask(algorithm));
    const strings = waiting.shift()!;
    for (const string of strings) seen.add(string.join(''));
    tell(algorithm, strings);
  }
  expect(seen.size).toBe(60 * 7);
});

test('a search that is saved while batches wait goes on in the same way', () => {
  const { create, ask, tell } = driver({});
  const play = (isRestored) => {
    let algorithm = create();
    const all = [ask(algorithm)];
    for (let round = 0; round < 150; round++) {
      all.push(ask(algorithm));
      if (isRestored && round % 13 === 0) {
        const saved = structuredClone(algorithm.save());
        (algorithm = create()).restore(saved);
      }
      tell(algorithm, all[round]);
    }
    return all.flat().join();
  };
  expect(play(true) === play(false)).toBe(true);
});

test('it finds nine in ten corners of the front of value against weight', async () => {
  const random = new Random(3);
  const items = Array.from({ length: 40 }, () => [1 + random.uniform(), 1 + random.uniform()]);
  const fitness = (x) => ({
    a: -sum(items.map(([value], i) => x[i] * value)),
    b: sum(items.map(([, weight], i) => x[i] * weight)),
  });
  const { front } = await optimize({ bits: 40, goal, fitness }, { seed: 1, maxEvaluations: 3000 });
  const byWorth = [...items.keys()].sort((i, j) => items[j][0] / items[j][1] - items[i][0] / items[i][1]);
  const corners = byWorth.map((_, count) =>
    items.map((_, i) => Number(byWorth.indexOf(i) <= count)).join(''),
  );
  const found = new Set(front!.map(({ bits }) => bits));
  expect(corners.filter((corner) => found.has(corner)).length).toBeGreaterThanOrEqual(36);
});

test('it finds the whole front of opposed traps, whose steps no single flip takes', async () => {
  const onesIn = (x, block) => sum([0, 1, 2, 3, 4].map((i) => x[block + 6 * i]));
  const trap = (ones) => (ones === 5 ? 5 : 4 - ones);
  const blocks = [0, 1, 2, 3, 4, 5];
  const fitness = (x) => ({
    a: -sum(blocks.map((k) => trap(onesIn(x, k)))),
    b: -sum(blocks.map((k) => trap(5 - onesIn(x, k)))),
  });
  const { front } = await optimize({ bits: 30, goal, fitness }, { seed: 1, maxEvaluations: 6000 });
  expect([...new Set(front!.map(({ objectives }) => `${objectives!.a} ${objectives!.b}`))]).toEqual(
    [0, 1, 2, 3, 4, 5, 6].map((k) => `${k - 30} ${-24 - k}`),
  );
});
