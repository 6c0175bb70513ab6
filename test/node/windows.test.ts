import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { posix, win32 } from 'node:path';
import { describe, expect, it } from 'vitest';
import { orphansAmong } from '../../src/node/process/orphans.js';
import { isHeldOpen } from '../../src/node/system/file-errors.js';
import { isSamePath, portablePath } from '../../src/node/system/paths.js';
import { watchChildren } from '../../src/node/worker/children.js';

describe('on Windows', () => {
  it.each([
    ['C:\\work\\pbil-runs', 'c:\\work\\src\\fit.ts', '../src/fit.ts'],
    ['C:\\work\\pbil-runs', 'D:\\code\\fit.ts', 'D:/code/fit.ts'],
    ['\\\\server\\share\\pbil-runs', '\\\\server\\share\\fit.ts', '../fit.ts'],
    ['C:\\work', '\\\\server\\share\\fit.ts', '//server/share/fit.ts'],
  ])('a log in %s finds %s again', (folder, file, saved) => {
    expect(portablePath(folder, file, win32)).toBe(saved);
    expect(isSamePath(win32.resolve(folder, saved), file, win32)).toBe(true);
  });

  it('case does not tell paths apart', () => {
    expect(isSamePath('C:\\Work\\fit.ts', 'c:\\work\\fit.ts', win32)).toBe(true);
    expect(isSamePath('C:\\work\\fit.ts', 'D:\\work\\fit.ts', win32)).toBe(false);
    expect(isSamePath('/Work/fit.ts', '/work/fit.ts', posix)).toBe(false);
  });

  it('a file that another program holds is told apart from a full disk', () => {
    expect(isHeldOpen({ code: 'EPERM' }, 'win32')).toBe(true);
    expect(isHeldOpen({ code: 'ENOSPC' }, 'win32')).toBe(false);
    expect(isHeldOpen({ code: 'EPERM' }, 'linux')).toBe(false);
  });
});

describe('after a crash on Windows', () => {
  const shell = { pid: 8, from: 100, until: 200 };
  const solver = { pid: 12, parent: 8, created: 150 };

  it('what a child started is ended, with its tree', () => {
    const tree = [{ pid: 20, parent: 16, created: 400 }, { pid: 16, parent: 12, created: 300 }, solver];
    expect(orphansAmong(tree, [shell], 1000)).toEqual([...tree].reverse());
  });

  it.each([
    ['the child of an earlier holder of the id', { pid: 16, parent: 8, created: 100 }],
    ['the child of a later holder of the id', { pid: 16, parent: 8, created: 200 }],
    ['a later holder of the id', { pid: 8, parent: 4, created: 250 }],
    ['a process older than the orphan that it names as parent', { pid: 16, parent: 12, created: 140 }],
    ['a stranger of the same age', { pid: 16, parent: 4, created: 150 }],
    ['a process created while the list was being made', { pid: 16, parent: 12, created: 1001 }],
  ])('%s is left alone', (_, stranger) => {
    const itsChild = { pid: 24, parent: stranger.pid, created: 500 };
    expect(orphansAmong([stranger, itsChild, solver], [shell], 1000)).toEqual([solver]);
  });

  it('the id and lifetime of a child are known, and one that never started is not reported', async () => {
    const reports: (typeof shell)[] = [];
    watchChildren((child) => reports.push(child));
    await once(spawn('./no-such-program'), 'error');
    const before = Date.now();
    const child = spawn(process.execPath, ['--version']);
    await once(child, 'close');
    expect(new Set(reports.map(({ pid }) => pid))).toEqual(new Set([child.pid]));
    expect(reports.every(({ from, until }) => before <= from && from <= until && until <= Date.now())).toBe(
      true,
    );
  });
});
