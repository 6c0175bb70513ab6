import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import * as vscode from 'vscode';
import { copyLog, saveState } from '../../node/log/copy.js';
import { isBeingWritten } from '../../node/log/lock.js';
import type { LogPlace } from '../../node/messages/run.js';
import { LOG_SUFFIX } from '../../records/events.js';
import { folderPathFor, foldersOnDisk } from '../folders.js';
import { notify, sentenceOf } from '../notify.js';
import { isKept, savedFolderOf, withLogSuffix } from '../runs/log-folders.js';
import type { Run } from '../runs/run.js';
import type { Services } from '../services.js';
import { activeLog, showRunView, visibleLogs } from '../view/tabs.js';
import { pickLog } from './choose.js';

/** Copies a run's log to where git sees it, or where the user says if that cannot be. Resolves to where it is now. */
export async function saveLog(services: Services, given?: vscode.Uri): Promise<vscode.Uri | undefined> {
  const visible = visibleLogs();
  const log =
    given ?? activeLog() ?? (visible.length === 1 ? visible[0] : await pickLog(services, 'Save which run?'));
  if (!log) return undefined;
  const run = services.runs.get(log);
  const current = run?.savedCopy && existsSync(run.savedCopy.fsPath) ? run.savedCopy : log;
  if (!run?.onlyInMemory && isKept(current)) {
    const place = foldersOnDisk().length > 0 ? 'in the workspace' : 'saved';
    notify('info', `The log is ${place}: ${vscode.workspace.asRelativePath(current)}`, {
      'Save a Copy…': async () => writeCopy(current, undefined, await askForPath(current)),
    });
    return current;
  }
  if (foldersOnDisk().length === 0) return writeCopy(log, run, await askForPath(log));
  const folder = await chooseFolder(run);
  if (!folder) return undefined;
  return (
    (await writeCopy(log, run, { folder: savedFolderOf(folder), name: basename(log.fsPath, LOG_SUFFIX) })) ??
    writeCopy(log, run, await askForPath(log))
  );
}

/** That of the run's file, or the only one, or the user's pick. */
async function chooseFolder(run?: Run): Promise<vscode.WorkspaceFolder | undefined> {
  const own = run?.file && vscode.workspace.getWorkspaceFolder(vscode.Uri.file(run.file));
  if (own) return own;
  const folders = foldersOnDisk();
  if (folders.length === 1) return folders[0];
  return vscode.window.showWorkspaceFolderPick({ placeHolder: 'Save the log in which folder?' });
}

async function askForPath(log: vscode.Uri): Promise<LogPlace | undefined> {
  const chosen = await vscode.window.showSaveDialog({
    title: 'Save Run Log',
    defaultUri: vscode.Uri.file(join(folderPathFor(log), basename(log.fsPath))),
  });
  return chosen && { path: withLogSuffix(chosen.fsPath) };
}

async function writeCopy(log: vscode.Uri, run?: Run, place?: LogPlace): Promise<vscode.Uri | undefined> {
  if (!place) return undefined;
  try {
    const isPartial =
      run?.job !== undefined ||
      run?.state?.end?.stopReason === 'waiting' ||
      (await isBeingWritten(log.fsPath));
    const fromMemory = run?.logError !== undefined && run.state;
    const copy = vscode.Uri.file(
      await (fromMemory ? saveState(fromMemory, log.fsPath, place) : copyLog(log.fsPath, place)),
    );
    if (!isPartial) run?.markSaved(copy);
    const caveat = isPartial ? ' The run is still going, so save it again once it ends.' : '';
    notify('info', `Saved ${vscode.workspace.asRelativePath(copy)}.${caveat}`, {
      Open: () => showRunView(copy),
    });
    return copy;
  } catch (error) {
    notify('error', `The log was not saved. ${sentenceOf(error)}`);
    return undefined;
  }
}
