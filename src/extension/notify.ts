import * as vscode from 'vscode';
import { explainFileError } from '../node/system/file-errors.js';

/** Buttons by their label. */
type Actions = Record<string, () => unknown>;

const SHOW = {
  info: vscode.window.showInformationMessage,
  warning: vscode.window.showWarningMessage,
  error: vscode.window.showErrorMessage,
};

/** Shows a notification without waiting for it, since one may stay unanswered for ever. */
export function notify(level: keyof typeof SHOW, text: string, actions: Actions = {}): void {
  void show(level, text, actions);
}

/** The notification about the latest mistake in the user's code, until it is closed. */
let mistake: Promise<void> | undefined;

/** An error that the next run outdates. */
export function notifyOfMistake(text: string, actions: Actions = {}): void {
  const shown = (mistake = show('error', text, actions));
  void shown.then(() => mistake === shown && (mistake = undefined));
}

/** An extension cannot close one notification, only send all that are on screen to the notification centre. */
export function hideMistake(): void {
  if (mistake) void vscode.commands.executeCommand('notifications.hideToasts');
  mistake = undefined;
}

async function show(level: keyof typeof SHOW, text: string, actions: Actions): Promise<void> {
  // A notification turns [text](command:…) into a link; a zero-width space keeps it text.
  const plain = text.replaceAll('](', ']\u200b(');
  const label = await SHOW[level](plain, ...Object.keys(actions));
  if (label) actions[label]();
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** An error as a sentence, in the system's own words if a file operation failed. */
export function sentenceOf(error: unknown): string {
  return asSentence(explainFileError(error));
}

export function asSentence(words: string): string {
  return `${words.charAt(0).toUpperCase()}${words.slice(1)}${words.endsWith('.') ? '' : '.'}`;
}
