import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

export const scratch = mkdtempSync(join(tmpdir(), 'pbil-bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

export const CLI = resolve('dist/cli.cjs');

export const ONE_MAX = `function fitness(x) {
  let ones = 0;
  for (let i = 0; i < x.length; i++) ones += x[i];
  return ones;
}`;

export function writeScratch(name, text) {
  writeFileSync(join(scratch, name), text);
  return join(scratch, name);
}

/** Runs a script in a new process, so that nothing measured earlier has shaped its compiled code. */
export function node(...args) {
  const stdout = execFileSync(process.execPath, args, {
    cwd: scratch,
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
    stdio: 'pipe',
  });
  return JSON.parse(stdout);
}

export const pbil = (...args) => node(CLI, ...args.map(String), '--json');

/** The learning rates that keep probabilities near ½, and that put them at the margins. */
export const REGIMES = { open: 1e-6, settled: 1 };

export function runInRegime({ source, bits, rate, evaluations }, flags) {
  const file = writeScratch('regime.js', `export const goal = 'maximize';\nexport ${source}`);
  const settings = { bits, 'learning-rate': rate, margin: 1 / bits, 'max-evaluations': evaluations, seed: 1 };
  return pbil(
    'run',
    file,
    ...flags,
    ...Object.entries(settings).map(([name, value]) => `--${name}=${value}`),
  );
}

/** A run's seconds for each evaluation that it made, since one that has tried every solution ends before its budget. */
export const secondsEach = ({ seconds, evaluations }) => seconds / evaluations;

export function secondsOf(work) {
  const started = performance.now();
  work();
  return (performance.now() - started) / 1000;
}

/** The least of several interleaved timings of each measure, which is the least disturbed. */
export function leastOf(measures, rounds = 3) {
  const least = {};
  for (let round = 0; round < rounds; round++) {
    for (const [name, measure] of Object.entries(measures))
      least[name] = Math.min(least[name] ?? Infinity, measure());
  }
  return least;
}

/** The time of `calls` calls of the `fitness` that `source` declares, on strings made in advance. */
export function secondsOfCallsAlone(source, bits, calls) {
  const script = `${source}
    const strings = Array.from({ length: 16 }, () => Uint8Array.from({ length: ${bits} }, () => Math.random() < 0.5));
    const run = (from, to) => { let sum = 0; for (let call = from; call < to; call++) sum += fitness(strings[call & 15]); return sum; };
    const started = performance.now();
    for (let call = 0; call < ${calls}; call += 64) globalThis.sum = run(call, Math.min(${calls}, call + 64));
    console.log((performance.now() - started) / 1000);`;
  return node(writeScratch('alone.mjs', script));
}

const FIRST_SEED = 5000;

export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

export async function overSeeds(count, run) {
  const results = [];
  for (let index = 0; index < count; index++) results.push(await run(FIRST_SEED + index));
  return results;
}

/** CPU time, which other programs on the machine disturb less than they do the clock. */
export async function withCpuSeconds(work) {
  const started = process.cpuUsage();
  const result = await work();
  const { user, system } = process.cpuUsage(started);
  return { result, seconds: (user + system) / 1e6 };
}
