import { dirname } from 'node:path';
import type { Failure, SavedCode } from '../runlog/events.js';
import { portablePath } from './paths.js';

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
  /** The fitness file's path in the editor that debugs it. The thread that loads it then waits for the debugger. */
  debuggedAs?: string;
}

/** The program as a log or a sweep in `folder` keeps it. */
export function savedCodeOf({ file, sources, fingerprint }: Program, folder: string): SavedCode {
  const { [file]: source, ...imported } = sources;
  const imports = Object.entries(imported).map(([path, text]) => [portablePath(dirname(file), path), text]);
  return { file: portablePath(folder, file), fingerprint, source, imports: Object.fromEntries(imports) };
}

/** An error that is already in the form that front ends show. */
export class FailureError extends Error {
  constructor(readonly failure: Failure) {
    super(failure.message);
  }
}
