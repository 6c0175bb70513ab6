import * as vscode from 'vscode';
import { fitnessPosition, watchFitnessEditors } from './fitness-editors.js';

/** The CodeLens and the title button, which only files that look like fitness files get. */
export function registerRunButtons(): vscode.Disposable {
  return vscode.Disposable.from(
    watchFitnessEditors((names) => vscode.commands.executeCommand('setContext', 'pbil.fitnessFiles', names)),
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
