import { expect, test } from 'vitest';
import { FrontAuto } from '../../src/algorithms/front/front-auto.js';
import { resolveOptions } from '../../src/algorithms/resolve-options.js';
import { choice, integer, list, oneOf, optimize, real } from '../../src/index.js';
import { checkProblem } from '../../src/problem/problem.js';
import { hypervolume } from '../../src/statistics/hypervolume.js';

const goal = { a: 'minimize', b: 'minimize' } as const;
const sum = (values) => values.reduce((a, b) => a + b, 0);
const numbers = (count) => ({ x: list(count, real(0, 1)) });

/** The front is b = 1 − a², where `distance` is 0. It leaves an area of 0.21 + 1/3 below (1.1, 1.1). */
const concave = (a, distance) => ({ a, b: 1 - a * a + distance });

async function missed(problem, maxEvaluations, area = 0.21 + 1 / 3) {
  const { front } = await optimize({ goal, ...problem }, { seed: 1, maxEvaluations, onFailure: 'skip' });
  const points = front!.map(({ objectives }) => [objectives!.a, objectives!.b]);
  return 1 - hypervolume(points, [1.1, 1.1]) / area;
}

test('200 evaluations find most of the front of a tuning problem whose calls can fail', async () => {
  const variables = {
    size: real(0, 1),
    rate: real(1e-5, 1, { log: true }),
    depth: integer(1, 12),
    rule: oneOf({ plain: {}, damped: { by: real(0, 1), shape: choice([0, 1, 2]) } }),
  };
  const fitness = ({ size, rate, depth, rule }) => {
    if (rate > 0.1) return { a: NaN, b: NaN };
    const ofRule = rule.kind === 'plain' ? 0.2 : (rule.by - 0.7) ** 2 + 0.1 * Math.abs(rule.shape - 1);
    return concave(size, 0.1 * (Math.log10(rate) + 2) ** 2 + 0.01 * (depth - 5) ** 2 + ofRule);
  };
  expect(await missed({ variables, fitness }, 200)).toBeLessThan(0.05);
});

test('it follows a front whose solutions lie on a curve', async () => {
  const fitness = ({ x: [a, ...rest] }) =>
    concave(a, 3 * sum(rest.map((at, i) => (at - 0.5 - 0.3 * Math.sin(4 * a + i)) ** 2)));
  expect(await missed({ variables: numbers(8), fitness }, 4000)).toBeLessThan(0.01);
});

test('it leaves local fronts', async () => {
  const ripple = (gap) => 20 * gap * gap + 1 - Math.cos(50 * gap);
  const fitness = ({ x: [a, ...rest] }) => concave(a, sum(rest.map((at, i) => ripple(at - 0.23 - 0.1 * i))));
  expect(await missed({ variables: numbers(7), fitness }, 4000)).toBeLessThan(0.01);
});

test('it fills a front that lies on a round constraint', async () => {
  const fitness = ({ x: [a, b] }) => ({ a, b, violation: [1 - a * a - b * b] });
  expect(await missed({ variables: numbers(2), fitness }, 3000, 1.21 - Math.PI / 4)).toBeLessThan(0.005);
});

/** The strings of a run that models at first and then uses every method for numbers. */
function play({ unit = 1, isRestored = false }) {
  const variables = { ...numbers(3), more: oneOf({ none: {}, some: { y: real(0, 1) } }) };
  const fitness = ({ x: [a, p, q], more: { y = 0 } }) =>
    concave(a, Math.abs(p - 0.3) + (q - a) ** 2 + (y - 0.4) ** 2);
  const problem = checkProblem({ variables, goal, fitness });
  const create = () => new FrontAuto(problem, resolveOptions({ seed: 4, maxEvaluations: 2000 }, problem));
  const [strings, phases] = [[] as string[], new Set()];
  let algorithm = create();
  for (let round = 0; strings.length < 1200; round++) {
    const population = algorithm.ask();
    const batch = Array.from({ length: population.size }, (_, j) => population.at(j).slice());
    strings.push(...batch.map((string) => string.join('')));
    phases.add(algorithm.model().cycle!.phase);
    if (isRestored && round % 11 === 0) {
      const saved = structuredClone(algorithm.save());
      (algorithm = create()).restore(saved);
    }
    const points = batch.map((string) => problem.fitness(string) as never).map(({ a, b }) => [a, unit * b]);
    algorithm.tell(new Float64Array(batch.length), new Float64Array(batch.length), undefined, points);
  }
  return { strings: strings.join(), phases };
}

test('the methods for numbers resume exactly, and ignore the units of an objective', () => {
  const { strings, phases } = play({});
  expect([...phases]).toEqual(
    expect.arrayContaining(['modelling', 'scanning', 'descending', 'passing', 'filling', 'varying']),
  );
  expect(play({ isRestored: true }).strings === strings).toBe(true);
  expect(play({ unit: 2 ** 40 }).strings === strings).toBe(true);
});
