import * as vscode from 'vscode';
import { asSentence, notify } from '../notify.js';
import type { Run } from './run.js';
import type { Runs } from './runs.js';
import { nameOf } from './summary.js';

/** Says at once that a run's log failed, and holds the run in memory until it is saved or discarded. */
export function keepUntilSaved(runs: Runs, run: Run, error: string): void {
  if (run.logError !== undefined) return;
  const hold = runs.hold(run.uri);
  run.markLogFailed(error);
  run.onDidChangeStatus(() => run.savedCopy && hold.dispose());
  notify(
    'error',
    `The log of ${nameOf(run)} cannot be written, so the run is only in memory. ${asSentence(error)}`,
    {
      'Save Elsewhere': () => vscode.commands.executeCommand('pbil.saveLog', run.uri),
      'Discard on Close': () => hold.dispose(),
    },
  );
}

/** For what needs the log of a run that is only in memory. */
export function askToSave(run: Run, purpose: string): undefined {
  notify('info', `The log of ${nameOf(run)} was not written in full. Save the run, then ${purpose}.`, {
    'Save Run Log': () => vscode.commands.executeCommand('pbil.saveLog', run.uri),
  });
  return undefined;
}
