import { closeSync, existsSync, openSync, readSync, statSync } from 'node:fs';
import { extname } from 'node:path';
import { UsageError } from '../engine/usage-error.js';
import { CODE_EXTENSIONS } from './compile-plugins.js';

/** An export may replace an earlier export, but a slip in its path must not cost a log, results or code. */
export function refuseToOverwriteData(path: string): void {
  if (!existsSync(path) || !statSync(path).isFile()) return;
  const opening = Buffer.alloc(16);
  const descriptor = openSync(path, 'r');
  readSync(descriptor, opening);
  closeSync(descriptor);
  if (opening.includes('{"type":') || CODE_EXTENSIONS.includes(extname(path).toLowerCase())) {
    throw new UsageError(`${path} holds a log, results or code, so an export will not replace it.`);
  }
}
