import { dirname, resolve } from 'node:path';
import * as vscode from 'vscode';
import { isSamePath } from '../../node/system/paths.js';
import { isRunnable } from '../editor/documents.js';
import { fitnessOffset } from '../editor/fitness-text.js';
import type { Run } from '../runs/run.js';
import type { Services } from '../services.js';
import { mayRunCode } from '../trust.js';
import { closeRunViews } from '../view/tabs.js';
import { runDocument } from './run.js';

/** While it is on, a save runs the file in place of the run that the last save started. It starts off in each window. */
export function registerRerunOnSave(services: Services): vscode.Disposable {
  let isOn = false;
  let latest: AbortController | undefined;
  let shown: vscode.Uri | undefined;

  const turn = (on: boolean): Thenable<unknown> => {
    isOn = on;
    return vscode.commands.executeCommand('setContext', 'pbil.rerunOnSave', on);
  };

  const onSave = async (saved: vscode.TextDocument): Promise<void> => {
    const document = isOn && documentToRerun(services, saved);
    if (!document) return;
    latest?.abort();
    const { signal } = (latest = new AbortController());
    const log = await runDocument(services, document, { mayAsk: false, signal });
    // A file that is refused leaves the last charts on screen.
    if (!log) return;
    const replaced = signal.aborted ? log : shown;
    if (!signal.aborted) shown = log;
    if (replaced) await closeRunViews(replaced);
  };

  return vscode.Disposable.from(
    vscode.commands.registerCommand('pbil.startRerunOnSave', () => turn(mayRunCode())),
    vscode.commands.registerCommand('pbil.stopRerunOnSave', () => turn(false)),
    vscode.workspace.onDidSaveTextDocument(onSave),
  );
}

/** The saved file if it is a fitness file, else the file of the newest open run that imports it. */
function documentToRerun({ runs }: Services, saved: vscode.TextDocument): vscode.TextDocument | undefined {
  if (!isRunnable(saved)) return undefined;
  if (fitnessOffset(saved.getText()) !== undefined) return saved;
  const usesIt = ({ document, file, state }: Run): boolean =>
    document === saved ||
    Object.keys({ ...state?.start.imports, ...state?.start.withheld }).some(
      (name) => file && isSamePath(resolve(dirname(file), name), saved.uri.fsPath),
    );
  return runs.all.filter((run) => run.document?.isClosed === false && usesIt(run)).at(-1)?.document;
}
