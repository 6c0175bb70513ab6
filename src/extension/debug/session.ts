import { randomUUID } from 'node:crypto';
import { basename, join } from 'node:path';
import * as vscode from 'vscode';
import type { Debuggee } from '../../node/messages/run.js';
import { pathOf } from '../editor/documents.js';
import { type DebugMessage, nameBufferAsFile, nameFileAsBuffer } from './untitled-sources.js';

export interface DebugListener {
  /** The code has stopped for the debugger, or goes on again. */
  paused(isPaused: boolean): void;
  /** The debugger has let go of the code. */
  detached(): void;
  restart(): void;
}

const RESUMING_REQUESTS = ['continue', 'next', 'stepIn', 'stepOut', 'restartFrame'];

/** Attaches the JavaScript debugger to the code of `document`, in a session that ends when that code does. */
export async function attachDebugger(
  document: vscode.TextDocument,
  { address, ended }: Debuggee,
  listener: DebugListener,
): Promise<void> {
  const pbilRun = randomUUID();
  // The debugger opens a child session for the thread, and the toolbar's buttons may act on either.
  const isOurs = (session?: vscode.DebugSession): boolean =>
    session !== undefined && (session.configuration.pbilRun === pbilRun || isOurs(session.parentSession));
  let live: vscode.DebugSession | undefined;
  const listeners = vscode.Disposable.from(
    vscode.debug.registerDebugAdapterTrackerFactory('pwa-node', {
      createDebugAdapterTracker: (session) => (isOurs(session) ? trackerFor(document, listener) : undefined),
    }),
    vscode.debug.onDidStartDebugSession((session) => isOurs(session) && (live ??= session)),
    vscode.debug.onDidTerminateDebugSession((session) => {
      if (session === live) live = undefined;
      if (isOurs(session)) listener.detached();
    }),
  );
  void ended.then(() => {
    listeners.dispose();
    // After Restart, the debugger waits for a process that is gone. This rejects if it has just ended anyway.
    if (live) vscode.debug.stopDebugging(live).then(undefined, () => {});
  });
  const started = await vscode.debug.startDebugging(
    vscode.workspace.getWorkspaceFolder(document.uri),
    {
      type: 'node',
      request: 'attach',
      name: `PBIL: ${basename(document.fileName)}`,
      pbilRun,
      websocketAddress: address,
      // The bundle is in memory: there is nothing to find on disk, and its map is read as it loads.
      outFiles: [],
      resolveSourceMapLocations: null,
      pauseForSourceMap: true,
      autoAttachChildProcesses: false,
      skipFiles: ['<node_internals>/**', join(__dirname, '**')],
      internalConsoleOptions: 'neverOpen',
    },
    { suppressSaveBeforeStart: true },
  );
  if (!started) throw new Error('The JavaScript debugger did not start.');
}

/** Hears each request before the debugger does, so that the run is stopped by the time its code is let go. */
function trackerFor(document: vscode.TextDocument, listener: DebugListener): vscode.DebugAdapterTracker {
  const buffer = { uri: document.uri.toString(), file: pathOf(document) };
  return {
    onWillReceiveMessage(message: DebugMessage) {
      if (document.isUntitled) nameBufferAsFile(message, buffer);
      if (message.type !== 'request') return;
      if (message.command === 'restart') listener.restart();
      else if (message.command === 'disconnect' || message.command === 'terminate') listener.detached();
      else if (RESUMING_REQUESTS.includes(message.command ?? '')) listener.paused(false);
    },
    onDidSendMessage(message: DebugMessage) {
      if (document.isUntitled) nameFileAsBuffer(message, buffer);
      if (message.event === 'stopped') listener.paused(true);
      else if (message.event === 'continued') listener.paused(false);
    },
  };
}
