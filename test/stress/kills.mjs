// npm run stress -- [kills]. Kills runs and sweeps at random moments; every resume must be exact and leave nothing behind.
import { deepStrictEqual } from 'node:assert';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { readLog, readSweep } from '../../dist/node.cjs';

const KILLS = Number(process.argv[2] ?? 200);
const KILLS_EACH = 5;
const LANES = 4;
const CLI = resolve('dist/cli.cjs');
const SUPERVISOR = resolve('dist/supervisor.cjs');

// It waits rather than computes, so that several can run at once. Without PACE it gives the unbroken result quickly.
const SOURCE = `export const bits = 64, goal = 'maximize', sweep = { trials: 40 };
const cell = new Int32Array(new SharedArrayBuffer(4)), pace = Number(process.env.PACE ?? 0);
export const violation = (x) => x[0] + x[1] + x[2] - 2;
export function fitness(x) {
  if (pace) Atomics.wait(cell, 0, 0, pace);
  return x.reduce((sum, bit, i) => sum + (bit ^ x[(7 * i + 1) % 64]) * (i % 5), 0);
}`;
const ALGORITHMS = [[], ['--cumulation'], ['--algorithm', 'umda'], ['--algorithm', 'annealing']];

async function pbil(cwd, args, killAfter) {
  const env = { ...process.env, TMPDIR: cwd, PACE: killAfter ? '1' : '0' };
  const child = spawn(process.execPath, [CLI, ...args, '--json'], {
    cwd,
    env,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  let stdout = '';
  child.stdout.on('data', (text) => (stdout += text));
  const closed = once(child, 'close');
  if (killAfter) await setTimeout(killAfter).then(() => child.kill('SIGKILL'));
  const [status] = await closed;
  if (killAfter) return undefined;
  deepStrictEqual(status, 0, stdout);
  return JSON.parse(stdout);
}

/** Most kills are early; some come after the first checkpoint. */
const moment = () => 150 + (Math.random() < 0.25 ? 2200 + 1500 * Math.random() : 900 * Math.random());

async function killRun(cwd, flags) {
  const log = join(cwd, 'run.jsonl');
  const begin = ['run', 'f.ts', ...flags, '--max-evaluations', '30000', '--log'];
  const next = () => (existsSync(log) ? ['resume', log] : [...begin, log]);
  for (let kill = 0; kill < KILLS_EACH; kill++) {
    await pbil(cwd, next(), moment());
    // The supervisor outlives the kill by a moment, and clears up.
    await setTimeout(200);
    deepStrictEqual(
      readdirSync(cwd).filter((name) => !/^(f\.ts|run\.jsonl(\.state)?)$/.test(name)),
      [],
    );
    if (existsSync(log)) await readLog(log);
  }
  const [resumed, whole] = [await pbil(cwd, next()), await pbil(cwd, [...begin, 'whole.jsonl'])];
  deepStrictEqual({ ...resumed, seconds: 0, log: '' }, { ...whole, seconds: 0, log: '' });
  deepStrictEqual(readdirSync(cwd).sort(), ['f.ts', 'run.jsonl', 'whole.jsonl']);
}

async function killSweep(cwd, flags) {
  const sweep = ['sweep', 'f.ts', ...flags, '--max-evaluations', '200', '--jobs', '1', '--out'];
  for (let kill = 0; kill < KILLS_EACH; kill++) {
    await pbil(cwd, [...sweep, 'broken'], 150 + 1200 * Math.random());
    if (existsSync(join(cwd, 'broken/sweep.pbil.json')))
      deepStrictEqual((await readSweep(join(cwd, 'broken'))).mismatches, []);
  }
  deepStrictEqual(
    (await pbil(cwd, [...sweep, 'broken'])).cells,
    (await pbil(cwd, [...sweep, 'whole'])).cells,
  );
  deepStrictEqual(
    readdirSync(join(cwd, 'broken')).filter((name) => !name.endsWith('.trials.jsonl')),
    ['sweep.pbil.json'],
  );
  deepStrictEqual(readdirSync(cwd).sort(), ['broken', 'f.ts', 'whole']);
}

let started = 0;
async function lane() {
  while (started * KILLS_EACH < KILLS) {
    const job = started++;
    const cwd = mkdtempSync(join(tmpdir(), 'pbil-stress-'));
    writeFileSync(join(cwd, 'f.ts'), SOURCE);
    await (job % 3 === 2 ? killSweep : killRun)(cwd, [
      ...ALGORITHMS[job % ALGORITHMS.length],
      '--seed',
      String(job),
    ]);
    rmSync(cwd, { recursive: true });
  }
}

await Promise.all(Array.from({ length: LANES }, lane));
await setTimeout(500);
deepStrictEqual(
  execFileSync('ps', ['-A', '-o', 'args'], { encoding: 'utf8' })
    .split('\n')
    .filter((line) => line.includes(SUPERVISOR)),
  [],
);
console.log(`${started * KILLS_EACH} kills: every result was exact, and no process or file was left.`);
