import { readdir, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { isBeingWritten } from '../../node/log/lock.js';
import { PLAN_FILE } from '../../node/messages/sweep.js';
import { TRIALS_SUFFIX } from '../../node/sweep/store.js';

/** Reading and summarising each take at most about a tenth of the host's time. */
export const REST_PER_COST = 10;

export function isPlan(path: string): boolean {
  return basename(path) === PLAN_FILE;
}

function isSweepFile(name: string): boolean {
  return name === PLAN_FILE || name.endsWith(TRIALS_SUFFIX);
}

/** Changes whenever a process writes to the sweep in `folder`. */
export async function stampOf(folder: string): Promise<string> {
  const names = (await readdir(folder).catch(() => [])).filter(isSweepFile);
  const stats = await Promise.all(names.map((name) => stat(join(folder, name)).catch(() => undefined)));
  return JSON.stringify(names.map((name, i) => [name, stats[i]?.size, stats[i]?.mtimeMs]));
}

/** Whether a process of this machine is adding trials to the sweep in `folder`. */
export async function hasWriter(folder: string): Promise<boolean> {
  const names = (await readdir(folder).catch(() => [])).filter((name) => name.endsWith(TRIALS_SUFFIX));
  return (await Promise.all(names.map((name) => isBeingWritten(join(folder, name))))).includes(true);
}

/** What a user has put beside a sweep's own files. */
export async function otherFilesIn(folder: string): Promise<string[]> {
  return (await readdir(folder).catch(() => [])).filter((name) => !isSweepFile(name));
}
