import * as vscode from 'vscode';

/** Asks in a dialog, and resolves to whether the user chose `action`. */
export async function confirm(message: string, detail: string, action: string): Promise<boolean> {
  return (await vscode.window.showWarningMessage(message, { modal: true, detail }, action)) === action;
}
