import { posix } from 'node:path';
import * as vscode from 'vscode';
import { showView } from '../view/tabs.js';

export const LANDSCAPE_VIEW = 'pbil.landscape';

interface Address {
  /** The fitness file or the log that the user named. */
  target: vscode.Uri;
  /** The fitness file's name. */
  name: string;
}

/** The tab's address holds what is analysed, so VS Code restores it as it does any editor. */
export function uriOf({ target, name }: Address): vscode.Uri {
  const query = JSON.stringify({ target: target.toString(), name });
  return vscode.Uri.from({ scheme: 'pbil-landscape', path: posix.join('/', `Landscape of ${name}`), query });
}

export function addressAt({ query }: vscode.Uri): Address {
  const { target, name } = JSON.parse(query) as { target: string; name: string };
  return { target: vscode.Uri.parse(target), name };
}

export function landscapeIn({ input }: vscode.Tab): vscode.Uri | undefined {
  return input instanceof vscode.TabInputCustom && input.viewType === LANDSCAPE_VIEW ? input.uri : undefined;
}

/** Shows it where it is open already, if it is. */
export function showLandscape(uri: vscode.Uri): Promise<void> {
  const group = vscode.window.tabGroups.all.find(({ tabs }) =>
    tabs.some((tab) => landscapeIn(tab)?.toString() === uri.toString()),
  );
  return showView(uri, LANDSCAPE_VIEW, group?.viewColumn);
}
