import { existsSync } from 'node:fs';
import * as vscode from 'vscode';
import type { Failure } from '../../runlog/events.js';
import type { FitnessSource } from '../../runner/messages.js';
import { isRunnable, reveal, sourceOf } from '../editor/documents.js';
import { addMissingExports } from '../editor/missing-exports.js';
import { notify } from '../notify.js';
import { launch } from '../runs/launch.js';
import type { Run } from '../runs/run.js';
import type { RunHold } from '../runs/runs.js';
import { nameOf, summaryOf } from '../runs/summary.js';
import type { Services } from '../services.js';
import { mayRunCode } from '../trust.js';
import { activeLog, isOpen, showRunView } from '../view/tabs.js';
import { chooseLog } from './show-run.js';

/** Runs `file` or the current file; in a run's view, that run's file. Resolves to the new log once it is shown. */
export async function runFile(services: Services, file?: vscode.Uri): Promise<vscode.Uri | undefined> {
  const log = file ?? activeLog();
  const shown = log && services.runs.get(log);
  if (shown) return runAgain(services, shown);
  const document = await documentToRun(file);
  if (document && isRunnable(document)) return runDocument(services, document);
  notify('info', 'Open a TypeScript or JavaScript file that exports `fitness`, then run it.');
  return undefined;
}

/** The tab comes first, since the Output panel counts as the active editor while it has the focus. */
export async function documentToRun(file?: vscode.Uri): Promise<vscode.TextDocument | undefined> {
  const input = vscode.window.tabGroups.activeTabGroup.activeTab?.input;
  const uri = file ?? (input instanceof vscode.TabInputText ? input.uri : undefined);
  return uri ? vscode.workspace.openTextDocument(uri) : vscode.window.activeTextEditor?.document;
}

/** Runs the file of any log again. */
export async function rerun(services: Services, given?: vscode.Uri): Promise<vscode.Uri | undefined> {
  const log = await chooseLog(services, given, 'Run which file again?');
  return log && services.runs.use(log, (run) => runAgain(services, run));
}

/** Runs a run's file as it is now. If that is gone, it offers the source that the log holds. */
export async function runAgain(services: Services, run: Run): Promise<vscode.Uri | undefined> {
  if (!run.file || !run.state) return undefined;
  const { source } = run.state.start;
  // A reload of the window keeps an untitled buffer, but only its text ties it to the log.
  const untitled = vscode.workspace.textDocuments.find(
    (each) => each.isUntitled && each.getText() === source,
  );
  if (run.document && !run.document.isClosed) return runDocument(services, run.document);
  if (existsSync(run.file)) return runDocument(services, await vscode.workspace.openTextDocument(run.file));
  if (untitled) return runDocument(services, untitled);
  notify('warning', `${nameOf(run)} is no longer there, but the log holds its source.`, {
    'Open Saved Source': async () =>
      reveal((await vscode.workspace.openTextDocument({ language: 'typescript', content: source })).uri),
  });
  return undefined;
}

/** Aborting `signal` stops the run, and nothing more is said of it. */
export async function runDocument(
  services: Services,
  document: vscode.TextDocument,
  {
    mayAsk = true,
    signal,
    changes,
  }: { mayAsk?: boolean; signal?: AbortSignal; changes?: Partial<FitnessSource> } = {},
): Promise<vscode.Uri | undefined> {
  if (!mayRunCode()) return undefined;
  services.diagnostics.clear();
  const source = { ...sourceOf(document), ...changes };
  const { started, refused } = await launch(services, source, {
    document,
    signal,
    onEnd: (run) => signal?.aborted || reportEnd(services, document, run),
  });
  if (signal?.aborted) return void started?.dispose();
  if (refused?.missing && mayAsk && (await addMissingExports(document, refused.missing)))
    return runDocument(services, document, { mayAsk: false, signal, changes });
  if (refused) reportRefusal(services, document, refused);
  return started && showStarted(started);
}

/** Shows a run that has just gone live, and releases it. */
export async function showStarted(started: RunHold): Promise<vscode.Uri> {
  opening.add(started.run);
  try {
    await showRunView(started.run.uri);
    return started.run.uri;
  } finally {
    opening.delete(started.run);
    started.dispose();
  }
}

/** A cheap run ends before its tab exists, which is not the same as having been closed. */
const opening = new Set<Run>();

export function reportRefusal(
  { diagnostics }: Services,
  document: vscode.TextDocument,
  failure: Failure,
): void {
  const { uri, range } = diagnostics.report(document, failure);
  notify('error', failure.message, { 'Go to Line': () => reveal(uri, range.start) });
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
