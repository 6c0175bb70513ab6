import { mkdirSync, mkdtempSync, realpathSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

/** A new temporary folder, inside `parent` if given. */
export function scratchFolder(parent = tmpdir()) {
  return realpathSync(mkdtempSync(join(parent, 'pbil-')));
}

/** Writes texts by their path from `folder`. */
export function writeFiles(folder, files) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
}
