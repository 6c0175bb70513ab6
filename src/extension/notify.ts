import * as vscode from 'vscode';

/** Buttons by their label. */
type Actions = Record<string, () => unknown>;

const SHOW = {
  info: vscode.window.showInformationMessage,
  warning: vscode.window.showWarningMessage,
  error: vscode.window.showErrorMessage,
};

/** Shows a notification without waiting for it, since one may stay unanswered for ever. */
export function notify(level: keyof typeof SHOW, text: string, actions: Actions = {}): void {
  // A notification turns [text](command:…) into a link; a zero-width space keeps it text.
  const plain = text.replaceAll('](', ']\u200b(');
  void SHOW[level](plain, ...Object.keys(actions)).then((label) => label && actions[label]());
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
