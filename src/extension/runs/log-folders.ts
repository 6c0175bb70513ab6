import type { Dirent } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import * as vscode from 'vscode';
import { LOG_FOLDER } from '../../node/log/writer.js';
import { PLAN_FILE } from '../../node/messages/sweep.js';
import { LOG_SUFFIX } from '../../records/events.js';
import { foldersOnDisk, workspaceFolderFor } from '../folders.js';
import { logFolderOf } from '../settings.js';

interface LogFile {
  path: string;
  /** When it was last written, in milliseconds. */
  changed: number;
}

/** In a workspace folder. Unlike the log folder, it has no .gitignore. */
const SAVED_FOLDER = 'pbil-saved';

export function savedFolderOf({ uri }: vscode.WorkspaceFolder): string {
  return join(uri.fsPath, SAVED_FOLDER);
}

export function isInSavedFolder(log: vscode.Uri): boolean {
  return basename(dirname(log.fsPath)) === SAVED_FOLDER;
}

/** Only this ending opens in the run view. */
export function withLogSuffix(path: string): string {
  return path.replace(/(\.pbil)?(\.jsonl?)?$/, LOG_SUFFIX);
}

/** Whether a log is outside the log folders, of which the CLI may make one in any folder, and in the workspace if there is one. */
export function isKept(log: vscode.Uri): boolean {
  if (foldersOnDisk().length === 0) return basename(dirname(log.fsPath)) !== LOG_FOLDER;
  const workspace = vscode.workspace.getWorkspaceFolder(log);
  if (!workspace) return false;
  const folders = vscode.workspace.asRelativePath(log, false).split('/');
  return (
    isInSavedFolder(log) || !(folders.includes(LOG_FOLDER) || dirname(log.fsPath) === logFolderOf(workspace))
  );
}

/** Where logs go: a workspace folder, or the extension's storage when none is open. */
export class LogFolders {
  private readonly inStorage: string;

  constructor(storage: vscode.Uri) {
    this.inStorage = join(storage.fsPath, LOG_FOLDER);
  }

  /** A file from outside the workspace logs to the first folder. */
  forFile(file: string): string {
    const folder = workspaceFolderFor(vscode.Uri.file(file));
    return folder ? logFolderOf(folder) : this.inStorage;
  }

  /** The logs in all these folders and those that the user saved, newest first. */
  list(): Promise<LogFile[]> {
    return this.find(({ name }) => (name.endsWith(LOG_SUFFIX) ? [name] : []));
  }

  /** The same, with the plan files of sweeps. */
  listWithSweeps(): Promise<LogFile[]> {
    return this.find((entry) => {
      if (entry.name.endsWith(LOG_SUFFIX)) return [entry.name];
      return entry.isFile() ? [] : [join(entry.name, PLAN_FILE)];
    });
  }

  private async find(candidates: Candidates): Promise<LogFile[]> {
    const inWorkspace = foldersOnDisk().flatMap((folder) => [logFolderOf(folder), savedFolderOf(folder)]);
    const folders = new Set([...inWorkspace, this.inStorage]);
    const logs = (await Promise.all([...folders].map((folder) => logsIn(folder, candidates)))).flat();
    return logs.sort((a, b) => b.changed - a.changed);
  }
}

/** The paths that an entry of a log folder may stand for, from that folder. */
type Candidates = (entry: Dirent) => string[];

async function logsIn(folder: string, candidates: Candidates): Promise<LogFile[]> {
  const entries = await readdir(folder, { withFileTypes: true }).catch(() => []);
  const paths = entries.flatMap(candidates).map((name) => join(folder, name));
  const stats = await Promise.all(paths.map((path) => stat(path).catch(() => undefined)));
  return stats.flatMap((found, i) => (found ? { path: paths[i], changed: found.mtimeMs } : []));
}
