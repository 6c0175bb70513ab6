import { readdirSync, readFileSync } from 'node:fs';
import * as vscode from 'vscode';
import type { Services } from '../services.js';

/** Previews a page of the manual, which ships with the extension. */
export async function openManual({ extensionUri }: Services): Promise<void> {
  const folder = vscode.Uri.joinPath(extensionUri, 'docs');
  const names = readdirSync(folder.fsPath).filter((name) => name.endsWith('.md'));
  const pages = names.map((name) => {
    const uri = vscode.Uri.joinPath(folder, name);
    const text = readFileSync(uri.fsPath, 'utf8').replaceAll('`', '');
    const [title, ...sections] = text.match(/(?<=^##? ).*/gm) ?? [name];
    return { uri, label: title, detail: sections.join(' · ') };
  });
  const chosen = await vscode.window.showQuickPick(
    pages.sort((a, b) => a.label.localeCompare(b.label)),
    { placeHolder: 'Open which page of the manual?', matchOnDetail: true, ignoreFocusOut: true },
  );
  if (chosen) await vscode.commands.executeCommand('markdown.showPreview', chosen.uri);
}
