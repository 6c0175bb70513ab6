import { existsSync, realpathSync } from 'node:fs';
import path from 'node:path';

/** Without links, as far as they can be followed. */
export function realPath(given: string): string {
  const full = path.resolve(given);
  try {
    return realpathSync(full);
  } catch {
    const folder = path.dirname(full);
    return folder === full ? full : path.join(realPath(folder), path.basename(full));
  }
}

/** A relative path that means the same on every platform. */
export function portablePath(fromFolder: string, to: string, { relative, sep } = path): string {
  return relative(fromFolder, to).replaceAll(sep, '/');
}

/** On Windows case does not count: VS Code writes `c:` where a terminal writes `C:`. */
export function isSamePath(a: string, b: string, { relative } = path): boolean {
  return relative(a, b) === '';
}

/** The file beside a log that holds a live run's newest checkpoint. */
export function sidecarOf(logPath: string): string {
  return `${logPath}.state`;
}

/** The file called `name` in `folder`, or in the nearest folder above it that has one. */
export function nearestFile(folder: string, name: string): string | undefined {
  const file = path.join(folder, name);
  if (existsSync(file)) return file;
  return path.dirname(folder) === folder ? undefined : nearestFile(path.dirname(folder), name);
}
