// What the editor has seen of files being renamed, and of untitled buffers being saved.
import { isAbsolute, join, relative, sep } from 'node:path';
import * as vscode from 'vscode';

export interface Move {
  from: string;
  to: string;
}

const KEY = 'moves';
const MAX_KEPT = 1000;

/** Oldest first, each with its time. They are kept through a reload. */
let moves: (Move & { at: number })[] = [];
const savedBuffers = new WeakMap<vscode.TextDocument, string>();

export function registerMoves(store: vscode.Memento): vscode.Disposable {
  moves = store.get(KEY, []);
  const note = (seen: Move[]): void => {
    moves = [...moves, ...seen.map((move) => ({ ...move, at: Date.now() }))].slice(-MAX_KEPT);
    void store.update(KEY, moves);
  };
  const noteIfCopy = (file: vscode.TextDocument): void => {
    for (const buffer of buffersCopiedTo(file)) {
      savedBuffers.set(buffer, file.uri.fsPath);
      // Only a template's buffer has a path of its own.
      if (isAbsolute(buffer.uri.fsPath)) note([{ from: buffer.uri.fsPath, to: file.uri.fsPath }]);
    }
  };
  return vscode.Disposable.from(
    vscode.workspace.onDidRenameFiles(({ files }) => note(files.map(moveOf))),
    // No event ties a buffer to the file that it is saved as, but the file gets its text before any formatter runs.
    vscode.workspace.onDidChangeTextDocument(({ document }) => noteIfCopy(document)),
    vscode.workspace.onDidSaveTextDocument(noteIfCopy),
  );
}

export function moveOf({ oldUri, newUri }: vscode.FileRenameEvent['files'][number]): Move {
  return { from: oldUri.fsPath, to: newUri.fsPath };
}

/** Where `path` is after it, or a folder above it, has moved. */
export function afterMove(path: string, { from, to }: Move): string {
  const inside = relative(from, path);
  return inside.split(sep)[0] === '..' || isAbsolute(inside) ? path : join(to, inside);
}

/** Where the moves since that time have taken `path`. */
export function afterMoves(path: string, since: number): string {
  return moves.filter(({ at }) => at >= since).reduce(afterMove, path);
}

/** Where `path` was at that time. */
export function beforeMoves(path: string, since: number): string {
  const undone = moves.filter(({ at }) => at >= since).map(({ from, to }) => ({ from: to, to: from }));
  return undone.reduceRight(afterMove, path);
}

/** The path of the file that a document has become, if it is not an untitled buffer that was discarded. */
export function successorOf(document: vscode.TextDocument, since: number): string | undefined {
  const path = document.isUntitled ? savedBuffers.get(document) : document.uri.fsPath;
  return path && afterMoves(path, since);
}

function buffersCopiedTo(file: vscode.TextDocument): vscode.TextDocument[] {
  if (file.uri.scheme !== 'file') return [];
  return vscode.workspace.textDocuments.filter(
    (buffer) =>
      buffer.isUntitled &&
      buffer.lineCount === file.lineCount &&
      buffer.getText() !== '' &&
      buffer.getText() === file.getText(),
  );
}
