import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import * as vscode from 'vscode';
import writeFileAtomic from 'write-file-atomic';
import { bundlePath } from '../../node/system/installation.js';
import { portablePath } from '../../node/system/paths.js';
import { ambientTypes, isUneditedTypes } from '../editor/ambient-types.js';
import { documentToRun } from '../editor/documents.js';
import { notify, sentenceOf } from '../notify.js';
import type { Services } from '../services.js';

const TYPES_FILE = 'pbil-lab.d.ts';

/** Gives a file the types of `pbil-lab` without the server plugin. Resolves to the declaration file. */
export async function writeTypes(_services: Services, given?: vscode.Uri): Promise<vscode.Uri | undefined> {
  const document = await documentToRun(given, 'write its types');
  if (!document) return undefined;
  if (document.isUntitled)
    return void notify('info', 'Save the file first, so that it can refer to the types.');
  // One copy serves a whole workspace folder: two in a project would declare everything twice.
  const folder = vscode.workspace.getWorkspaceFolder(document.uri)?.uri.fsPath ?? dirname(document.fileName);
  const path = join(folder, TYPES_FILE);
  const name = vscode.workspace.asRelativePath(path);
  try {
    if (existsSync(path) && !isUneditedTypes(await readFile(path, 'utf8')))
      return void notify(
        'error',
        `${name} has text of your own, so it is left alone. Move it, then try again.`,
      );
    await writeFileAtomic(path, await ambientTypes(bundlePath('types')));
  } catch (error) {
    return void notify('error', `${name} was not written. ${sentenceOf(error)}`);
  }
  await refer(document, path);
  notify('info', `Wrote ${name}.`);
  return vscode.Uri.file(path);
}

/** Without a tsconfig.json that includes it, TypeScript finds a declaration file only by a reference. */
async function refer(document: vscode.TextDocument, types: string): Promise<void> {
  const reference = `/// <reference path="${portablePath(dirname(document.fileName), types)}" />`;
  const text = document.getText();
  if (text.includes(reference)) return;
  const edit = new vscode.WorkspaceEdit();
  edit.insert(document.uri, new vscode.Position(text.startsWith('#!') ? 1 : 0, 0), `${reference}\n`);
  await vscode.workspace.applyEdit(edit);
}
