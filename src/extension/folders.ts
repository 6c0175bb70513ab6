import { homedir } from 'node:os';
import * as vscode from 'vscode';

/** The workspace folders that a process can write to. */
export function foldersOnDisk(): vscode.WorkspaceFolder[] {
  return (vscode.workspace.workspaceFolders ?? []).filter(({ uri }) => uri.scheme === 'file');
}

/** The workspace folder that holds `file`, else the first one. */
export function workspaceFolderFor(file?: vscode.Uri): vscode.WorkspaceFolder | undefined {
  return (file && vscode.workspace.getWorkspaceFolder(file)) ?? foldersOnDisk().at(0);
}

/** The path of the same, or of the home folder when none is open. */
export function folderPathFor(file?: vscode.Uri): string {
  return workspaceFolderFor(file)?.uri.fsPath ?? homedir();
}
