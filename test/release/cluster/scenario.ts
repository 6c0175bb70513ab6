import { spawn } from 'node:child_process';
import { chmodSync, existsSync, readFileSync, rmSync } from 'node:fs';
import { delimiter } from 'node:path';
import { expect, onTestFinished, vi } from 'vitest';
import { CLI, workspace } from '../../support/workspace.js';

export const FILE = "it's a sweep.ts";
export const OUT = 'shared results';
export const VICTIM = 2;
export const PATIENTLY = { timeout: 120_000, interval: 50 };

// While the file `hold` exists, one shard hangs inside a trial, so the kill never races its work.
const SOURCE = `
import { existsSync, writeFileSync } from 'node:fs';
export const bits = 24, goal = 'maximize', target = 24;
export const options = { maxEvaluations: 400 };
export const sweep = { trials: 6, grid: { learningRate: [0.05, 0.3] } };
let calls = 0;
export function fitness(x) {
  // The first six calls may be those that check how the problem scores.
  while (++calls > 6 && ({ ...process.env }).SHARD === '${VICTIM}/4' && existsSync(({ ...process.env }).FOLDER + '/hold')) {
    writeFileSync(({ ...process.env }).FOLDER + '/held', '');
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 100);
  }
  return x.reduce((ones, bit) => ones + bit, 0);
}`;

// The installed command, which also notes each shard's process.
const PBIL = `#!/bin/sh
if [ "$5" = --shard ]; then export SHARD="$6"; echo $$ >"$FOLDER/shard-\${6%/*}.pid"; fi
exec "$PBIL_NODE" "$PBIL_CLI" "$@"
`;

/** A sweep of 12 trials in a scratch folder, with `pbil` on the PATH. */
export function scenario() {
  const space = workspace({ [FILE]: SOURCE, 'bin/pbil': PBIL, hold: '' });
  const { folder, path, pbil } = space;
  chmodSync(path('bin/pbil'), 0o755);
  const env = {
    PATH: `${path('bin')}${delimiter}${process.env.PATH}`,
    HOME: folder,
    FOLDER: folder,
    PBIL_NODE: process.execPath,
    PBIL_CLI: CLI,
  };

  function run(command: string, ...args: string[]) {
    const child = spawn(command, args, { cwd: folder, env, stdio: ['ignore', 'pipe', 'pipe'] });
    onTestFinished(() => void child.kill());
    let output = '';
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (output += text));
    return new Promise<{ status: number | null; output: string }>((done, fail) =>
      child.on('error', fail).on('close', (status) => done({ status, output })),
    );
  }

  /** All that a sweep exports, less the seconds that each trial took. */
  async function resultOf(sweep: string) {
    const [table, trials] = await Promise.all(
      ['csv', 'trials'].map(async (format) => {
        const out = `${sweep}.${format}`;
        expect(await pbil('export', sweep, '--format', format, '--out', out)).toMatchObject({ status: 0 });
        return readFileSync(path(out), 'utf8');
      }),
    );
    const rows = trials
      .trim()
      .split('\n')
      .map((row) => row.split(','));
    return { table, trials: rows.map((row) => row.toSpliced(rows[0].indexOf('seconds'), 1)) };
  }

  return {
    ...space,
    run,
    victimHangs: () => vi.waitFor(() => expect(existsSync(path('held'))).toBe(true), PATIENTLY),
    release: () => rmSync(path('hold')),

    async expectOnlyVictimMissing() {
      const merge = await pbil('merge', OUT);
      expect(merge.status).toBe(1);
      expect(merge.stdout + merge.stderr).toMatch(/missing/i);
      const { trials } = await resultOf(OUT);
      const missing = trials.slice(1).flatMap((row, index) => (row[3] === 'missing' ? [index] : []));
      expect(missing).toEqual([VICTIM, VICTIM + 4, VICTIM + 8]);
    },

    async expectUnsplitResult() {
      expect(await pbil('merge', OUT)).toMatchObject({ status: 0 });
      expect(await pbil('sweep', FILE, '--out', 'unsplit', '--jobs', '1')).toMatchObject({ status: 0 });
      const [merged, unsplit] = await Promise.all([resultOf(OUT), resultOf('unsplit')]);
      expect(merged).toEqual(unsplit);
    },
  };
}
