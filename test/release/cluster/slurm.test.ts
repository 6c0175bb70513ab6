import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { FILE, OUT, PATIENTLY, scenario, VICTIM } from './scenario.js';

const SCRIPT = resolve('examples/cluster/sweep.sbatch');

/** Starts a Slurm that nothing outside can reach, and returns the words that run a command beside it. */
async function startSlurm() {
  // Slurm's settings cannot hold a path with a space.
  const state = mkdtempSync(join(tmpdir(), 'pbil-slurm-'));
  const server = spawn(
    'unshare',
    ['--net', '--pid', '--mount-proc', '--kill-child', 'test/release/cluster/serve-slurm.sh', state],
    { stdio: ['pipe', 'pipe', 'inherit'] },
  );
  const ended = once(server, 'exit');
  onTestFinished(async ({ task }) => {
    server.stdin.end();
    await ended;
    if (task.result?.state === 'fail')
      for (const log of ['slurmctld.log', 'slurmd.log'])
        console.error(readFileSync(join(state, log), 'utf8'));
    rmSync(state, { recursive: true });
  });
  expect(String(await Promise.race([once(server.stdout, 'data'), ended]))).toBe('ready\n');
  return [`--net=/proc/${server.pid}/ns/net`, 'env', `SLURM_CONF=${join(state, 'slurm.conf')}`];
}

test('a Slurm job array gives the unsplit result after a task is killed and rerun', async () => {
  const sweep = scenario();
  const beside = await startSlurm();
  const slurm = (...command: string[]) => sweep.run('nsenter', ...beside, ...command);
  const prints = (expected: string, ...command: string[]) =>
    vi.waitFor(async () => expect((await slurm(...command)).output.trim()).toBe(expected), {
      ...PATIENTLY,
      interval: 250,
    });
  const queueEmpties = () => prints('', 'squeue', '--noheader');
  await prints('idle', 'sinfo', '--noheader', '--format=%t');

  const job = await slurm('sbatch', '--parsable', SCRIPT, FILE, OUT);
  expect(job).toMatchObject({ status: 0 });
  await sweep.victimHangs();
  expect(await slurm('scancel', '--signal=KILL', `${job.output.trim()}_${VICTIM}`)).toMatchObject({
    status: 0,
  });
  await queueEmpties();
  await sweep.expectOnlyVictimMissing();

  sweep.release();
  expect(await slurm('sbatch', `--array=${VICTIM}`, SCRIPT, FILE, OUT)).toMatchObject({ status: 0 });
  await queueEmpties();
  await sweep.expectUnsplitResult();
});
