import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import * as vscode from 'vscode';
import { LOG_SUFFIX } from '../../runlog/events.js';
import { LOG_FOLDER } from '../../runner/log-writer.js';
import { logFolderOf } from '../settings.js';

/** The workspace folders that a process can write to. */
export function foldersOnDisk(): vscode.WorkspaceFolder[] {
  return (vscode.workspace.workspaceFolders ?? []).filter(({ uri }) => uri.scheme === 'file');
}

export interface LogFile {
  path: string;
  /** When it was last written, in milliseconds. */
  changed: number;
}

/** Where logs go: a workspace folder, or the extension's storage when none is open. */
export class LogFolders {
  private readonly inStorage: string;

  constructor(storage: vscode.Uri) {
    this.inStorage = join(storage.fsPath, LOG_FOLDER);
  }

  /** A file from outside the workspace logs to the first folder. */
  forFile(file: string): string {
    const folder = vscode.workspace.getWorkspaceFolder(vscode.Uri.file(file)) ?? foldersOnDisk().at(0);
    return folder ? logFolderOf(folder) : this.inStorage;
  }

  /** The logs in all these folders, newest first. */
  async list(): Promise<LogFile[]> {
    const folders = new Set([...foldersOnDisk().map(logFolderOf), this.inStorage]);
    const logs = (await Promise.all([...folders].map(logsIn))).flat();
    return logs.sort((a, b) => b.changed - a.changed);
  }
}

async function logsIn(folder: string): Promise<LogFile[]> {
  const names = await readdir(folder).catch(() => []);
  const paths = names.filter((name) => name.endsWith(LOG_SUFFIX)).map((name) => join(folder, name));
  return Promise.all(
    paths.map(async (path) => ({ path, changed: (await stat(path).catch(() => undefined))?.mtimeMs ?? 0 })),
  );
}
