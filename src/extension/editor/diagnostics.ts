import * as vscode from 'vscode';
import { countOf, describeInput } from '../../format/wording.js';
import type { Failure } from '../../records/events.js';
import { hideMistake } from '../notify.js';
import { pathOf, positionOf, uriOf } from './documents.js';
import { fitnessOffset, suiteOffset } from './fitness-text.js';

const SHOWN_BITS = 1000;

/** The failure and the input that caused it, in words. */
function describeFailure({ message, input, values, names }: Omit<Failure, 'kind'>): string {
  if (values) return `${message}\nInput: ${describeInput({ values, names })}`;
  if (input === undefined) return message;
  const rest = input.length > SHOWN_BITS ? `… (${countOf(input.length, 'bit')}; the log has them all)` : '';
  return `${message}\nInput: ${input.slice(0, SHOWN_BITS)}${rest}`;
}

/** Marks failures in the user's code. */
export class FailureDiagnostics implements vscode.Disposable {
  private readonly collection = vscode.languages.createDiagnosticCollection('pbil');
  // The next untitled buffer reuses the name of a closed one.
  private readonly watcher = vscode.workspace.onDidCloseTextDocument(({ uri, isUntitled }) => {
    if (isUntitled) this.collection.delete(uri);
  });

  /** Marks a failed run of `origin`, at `fitness` if the failure names no line. Returns the marked place. */
  report(origin: vscode.TextDocument, failure: Omit<Failure, 'kind'>): vscode.Location {
    const { location } = failure;
    const uri = location ? uriOf(location, pathOf(origin), origin) : origin.uri;
    const text = origin.getText();
    const start = location
      ? positionOf(location)
      : origin.positionAt(fitnessOffset(text) ?? suiteOffset(text) ?? 0);
    const document = vscode.workspace.textDocuments.find((each) => each.uri.toString() === uri.toString());
    const range = new vscode.Range(
      start,
      document?.validatePosition(start.with({ character: Infinity })) ?? start,
    );
    const diagnostic = new vscode.Diagnostic(range, describeFailure(failure));
    diagnostic.source = 'PBIL';
    this.collection.set(uri, [...(this.collection.get(uri) ?? []), diagnostic]);
    return new vscode.Location(uri, range);
  }

  clear(): void {
    this.collection.clear();
    hideMistake();
  }

  dispose(): void {
    this.watcher.dispose();
    this.collection.dispose();
  }
}
