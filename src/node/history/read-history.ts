import { open, stat } from 'node:fs/promises';
import { basename } from 'node:path';
import type { ScoredShape } from '../../problem/history.js';
import type { HistoryOrigin } from '../../records/history.js';
import type { GivenScore } from '../../space/given.js';
import { checkLimit, MAX_HISTORY_BYTES } from '../../space/limits.js';
import { UsageError } from '../../space/usage-error.js';
import { readLog } from '../log/reader.js';
import { explainFileError } from '../system/file-errors.js';
import { historyFromCsv, type ReadRows } from './from-csv.js';
import { historyFromLog } from './from-log.js';

/** How a log begins, and how a workbook does, of Excel since 2007, of LibreOffice, or of an older Excel. */
const LOG = /^(\xef\xbb\xbf)?\s*\{\s*"/;
const WORKBOOK = /^(PK\W\W|\xd0\xcf)/;

export interface ReadHistory {
  history: readonly GivenScore[];
  historyOrigin: HistoryOrigin;
}

/** The scored solutions of a CSV file or a log. Rejects with a `UsageError` that names the cause. */
export async function readHistory(path: string, shape: ScoredShape): Promise<ReadHistory> {
  try {
    const read = await readRows(path, shape);
    if (read.rows.length === 0)
      throw new Error(`It holds no scored solution. ${read.leftOut[0] ?? ''}`.trim());
    return historyOf(read, path);
  } catch (error) {
    const { syscall, message } = error as NodeJS.ErrnoException;
    const cause = syscall ? `: ${explainFileError(error)}.` : `. ${message}`;
    throw new UsageError(`Cannot take history from ${path}${cause}`, 'history');
  }
}

export function historyOf({ rows, leftOut }: ReadRows, path: string): ReadHistory {
  const origin = leftOut.length > 0 && { leftOut: { count: leftOut.length, first: leftOut[0] } };
  return { history: rows, historyOrigin: { from: basename(path), ...origin } };
}

async function readRows(path: string, shape: ScoredShape): Promise<ReadRows> {
  const stats = await stat(path);
  if (!stats.isFile()) throw new Error('It must be a CSV file or the log of a run.');
  const file = await open(path);
  try {
    const { buffer } = await file.read({ buffer: Buffer.alloc(16), position: 0 });
    const opening = buffer.toString('latin1');
    if (LOG.test(opening)) return historyFromLog(await readLog(path), shape);
    if (WORKBOOK.test(opening)) throw new Error('It is a workbook or an archive. Save the sheet as CSV.');
    checkLimit('Its size in bytes', stats.size, MAX_HISTORY_BYTES, 'history');
    return historyFromCsv(await file.readFile(), shape);
  } finally {
    await file.close();
  }
}
