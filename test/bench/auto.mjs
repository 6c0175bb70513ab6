// The quality of `auto` with default settings. None of these seeds or generated instances was used to tune it.
// --rows PATTERN picks among its parts: classics, tails, published, generated, suite and cost.
import { existsSync, readFileSync } from 'node:fs';
import { optimize } from '../../dist/index.mjs';
import { leadingOnes, oneMax, pbo, readCnf, readGset, readKnapsack, readQubo } from '../../dist/problems.mjs';
import { KNAPSACK_KINDS, randomCut, randomQubo, randomSat, tightKnapsack } from './instances.mjs';
import {
  leastOf,
  median,
  ONE_MAX,
  overSeeds,
  pbil,
  secondsEach,
  withCpuSeconds,
  writeScratch,
} from './tools.mjs';

const DATA = process.env.PBIL_DATA ?? '../shared/data';
const FIRST_SEED = 5000;
const TAIL_SEEDS = 100;
const WARPS = { plain: (value) => value, cubed: (value) => value ** 3, 'cube root': Math.cbrt };
const OTHERS = ['pbil', 'cga', 'umda', 'gomea', 'rls', 'one-plus-one', 'annealing', 'random'];

const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
const read = (name) => readFileSync(`${DATA}/${name}`, 'utf8');

async function runs(problem, options, count = 20) {
  const results = [];
  for (let seed = FIRST_SEED; seed < FIRST_SEED + count; seed++)
    results.push(await optimize(problem, { ...options, seed }));
  return results;
}

const meanBest = async (problem, options = {}) =>
  mean((await runs(problem, { maxEvaluations: 1e5, ...options })).map(({ best }) => best.fitness));

async function classics(report) {
  for (const [name, make, atMost] of [
    ['LeadingOnes', leadingOnes, 25_750],
    ['OneMax', oneMax, 4500],
  ]) {
    const time = async (bits) => mean((await runs(make(bits), {})).map(({ best }) => best.evaluation));
    const small = await time(500);
    report({ name: `${name}-500, evaluations`, value: small, atMost });
    report({ name: `${name}-2000 over that`, value: (await time(2000)) / small, unit: '×', atMost: 4.89 });
  }
  const normal = () => Math.sqrt(-2 * Math.log(1 - Math.random())) * Math.cos(2 * Math.PI * Math.random());
  const { fitness } = oneMax(100);
  const noisy = await runs(
    { bits: 100, goal: 'maximize', noisy: true, fitness: (x) => fitness(x) + 10 * normal() },
    { maxEvaluations: 1e4 },
  );
  report({
    name: 'OneMax-100 with σ = 10, bits right',
    value: mean(noisy.map(({ best }) => best.bits.split('1').length - 1)),
    atLeast: 99,
    digits: 2,
  });
}

/** A seed's time is the least CPU time of three runs, since a pause of the machine would pass for a slow seed. */
async function tails(report) {
  for (const [name, make] of Object.entries({ OneMax: oneMax, LeadingOnes: leadingOnes })) {
    for (const [form, warp] of Object.entries(WARPS)) {
      const { bits, goal, target, fitness } = make(500);
      const problem = { bits, goal, target: warp(target), fitness: (x) => warp(fitness(x)) };
      const rounds = [];
      for (let round = 0; round < 3; round++)
        rounds.push(await overSeeds(TAIL_SEEDS, (seed) => withCpuSeconds(() => optimize(problem, { seed }))));
      const evaluations = rounds[0].map(({ result }) =>
        result.stopReason === 'target' ? result.best.evaluation : Infinity,
      );
      const seconds = rounds[0].map((_, k) => Math.min(...rounds.map((round) => round[k].seconds)));
      const label = `${name}-500, ${form}`;
      report({ name: `${label}: median evaluations`, value: median(evaluations) });
      for (const [measure, values] of Object.entries({ evaluations, time: seconds })) {
        const value = Math.max(...values) / median(values);
        report({
          name: `  the worst of ${TAIL_SEEDS} seeds over the median, ${measure}`,
          value,
          unit: '×',
          atMost: 3,
        });
      }
    }
  }
}

async function againstAnnealing(report, name, problem) {
  const atLeast = await meanBest(problem, { algorithm: 'annealing' });
  report({ name: `${name}, against our annealing`, value: await meanBest(problem), atLeast, digits: 2 });
}

async function knapsackGap(report, name, problem) {
  report({
    name: `${name}, below the optimum`,
    value: 100 * (1 - (await meanBest(problem)) / problem.target),
    unit: '%',
    atMost: 1,
  });
}

async function generated(report) {
  for (const [name, make] of [
    ['3-SAT', randomSat],
    ['QUBO', randomQubo],
    ['Max-Cut', randomCut],
  ]) {
    for (const bits of [200, 350])
      await againstAnnealing(report, `Random ${name}, ${bits} bits`, make(bits, 7000 + bits));
  }
  for (const kind of KNAPSACK_KINDS)
    await knapsackGap(report, `Tight knapsack, 300 items, ${kind}`, tightKnapsack(300, kind, 7001));
}

