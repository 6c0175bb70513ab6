import * as vscode from 'vscode';
import type { FitnessSource } from '../../node/messages/run.js';
import { LOG_SUFFIX } from '../../records/events.js';
import type { RunState } from '../../records/state.js';
import { isRunnable, sourceOf } from '../editor/documents.js';
import { notify } from '../notify.js';
import type { Run } from '../runs/run.js';
import { sourceToRepeat } from '../runs/source-to-repeat.js';
import type { Services } from '../services.js';

/** The code to analyse. */
export interface Subject {
  /** The fitness file or the log that the user named. */
  target: vscode.Uri;
  source: FitnessSource;
  /** Absent when the source saved in a log is run, whose lines need not be those of any file. */
  document?: vscode.TextDocument;
  log?: vscode.Uri;
}

/** Undefined when there is nothing to analyse, which it says, or when the user declines. */
export async function subjectOf({ runs }: Services, target?: vscode.Uri): Promise<Subject | undefined> {
  if (target && (runs.get(target) ?? target.path.endsWith(LOG_SUFFIX))) return runs.use(target, subjectOfRun);
  const document = target && (await vscode.workspace.openTextDocument(target));
  if (document && isRunnable(document)) return { target: document.uri, source: sourceOf(document), document };
  notify('info', 'Open a TypeScript or JavaScript file that exports `fitness`, or a run, then analyze it.');
  return undefined;
}

async function subjectOfRun(run: Run, { start }: RunState): Promise<Subject | undefined> {
  const source = await sourceToRepeat(start, run.uri, run.document);
  return source && { target: run.uri, log: run.uri, source, document: source.document };
}
