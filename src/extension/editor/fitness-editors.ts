import { basename } from 'node:path';
import * as vscode from 'vscode';
import { forClicks } from '../clicks.js';
import { isRunnable } from './documents.js';
import { fitnessOffset, suiteOffset, variablesOffset } from './fitness-text.js';

/** Longer files are bundles or data, and searching them at each keystroke would be felt. */
const MAX_LINES = 20_000;

/** Where `fitness`, or what `offsetIn` finds, is defined, if the document has it. */
function positionIn(document: vscode.TextDocument, offsetIn = fitnessOffset): vscode.Position | undefined {
  if (!isRunnable(document) || document.lineCount > MAX_LINES) return undefined;
  const offset = offsetIn(document.getText());
  return offset === undefined ? undefined : document.positionAt(offset);
}

/** Calls `listener` with the names of the fitness files on screen, whenever they change. */
export function watchFitnessEditors(listener: (names: string[]) => void): vscode.Disposable {
  let known = '';
  const update = (): void => {
    const names = vscode.window.visibleTextEditors
      .filter(({ document }) => positionIn(document))
      .map(({ document }) => basename(document.fileName));
    if (names.join('/') === known) return;
    known = names.join('/');
    listener(names);
  };
  update();
  return vscode.Disposable.from(
    vscode.window.onDidChangeVisibleTextEditors(update),
    vscode.workspace.onDidChangeTextDocument(({ document }) => isRunnable(document) && update()),
  );
}

/** The CodeLens and the title button, which only files that look like fitness files get. */
export function registerRunButtons(): vscode.Disposable {
  return vscode.Disposable.from(
    watchFitnessEditors((names) => vscode.commands.executeCommand('setContext', 'pbil.fitnessFiles', names)),
    vscode.languages.registerCodeLensProvider(['typescript', 'javascript', { scheme: 'untitled' }], {
      provideCodeLenses(document) {
        const fitness = positionIn(document);
        const suite = positionIn(document, suiteOffset);
        const position = fitness ?? suite ?? positionIn(document, variablesOffset);
        if (!position) return [];
        const run = {
          title: '$(play) Run with PBIL',
          command: 'pbil.run',
          arguments: [forClicks(document.uri)],
        };
        const analyze = { ...run, title: 'Analyze Landscape', command: 'pbil.analyze' };
        const sweep = { ...run, title: 'Run Sweep', command: 'pbil.sweep' };
        const debug = { ...run, title: 'Debug', command: 'pbil.debug' };
        const byHand = { ...run, title: 'Score by Hand', command: 'pbil.scoreByHand' };
        return (fitness ? [run, debug, sweep, analyze] : [suite ? sweep : byHand]).map(
          (each) => new vscode.CodeLens(new vscode.Range(position, position), each),
        );
      },
    }),
  );
}
