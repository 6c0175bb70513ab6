// How near `auto` gets in 100 and in 300 evaluations, with no option but the budget, against Optuna's TPE.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { flag, optimize } from '../../dist/index.mjs';
import { HELD_OUT, TUNED } from './budget-cases.mjs';
import { range, sum } from './optima.mjs';
import { median, overSeeds } from './tools.mjs';

const BUDGETS = [100, 300];
const PEER_SEEDS = 3;
/** No function counts for more than this factor either way, so that one exact answer cannot carry the mean. */
const MOST_RATIO = 100;

/** The cost of each trial. TPE does not look at the budget, so one run serves both. */
export async function costsByOptuna(python, { bits, variables, fitness }, seed, flags = []) {
  const space = variables ?? Object.fromEntries(range(bits).map((i) => [`x${i}`, flag()]));
  const peer = spawn(
    python,
    ['test/bench/optuna-tpe.py', JSON.stringify(space), BUDGETS.at(-1), seed, ...flags],
    {
      stdio: ['pipe', 'pipe', 'inherit'],
    },
  );
  const costs = [];
  createInterface(peer.stdout).on('line', (line) => {
    const values = JSON.parse(line);
    costs.push(fitness(variables ? values : Object.values(values).map(Number)));
    peer.stdin.write(`${costs.at(-1)}\n`);
  });
  const [status] = await once(peer, 'close');
  if (status !== 0) throw new Error(`Optuna ended with status ${status}.`);
  return costs;
}

export function ratioOf(ours, theirs) {
  return ours === theirs ? 1 : Math.max(1 / MOST_RATIO, Math.min(MOST_RATIO, ours / theirs));
}

async function compare(report, group, cases, { seeds, python }) {
  const ratios = BUDGETS.map(() => []);
  let slowest = 0;
  for (const [name, problem] of cases) {
    const peers = python && (await overSeeds(PEER_SEEDS, (seed) => costsByOptuna(python, problem, seed)));
    for (const [index, maxEvaluations] of BUDGETS.entries()) {
      const before = process.cpuUsage();
      const results = await overSeeds(seeds, (seed) =>
        optimize({ ...problem, goal: 'minimize' }, { maxEvaluations, seed }),
      );
      slowest = Math.max(slowest, process.cpuUsage(before).user / 1000 / seeds / maxEvaluations);
      const distance = median(results.map(({ best }) => best.fitness));
      report({ name: `${name}, ${maxEvaluations}`, value: distance });
      if (!peers) continue;
      const peerDistance = median(peers.map((costs) => Math.min(...costs.slice(0, maxEvaluations))));
      report({ name: '  Optuna’s TPE', value: peerDistance });
      ratios[index].push(ratioOf(distance, peerDistance));
    }
  }
  for (const [index, budget] of python ? BUDGETS.entries() : []) {
    const value = Math.exp(sum(ratios[index], Math.log) / cases.length);
    report({ name: `${group}, ${budget}: ours over TPE’s, geometric mean`, value, unit: '×', atMost: 0.5 });
  }
  report({ name: `${group}: most processor time for an evaluation`, value: slowest, unit: 'ms', atMost: 5 });
}

export default async function (report, { seeds = 9, rows = '', python }) {
  console.log(`  Median distances from the optimum, over ${seeds} seeds and ${PEER_SEEDS} for Optuna.`);
  if (!python) console.log('  Not run: Optuna, which needs --python PATH.');
  for (const [group, all] of Object.entries({ 'tuned on': TUNED, 'held out': HELD_OUT })) {
    const cases = Object.entries(all).filter(([name]) => new RegExp(rows, 'i').test(`${group} ${name}`));
    if (cases.length > 0) await compare(report, group, cases, { seeds: Number(seeds), python });
  }
}
