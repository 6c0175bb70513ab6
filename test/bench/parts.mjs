// What each method of `auto` contributes: the same runs with one of them left out of the option `methods`.
import { list, optimize, real } from '../../dist/index.mjs';
import { leadingOnes, oneMax, pbo } from '../../dist/problems.mjs';
import { DESIGNS } from './design-cases.mjs';
import { randomSat, tightKnapsack } from './instances.mjs';
import { TUNED } from './number-cases.mjs';
import { median, overSeeds } from './tools.mjs';

// prettier-ignore
const METHODS = [
  'scouting', 'modelling', 'learning', 'refining', 'hopping', 'climbing', 'fitting', 'factoring', 'mixing', 'adapting', 'walking',
];

const warped = ({ bits, goal, target, fitness }) => ({
  bits,
  goal,
  target: Math.cbrt(target),
  fitness: (x) => Math.cbrt(fitness(x)),
});
const ones = oneMax(2000).fitness;
const sparse = { bits: 2000, goal: 'maximize', fitness: ones, violation: (x) => ones(x) - 100 };
const bowl = {
  variables: { x: list(5, real(-5, 5)) },
  goal: 'minimize',
  fitness: ({ x }) => x.reduce((sum, at, i) => sum + (1 + i) * (at - 1.3) ** 2, 0),
};

const { rules, variables, fitness } = DESIGNS['pressure vessel'];
const vessel = { variables, fitness };

const toTarget = ({ stopReason, best }) => (stopReason === 'target' ? best.evaluation : Infinity);
const bestOf = ({ best }) => best.fitness ?? NaN;

const MEASURES = [
  ['At most 100 of 2,000 bits, best of 211', sparse, 211, ({ best }) => best.fitness ?? 0],
  ['A bowl of 5 numbers, least of 97', bowl, 97, bestOf],
  ['LeadingOnes-500, evaluations', leadingOnes(500), 2e5, toTarget],
  ['PBO 20 at 400 bits, evaluations', pbo(20, 400, 2), 1e5, toTarget],
  ['Rosenbrock of 8, evaluations', { ...TUNED['Rosenbrock, 8'], goal: 'minimize' }, 2e4, toTarget],
  ['Rastrigin of 4, evaluations', { ...TUNED['Rastrigin, 4'], goal: 'minimize' }, 1e5, toTarget],
  ['A pressure vessel, least of 2,003', { ...vessel, goal: 'minimize', violation: rules }, 2003, bestOf],
  ['PBO 24, traps, evaluations', pbo(24, 100, 1), 2e5, toTarget],
  ['The same under a cube root', warped(pbo(24, 100, 1)), 2e5, toTarget],
  ['Random 3-SAT, 250 bits, best of 9,973', randomSat(250, 1), 9973, bestOf],
  ['Tight knapsack, 300 items, best of 9,973', tightKnapsack(300, 'uncorrelated', 1), 9973, bestOf],
];

export default async function (report, { seeds = 9, rows = '' }) {
  for (const [name, problem, maxEvaluations, measure] of MEASURES) {
    if (!new RegExp(rows, 'i').test(name)) continue;
    for (const without of ['nothing', ...METHODS]) {
      const methods = METHODS.filter((method) => method !== without);
      const runs = await overSeeds(Number(seeds), (seed) =>
        optimize(problem, { seed, maxEvaluations, methods }),
      );
      report({ name: `${name}, without ${without}`, value: median(runs.map(measure)) });
    }
  }
}
