import { basename, posix } from 'node:path';
import * as vscode from 'vscode';
import { subjectOf } from '../landscape/subject.js';
import { LandscapeView } from '../landscape/view.js';
import type { Services } from '../services.js';
import { mayRunCode } from '../trust.js';
import { registerPageEditor } from '../view/page.js';
import { activeLog, showView } from '../view/tabs.js';

const LANDSCAPE_VIEW = 'pbil.landscape';

interface Address {
  /** The fitness file or the log that the user named. */
  target: vscode.Uri;
  /** The fitness file's name. */
  name: string;
}

/** The command takes a fitness file or a log; without one, what has the focus. Each gets one tab. */
export function registerLandscape(services: Services, extensionUri: vscode.Uri): vscode.Disposable {
  const landscapes = new Map<string, LandscapeView>();

  async function analyze(target: vscode.Uri | undefined, mayAsk: boolean, tab?: vscode.Uri): Promise<void> {
    const subject = mayRunCode() && (await subjectOf(services, target));
    if (!subject) return;
    const uri = tab ?? uriOf({ target: subject.target, name: basename(subject.source.file) });
    landscapeAt(uri).analyze(subject, mayAsk);
    await showLandscape(uri);
  }

  function landscapeAt(uri: vscode.Uri): LandscapeView {
    const { target, name } = addressAt(uri);
    const landscape =
      landscapes.get(uri.toString()) ??
      new LandscapeView(services, name, (mayAsk) => analyze(target, mayAsk, uri));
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

/** The tab's address holds what is analysed, so VS Code restores it as it does any editor. */
function uriOf({ target, name }: Address): vscode.Uri {
  const query = JSON.stringify({ target: target.toString(), name });
  return vscode.Uri.from({ scheme: 'pbil-landscape', path: posix.join('/', `Landscape of ${name}`), query });
}

function addressAt({ query }: vscode.Uri): Address {
  const { target, name } = JSON.parse(query) as { target: string; name: string };
  return { target: vscode.Uri.parse(target), name };
}

function landscapeIn({ input }: vscode.Tab): vscode.Uri | undefined {
  return input instanceof vscode.TabInputCustom && input.viewType === LANDSCAPE_VIEW ? input.uri : undefined;
}

/** Uses the editor group that already has the tab, if any. */
function showLandscape(uri: vscode.Uri): Promise<void> {
  const group = vscode.window.tabGroups.all.find(({ tabs }) =>
    tabs.some((tab) => landscapeIn(tab)?.toString() === uri.toString()),
  );
  return showView(uri, LANDSCAPE_VIEW, group?.viewColumn);
}
