// Runs NSGA-II and TPE on a problem with several objectives, and keeps what they missed, so that each runs once.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { createInterface } from 'node:readline';
import { flag } from '../../dist/index.mjs';
import { flipped } from './front-cases.mjs';
import { missedBy } from './front-optima.mjs';
import { range } from './optima.mjs';

const STORE = process.env.PBIL_FRONT_PEERS ?? 'test-output/front-peers.json';

/** Neither looks at its budget, so one run serves all of them. A number is a population of NSGA-II. */
export const PEER_BUDGETS = { tpe: [200], 30: [1000, 10_000], 100: [1000, 10_000] };

/** The costs and then the violation of each solution that the peer evaluated, and the peer's own processor time. */
export async function runPeer(
  python,
  peer,
  { bits, variables, goal, fitness, violation },
  evaluations,
  seed,
) {
  const space = variables ?? Object.fromEntries(range(bits).map((i) => [`x${i}`, flag()]));
  const names = Object.keys(space);
  const settings = [JSON.stringify(space), Object.keys(goal).length, violation ? 1 : 0, evaluations, seed];
  const child = spawn(python, ['-W', 'ignore', 'test/bench/front-peers.py', peer, ...settings], {
    stdio: ['pipe', 'pipe', 'inherit'],
    env: { ...process.env, OMP_NUM_THREADS: '1', OPENBLAS_NUM_THREADS: '1' },
  });
  const run = { rows: [] };
  createInterface(child.stdout).on('line', (line) => {
    if (/^\d/.test(line)) run.seconds = Number(line);
    if (!line.startsWith('[')) return;
    const rows = JSON.parse(line).map((values) => {
      const x = variables
        ? Object.fromEntries(names.map((name, i) => [name, values[i]]))
        : values.map(Number);
      return [...flipped(goal, Object.values(fitness(x))), violation?.(x) ?? 0];
    });
    run.rows.push(...rows);
    child.stdin.write(`${JSON.stringify(rows)}\n`);
  });
  const [status] = await once(child, 'close');
  if (status !== 0) throw new Error(`The peer ${peer} ended with status ${status}.`);
  return run;
}

const stored = () => (existsSync(STORE) ? JSON.parse(readFileSync(STORE, 'utf8')) : {});

/** What the peer missed by each of its budgets, with every solution that it evaluated. Without `python`, only if that is stored. */
export async function missedByPeer(python, peer, { name, problem, known }, seed) {
  // The known volume tells when an instance has changed.
  const key = [name, known.volume.toPrecision(9), peer, seed].join(' | ');
  if (!python || key in stored()) return stored()[key];
  const budgets = PEER_BUDGETS[peer];
  const { rows } = await runPeer(python, peer, problem, budgets.at(-1), seed);
  const feasibleBy = (budget) =>
    rows.slice(0, budget).flatMap((row) => (row.at(-1) > 0 ? [] : [row.slice(0, -1)]));
  const missed = Object.fromEntries(budgets.map((budget) => [budget, missedBy(feasibleBy(budget), known)]));
  const draft = `${STORE}.${process.pid}`;
  mkdirSync(dirname(STORE), { recursive: true });
  writeFileSync(draft, JSON.stringify({ ...stored(), [key]: missed }));
  renameSync(draft, STORE);
  return missed;
}
