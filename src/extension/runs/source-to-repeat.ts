import { basename } from 'node:path';
import type * as vscode from 'vscode';
import type { FitnessSource } from '../../node/messages/run.js';
import { currentSourceOf, isUnchanged, savedSourceOf } from '../../node/run/saved-source.js';
import type { RunRecipe } from '../../records/events.js';
import { confirm } from '../editor/confirm.js';
import { pathOf, unsavedBuffers } from '../editor/documents.js';
import { findDocument, findOrAsk } from '../editor/find-file.js';

const SAVED = {
  action: 'Run Saved Source',
  detail: 'The log holds the code as it ran. Run it only if you trust the log.',
};

type Source = FitnessSource & { isSaved?: true; document?: vscode.TextDocument };

/** The code that the run had, if the user's file still has it. This asks the user nothing. */
export async function unchangedSource(
  logged: RunRecipe,
  log: vscode.Uri,
  document?: vscode.TextDocument,
): Promise<Source | undefined> {
  const found = await findDocument({ code: logged, log, document });
  return found && unchangedIn(found, { ...logged, file: pathOf(found) }, log);
}

/** The code that the run had. If only the log still holds it, the user must agree to run it. */
export async function sourceToRepeat(
  logged: RunRecipe,
  log: vscode.Uri,
  document?: vscode.TextDocument,
): Promise<Source | undefined> {
  const found = await findOrAsk({ code: logged, log, document }, SAVED);
  if (!found) return undefined;
  if (found === 'saved') return { ...savedSourceOf(logged, log.fsPath), isSaved: true };

  const start = { ...logged, file: pathOf(found) };
  const unchanged = await unchangedIn(found, start, log);
  if (unchanged) return unchanged;
  const saved = savedSourceOf(start, log.fsPath);
  const caveat = (await isUnchanged(saved, start))
    ? ''
    : ' Data or a git-ignored file that it imports has changed too, so it may no longer be the same problem.';
  const agreed = await confirm(
    `${basename(saved.file)} has changed since this run.`,
    SAVED.detail + caveat,
    SAVED.action,
  );
  return agreed ? { ...saved, isSaved: true } : undefined;
}

async function unchangedIn(
  document: vscode.TextDocument,
  start: RunRecipe,
  log: vscode.Uri,
): Promise<Source | undefined> {
  const onScreen = currentSourceOf(start, log.fsPath, unsavedBuffers());
  if (await isUnchanged(onScreen, start)) return { ...onScreen, document };
  const onDisk = currentSourceOf(start, log.fsPath);
  return (await isUnchanged(onDisk, start)) ? onDisk : undefined;
}
