import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** All that the build reads. The last is npm's record of what is installed. */
const INPUTS = [
  'src',
  'webview',
  'scripts',
  'package.json',
  'tsconfig.json',
  'node_modules/.package-lock.json',
];
const STAMPS = 'node_modules/.cache/pbil-lab';

/** Calls `build`, unless the inputs and the files and folders in `outputs` are as its last call left them. */
export async function unlessUpToDate(name, outputs, build) {
  const path = join(STAMPS, name);
  // Taken first, so that an edit during the build is not counted as built.
  const inputs = digestOf(INPUTS);
  const stamp = () => `${inputs} ${digestOf(outputs)}`;
  if (existsSync(path) && readFileSync(path, 'utf8') === stamp()) return;
  await build();
  mkdirSync(STAMPS, { recursive: true });
  writeFileSync(path, stamp());
}

function digestOf(paths) {
  const digest = createHash('sha256');
  for (const file of paths.flatMap(filesAt)) digest.update(`${file}\0`).update(readFileSync(file));
  return digest.digest('hex');
}

function filesAt(path) {
  if (!existsSync(path)) return [];
  return statSync(path).isDirectory()
    ? readdirSync(path).flatMap((name) => filesAt(join(path, name)))
    : [path];
}
