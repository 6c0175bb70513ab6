import { spawn } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { onTestFinished } from 'vitest';

export const CLI = resolve('dist/cli.cjs');

/** A scratch folder, with a space and an accent in its path, that lasts for one test. */
export function workspace(files: Record<string, string | Uint8Array> = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'pbil tëst ')));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const path = (name: string) => join(folder, name);
  const write = (name: string, contents: string | Uint8Array) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), contents);
  };
  for (const [name, contents] of Object.entries(files)) write(name, contents);

  function start(args: string[], env: Record<string, string> = {}, launcher: string[] = []) {
    const [command, ...rest] = [...launcher, process.execPath, CLI, ...args];
    const child = spawn(command, rest, { cwd: folder, env: { ...process.env, ...env } });
    onTestFinished(() => void child.kill('SIGKILL'));
    const seen = { stdout: '', stderr: '' };
    child.stdout.setEncoding('utf8').on('data', (text) => (seen.stdout += text));
    child.stderr.setEncoding('utf8').on('data', (text) => (seen.stderr += text));
    const ended = new Promise<{ status: number | null; stdout: string; stderr: string; json: any }>((done) =>
      child.on('close', (status) =>
        done({
          status,
          ...seen,
          json: args.includes('--json') && seen.stdout ? JSON.parse(seen.stdout) : undefined,
        }),
      ),
    );
    return { child, seen, ended };
  }

  const pbil = (...args: string[]) => start(args).ended;
  return { folder, path, write, start, pbil };
}

/** Runs one file through `pbil run --json`. */
export function runSource(source: string, ...flags: string[]) {
  return workspace({ 'f.ts': source }).pbil('run', 'f.ts', '--json', ...flags);
}

export function isAlive(pid: number) {
  try {
    process.kill(pid, 0);
    // An ended process stays listed until its new parent collects it.
    return process.platform !== 'linux' || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

export const PATIENTLY = { timeout: 20_000, interval: 20 };
