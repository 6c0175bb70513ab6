import { AsyncLocalStorage } from 'node:async_hooks';
import fs from 'node:fs';
import { programs } from '../../evaluation/programs.js';
import { quote, UsageError } from '../../space/usage-error.js';
import type { Printed } from './answer.js';
import { ServedProcess } from './served-process.js';

/** A program that has not given its first answer by now may be holding it in a buffer. */
const SILENT_MILLISECONDS = 5000;
const FLUSH_HINT =
  'It must print one number and a line break for each line that it reads, and flush its output.';
/** Other arguments may name files that the program writes. */
const SCRIPT = /\.(py|r|jl|m|[cm]?[jt]s|sh|ps1|rb|pl|php|lua|jar)$/i;
const RELATIVE_PATH = /^\.\.?[/\\]/;

/**
 * A `fitness` that is served by a long-lived process, one for each call in flight. For each call the process reads a
 * line of JSON, which is the list of bits or the named values, and prints one number on a line, or
 * an object of JSON, such as `{"fitness": …, "violation": …}` or several objectives by name.
 * No shell is used. `Answer` is the type of what it prints, for code that calls it.
 */
export function program<Answer extends Printed = number>(
  command: string,
  args: readonly string[] = [],
): (input: unknown) => Promise<Answer> {
  if (typeof command !== 'string' || command === '')
    throw new UsageError(
      `program needs a command, as in program('python3', ['score.py']), not ${quote(command)}.`,
    );
  if (!Array.isArray(args) || args.some((arg) => typeof arg !== 'string'))
    throw new UsageError(`The arguments of program must be a list of strings, not ${quote(args)}.`);
  noteAsData([command, ...args].filter((word) => SCRIPT.test(word)));
  if (RELATIVE_PATH.test(command)) noteAsData([command]);
  const calls = (programs().calls ??= new AsyncLocalStorage());
  const idle: ServedProcess[] = [];
  let hasAnswered = false;
  let silence: NodeJS.Timeout | undefined;
  const warnOfSilence = (): void => {
    if (!hasAnswered && programs().enders.size > 0)
      process.stderr.write(`note: ${command} has not answered yet. ${FLUSH_HINT}\n`);
  };

  return async (input) => {
    const line = input instanceof Uint8Array ? `[${input.join()}]` : JSON.stringify(input);
    let served = idle.pop();
    while (served?.isSpent) served = idle.pop();
    served ??= new ServedProcess(command, args);
    silence ??= setTimeout(warnOfSilence, SILENT_MILLISECONDS).unref();
    const giveUp = (): string | undefined => {
      served.end();
      return hasAnswered ? undefined : `${command} has never answered. ${FLUSH_HINT}`;
    };
    const enders = calls.getStore()?.enders.add(giveUp);
    try {
      const value = await served.ask(line);
      hasAnswered = true;
      idle.push(served);
      return value as Answer;
    } finally {
      enders?.delete(giveUp);
    }
  };
}

/** A file that is opened while the user's code loads counts as part of the problem, so an edit of it is noticed. */
function noteAsData(paths: string[]): void {
  for (const path of paths) {
    try {
      if (fs.statSync(path).isFile()) fs.closeSync(fs.openSync(path, 'r'));
    } catch {
      // It may be no file at all. If it is a missing one, the program will say so.
    }
  }
}
