import path from 'node:path';

/** A relative path that means the same on every platform. */
export function portablePath(fromFolder: string, to: string, { relative, sep } = path): string {
  return relative(fromFolder, to).replaceAll(sep, '/');
}

/** On Windows case does not count: VS Code writes `c:` where a terminal writes `C:`. */
export function isSamePath(a: string, b: string, { relative } = path): boolean {
  return relative(a, b) === '';
}
