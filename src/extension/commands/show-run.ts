import type * as vscode from 'vscode';
import type { Services } from '../services.js';
import { showRunView } from '../view/tabs.js';
import { pickLog } from './choose.js';

/** Opens a run's view. The list reaches every run: live, only in memory, or in the extension's storage. */
export async function showRun(services: Services, log?: vscode.Uri): Promise<void> {
  const chosen = log ?? (await pickLog(services, 'Show which run?'));
  if (chosen) await showRunView(chosen);
}
