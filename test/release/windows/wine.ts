// Runs Windows' Node under Wine. PBIL_WINDOWS names a folder with node.exe and python.exe, and Wine's files are kept there too.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, existsSync, openSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { version as esbuildVersion } from 'esbuild';
import { onTestFinished } from 'vitest';
import { CLI, workspace } from '../../support/workspace.js';

export const HAS_WINDOWS = Boolean(process.env.PBIL_WINDOWS);
export const PROGRAMS = resolve(process.env.PBIL_WINDOWS ?? '');
const PREFIX = join(PROGRAMS, 'wine');
const ESBUILD = join(PROGRAMS, `esbuild-${esbuildVersion}`);

export const windowsPath = (path: string) => `Z:${path.replaceAll('/', '\\')}`;

const ENV = {
  HOME: process.env.HOME,
  PATH: process.env.PATH,
  LANG: 'C.UTF-8',
  WINEPREFIX: PREFIX,
  WINEPATH: windowsPath(PROGRAMS),
  WINEDEBUG: '-all',
  WINEDLLOVERRIDES: 'taskkill.exe=n;mscoree,mshtml=',
  // Node cannot read the title of Wine's console.
  NODE_OPTIONS: '--title=node',
  ESBUILD_BINARY_PATH: windowsPath(join(ESBUILD, 'node_modules/@esbuild/win32-x64/esbuild.exe')),
};

export function prepareWine(): void {
  if (!existsSync(ESBUILD))
    execFileSync('npm', ['install', '--force', '--prefix', ESBUILD, `@esbuild/win32-x64@${esbuildVersion}`]);
  execFileSync('wine', ['winecfg', '-v', 'win10'], { env: ENV, stdio: 'ignore' });
  const compile = (source: string, name: string, ...flags: string[]) =>
    execFileSync('x86_64-w64-mingw32-gcc', [
      ...flags,
      join(import.meta.dirname, source),
      `-o${join(PREFIX, 'drive_c/windows/system32', name)}`,
    ]);
  compile('bcryptprimitives.def', 'bcryptprimitives.dll', '-shared');
  compile('taskkill.c', 'taskkill.exe');
}

/** A scratch folder whose commands run on Windows. `env` adds to their environment. */
export function onWindows(files: Record<string, string> = {}) {
  const { folder, path, write } = workspace(files);
  const env: Record<string, string> = {};

  /** Node under Wine cannot write to a pipe of Linux, so its output goes to files. */
  async function start(program: string, ...args: string[]) {
    const outputs = ['stdout.txt', 'stderr.txt'].map(path);
    const handles = outputs.map((file) => openSync(file, 'w'));
    const child = spawn('wine', [join(PROGRAMS, program), ...args], {
      cwd: folder,
      env: { ...ENV, ...env },
      stdio: ['ignore', ...handles],
    });
    onTestFinished(() => void child.kill('SIGKILL'));
    const [status] = await once(child, 'exit');
    handles.forEach(closeSync);
    const [stdout, stderr] = outputs.map((file) => readFileSync(file, 'utf8'));
    return {
      status,
      stdout,
      stderr,
      json: args.includes('--json') && stdout ? JSON.parse(stdout) : undefined,
    };
  }

  const pbil = (...args: string[]) => start('node.exe', windowsPath(CLI), ...args);
  return { folder, path, write, env, start, pbil };
}
