import { basename } from 'node:path';
import * as vscode from 'vscode';
import type { Services } from '../services.js';
import { mayRunCode } from '../trust.js';
import { registerPageEditor } from '../view/page.js';
import { activeLog } from '../view/tabs.js';
import { Landscape } from './landscape.js';
import { subjectOf } from './subject.js';
import { addressAt, LANDSCAPE_VIEW, landscapeIn, showLandscape, uriOf } from './tab.js';

/** The command takes a fitness file or a log; without one, what has the focus. Each gets one tab. */
export function registerLandscape(services: Services, extensionUri: vscode.Uri): vscode.Disposable {
  const landscapes = new Map<string, Landscape>();

  async function analyze(target: vscode.Uri | undefined, mayAsk: boolean, tab?: vscode.Uri): Promise<void> {
    const subject = mayRunCode() && (await subjectOf(services, target));
    if (!subject) return;
    const uri = tab ?? uriOf({ target: subject.target, name: basename(subject.source.file) });
    landscapeAt(uri).analyze(subject, mayAsk);
    await showLandscape(uri);
  }

  function landscapeAt(uri: vscode.Uri): Landscape {
    const { target, name } = addressAt(uri);
    const landscape =
      landscapes.get(uri.toString()) ??
      new Landscape(services, name, (mayAsk) => analyze(target, mayAsk, uri));
    landscapes.set(uri.toString(), landscape);
    return landscape;
  }

  return vscode.Disposable.from(
    vscode.commands.registerCommand('pbil.analyze', (given: unknown) =>
      analyze(given instanceof vscode.Uri ? given : focusedTarget(), true),
    ),
    registerPageEditor(LANDSCAPE_VIEW, extensionUri, 'landscape', {
      hold(uri) {
        const landscape = landscapeAt(uri);
        const dispose = (): void => {
          landscapes.delete(uri.toString());
          landscape.dispose();
        };
        return { landscape, dispose };
      },
      connect: ({ landscape }, panel) => landscape.connect(panel),
    }),
  );
}

function focusedTarget(): vscode.Uri | undefined {
  const tab = vscode.window.tabGroups.activeTabGroup.activeTab;
  if (tab?.input instanceof vscode.TabInputText) return tab.input.uri;
  const landscape = tab && landscapeIn(tab);
  if (landscape) return addressAt(landscape).target;
  return activeLog() ?? vscode.window.activeTextEditor?.document.uri;
}
