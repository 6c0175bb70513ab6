// Stored work is reused only if the code and its inputs are unchanged, and stored solutions still score the same.
// The inputs are the files that the code read and did not write, and the environment variables that it read by name.
import type { Inputs } from '../../records/sweep.js';
import { UsageError } from '../../space/usage-error.js';

/** In place of a digest: a file or a variable that was not there. */
export const ABSENT = 'absent';
/** It was read with two contents. */
export const CHANGING = 'changing';
/** The code wrote it, so it is no input. */
export const WRITTEN = 'written';
/** Written again and again for use in a call, by code that may have named it with `Math.random` while loading. */
export const SCRATCH = 'scratch';
/** Code that writes a new file at every call must not fill each checkpoint with their names. */
export const MAX_WRITTEN = 200;
const LISTED = 3;

export const isWritten = (digest?: string): boolean => digest === WRITTEN || digest === SCRATCH;

/** The names that both have read, with different contents. */
export function differing(known: Inputs, more: Inputs): string[] {
  return Object.keys(more).filter(
    (name) =>
      name in known &&
      !isWritten(known[name]) &&
      !isWritten(more[name]) &&
      (known[name] !== more[name] || known[name] === CHANGING),
  );
}

/** Adds `more` to `known`, and returns that. A file that either wrote is written. */
export function addInputs(known: Inputs, more: Inputs): Inputs {
  const changed = new Set(differing(known, more));
  for (const [name, digest] of Object.entries(more))
    if (!isWritten(known[name]) || digest === SCRATCH) known[name] = changed.has(name) ? CHANGING : digest;
  return known;
}

/** What the code reads now and did not then, such as a file that has appeared. */
export function newlyRead(stored: Inputs, now: Inputs): string[] {
  // Past the limit, it may be a file that the code wrote.
  if (Object.values(stored).filter(isWritten).length >= MAX_WRITTEN) return [];
  return Object.keys(now).filter((name) => !(name in stored) && !isWritten(now[name]));
}

/** "the code, ./scores.json and $CAPACITY". */
export function listChanges(changes: readonly string[]): string {
  const all = [...new Set(changes)];
  const rest = all.length - LISTED;
  return new Intl.ListFormat('en-GB').format(rest > 1 ? [...all.slice(0, LISTED), `${rest} more`] : all);
}

/** Knows which thread or process uses each scratch file. */
export class ScratchFiles {
  private readonly users = new Map<string, unknown>();

  /** The error to stop with, if another has used one of these. */
  claim(user: unknown, inputs: Inputs): UsageError | undefined {
    for (const name of Object.keys(inputs).filter((each) => inputs[each] === SCRATCH)) {
      if (!this.users.has(name)) this.users.set(name, user);
      if (this.users.get(name) !== user)
        return new UsageError(
          `Calls that run at the same time would overwrite each other's ${name}. While the file loads, Math.random gives every process and thread the same numbers, so a name made from it is shared. Name the file with crypto.randomUUID() instead.`,
        );
    }
    return undefined;
  }
}
