// Vans, job shops, tours and packing, written the natural way, with their records and the gaps to reach in percent.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { partition, permutation } from '../../dist/index.mjs';
import { lengthOf, range, sum } from './optima.mjs';
import { load } from './variable-cases.mjs';

const DATA = process.env.PBIL_DATA ?? '../shared/data';

/** The lines of a public instance that hold only numbers. */
const rowsOf = (file) =>
  readFileSync(join(DATA, 'schedules', file), 'utf8')
    .split('\n')
    .filter((line) => /^\s*\d/.test(line))
    .map((line) => line.trim().split(/\s+/).map(Number));

function distancesOf(rows) {
  const points = rows.filter((row) => row.length === 3);
  return points.map(([, x, y]) => points.map(([, u, v]) => Math.round(Math.hypot(x - u, y - v))));
}

function vans(file, count) {
  const rows = rowsOf(file);
  const distance = distancesOf(rows);
  const demands = rows.filter((row) => row.length === 2).map(([, demand]) => demand);
  return {
    variables: { routes: partition(range(distance.length).slice(1), count, { ordered: true }) },
    violation: ({ routes }) => sum(routes, (route) => Math.max(0, sum(route, (stop) => demands[stop]) - 100)),
    fitness: ({ routes }) => sum(routes, (route) => lengthOf(distance, [0, ...route])),
  };
}

/** Each mention of a job starts its next operation as soon as it and the machine are free. */
function jobShop(file) {
  const [[, machines], ...jobs] = rowsOf(file);
  function fitness({ order }) {
    const [done, jobFree, machineFree] = [jobs.length, jobs.length, machines].map((n) => Array(n).fill(0));
    for (const job of order) {
      const at = 2 * done[job]++;
      const machine = jobs[job][at];
      machineFree[machine] = jobFree[job] = Math.max(jobFree[job], machineFree[machine]) + jobs[job][at + 1];
    }
    return Math.max(...jobFree);
  }
  return { variables: { order: permutation(jobs.flatMap((_, job) => Array(machines).fill(job))) }, fitness };
}

function tour(file) {
  const distance = distancesOf(rowsOf(file));
  return {
    variables: { order: permutation(distance.length) },
    fitness: ({ order }) => lengthOf(distance, order),
  };
}

function paintLine() {
  const cars = [80, 70, 60, 50, 40, 35, 30, 20, 15].flatMap((count, colour) => Array(count).fill(colour));
  return {
    variables: { line: permutation(cars) },
    target: 8,
    fitness: ({ line }) => sum(line, (colour, place) => place > 0 && colour !== line[place - 1]),
  };
}

async function packing() {
  const { variables, violation, fitness } = await load('binpack.mjs');
  return { variables, violation, fitness, target: 25 };
}

async function seating() {
  const { E: ties } = await load('seating.mjs');
  function fitness({ tables }) {
    const tableOf = [];
    tables.forEach((guests, table) => guests.forEach((guest) => (tableOf[guest] = table)));
    return sum(ties, ([a, b, liking]) => (tableOf[a] === tableOf[b] ? liking : 0));
  }
  return { variables: { tables: partition(48, 6, { size: 8 }) }, goal: 'maximize', fitness };
}

export const JOBS = [
  ['Vans, A-n32-k5', () => vans('A-n32-k5.vrp', 5), 784, 0.5],
  ['Vans, A-n80-k10', () => vans('A-n80-k10.vrp', 10), 1763, 4],
  ['Job shop, ft10', () => jobShop('ft10.jsp'), 930, 2],
  ['Job shop, la21', () => jobShop('la21.jsp'), 1046, 4],
  ['Tour, kroA100', () => tour('kroA100.tsp'), 21_282],
  ['Tour, kroA200', () => tour('kroA200.tsp'), 29_368, 2.5],
  ['Paint line of 400', paintLine, 8, 0],
  ['Packing, by the count of bins', packing, 25, 0],
  ['Seating of 48', seating, 455, 0, 20_000],
].map(([name, write, bestKnown, atMost, evaluations = 100_000]) => ({
  name,
  budgets: [{ evaluations, atMost }],
  make: async () => ({ problem: { goal: 'minimize', ...(await write()) }, bestKnown }),
}));
