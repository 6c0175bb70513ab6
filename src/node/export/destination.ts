import { createReadStream, existsSync, realpathSync, type Stats, statSync } from 'node:fs';
import { chmod, mkdtemp, open, rename, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { UsageError } from '../../space/usage-error.js';
import { DataError } from '../log/json-lines.js';
import { explainFileError } from '../system/file-errors.js';
import { makeFolder } from '../system/files.js';
import { addReceipts, digestOf, readReceipts } from './receipts.js';

const BATCH_LENGTH = 2 ** 16;

/** A file's text, whole or in pieces. A large export is longer than one string can be. */
export type Text = string | Iterable<string>;

export interface ExportOptions {
  /** Replaces what is in the way, even if it was edited or is no export. */
  force?: boolean;
}

/** Writes the new file at the path that it is given. */
type Drafter = (draft: string) => Promise<void>;

export function writeExportFile(path: string, text: Text, options?: ExportOptions): Promise<void> {
  return exportFile(path, (draft) => writeDraft(draft, text), options);
}

/** Replaces only an empty file, one with the same contents, or an export that is unchanged. */
export async function exportFile(path: string, write: Drafter, { force }: ExportOptions = {}): Promise<void> {
  let digest = '';
  const written = await replaceFile(path, write, async (draft, target) => {
    digest = await digestOf(draft);
    if (force || !statSync(target, { throwIfNoEntry: false })?.size) return;
    const found = await digestOf(target);
    const receipt = (await readReceipts(dirname(target)))[basename(target)];
    if (found === digest || found === receipt?.digest) return;
    throw refusalToReplace(
      path,
      receipt ? 'was edited after it was exported' : 'is not an earlier export, or was edited',
    );
  });
  if (written) await addReceipts(dirname(written), { [basename(written)]: { digest } });
}

/** For a path that the user has confirmed. */
export async function writeWholeFile(path: string, contents: Text | Uint8Array): Promise<void> {
  await replaceFile(path, (draft) => writeDraft(draft, contents));
}

export function refusalToReplace(path: string, reason: string): UsageError {
  return new UsageError(
    `${path} ${reason}, so it is kept. Export to another path, or replace it with --force.`,
  );
}

/** Puts a file in place whole or not at all, if `check` lets it. Resolves to its real path, unless it is a stream. */
async function replaceFile(
  path: string,
  write: Drafter,
  check?: (draft: string, target: string) => Promise<void>,
): Promise<string | undefined> {
  const found = existsSync(path) ? statSync(path) : undefined;
  if (found?.isDirectory()) throw new UsageError(`${path} is a folder, and this format writes a file.`);
  const target = isStream(path, found) ? undefined : found ? realpathSync(path) : path;
  await withDraftFolder(target ? dirname(target) : tmpdir(), path, async (drafts) => {
    const draft = join(drafts, 'draft');
    await write(draft);
    if (!target) return writeFile(path, createReadStream(draft), { flag: 'a' });
    await check?.(draft, target);
    // A disk may say that it is full only now.
    const file = await open(draft, 'r+');
    await file.sync().finally(() => file.close());
    if (found && found.mode !== statSync(draft).mode) await chmod(draft, found.mode);
    await rename(draft, target);
  });
  return target;
}

/** Standard output is one even where the shell has sent it to a file. */
function isStream(path: string, found?: Stats): boolean {
  return found?.isFile() === false || /^\/dev\/(stdout$|stderr$|fd\/)/.test(path);
}

/** Lends `use` a hidden folder in `parent`. A failed file operation is told as a failure to write `subject`. */
export async function withDraftFolder(
  parent: string,
  subject: string,
  use: (drafts: string) => Promise<void>,
): Promise<void> {
  try {
    makeFolder(parent);
    const drafts = await mkdtemp(join(parent, '.pbil-draft-'));
    await use(drafts).finally(() => rm(drafts, { recursive: true, force: true }));
  } catch (error) {
    throw Object(error).syscall
      ? new DataError(`Cannot write ${subject}: ${explainFileError(error)}.`)
      : error;
  }
}

export async function writeDraft(path: string, contents: Text | Uint8Array): Promise<void> {
  makeFolder(dirname(path));
  const isWhole = typeof contents === 'string' || contents instanceof Uint8Array;
  await writeFile(path, isWhole ? contents : batched(contents));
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
