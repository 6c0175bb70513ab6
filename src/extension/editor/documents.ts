import { dirname, extname, isAbsolute, join, resolve } from 'node:path';
import * as vscode from 'vscode';
import { CODE_EXTENSIONS } from '../../node/compile/plugins.js';
import type { FitnessSource } from '../../node/messages/run.js';
import { isSamePath } from '../../node/system/paths.js';
import type { SourceLocation } from '../../records/events.js';
import { folderPathFor } from '../folders.js';
import { notify } from '../notify.js';

export function isRunnable(document: vscode.TextDocument): boolean {
  return (
    document.isUntitled ||
    (document.uri.scheme === 'file' && CODE_EXTENSIONS.includes(extname(document.fileName).toLowerCase()))
  );
}

/**
 * `file` or the current file, if it can be run; otherwise it says what to open for `purpose`.
 * The tab comes first, since the Output panel counts as the active editor while it has the focus.
 */
export async function documentToRun(
  file: vscode.Uri | undefined,
  purpose: string,
  needs = '`fitness`',
): Promise<vscode.TextDocument | undefined> {
  const input = vscode.window.tabGroups.activeTabGroup.activeTab?.input;
  const uri = file ?? (input instanceof vscode.TabInputText ? input.uri : undefined);
  const document = uri
    ? await vscode.workspace.openTextDocument(uri)
    : vscode.window.activeTextEditor?.document;
  if (document && isRunnable(document)) return document;
  return void notify('info', `Open a TypeScript or JavaScript file that exports ${needs}, then ${purpose}.`);
}

/** An untitled buffer gets a made-up path. It counts as TypeScript, whatever language the editor guessed. */
export function pathOf({ uri, isUntitled }: vscode.TextDocument): string {
  if (!isUntitled || (isAbsolute(uri.fsPath) && extname(uri.fsPath))) return uri.fsPath;
  return join(folderPathFor(), `${uri.path.split('/').at(-1)}.ts`);
}

/** The document as it is on screen, with the unsaved edits of whatever it may import. */
export function sourceOf(document: vscode.TextDocument): FitnessSource {
  const file = pathOf(document);
  return { file, buffers: { ...unsavedBuffers(), [file]: document.getText() } };
}

/** The text of every edited file and untitled buffer, by its path. */
export function unsavedBuffers(): Record<string, string> {
  const edited = vscode.workspace.textDocuments.filter(
    ({ isDirty, isUntitled, uri }) => isUntitled || (isDirty && uri.scheme === 'file'),
  );
  return Object.fromEntries(edited.map((each) => [pathOf(each), each.getText()]));
}

/** The document that a location in a run of `file` points into. `origin` is the document that was run. */
export function uriOf(location: SourceLocation, file: string, origin?: vscode.TextDocument): vscode.Uri {
  const uri = vscode.Uri.file(resolve(dirname(file), location.file));
  return origin && isSamePath(uri.fsPath, file) ? origin.uri : uri;
}

export function positionOf({ line, column }: SourceLocation): vscode.Position {
  return new vscode.Position(Math.max(0, line - 1), Math.max(0, column - 1));
}

/** Unlike `textDocuments`, these include the tabs that have not been shown since a reload. */
export function textTabs(): vscode.Uri[] {
  const inputs = vscode.window.tabGroups.all.flatMap(({ tabs }) => tabs.map(({ input }) => input));
  return inputs.flatMap((input) => (input instanceof vscode.TabInputText ? input.uri : []));
}

/** Shows a place in the code where that document is already open, so that it does not cover the run. */
export async function reveal(uri: vscode.Uri, position = new vscode.Position(0, 0)): Promise<void> {
  const group = vscode.window.tabGroups.all.find(({ tabs }) =>
    tabs.some(({ input }) => input instanceof vscode.TabInputText && input.uri.toString() === uri.toString()),
  );
  await vscode.window.showTextDocument(uri, {
    viewColumn: group?.viewColumn ?? vscode.ViewColumn.One,
    selection: new vscode.Range(position, position),
  });
}
