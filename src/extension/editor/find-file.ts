// Finds the fitness file of a run or a sweep. It follows what was renamed or saved in the editor, and otherwise asks.
import { existsSync, statSync } from 'node:fs';
import { basename, posix } from 'node:path';
import * as vscode from 'vscode';
import { CODE_EXTENSIONS } from '../../node/compile/plugins.js';
import { fitnessFileOf } from '../../node/log/writer.js';
import { isSamePath } from '../../node/system/paths.js';
import type { SavedCode, SourceLocation } from '../../records/events.js';
import { folderPathFor } from '../folders.js';
import { notify } from '../notify.js';
import { isRunnable, pathOf, positionOf, reveal, textTabs, uriOf } from './documents.js';
import { afterMoves, beforeMoves, successorOf } from './moves.js';

export interface Origin {
  code: SavedCode & { startedAt?: string };
  /** The log, or the sweep's plan, that holds `code`. */
  log: vscode.Uri;
  /** What was run, if that happened in this window. */
  document?: vscode.TextDocument;
}

const FIND = 'Find the File…';
/** VS Code gives such a name to one buffer after another, and suggests it for saving each. */
const REUSED_NAME = /^Untitled-\d+\.ts$/;

/** What each run began in, or the user said it did. It outlives the run's view. */
const known = new Map<string, vscode.TextDocument>();

function keyOf({ startedAt, fingerprint, file }: Origin['code']): string {
  return `${startedAt} ${fingerprint} ${file}`;
}

export function remember(code: Origin['code'], document: vscode.TextDocument): vscode.TextDocument {
  known.set(keyOf(code), document);
  return document;
}

/** Earlier renames were of another file. A plan has no date, but is written as its sweep starts. */
function startOf({ code, log }: Origin): number {
  if (code.startedAt) return Date.parse(code.startedAt);
  return statSync(log.fsPath, { throwIfNoEntry: false })?.mtimeMs ?? Infinity;
}

/** What a document has become since that time, unless it was deleted or discarded. */
export async function followed(
  document: vscode.TextDocument | undefined,
  since: number,
): Promise<vscode.TextDocument | undefined> {
  if (!document || (document.isUntitled && !document.isClosed)) return document;
  return onDisk(successorOf(document, since));
}

export async function findDocument(origin: Origin): Promise<vscode.TextDocument | undefined> {
  const { code, log, document } = origin;
  const since = startOf(origin);
  const found = (await followed(document, since)) ?? (await followed(known.get(keyOf(code)), since));
  if (found) return found;
  const atPath = await documentsAt(fitnessFileOf(code, log.fsPath));
  if (REUSED_NAME.test(posix.basename(code.file)))
    return atPath.find((each) => each.getText() === code.source);
  const moved = await onDisk(afterMoves(fitnessFileOf(code, beforeMoves(log.fsPath, since)), since));
  // A deleted file can stay open in its tab.
  const hasTab = document?.isClosed === false && textTabs().some(({ path }) => path === document.uri.path);
  return (
    atPath.find(({ isUntitled }) => isUntitled) ?? moved ?? atPath.at(0) ?? (hasTab ? document : undefined)
  );
}

/** The run's document as it is now. It asks for one that it cannot be sure of. The user may choose the saved source instead, by `action`. */
export async function findOrAsk(
  origin: Origin,
  saved: { action: string; detail: string },
): Promise<vscode.TextDocument | 'saved' | undefined> {
  const found = await findDocument(origin);
  if (found) return found.isUntitled ? remember(origin.code, found) : found;
  const name = posix.basename(origin.code.file);
  const namesakes = await documentsAt(fitnessFileOf(origin.code, origin.log.fsPath));
  const uses: string[] = namesakes.map(({ isUntitled }) =>
    isUntitled ? 'Use the Unsaved Buffer' : 'Use the File on Disk',
  );
  const answer = await vscode.window.showWarningMessage(
    namesakes.length > 0
      ? `${name} has changed since this run, or is another file of that name.`
      : `${name} has been moved, renamed or deleted.`,
    { modal: true, detail: saved.detail },
    ...uses,
    FIND,
    saved.action,
  );
  if (answer === undefined) return undefined;
  if (answer === saved.action) return 'saved';
  if (answer !== FIND) return remember(origin.code, namesakes[uses.indexOf(answer)]);
  const chosen = await vscode.window.showOpenDialog({
    title: `Find ${name}`,
    defaultUri: vscode.Uri.file(folderPathFor(origin.log)),
    filters: { 'TypeScript or JavaScript': CODE_EXTENSIONS.map((ending) => ending.slice(1)) },
  });
  if (!chosen) return undefined;
  const document = await vscode.workspace.openTextDocument(chosen[0]);
  if (!isRunnable(document))
    return void notify('info', `${basename(document.fileName)} is no TypeScript or JavaScript file.`);
  return remember(origin.code, document);
}

/** For running the file as it is now. The saved source is only opened, at `place`, so that the user sees it before it runs. */
export async function documentToRepeat(
  origin: Origin,
  place?: vscode.Position,
): Promise<vscode.TextDocument | undefined> {
  const found = await findOrAsk(origin, {
    action: 'Open Saved Source',
    detail: 'The log holds the code as it ran.',
  });
  if (found !== 'saved') return found;
  const buffer = await vscode.workspace.openTextDocument({
    language: 'typescript',
    content: origin.code.source,
  });
  remember(origin.code, buffer);
  await reveal(buffer.uri, place);
  return undefined;
}

/** Shows the line of a failure, if it names one. */
export async function revealLocation(location: SourceLocation | undefined, origin: Origin): Promise<void> {
  if (!location) return;
  const isInFile = location.file === posix.basename(origin.code.file);
  const document = await documentToRepeat(origin, isInFile ? positionOf(location) : undefined);
  if (!document) return;
  const uri = isInFile ? document.uri : uriOf(location, pathOf(document), document);
  const now = uri === document.uri ? document : await onDisk(afterMoves(uri.fsPath, startOf(origin)));
  if (now) await reveal(now.uri, positionOf(location));
  else notify('info', `${location.file} has been moved, renamed or deleted.`);
}

async function onDisk(path?: string): Promise<vscode.TextDocument | undefined> {
  return path && existsSync(path) ? vscode.workspace.openTextDocument(path) : undefined;
}

/** The untitled buffer whose made-up path this is, then the file. */
async function documentsAt(path: string): Promise<vscode.TextDocument[]> {
  const tabs = textTabs().filter(({ scheme }) => scheme === 'untitled');
  const buffers = await Promise.all(tabs.map((uri) => vscode.workspace.openTextDocument(uri)));
  const found = [buffers.find((buffer) => isSamePath(pathOf(buffer), path)), await onDisk(path)];
  return found.filter((document) => document !== undefined);
}
