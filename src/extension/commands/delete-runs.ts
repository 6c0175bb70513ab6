import { basename } from 'node:path';
import * as vscode from 'vscode';
import { LOG_SUFFIX } from '../../runlog/events.js';
import { countOf } from '../../runlog/wording.js';
import { confirm } from '../editor/confirm.js';
import { messageOf, notify } from '../notify.js';
import type { Services } from '../services.js';
import { closeRunViews } from '../view/tabs.js';
import { pickLog } from './show-run.js';

/** Moves logs to the trash. Where there is none, as on a remote machine, it asks before deleting for good. */
export async function deleteRuns(
  services: Services,
  given?: vscode.Uri,
  selection: vscode.Uri[] = [],
): Promise<void> {
  const chosen = selection.length > 0 ? selection : [given ?? (await pickLog(services, 'Delete which run?'))];
  const logs = chosen.flatMap((log) => (log?.path.endsWith(LOG_SUFFIX) ? log : []));
  const ended = logs.filter((log) => !services.runs.get(log)?.job);
  if (ended.length < logs.length) notify('info', 'A run that is still going is not deleted. Stop it first.');

  const left = await remove(ended, { useTrash: true });
  if (left.length === 0) return;
  const name = left.length === 1 ? basename(left[0].log.fsPath) : countOf(left.length, 'log');
  if (!(await confirm(`${name} cannot be moved to the trash.`, left[0].reason, 'Delete Permanently'))) return;
  const [failure] = await remove(
    left.map(({ log }) => log),
    { useTrash: false },
  );
  if (failure) notify('error', failure.reason);
}

/** Resolves to the logs that are still there. */
async function remove(
  logs: vscode.Uri[],
  how: { useTrash: boolean },
): Promise<{ log: vscode.Uri; reason: string }[]> {
  const left = [];
  for (const log of logs) {
    try {
      await vscode.workspace.fs.delete(log, how);
      await closeRunViews(log);
    } catch (error) {
      left.push({ log, reason: messageOf(error) });
    }
  }
  return left;
}
