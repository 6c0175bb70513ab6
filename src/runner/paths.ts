import { relative, sep } from 'node:path';

/** A relative path that means the same on every platform. */
export function portablePath(fromFolder: string, to: string): string {
  return relative(fromFolder, to).replaceAll(sep, '/');
}
