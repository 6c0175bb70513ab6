import { stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import * as vscode from 'vscode';
import { messageOf, notify } from '../notify.js';
import { foldersOnDisk } from '../runs/log-folders.js';

/** Asks where a file or folder should go, has `write` make it, and says how that went. */
export async function saveExport(name: string, write: (path: string) => Promise<unknown>): Promise<void> {
  const folder = foldersOnDisk().at(0)?.uri.fsPath ?? homedir();
  const chosen = await vscode.window.showSaveDialog({
    title: 'Export',
    defaultUri: vscode.Uri.file(join(folder, name)),
  });
  if (!chosen) return;
  try {
    await write(chosen.fsPath);
    const open = (await stat(chosen.fsPath)).isDirectory() ? 'revealInExplorer' : 'vscode.open';
    notify('info', `Exported ${vscode.workspace.asRelativePath(chosen)}.`, {
      Open: () => vscode.commands.executeCommand(open, chosen),
    });
  } catch (error) {
    notify('error', `Nothing was exported. ${messageOf(error)}`);
  }
}
