// `auto` on numbers, with no option but the budget. It takes --seeds N, --rows PATTERN and --python PATH, for pycma.
import { existsSync } from 'node:fs';
import { geometricMean } from 'simple-statistics';
import { list, optimize, real, shares } from '../../dist/index.mjs';
import { DESIGNS } from './design-cases.mjs';
import { HELD_OUT, TUNED } from './number-cases.mjs';
import { sum } from './optima.mjs';
import { runPycma } from './pycma.mjs';
import { median, overSeeds, withCpuSeconds } from './tools.mjs';
import { CASES, load } from './variable-cases.mjs';

const BUDGET = 100_003;
/** lq-CMA-ES takes 10 ms an evaluation on 20 numbers, and is not run on more. */
const PEERS = {
  default: { budget: BUDGET, atMost: 0.35 },
  lq: { budget: 30_011, mostNumbers: 20, atMost: 1 },
};
const PEER_SEEDS = 3;

const runs = (problem, seeds, options) =>
  overSeeds(seeds, (seed) => optimize({ goal: 'minimize', ...problem }, { ...options, seed }));
const toTarget = ({ stopReason, best }) => (stopReason === 'target' ? best.evaluation : Infinity);

function reportSpread(report, name, values, more = {}) {
  report({ name, value: median(values), ...more });
  report({ name: '  the worst seed', value: Math.max(...values), unit: more.unit });
}

/** A peer that does not reach the target counts as if it had at its budget. */
async function families(report, group, cases, { seeds, python }) {
  const ratios = { default: [], lq: [], cma: [] };
  for (const [name, problem] of cases) {
    const ours = (await runs(problem, seeds, { maxEvaluations: BUDGET })).map(toTarget);
    reportSpread(report, `${name}: evaluations`, ours, { atMost: BUDGET });
    for (const [kind, { budget, mostNumbers }] of python ? Object.entries(PEERS) : []) {
      if (problem.variables.x?.length > mostNumbers) continue;
      const peers = await overSeeds(PEER_SEEDS, (seed) => runPycma(python, problem, kind, seed, budget));
      const value = median(peers.map(({ evaluations }) => evaluations));
      report({ name: `  pycma, ${kind}`, value });
      ratios[kind].push(median(ours) / Math.min(budget, value));
      if (kind === 'lq' || problem.variables.kind) continue;
      const alone = await runs(problem, seeds, { algorithm: 'cma', maxEvaluations: BUDGET });
      ratios.cma.push(Math.min(budget, median(alone.map(toTarget))) / Math.min(budget, value));
    }
  }
  if (!python || cases.length === 0) return;
  for (const [kind, { atMost }] of Object.entries(PEERS))
    report({
      name: `${group}: auto over pycma, ${kind}`,
      value: geometricMean(ratios[kind]),
      unit: '×',
      atMost,
    });
  report({ name: `${group}: cma over pycma, default`, value: geometricMean(ratios.cma), unit: '×' });
}

async function reportGap(report, name, { optimum, ...problem }, seeds, maxEvaluations, atMost) {
  // It stops at a tenth of the aim.
  const target = optimum + (Math.abs(optimum) * atMost) / 1000;
  const gaps = (await runs({ ...problem, target }, seeds, { maxEvaluations })).map(
    ({ best }) => (100 * ((best.fitness ?? Infinity) - optimum)) / Math.abs(optimum),
  );
  reportSpread(report, `${name}: gap in ${maxEvaluations.toLocaleString('en')}`, gaps, { unit: '%', atMost });
}

async function designs(report, { seeds }) {
  for (const [name, { rules, ...problem }] of Object.entries(DESIGNS)) {
    const summed = (values) => sum(rules(values), (amount) => Math.max(0, amount));
    for (const [form, violation] of Object.entries({ 'a list of rules': rules, 'their sum': summed }))
      await reportGap(report, `${name}, ${form}`, { ...problem, violation }, seeds, 10_000, 0.1);
  }
}

