import { createHash } from 'node:crypto';
import { dirname } from 'node:path';
import type { Failure, SavedCode } from '../../records/events.js';
import { ignoredByGit } from '../system/git-ignore.js';
import { portablePath, realPath } from '../system/paths.js';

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
  /** The same without the fitness file itself. */
  imported: string;
  /** The fitness file's path in the editor that debugs it. The thread that loads it then waits for the debugger. */
  debuggedAs?: string;
  /** The interpreter that the user has selected in the editor. */
  selectedPython?: string;
}

/** Whether the code names `pbil-lab/node`, which it does by that bundle's path. */
export function mayCallProgram({ code }: Program): boolean {
  return code.includes('node.cjs');
}

/** The program as a log or a sweep in `folder` keeps it: with no text of an import that git ignores. */
export function savedCodeOf({ file, sources, fingerprint }: Program, folder: string): SavedCode {
  const { [file]: source, ...imported } = sources;
  const ignored = ignoredByGit(Object.keys(imported));
  const imports: Record<string, string> = {};
  const withheld: Record<string, string> = {};
  for (const [path, text] of Object.entries(imported)) {
    const name = portablePath(dirname(file), path);
    if (ignored.has(path)) withheld[name] = digestOfSource(text);
    else imports[name] = text;
  }
  return {
    file: portablePath(realPath(folder), file),
    fingerprint,
    source,
    imports,
    ...(ignored.size > 0 && { withheld }),
  };
}

function digestOfSource(text: string): string {
  return createHash('sha256').update(text.replaceAll('\r\n', '\n')).digest('hex');
}

/** An error that is already in the form that front ends show. */
export class FailureError extends Error {
  constructor(readonly failure: Failure) {
    super(failure.message);
  }
}
