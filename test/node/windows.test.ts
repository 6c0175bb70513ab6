import { posix, win32 } from 'node:path';
import { describe, expect, it } from 'vitest';
import { isHeldOpen } from '../../src/node/system/file-errors.js';
import { isSamePath, portablePath } from '../../src/node/system/paths.js';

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