async function written(report, { seeds }) {
  if (!existsSync(CASES))
    return console.log('  Not run: the problems as users wrote them, whose folder PBIL_CASES names.');
  const { fitness: valley } = await load('valley.ts');
  for (const [name, { variables, fitness }, truth] of [
    ['wide-line.ts', await load('../faults/wide-line.ts'), [2.5, 7]],
    // The root of the annuity formula, by bisection.
    [
      'loan-rate.ts',
      await load('../faults/loan-rate.ts'),
      [rootOf((rate) => 1500 * (1 - (1 + rate) ** -360) - 300_000 * rate)],
    ],
    ['dose-curve.ts', await load('dose-curve.ts'), [12, 8, 0.2, 5]],
    [
      'valley.ts on ±1,000',
      { variables: { x: list(5, real(-1000, 1000)) }, fitness: valley },
      [1, 1, 1, 1, 1],
    ],
  ]) {
    const errorOf = ({ best }) =>
      Math.max(
        ...Object.values(best.values)
          .flat()
          .map((value, i) => Math.abs(value / truth[i] - 1)),
      );
    const errors = (await runs({ variables, fitness }, seeds, { maxEvaluations: 3000 })).map(errorOf);
    reportSpread(
      report,
      `${name}: the worst parameter's error in 3,000`,
      errors.map((error) => 1e6 * error),
      { unit: 'ppm', atMost: 0.5 },
    );
  }
  for (const [name, optimumOf] of [
    // Problem 71 of Hock and Schittkowski has 17.0140, and the tolerance is worth 0.0016.
    ['equality-tolerance.ts', () => 17.0124],
    ['two-equalities.ts', ({ describe }) => Number(describe().split(' ')[1])],
  ]) {
    const file = await load(name);
    const { variables, fitness, violation } = file;
    await reportGap(
      report,
      name,
      { variables, fitness, violation, optimum: optimumOf(file) },
      seeds,
      10_000,
      0.1,
    );
  }
  const { fitness } = await load('portfolio.mjs');
  await reportGap(
    report,
    'portfolio.mjs, with shares',
    { variables: { w: shares(15) }, fitness, optimum: -0.0899492459 },
    seeds,
    2000,
    0.01,
  );
}

function rootOf(falling, low = 1e-4, high = 1) {
  const middle = (low + high) / 2;
  if (middle === low || middle === high) return middle;
  return falling(middle) > 0 ? rootOf(falling, middle, high) : rootOf(falling, low, middle);
}

/** Ripples keep every method at work, and cost next to nothing to score. */
function rippled(count) {
  function fitness({ x }) {
    let total = 0;
    for (let i = 0; i < x.length; i++) {
      const at = x[i] + 0.5 * x[(i + 1) % x.length] - 1;
      total += at * at + 20 * Math.abs(at - Math.round(at));
    }
    return total;
  }
  return { variables: { x: list(count, real(-5, 5)) }, goal: 'minimize', fitness, target: -1 };
}

/** The CPU time of an evaluation, its call included, from the 1,000th to the last. */
async function secondsEach(problem, last) {
  const [first, all] = [1000, last].map((maxEvaluations) => async () => {
    let calls = 0;
    const stop = new AbortController();
    const fitness = (values) => (++calls === maxEvaluations && stop.abort(), problem.fitness(values));
    return optimize({ ...problem, fitness }, { seed: 1 }, { signal: stop.signal });
  });
  await first();
  const [short, long] = [await withCpuSeconds(first), await withCpuSeconds(all)];
  return (long.seconds - short.seconds) / (long.result.evaluations - short.result.evaluations);
}

async function time(report, { python }) {
  const ours = await secondsEach(rippled(10), 200_003);
  report({
    name: 'Time for an evaluation on 10 numbers, after the first 1,000',
    value: 1e6 * ours,
    unit: 'µs',
  });
  if (python) {
    const { secondsEach: theirs } = await runPycma(python, rippled(10), 'default', 1, 10_007);
    report({ name: '  over pycma’s own', value: ours / theirs, unit: '×', atMost: 0.1 });
  }
  const [few, many] = [await secondsEach(rippled(500), 10_007), await secondsEach(rippled(1000), 10_007)];
  report({ name: 'The same on 1,000 numbers, over 500', value: many / few, unit: '×', atMost: 2.5 });
}

export default async function (report, { seeds = 15, rows = '', python }) {
  const settings = { seeds: Number(seeds), python };
  const isWanted = (name) => new RegExp(rows, 'i').test(name);
  console.log(`  Medians over ${seeds} seeds, and ${PEER_SEEDS} for pycma.`);
  if (!python) console.log('  Not run: pycma, which needs --python PATH.');
  for (const [group, all] of Object.entries({ 'tuned on': TUNED, 'held out': HELD_OUT }))
    await families(
      report,
      group,
      Object.entries(all).filter(([name]) => isWanted(`${group} ${name}`)),
      settings,
    );
  for (const part of [designs, written, time]) if (isWanted(part.name)) await part(report, settings);
}
