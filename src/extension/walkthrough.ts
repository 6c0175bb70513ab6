import * as vscode from 'vscode';
import { compareCumulation } from './commands/compare.js';
import { openTemplate } from './commands/new-file.js';
import { runDocument } from './commands/run.js';
import type { Services } from './services.js';
import { visibleLogs } from './view/tabs.js';

/** Evaluations a second, at which drift shows within seconds and takes a minute to finish. */
const LESSON_SPEED = 100;

/**
 * The walkthrough's buttons. It has the focus when they are pressed, so there is no current file or run
 * for the ordinary commands to act on. Each button first does any step that was skipped.
 */
export function registerWalkthrough(services: Services): vscode.Disposable {
  let example: vscode.TextDocument | undefined;

  const open = async (): Promise<vscode.TextDocument> => {
    if (example && !example.isClosed) await vscode.window.showTextDocument(example, vscode.ViewColumn.Beside);
    else example = await openTemplate(services, 'drift', vscode.ViewColumn.Beside);
    complete('opened');
    return example;
  };
  const run = async (): Promise<vscode.Uri | undefined> => {
    if (example && !example.isClosed) return runDocument(services, example);
    const document = await open();
    // The run then opens over the code; a third column would leave the charts no room.
    await vscode.commands.executeCommand('workbench.action.focusPreviousGroup');
    return runDocument(services, document);
  };
  const compare = async (): Promise<void> => {
    const log = visibleLogs().at(0) ?? (await run());
    if (log && (await compareCumulation(services, log))) complete('compared');
  };
  let lesson: vscode.TextDocument | undefined;
  const steer = async (): Promise<void> => {
    if (!lesson || lesson.isClosed) {
      lesson = await openTemplate(services, 'steer', vscode.ViewColumn.Two);
      await vscode.commands.executeCommand('workbench.action.focusPreviousGroup');
    }
    const log = await runDocument(services, lesson, { changes: { pace: { speedLimit: LESSON_SPEED } } });
    // The listener ends with the run.
    if (log)
      services.runs
        .get(log)
        ?.onDidAdvance((event) => event.type === 'steer' && event.changes.cumulation && complete('steered'));
  };
  let trap: vscode.TextDocument | undefined;
  const runTrap = async (algorithm: 'pbil' | 'auto'): Promise<void> => {
    if (!trap || trap.isClosed) {
      trap = await openTemplate(services, 'trap', vscode.ViewColumn.Two);
      await vscode.commands.executeCommand('workbench.action.focusPreviousGroup');
    }
    const named = /(?<=algorithm: ')\w+/.exec(trap.getText());
    if (named) {
      const [from, to] = [trap.positionAt(named.index), trap.positionAt(named.index + named[0].length)];
      const edit = new vscode.WorkspaceEdit();
      edit.replace(trap.uri, new vscode.Range(from, to), algorithm);
      await vscode.workspace.applyEdit(edit);
    }
    if ((await runDocument(services, trap)) && algorithm === 'auto') complete('untrapped');
  };
  const mislead = (): Promise<void> => runTrap('pbil');
  const solve = (): Promise<void> => runTrap('auto');

  return vscode.Disposable.from(
    ...Object.entries({ open, run, compare, steer, mislead, solve }).map(([name, action]) =>
      vscode.commands.registerCommand(`pbil.walkthrough.${name}`, async () => void (await action())),
    ),
    services.runs.onDidChange(() => services.runs.all.some(({ document }) => document) && complete('ran')),
  );
}

/** The steps in package.json wait for these keys, so one that failed stays open. */
function complete(step: 'opened' | 'ran' | 'compared' | 'steered' | 'untrapped'): void {
  void vscode.commands.executeCommand('setContext', `pbil.walkthrough.${step}`, true);
}
