import * as vscode from 'vscode';
import { notify } from '../notify.js';
import type { Run } from './run.js';
import type { Runs } from './runs.js';
import { nameOf } from './summary.js';

/** Says at once that a run's log failed, and holds the run in memory until it is saved or discarded. */
export function keepUntilSaved(runs: Runs, run: Run, error: string): void {
  if (run.logError !== undefined) return;
  const hold = runs.hold(run.uri);
  run.markLogFailed(error);
  run.onDidChangeStatus(() => run.savedCopy && hold.dispose());
  notify('error', `The log of ${nameOf(run)} cannot be written, so the run is only in memory. ${error}`, {
    'Save Elsewhere': () => vscode.commands.executeCommand('pbil.saveLog', run.uri),
    'Discard on Close': () => hold.dispose(),
  });
}
