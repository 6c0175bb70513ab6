import { existsSync, lstatSync, mkdirSync, rmdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';

export const LOG_FOLDER = 'pbil-runs';

/**
 * Makes a folder and its parents, and keeps a new log folder among them out of git.
 * Node 20's recursive `mkdir` reports a read-only or full disk as a missing file.
 */
export function makeFolder(path: string): void {
  if (!existsSync(path) && dirname(path) !== path) {
    makeFolder(dirname(path));
    try {
      mkdirSync(path);
      return basename(path) === LOG_FOLDER ? hideFromGit(path) : undefined;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
    }
  }
  mkdirSync(path, { recursive: true });
}

function hideFromGit(folder: string): void {
  const path = join(folder, '.gitignore');
  try {
    writeFileSync(path, '# Logs hold your source. To keep one in git, copy it out of this folder.\n*\n');
  } catch (error) {
    // The next attempt must make the folder anew.
    discardFile(path);
    rmdirSync(folder);
    throw error;
  }
}

/** Whether an open file, by its `fstat`, is deleted or replaced. Some FUSE mounts count no links for any file. */
export function isDeleted({ nlink, ino }: { nlink: number; ino: number }, path: string): boolean {
  return nlink === 0 && statSync(path, { throwIfNoEntry: false })?.ino !== ino;
}

/** Removes a file whose writing failed, but never a pipe, a device or a link. It hides no earlier error by throwing its own. */
export function discardFile(path: string): void {
  try {
    if (lstatSync(path).isFile()) rmSync(path);
  } catch {
    // It is gone, or the disk allows no change.
  }
}
