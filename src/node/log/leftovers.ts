import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { discardFile } from '../system/files.js';
import { sidecarOf } from '../system/paths.js';

/** What killed writers left of a sidecar: its name, a dot and a number. */
export function draftsOf(logPath: string): string[] {
  const folder = dirname(logPath);
  const prefix = `${basename(sidecarOf(logPath))}.`;
  try {
    return readdirSync(folder)
      .filter((name) => name.startsWith(prefix) && /^\d+$/.test(name.slice(prefix.length)))
      .map((name) => join(folder, name));
  } catch {
    // The folder is gone, or cannot be listed.
    return [];
  }
}

/** Removes what a writer that failed or was killed left of no use: a draft, an empty log, a sidecar with no log. */
export function removeLeftovers(logPath: string): void {
  draftsOf(logPath).forEach(discardFile);
  if (existsSync(logPath) && statSync(logPath).size > 0) return;
  discardFile(logPath);
  discardFile(sidecarOf(logPath));
}