async function published(report) {
  if (!existsSync(DATA))
    return console.log('  Not run: the public problem files, whose folder PBIL_DATA names.');
  report({
    name: 'uf100-01',
    value: await meanBest(readCnf(read('cnf/uf100-01.cnf'))),
    atLeast: 429.6,
    digits: 2,
  });
  report({
    name: 'uf250-01',
    value: await meanBest(readCnf(read('cnf/uf250-01.cnf'))),
    atLeast: 1064.4,
    digits: 2,
  });
  report({
    name: 'bqp250-1',
    value: -(await meanBest({ ...readQubo(read('ubqp/bqp250-1.sparse')), target: -45_607 })),
    atLeast: 45_596,
  });
  for (const name of ['G11', 'G14'])
    await againstAnnealing(report, name, readGset(read(`maxcut/${name}.txt`)));

  const knapsack = (name, target) => ({ ...readKnapsack(read(`knapsack/${name}`)), target });
  const solved = (await runs(knapsack('knapPI_1_100_1000_1', 9147), { maxEvaluations: 2e4 }, 400)).map(
    ({ stopReason }) => Number(stopReason === 'target'),
  );
  report({
    name: 'knapPI_1_100, optimal in 20,000 evaluations, of 400 runs',
    value: 100 * mean(solved),
    unit: '%',
    atLeast: 95,
  });
  const optima = {
    knapPI_2_100_1000_1: 1514,
    knapPI_3_100_1000_1: 2397,
    'kplib_00_n100_R1000_s000.kp': 46_537,
    'kplib_02_n100_R1000_s000.kp': 35_617,
  };
  for (const [name, optimum] of Object.entries(optima))
    await knapsackGap(report, name, knapsack(name, optimum));
}

/** The share of 51 targets reached, from the median first value to the best known, averaged over a log axis of evaluations. */
function areaOf(improvements, low, high, budget) {
  const shareAt = (value) =>
    value < low ? 0 : (1 + Math.floor((50 * (value - low)) / (high - low) + 1e-9)) / 51;
  return mean(
    improvements.map(
      ({ evaluations, values }) =>
        values.reduce(
          (area, value, k) =>
            area + shareAt(value) * Math.log((evaluations[k + 1] ?? budget) / evaluations[k]),
          0,
        ) / Math.log(budget),
    ),
  );
}

async function improvementsOf(problem, options) {
  const all = { evaluations: [], values: [] };
  const onEvent = (event) =>
    event.type === 'improvements' &&
    (all.evaluations.push(...event.evaluations), all.values.push(...event.values));
  await optimize(problem, options, { onEvent });
  return all;
}

async function suite(report) {
  const budget = 50_000;
  const areas = Object.fromEntries(['auto', ...OTHERS].map((algorithm) => [algorithm, []]));
  for (let id = 1; id <= 25; id++) {
    const problem = pbo(id, 100, 2);
    const found = {};
    for (const algorithm in areas) {
      found[algorithm] = [];
      for (let seed = FIRST_SEED; seed < FIRST_SEED + 20; seed++)
        found[algorithm].push(await improvementsOf(problem, { algorithm, seed, maxEvaluations: budget }));
    }
    const all = Object.values(found).flat();
    const low = all.map(({ values }) => values[0]).sort((a, b) => a - b)[all.length >> 1];
    const high = Math.max(...all.map(({ values }) => values.at(-1)));
    for (const algorithm in areas) areas[algorithm].push(areaOf(found[algorithm], low, high, budget));
    const winner = OTHERS.reduce(
      (best, other) => (areas[other][id - 1] > areas[best][id - 1] ? other : best),
      'auto',
    );
    if (winner !== 'auto')
      console.log(
        `  PBO ${id}: ${winner} ${areas[winner][id - 1].toFixed(3)}, auto ${areas.auto[id - 1].toFixed(3)}`,
      );
  }
  for (const algorithm of OTHERS)
    report({ name: `PBO, area under the runtime ECDF: ${algorithm}`, value: mean(areas[algorithm]) });
  const atLeast = Math.max(...OTHERS.map((algorithm) => mean(areas[algorithm])));
  report({ name: 'PBO, area under the runtime ECDF: auto', value: mean(areas.auto), atLeast });
}

function cost(report) {
  const file = writeScratch('cost.js', `export const goal = 'maximize';\nexport ${ONE_MAX}`);
  for (const [bits, evaluations] of [
    [20, 3e6],
    [100, 3e6],
    [1000, 3e5],
    [100_000, 3000],
  ]) {
    const time =
      (...flags) =>
      () =>
        secondsEach(
          pbil('run', file, '--bits', bits, '--max-evaluations', evaluations, '--seed', 1, ...flags),
        );
    const seconds = leastOf({ auto: time(), gated: time('--cumulation') }, 2);
    report({
      name: `Time for each evaluation at ${bits} bits, over pbil with cumulation`,
      value: seconds.auto / seconds.gated,
      unit: '×',
      atMost: 1.5,
    });
  }
}

export default async function (report, { rows = '' }) {
  for (const part of [classics, tails, published, generated, suite, cost])
    if (new RegExp(rows).test(part.name)) await part(report);
}
