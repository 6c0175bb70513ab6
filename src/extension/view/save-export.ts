import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import * as vscode from 'vscode';
import { folderPathFor } from '../folders.js';
import { notify, sentenceOf } from '../notify.js';

/** Asks where a file or folder should go, has `write` make it, and says how that went. It suggests the workspace folder of `origin`. */
export async function saveExport(
  name: string,
  write: (path: string) => Promise<unknown>,
  origin?: vscode.Uri,
): Promise<void> {
  const chosen = await vscode.window.showSaveDialog({
    title: 'Export',
    defaultUri: vscode.Uri.file(join(folderPathFor(origin), name)),
  });
  if (!chosen) return;
  try {
    await write(chosen.fsPath);
    const open = (await stat(chosen.fsPath)).isDirectory() ? 'revealInExplorer' : 'vscode.open';
    notify('info', `Exported ${vscode.workspace.asRelativePath(chosen)}.`, {
      Open: () => vscode.commands.executeCommand(open, chosen),
    });
  } catch (error) {
    notify('error', `Nothing was exported. ${sentenceOf(error)}`);
  }
}
