import type { Failure } from '../runlog/events.js';

/** A compiled fitness file. */
export interface Program {
  /** The fitness file's absolute path. */
  file: string;
  /** An ES module whose default export runs the user's modules afresh and resolves to the fitness file's exports. */
  code: string;
  /** The source map of `code`, as JSON, with absolute file URLs for sources. */
  map: string;
  /** The text of the user's code files, by absolute path. */
  sources: Record<string, string>;
  /** A digest of those files and of imported data, which ignores line ends and where the folder is. */
  fingerprint: string;
}

/** An error that is already in the form that front ends show. */
export class FailureError extends Error {
  constructor(readonly failure: Failure) {
    super(failure.message);
  }
}
