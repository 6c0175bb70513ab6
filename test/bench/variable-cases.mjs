// Problems as users wrote them, from a folder outside the repository, with their optima and the gaps to reach in percent.
import { existsSync, readFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { buildSync } from 'esbuild';
import { choice, list, permutation, subset } from '../../dist/index.mjs';
import { brokenRules, turned } from '../support/roster.mjs';
import { sum } from './optima.mjs';
import { scratch } from './tools.mjs';

export const CASES = process.env.PBIL_CASES ?? '../shared/cases/problems';

export async function load(file) {
  const outfile = join(scratch, `${basename(file)}.mjs`);
  const alias = { 'pbil-lab': resolve('dist/index.mjs') };
  buildSync({ entryPoints: [resolve(CASES, file)], bundle: true, format: 'esm', alias, outfile });
  return import(pathToFileURL(outfile));
}

const asWritten = ({ bits, variables, goal, target, violation, fitness }) => ({
  bits,
  variables,
  goal,
  target,
  violation,
  fitness,
});
const least = (variable, cost) => ({
  variables: { value: variable },
  goal: 'minimize',
  fitness: ({ value }) => cost(value),
});

/** With named rules, and written as people by days or as days by people. */
const roster =
  (isTurned) =>
  ({ fitness }) => {
    const [rows, columns] = isTurned ? [14, 12] : [12, 14];
    const rosterOf = isTurned ? turned : (table) => table;
    return {
      variables: { table: list(rows, list(columns, choice([0, 1, 2, 3]))) },
      goal: 'minimize',
      fitness: ({ table }) => fitness({ shift: rosterOf(table) }),
      violation: ({ table }) => brokenRules(rosterOf(table)),
    };
  };

/** Without an `optimum`, the file's `target` is one. */
const row = (file, { name = file, write = asWritten, optimum, gaps, solved }) => ({
  name,
  budgets: gaps?.map(([evaluations, atMost]) => ({ evaluations, atMost })) ?? [solved],
  async make() {
    const problem = write(await load(file));
    return { problem, optimum: optimum ?? problem.target };
  },
});

const LAYOUTS = join(process.env.PBIL_DATA ?? '../shared/data', 'schedules');

/** A quadratic assignment from QAPLIB: its size, its flows and its distances. */
const layout = (name, optimum, atMost) => ({
  name: `Quadratic assignment, ${name}`,
  budgets: [{ evaluations: 100_000, atMost }],
  make() {
    const text = readFileSync(join(LAYOUTS, `${name}.dat`), 'utf8');
    const [n, ...tables] = text.trim().split(/\s+/).map(Number);
    const cost = (sites) =>
      sum(sites, (a, i) => sum(sites, (b, j) => tables[i * n + j] * tables[(n + a) * n + b]));
    return { problem: least(permutation(n), cost), optimum };
  },
});

export const WRITTEN = [
  ...(existsSync(LAYOUTS) ? [layout('chr25a', 3796, 8), layout('nug30', 6124)] : []),
  row('assignment.mjs', {
    name: 'Assignment of 15, permutation',
    write: ({ n, C }) => least(permutation(n), (tasks) => sum(tasks, (task, worker) => C[worker][task])),
    optimum: 142,
    gaps: [[10_000, 1]],
  }),
  row('tsp-data.mjs', {
    name: 'Tour of 20, permutation',
    write: ({ n, length }) => least(permutation(n), length),
    optimum: 3489,
    gaps: [[10_000, 0.5]],
  }),
  row('sensors-data.mjs', {
    name: 'Sensors, subset',
    write: ({ N, K, cost }) => least(subset(N, K), cost),
    optimum: 22_642,
    gaps: [[10_000, 0.2]],
  }),
  row('colouring.mjs', { solved: { evaluations: 100_000, atLeast: 95 } }),
  row('assignment.mjs', { optimum: 142, gaps: [[100_000, 3]] }),
  row('assignment-bits.ts', { gaps: [[100_000, 3]] }),
  row('sensors.mjs', { optimum: 22_642, gaps: [[10_000, 2]] }),
  row('set-cover.mjs', {
    optimum: 290,
    gaps: [
      [10_000, 15],
      [100_000, 4],
    ],
  }),
  row('knapsack-5.mjs', {
    optimum: 23_850,
    gaps: [
      [10_000, 2],
      [100_000, 0.5],
    ],
  }),
  ...['people by days', 'days by people'].map((shape, isTurned) =>
    row('roster.mjs', {
      name: `Roster, ${shape}`,
      write: roster(isTurned),
      optimum: 358,
      gaps: [[100_000, 3]],
    }),
  ),
  row('zero-if-overweight.ts', { gaps: [[100_000, 1]] }),
];
