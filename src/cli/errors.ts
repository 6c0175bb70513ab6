import { basename, dirname, relative, resolve } from 'node:path';
import { CommanderError } from 'commander';
import { describeInput } from '../format/wording.js';
import { FailureError } from '../node/compile/program.js';
import { DataError } from '../node/log/json-lines.js';
import type { Failure } from '../records/events.js';
import { UsageError } from '../space/usage-error.js';
import { printJson, tell } from './terminal.js';

export const EXIT = { ok: 0, code: 1, usage: 2, interrupted: 130 } as const;

/** A path as the user would type it from here. */
export function displayPath(path: string): string {
  const near = relative('.', path);
  return near.startsWith('..') ? resolve(path) : near || basename(path);
}

/** The same, quoted where a shell needs that. */
export function shellPath(given: string): string {
  return shellWord(displayPath(given));
}

export function shellWord(word: string): string {
  return /^[\w./\\:-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

export function describeFailure(failure: Omit<Failure, 'kind'>, fitnessFile: string): string {
  const { message, location } = failure;
  const input = describeInput(failure);
  const place =
    location &&
    `${displayPath(resolve(dirname(fitnessFile), location.file))}:${location.line}:${location.column}: `;
  return `${place ?? ''}error: ${message}${input === undefined ? '' : `\n  with ${input}`}`;
}

/** Ties a refusal to the fitness file that its location is relative to. */
export class FileFailure extends FailureError {
  constructor(
    failure: Failure,
    readonly file: string,
    readonly interrupted: boolean,
  ) {
    super(failure);
  }
}

/** Reports an error that left no result, and returns the exit status. Any other error is a fault of ours. */
export function reportError(error: unknown, json: boolean): number {
  if (error instanceof CommanderError && error.exitCode === 0) return EXIT.ok;
  const failure = failureOf(error);
  const interrupted = error instanceof FileFailure && error.interrupted;
  // Commander has printed its own message.
  if (!(error instanceof CommanderError))
    tell(describeFailure(failure, error instanceof FileFailure ? error.file : '.'));
  if (json) printJson({ stopReason: interrupted ? 'interrupted' : 'error', failure });
  return interrupted ? EXIT.interrupted : EXIT[failure.kind];
}

function failureOf(error: unknown): Failure {
  if (error instanceof FailureError) return error.failure;
  if (error instanceof UsageError || error instanceof CommanderError)
    return { kind: 'usage', message: error.message };
  if (error instanceof DataError || (error instanceof Error && 'syscall' in error))
    return { kind: 'code', message: error.message };
  throw error;
}
