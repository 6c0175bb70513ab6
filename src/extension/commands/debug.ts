import type * as vscode from 'vscode';
import type { Debuggee } from '../../node/messages/run.js';
import { attachDebugger } from '../debug/session.js';
import { documentToRun } from '../editor/documents.js';
import { followed } from '../editor/find-file.js';
import { notify } from '../notify.js';
import type { Services } from '../services.js';
import { runDocument } from './run.js';

/** Runs `file` or the current file under the JavaScript debugger. Resolves to the new log once it is shown. */
export async function debugFile(services: Services, file?: vscode.Uri): Promise<vscode.Uri | undefined> {
  const document = await documentToRun(file, 'debug it');
  if (!document) return undefined;
  const stopper = new AbortController();
  let log: vscode.Uri | undefined = undefined;
  let isPaused = false;
  const markRun = (): void => log && services.runs.get(log)?.markAtBreakpoint(isPaused);

  const began = Date.now();
  const restart = async (): Promise<unknown> => {
    const now = await followed(document, began);
    return now ? debugFile(services, now.uri) : notify('info', 'The file that was debugged is gone.');
  };

  const attach = (debuggee: Debuggee): Promise<void> =>
    attachDebugger(document, debuggee, {
      paused(isNowPaused) {
        isPaused = isNowPaused;
        markRun();
      },
      detached: () => stopper.abort(),
      restart() {
        if (stopper.signal.aborted) return;
        stopper.abort();
        void debuggee.ended.then(restart);
      },
    });
  log = await runDocument(services, document, {
    signal: stopper.signal,
    // Fitness must run in the thread that the debugger is attached to.
    changes: { options: { workers: 1 }, attachDebugger: attach },
  });
  markRun();
  return log;
}
