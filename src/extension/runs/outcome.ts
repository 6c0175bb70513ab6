import type * as vscode from 'vscode';
import type { Failure } from '../../records/events.js';
import { reveal } from '../editor/documents.js';
import { followed } from '../editor/find-file.js';
import { notify, notifyOfMistake } from '../notify.js';
import type { Services } from '../services.js';
import { isOpen, showRunView } from '../view/tabs.js';
import type { Run } from './run.js';
import type { RunHold } from './runs.js';
import { nameOf, summaryOf } from './summary.js';

/** Shows a run that has just gone live, and releases it. */
export async function showStarted(started: RunHold, column?: vscode.ViewColumn): Promise<vscode.Uri> {
  opening.add(started.run);
  try {
    await showRunView(started.run.uri, column);
    return started.run.uri;
  } finally {
    opening.delete(started.run);
    started.dispose();
  }
}

/** A short run ends before its tab exists, and must not count as one whose tab was closed. */
const opening = new Set<Run>();

export function reportRefusal(
  { diagnostics }: Services,
  document: vscode.TextDocument,
  failure: Failure,
  offers: Record<string, () => unknown> = {},
): void {
  const { uri, range } = diagnostics.report(document, failure);
  const refused = Date.now();
  notifyOfMistake(failure.message, {
    ...offers,
    'Go to Line': async () => {
      const now = uri === document.uri ? (await followed(document, refused))?.uri : uri;
      if (now) await reveal(now, range.start);
    },
  });
}

export function reportEnd(
  { diagnostics }: Services,
  document: vscode.TextDocument | undefined,
  run: Run,
): void {
  const { uri, state } = run;
  if (document && state?.end?.failure) diagnostics.report(document, state.end.failure);
  if (!isOpen(uri) && !opening.has(run))
    notify('info', `${nameOf(run)}: ${summaryOf(run)}`, { 'Show Run': () => showRunView(uri) });
}
