import { basename } from 'node:path';
import * as vscode from 'vscode';
import { warmUp } from '../../runner/compile.js';
import { isRunnable } from './documents.js';
import { fitnessOffset } from './fitness-text.js';

/** Longer files are bundles or data, and searching them at each keystroke would be felt. */
const MAX_LINES = 20_000;

function fitnessPosition(document: vscode.TextDocument): vscode.Position | undefined {
  if (!isRunnable(document) || document.lineCount > MAX_LINES) return undefined;
  const offset = fitnessOffset(document.getText());
  return offset === undefined ? undefined : document.positionAt(offset);
}

/** The CodeLens and the title button, which only files that look like fitness files get. */
export function registerRunButtons(): vscode.Disposable {
  let shownFor = '';
  const updateTitleButton = (): void => {
    const names = vscode.window.visibleTextEditors
      .filter(({ document }) => fitnessPosition(document))
      .map(({ document }) => basename(document.fileName));
    if (names.join('/') === shownFor) return;
    shownFor = names.join('/');
    void vscode.commands.executeCommand('setContext', 'pbil.fitnessFiles', names);
    if (names.length > 0 && vscode.workspace.isTrusted) void warmUp();
  };
  updateTitleButton();

  return vscode.Disposable.from(
    vscode.window.onDidChangeVisibleTextEditors(updateTitleButton),
    vscode.workspace.onDidChangeTextDocument(({ document }) => isRunnable(document) && updateTitleButton()),
    vscode.languages.registerCodeLensProvider(['typescript', 'javascript', { scheme: 'untitled' }], {
      provideCodeLenses(document) {
        const position = fitnessPosition(document);
        if (!position) return [];
        const run = { title: '$(play) Run with PBIL', command: 'pbil.run', arguments: [document.uri] };
        const analyze = { ...run, title: 'Analyze Landscape', command: 'pbil.analyze' };
        const sweep = { ...run, title: 'Run Sweep', command: 'pbil.sweep' };
        const debug = { ...run, title: 'Debug', command: 'pbil.debug' };
        return [run, debug, sweep, analyze].map(
          (each) => new vscode.CodeLens(new vscode.Range(position, position), each),
        );
      },
    }),
  );
}
