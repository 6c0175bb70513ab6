import { dirname } from 'node:path';
import { inspect, types } from 'node:util';
import { failedBatches } from '../../evaluation/batch.js';
import { isSkippable } from '../../evaluation/failed-calls.js';
import { MissingMembersError } from '../../problem/problem.js';
import type { Failure, SourceLocation } from '../../records/events.js';
import { formatBits } from '../../space/bits.js';
import { cut } from '../../space/cut.js';
import { BadValueError, UsageError } from '../../space/usage-error.js';
import { FailureError, type Program } from '../compile/program.js';
import { withAddressLimit } from '../process/address-space.js';
import { portablePath } from '../system/paths.js';

export const MAX_MESSAGE = 10_000;

/** Names the cause of an error and finds the user's own line for it. */
export function failureOf(error: unknown, program: Program, input?: Uint8Array): Failure {
  if (error instanceof FailureError) return error.failure;
  const subject = error instanceof UsageError || error instanceof BadValueError ? error.subject : undefined;
  const named = subject ?? (input && 'fitness');
  const location =
    (subject ? undefined : inStack(error, program)) ?? (named ? placeOf(named, program) : undefined);
  const batch = !subject && input && failedBatches.get(error as object);
  const scope = batch
    ? `\nThe whole call of batchFitness failed. It had ${batch} solutions, and the input is one of them.`
    : '';
  return {
    // By name, since the user's code may import another copy of the library.
    kind: types.isNativeError(error) && error.name === 'UsageError' && !input ? 'usage' : 'code',
    message: cut(withAddressLimit(messageOf(error, subject !== undefined)) + scope, MAX_MESSAGE - 1),
    ...(location && { location }),
    ...(input && { input: formatBits(input) }),
    ...(error instanceof MissingMembersError && { missing: error.missing }),
  };
}

/** As `failureOf`, for an error that came out of the call on `input`, and that `onFailure: 'skip'` may cover. */
export function failureOfCall(error: unknown, program: Program, input?: Uint8Array): Failure {
  const failure = failureOf(error, program, input);
  return input && !(error instanceof FailureError) && isSkippable(error)
    ? { ...failure, skippable: true }
    : failure;
}

function messageOf(error: unknown, ours: boolean): string {
  if (!(error instanceof Error)) return `The code threw ${inspect(error)}.`;
  if ((error as NodeJS.ErrnoException).code === 'ERR_WORKER_UNSUPPORTED_OPERATION')
    return `${error.message}, and a fitness file runs in a worker thread. Relative paths start at its folder; give a child process its own cwd.`;
  return error.message && (ours || ['Error', 'UsageError'].includes(error.name))
    ? error.message
    : String(error);
}

/** The innermost frame that lies in one of the user's files. */
function inStack(error: unknown, { file, sources }: Program): SourceLocation | undefined {
  const stack = error instanceof Error ? String(error.stack) : '';
  for (const [, place, line, column] of stack.matchAll(/^\s+at (.*):(\d+):(\d+)\)?$/gm)) {
    const path = Object.keys(sources).find((path) => place.endsWith(path));
    if (path) return { file: portablePath(dirname(file), path), line: Number(line), column: Number(column) };
  }
  return undefined;
}

/** 'mine.ask' is the first `ask` from the line on that declares `mine`, or else that line. */
function placeOf(subject: string, program: Program): SourceLocation | undefined {
  const [, owner, method] = /^(.+)\.(ask|tell|probabilities|save)$/.exec(subject) ?? [];
  if (!owner) return declarationOf(subject, program);
  const ownerPlace = declarationOf(owner, program);
  return declarationOf(method, program, ownerPlace?.line) ?? declarationOf(method, program) ?? ownerPlace;
}

/** Where the fitness file defines an export or sets an option. */
function declarationOf(name: string, { file, sources }: Program, fromLine = 1): SourceLocation | undefined {
  if (!/^[\w$-]+$/.test(name)) return undefined;
  const word = name.replaceAll('$', '\\$');
  const patterns = [
    `(?<=export\\s+(?:const|let|var|(?:async\\s+)?function)\\s+)${word}\\b`,
    `\\b${word}['"]?\\s*:|(?<=(?:^|[{,])\\s*)${word}\\(`,
    `(?<=\\b(?:const|let|var|function)\\s+)${word}\\b`,
    `\\b${word}\\b`,
    ...(name === 'fitness' ? ['\\bbatchFitness\\b', '\\bexport\\s+default\\b'] : []),
  ];
  const lines = sources[file].split('\n');
  for (const pattern of patterns.map((text) => new RegExp(text))) {
    const line = lines.findIndex(
      (text, index) => index + 1 >= fromLine && !/^\s*(\/\/|\/?\*)/.test(text) && pattern.test(text),
    );
    if (line >= 0)
      return {
        file: portablePath(dirname(file), file),
        line: line + 1,
        column: lines[line].search(pattern) + 1,
      };
  }
  return undefined;
}
