import * as vscode from 'vscode';
import { notify } from './notify.js';

/** Whether the user's code may run; if not, it says why. Hiding a command is no guard: it can still be called. */
export function mayRunCode(): boolean {
  if (!vscode.workspace.isTrusted) {
    notify('warning', 'PBIL runs no code in an untrusted workspace. Run logs still open.', {
      'Manage Workspace Trust': () => vscode.commands.executeCommand('workbench.trust.manage'),
    });
  }
  return vscode.workspace.isTrusted;
}
