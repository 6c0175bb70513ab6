// Deno 2.9 has the V8 of desktop VS Code. Without it these tests are reported as skipped.
import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { existsSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, describe, expect, test } from 'vitest';
import { CLI, workspace } from '../support/workspace.js';

const DENO = process.env.PBIL_DENO ?? '/opt/deno/node_modules/@deno/linux-x64-glibc/deno';
const COMMANDS = { node: [process.execPath], deno: [DENO, 'run', '--allow-all'] };

/** Deno keeps compiled code here, which the tests share. */
const DENO_DIR = join(tmpdir(), `pbil-deno-${randomUUID()}`);
afterAll(() => rmSync(DENO_DIR, { recursive: true, force: true }));

function runtimes(source: string) {
  const { folder: cwd } = workspace({ 'f.ts': source });
  const env = { ...process.env, DENO_DIR, DENO_NO_UPDATE_CHECK: '1' };
  return async (runtime: string, words: string, more = {}) => {
    const [command, ...flags] = COMMANDS[runtime];
    const args = [...flags, CLI, ...words.split(' '), '--json'];
    const { stdout } = await promisify(execFile)(command, args, { cwd, env: { ...env, ...more } });
    const { evaluations, top, best } = JSON.parse(stdout);
    return { evaluations, top, best };
  };
}

const SCALES = `import { integer, list, real } from 'pbil-lab';
export const goal = 'minimize', options = { seed: 1, algorithm: 'pbil' };
export const variables = {
  rates: list(100, real(1e-6, 10, { log: true })),
  sizes: list(20, integer(1, 1e9, { log: true })),
};
export const fitness = ({ rates, sizes }) => rates.reduce((a, b) => a + b) + sizes[0] / 1e9;`;

/** `auto` plans by its budget, so its run is broken by a failed call, and not by a smaller budget. */
const failingAfter = (calls: number) => `let calls = 0;
const checked = (value) => (++calls > ${calls} && ({ ...process.env }).FAIL ? NaN : value);`;

const AUTO_ON_NUMBERS = `import { list, real } from 'pbil-lab';
${failingAfter(40)}
export const goal = 'minimize', options = { seed: 1, maxEvaluations: 150 };
export const variables = { rates: list(4, real(1e-3, 10, { log: true })) };
export const fitness = ({ rates }) => checked(rates.reduce((sum, rate, i) => sum + Math.abs(rate - i - 1), 0));`;

const AUTO_ON_BITS = `${failingAfter(1500)}
export const bits = 40, goal = 'maximize', options = { seed: 1, maxEvaluations: 5000 };
export const fitness = (x) =>
  checked(x.reduce((sum, bit, i) => sum + ((7 * i + 3 * bit + 5 * x[(i + 1) % 40] * x[(i + 7) % 40]) % 11), 0));`;

const OWN = `export const bits = 40, goal = 'maximize', options = { seed: 1, algorithm: 'tabu' };
export const fitness = (x) => x.reduce((sum, bit, i) => sum + bit * ((i * 7) % 11), 0);
export const algorithms = { tabu({ bits, random }) {
  let child, state = { parent: new Uint8Array(bits), cost: Infinity, last: new Map(), odd: new Set([NaN, undefined]), zero: -0 };
  return {
    ask() {
      if (!state.odd.has(NaN) || !state.odd.has(undefined) || !Object.is(state.zero, -0)) throw new Error('lost');
      const bit = (Math.floor(random() * bits) + state.last.size) % bits;
      state.last.set(bit, state.cost);
      return [(child = state.parent.with(bit, 1 - state.parent[bit]))];
    },
    tell([cost]) { if (cost <= state.cost) Object.assign(state, { parent: child, cost }); },
    save: () => state,
    restore(saved) { state = saved; },
  };
} };`;

describe.runIf(existsSync(DENO)).each([
  ['deno', 'node'],
  ['node', 'deno'],
])('a run that begins under %s and goes on under %s', (first, second) => {
  test.each([
    ['numbers on a log scale', SCALES],
    ['an algorithm of one’s own', OWN],
  ])('ends as an unbroken one, with %s', async (_, source) => {
    const pbil = runtimes(source);
    const begun = await pbil(first, 'run f.ts --log log --max-evaluations 60');
    expect(await pbil(second, 'show log')).toEqual(begun);
    const resumed = await pbil(second, 'resume log --max-evaluations 120');
    expect(resumed).toEqual(await pbil(first, 'run f.ts --no-log --max-evaluations 120'));
  });

  test.each([
    ['numbers', AUTO_ON_NUMBERS],
    ['bits', AUTO_ON_BITS],
  ])('ends as an unbroken one, with auto on %s', async (_, source) => {
    const pbil = runtimes(source);
    await expect(pbil(first, 'run f.ts --log log', { FAIL: '1' })).rejects.toThrow('NaN');
    expect(await pbil(second, 'resume log')).toEqual(await pbil(first, 'run f.ts --no-log'));
  });
});
