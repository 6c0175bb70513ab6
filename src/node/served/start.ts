import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import spawnBatchFile from 'cross-spawn';
import which from 'which';
import { programs } from '../../evaluation/programs.js';
import { quote, UsageError } from '../../space/usage-error.js';
import { explainFileError } from '../system/file-errors.js';
import { SELECT_HINT } from './python.js';

const BATCH_FILE = /\.(bat|cmd)$/i;

/** Starts a program with no shell. Only a batch file needs cmd.exe, for which cross-spawn quotes each argument. */
export function start(file: string, args: readonly string[]): ChildProcessWithoutNullStreams {
  // Python would keep its answers in a buffer, and on Windows read its input in a local code page.
  const env = { PYTHONUNBUFFERED: '1', PYTHONIOENCODING: 'utf-8', ...process.env };
  // cross-spawn would also hand to cmd.exe whatever it cannot find.
  const isBatchFile =
    process.platform === 'win32' && BATCH_FILE.test(which.sync(file, { nothrow: true }) ?? '');
  // Quotes do not hide it from cmd.exe, which may read an argument several times.
  const expanded = isBatchFile ? args.find((arg) => arg.includes('%')) : undefined;
  if (expanded !== undefined)
    throw new UsageError(
      `The batch file ${quote(file)} cannot be given ${quote(expanded)}, since cmd.exe takes % for a variable. ` +
        'Start the program that it calls, or pass that text in a file.',
    );
  try {
    const child = (isBatchFile ? spawnBatchFile : spawn)(file, args, { env, windowsHide: true });
    return child as ChildProcessWithoutNullStreams;
  } catch (error) {
    throw cannotStart(file, error as Error);
  }
}

export function cannotStart(file: string, error: NodeJS.ErrnoException): Error {
  // Node's word for a batch file that it was handed itself.
  const isMissing = error.code === 'ENOENT' || (error.code === 'EINVAL' && BATCH_FILE.test(file));
  if (!isMissing) return new UsageError(`Cannot start ${quote(file)}: ${explainFileError(error)}.`);
  if (file === programs().selectedPython)
    return new UsageError(`The selected Python, ${file}, was not found. ${SELECT_HINT}`);
  const hint = /\s/.test(file)
    ? "No shell is used, so give the arguments as a list: program('python3', ['score.py'])."
    : 'Install it, or give its full path.';
  return new UsageError(`The command ${quote(file)} was not found. ${hint}`);
}
