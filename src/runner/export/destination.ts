import { existsSync } from 'node:fs';
import { open, readdir, readFile, rm, rmdir, stat, writeFile } from 'node:fs/promises';
import { dirname, join, posix, sep } from 'node:path';
import { UsageError } from '../../engine/usage-error.js';
import { explainFileError } from '../file-errors.js';
import { discardFile, makeFolder } from '../files.js';
import { DataError } from '../json-lines.js';

/** How each kind of exported file begins, which is how an earlier export is recognised. */
export const OPENINGS = {
  run: 'evaluations,generations,seconds,best,',
  csv: 'cell,configuration,bits,target,',
  trials: 'cell,trial,seed,stopReason,',
  markdown: '<!-- Exported by PBIL Lab',
  latex: '% Exported by PBIL Lab',
} as const;

/** Lists what an export put in its folder. The name has no ending that a reader would pick up. */
const MANIFEST = '.pbil-export';

const BATCH_LENGTH = 2 ** 16;

/** A file's text, whole or in pieces. A large export is longer than one string can be. */
export type Text = string | Iterable<string>;

/** Lets through a new path, an empty file, a pipe or device, and an earlier export. */
export async function checkFileDestination(path: string): Promise<void> {
  if (!existsSync(path)) return;
  const found = await stat(path);
  if (found.isDirectory()) throw new UsageError(`${path} is a folder, and this format writes a file.`);
  if (!found.isFile() || found.size === 0) return;
  const file = await open(path);
  const { buffer } = await file.read(Buffer.alloc(64)).finally(() => file.close());
  if (!Object.values(OPENINGS).some((opening) => buffer.toString().startsWith(opening)))
    throw new UsageError(`${path} is not an earlier export, so it will not be replaced.`);
}

/** A failed file operation in words that name the export; any other error as it is. */
export function exportFailure(path: string, error: unknown): unknown {
  return Object(error).syscall ? new DataError(`Cannot write ${path}: ${explainFileError(error)}.`) : error;
}

export async function writeExportFile(path: string, text: Text): Promise<void> {
  await checkFileDestination(path);
  await writeWholeFile(path, text).catch((error: unknown) => Promise.reject(exportFailure(path, error)));
}

/** Leaves no file that is cut short, since it would pass for a whole one. */
export async function writeWholeFile(path: string, contents: Text | Uint8Array): Promise<void> {
  makeFolder(dirname(path));
  const file = await open(path, 'w');
  try {
    const isWhole = typeof contents === 'string' || contents instanceof Uint8Array;
    await writeFile(file, isWhole ? contents : batched(contents)).finally(() => file.close());
  } catch (error) {
    discardFile(path);
    throw error;
  }
}

function* batched(pieces: Iterable<string>): Iterable<string> {
  let batch = '';
  for (const piece of pieces) {
    batch += piece;
    if (batch.length < BATCH_LENGTH) continue;
    yield batch;
    batch = '';
  }
  yield batch;
}

/** Replaces an earlier export whole, since readers would load its leftovers. Paths have forward slashes. */
export async function writeExportFolder(folder: string, files: ReadonlyMap<string, Text>): Promise<void> {
  const isNew = !existsSync(folder);
  const clear = async (): Promise<void> => {
    for (const name of await earlierExportIn(folder)) await rm(join(folder, name), { recursive: true });
  };
  try {
    await clear();
    // First, so that an export that is cut short can be replaced too.
    await writeWholeFile(join(folder, MANIFEST), [...files.keys(), ''].join('\n'));
    for (const [name, text] of files) await writeWholeFile(join(folder, name), text);
  } catch (error) {
    await clear()
      .then(() => (isNew ? rmdir(folder) : undefined))
      .catch(() => undefined);
    throw exportFailure(folder, error);
  }
}

/** The folder's entries, once it is certain that an export made them all. */
async function earlierExportIn(folder: string): Promise<string[]> {
  if (!existsSync(folder)) return [];
  if (!(await stat(folder)).isDirectory())
    throw new UsageError(`${folder} is a file, and this format writes a folder.`);
  const entries = await readdir(folder);
  const isExport = entries.includes(MANIFEST);
  const known = new Set([MANIFEST]);
  for (const file of isExport ? (await readFile(join(folder, MANIFEST), 'utf8')).split('\n') : [])
    for (let path = file; !known.has(path); path = posix.dirname(path)) known.add(path);
  const stranger = (isExport ? await readdir(folder, { recursive: true }) : entries)
    .map((path) => path.replaceAll(sep, '/'))
    .find((path) => !known.has(path) && posix.basename(path) !== '.DS_Store');
  if (stranger !== undefined)
    throw new UsageError(`${folder} holds ${stranger}, which no export wrote. Choose a new or empty folder.`);
  return entries;
}
