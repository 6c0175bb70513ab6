import { basename, dirname } from 'node:path';
import * as vscode from 'vscode';
import { notify } from '../notify.js';
import type { Services } from '../services.js';
import { activeLog, showRunView } from '../view/tabs.js';
import { choiceOf } from './choose.js';

/** Opens a run's view. The list reaches every run: live, only in memory, or in the extension's storage. */
export async function showRun(services: Services, log?: vscode.Uri): Promise<void> {
  const chosen = log ?? (await pickLog(services, 'Show which run?'));
  if (chosen) await showRunView(chosen);
}

/** The log that a command was given, else the one with the focus, else the user's pick. */
export async function chooseLog(
  services: Services,
  given: vscode.Uri | undefined,
  question: string,
): Promise<vscode.Uri | undefined> {
  return given ?? activeLog() ?? pickLog(services, question);
}

export async function pickLog(services: Services, question: string): Promise<vscode.Uri | undefined> {
  const choices = await logChoices(services);
  if (choices.length > 0) return (await vscode.window.showQuickPick(choices, { placeHolder: question }))?.log;
  notify('info', 'There are no runs yet.');
  return undefined;
}

/** The runs in memory, then the other logs; both newest first. */
export async function logChoices({
  runs,
  logFolders,
}: Services): Promise<(vscode.QuickPickItem & { log: vscode.Uri })[]> {
  const inMemory = runs.all.filter((run) => run.state).reverse();
  const onDisk = (await logFolders.list()).map(({ path }) => vscode.Uri.file(path));
  return [
    ...inMemory.map((run) => ({ ...choiceOf(run), log: run.uri })),
    ...onDisk
      .filter((log) => !runs.get(log))
      .map((log) => ({
        log,
        label: basename(log.fsPath),
        description: vscode.workspace.asRelativePath(dirname(log.fsPath)),
      })),
  ];
}
