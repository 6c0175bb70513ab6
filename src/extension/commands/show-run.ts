import { basename, dirname } from 'node:path';
import * as vscode from 'vscode';
import { notify } from '../notify.js';
import type { Services } from '../services.js';
import { showRunView } from '../view/tabs.js';
import { choiceOf } from './choose.js';

/** Opens a run's view. The list reaches every run: live, only in memory, or in the extension's storage. */
export async function showRun(services: Services, log?: vscode.Uri): Promise<void> {
  const chosen = log ?? (await pickLog(services, 'Show which run?'));
  if (chosen) await showRunView(chosen);
}

export async function pickLog(
  { runs, logFolders }: Services,
  question: string,
): Promise<vscode.Uri | undefined> {
  const onDisk = (await logFolders.list()).filter((log) => !runs.get(log));
  const choices = [
    ...runs.all
      .filter((run) => run.state)
      .reverse()
      .map(choiceOf),
    ...onDisk.map((log) => ({
      log,
      label: basename(log.fsPath),
      description: vscode.workspace.asRelativePath(dirname(log.fsPath)),
    })),
  ];
  if (choices.length > 0) return (await vscode.window.showQuickPick(choices, { placeHolder: question }))?.log;
  notify('info', 'There are no runs yet.');
  return undefined;
}
