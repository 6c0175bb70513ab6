// How good the answer of `auto` truly is after a few noisy calls, with no option but the budget, against multivariate TPE's.
import { optimize } from '../../dist/index.mjs';
import { costsByOptuna, ratioOf } from './budgets.mjs';
import { HELD_OUT, measured, TUNED } from './noise-cases.mjs';
import { sum } from './optima.mjs';
import { median, overSeeds } from './tools.mjs';

const BUDGETS = [50, 100, 300];
const FORMS = { declared: true, undeclared: undefined };

const geometricMean = (values) => Math.exp(sum(values, Math.log) / values.length);

/** The true distance of TPE's answer, which is its best trial, at each budget. */
export async function distancesByOptuna(python, problem, seed) {
  const distances = [];
  const fitness = (values) => (distances.push(problem.excess(values)), measured(problem)(values));
  const costs = await costsByOptuna(python, { ...problem, fitness }, seed, ['--multivariate']);
  return BUDGETS.map((budget) => distances[costs.indexOf(Math.min(...costs.slice(0, budget)))]);
}

async function distanceOf(problem, noisy, options) {
  const { variables, excess } = problem;
  const { best } = await optimize(
    { variables, goal: 'minimize', noisy, fitness: measured(problem) },
    options,
  );
  return excess(best.values);
}

async function compare(report, group, cases, { seeds, python }) {
  const ratios = Object.fromEntries(Object.keys(FORMS).map((form) => [form, BUDGETS.map(() => [])]));
  for (const [name, problem] of cases) {
    const peers = python && (await overSeeds(seeds, (seed) => distancesByOptuna(python, problem, seed)));
    for (const [index, maxEvaluations] of BUDGETS.entries()) {
      const theirs = peers && median(peers.map((distances) => distances[index]));
      for (const [form, noisy] of Object.entries(FORMS)) {
        const ours = await overSeeds(seeds, (seed) => distanceOf(problem, noisy, { maxEvaluations, seed }));
        const worst = Math.max(...ours).toPrecision(3);
        report({ name: `${name}, ${maxEvaluations}, ${form} (worst ${worst})`, value: median(ours) });
        if (peers) ratios[form][index].push(ratioOf(median(ours), theirs));
      }
      if (peers) report({ name: '  Optuna’s TPE', value: theirs });
    }
  }
  for (const [form, byBudget] of python ? Object.entries(ratios) : []) {
    const reportRatio = (what, all, atMost) =>
      report({
        name: `${group}, ${form}, ${what}: ours over TPE’s`,
        value: geometricMean(all),
        unit: '×',
        atMost,
      });
    BUDGETS.forEach((budget, index) => reportRatio(budget, byBudget[index], 0.8));
    reportRatio('all budgets', byBudget.flat(), 0.5);
  }
}

export default async function (report, { seeds = 15, rows = '', python }) {
  console.log(`  Median true distances of the answer from the optimum, over ${seeds} seeds.`);
  if (!python) console.log('  Not run: Optuna, which needs --python PATH.');
  for (const [group, all] of Object.entries({ 'tuned on': TUNED, 'held out': HELD_OUT })) {
    const cases = Object.entries(all).filter(([name]) => new RegExp(rows, 'i').test(`${group} ${name}`));
    if (cases.length > 0) await compare(report, group, cases, { seeds: Number(seeds), python });
  }
}
