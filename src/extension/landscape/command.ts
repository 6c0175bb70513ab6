import * as vscode from 'vscode';
import type { Services } from '../services.js';
import { mayRunCode } from '../trust.js';
import { loadPage } from '../view/page.js';
import { activeLog } from '../view/tabs.js';
import { LandscapePanel } from './panel.js';
import { subjectOf } from './subject.js';

/** The command takes a fitness file or a log; without one, what has the focus. Each gets one panel. */
export function registerLandscape(services: Services, extensionUri: vscode.Uri): vscode.Disposable {
  const panels = new Map<string, LandscapePanel>();

  async function analyze(target: vscode.Uri | undefined, mayAsk: boolean): Promise<void> {
    const subject = mayRunCode() && (await subjectOf(services, target));
    if (subject) (panels.get(subject.target.toString()) ?? open(subject.target)).analyze(subject, mayAsk);
  }

  function open(target: vscode.Uri): LandscapePanel {
    const panel = new LandscapePanel(services, target, (mayAsk) => analyze(target, mayAsk));
    panels.set(target.toString(), panel);
    panel.view.onDidDispose(() => panels.delete(target.toString()));
    loadPage(panel.view, extensionUri, 'landscape');
    return panel;
  }

  function focusedTarget(): vscode.Uri | undefined {
    const input = vscode.window.tabGroups.activeTabGroup.activeTab?.input;
    if (input instanceof vscode.TabInputText) return input.uri;
    const focused = [...panels.values()].find(({ view }) => view.active);
    return activeLog() ?? focused?.target ?? vscode.window.activeTextEditor?.document.uri;
  }

  return vscode.commands.registerCommand('pbil.analyze', (given: unknown) =>
    analyze(given instanceof vscode.Uri ? given : focusedTarget(), true),
  );
}
