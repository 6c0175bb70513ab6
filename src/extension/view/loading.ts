import { basename } from 'node:path';
import * as vscode from 'vscode';
import type { LoadingIntent, LoadingState, SlowLoad } from '../../protocol/loading.js';
import { pathOf, positionOf, reveal, uriOf } from '../editor/documents.js';
import { successorOf } from '../editor/moves.js';
import { loadPage, onPageMessage } from './page.js';
import { columnForViews } from './tabs.js';

/** When each file was last run, and last swept. */
const lastBegun = { run: new Map<string, number>(), sweep: new Map<string, number>() };

/** Notes that a job begins. The result tells whether another of its kind has begun on that document since. */
export function noteBeginning(kind: 'run' | 'sweep', document: vscode.TextDocument): () => boolean {
  const [began, file] = [Date.now(), pathOf(document)];
  lastBegun[kind].set(file, began);
  return () =>
    [file, successorOf(document, began) ?? file].some((path) => Number(lastBegun[kind].get(path)) > began);
}

/**
 * A source's `onSlowLoad`: a view that says where the top-level code of `file` is, for as long as that runs.
 * A slow load that `isReplaced` is stopped.
 */
export function showSlowLoad(
  extensionUri: vscode.Uri,
  file: string,
  stop: () => void,
  isReplaced?: () => boolean,
): (load?: SlowLoad) => void {
  const name = basename(file);
  let latest: SlowLoad | undefined;
  let panel: vscode.WebviewPanel | undefined;

  const post = (): unknown =>
    latest && panel?.webview.postMessage({ ...latest, name } satisfies LoadingState);
  const obey = async ({ type }: LoadingIntent): Promise<unknown> => {
    if (type === 'ready') return post();
    if (type === 'stop') return stop();
    const origin = vscode.workspace.textDocuments.find((each) => each.isUntitled && pathOf(each) === file);
    return latest?.location && reveal(uriOf(latest.location, file, origin), positionOf(latest.location));
  };
  const open = (): void => {
    const viewColumn = columnForViews() ?? vscode.ViewColumn.Active;
    panel = vscode.window.createWebviewPanel('pbil.loading', `Loading ${name}`, {
      viewColumn,
      preserveFocus: true,
    });
    onPageMessage(panel, obey);
    panel.onDidDispose(() => (panel = undefined));
    loadPage(panel, extensionUri, 'loading');
  };

  return (load) => {
    if (load && isReplaced?.()) return stop();
    // Only once for each load, so that a view which the user has closed stays closed.
    if (load && !latest) open();
    latest = load;
    if (load) post();
    else panel?.dispose();
  };
}
