import * as vscode from 'vscode';
import { messageOf, notify } from '../notify.js';
import { PageCharts } from './page-charts.js';
import { pageHtml, type PageName } from './page-html.js';

/** Registers a page as the read-only editor of a kind of file. It serves the charts' exports, and each tab is connected before its page loads. */
export function registerPageEditor<Hold extends { dispose(): void }>(
  viewType: string,
  extensionUri: vscode.Uri,
  page: PageName,
  editor: { hold(uri: vscode.Uri): Hold; connect(hold: Hold, panel: vscode.WebviewPanel): void },
): vscode.Disposable {
  const provider: vscode.CustomReadonlyEditorProvider<Hold & vscode.CustomDocument> = {
    openCustomDocument: (uri) => ({ uri, ...editor.hold(uri) }),
    resolveCustomEditor(document, panel) {
      editor.connect(document, panel);
      new PageCharts(panel);
      loadPage(panel, extensionUri, page);
    },
  };
  return vscode.window.registerCustomEditorProvider(viewType, provider, {
    supportsMultipleEditorsPerDocument: true,
  });
}

/** Listens to a page. Nobody waits for `obey`, so its failure becomes a notification. */
export function onPageMessage<Message>(
  panel: vscode.WebviewPanel,
  obey: (message: Message) => Promise<unknown>,
): vscode.Disposable {
  return panel.webview.onDidReceiveMessage((message: Message) =>
    obey(message).catch((error: unknown) => notify('error', messageOf(error))),
  );
}

export function loadPage(panel: vscode.WebviewPanel, extensionUri: vscode.Uri, page: PageName): void {
  const { webview } = panel;
  const dist = vscode.Uri.joinPath(extensionUri, 'dist');
  const asset = (name: string): string => webview.asWebviewUri(vscode.Uri.joinPath(dist, name)).toString();
  webview.options = { enableScripts: true, localResourceRoots: [dist] };
  webview.html = pageHtml(page, asset, webview.cspSource);
}
