import { posix } from 'node:path';
import * as vscode from 'vscode';
import { toWire } from '../../protocol/run.js';
import type { Focus, SweepHostMessage, SweepViewMessage } from '../../protocol/sweep.js';
import { offerExports } from '../commands/export.js';
import { repeatSweep } from '../commands/sweep.js';
import type { Services } from '../services.js';
import { chartsOf } from '../view/page-charts.js';
import { onPageMessage, registerPageEditor } from '../view/page.js';
import { SWEEP_VIEW } from '../view/tabs.js';
import { askForTrials } from './more-trials.js';
import type { OpenSweep } from './open-sweep.js';
import { openTrial, revealFailure } from './trial.js';

/** The one editor for sweeps, live and saved. */
export function registerSweepEditor(services: Services, extensionUri: vscode.Uri): vscode.Disposable {
  return registerPageEditor(SWEEP_VIEW, extensionUri, 'sweep', {
    hold: (uri) => services.sweeps.hold(uri),
    connect: ({ sweep }, panel) => connect(services, sweep, panel),
  });
}

function connect(services: Services, sweep: OpenSweep, panel: vscode.WebviewPanel): void {
  let asked: { focus?: Partial<Focus> } | undefined;
  const post = (): void => {
    if (sweep.results) panel.title = `Sweep of ${posix.basename(sweep.results.plan.file)}`;
    const message = asked && panel.visible && messageFor(sweep, asked.focus);
    if (message) void panel.webview.postMessage(toWire(message));
  };
  const obey = async (message: SweepViewMessage): Promise<void> => {
    switch (message.type) {
      case 'show':
        asked = message;
        return post();
      case 'stop':
        return sweep.job?.stop();
      case 'finish':
      case 'fresh':
        return repeatSweep(services, sweep, { fresh: message.type === 'fresh' });
      case 'more': {
        const trials = sweep.results && (await askForTrials(sweep.results));
        return trials ? repeatSweep(services, sweep, { trials }) : undefined;
      }
      case 'showStored':
        return repeatSweep(services, sweep, { trials: sweep.results?.storedTrials });
      case 'export':
        return offerExports(services, sweep.uri, chartsOf(panel));
      case 'openTrial':
        return openTrial(services, sweep, message);
      case 'revealFailure':
        return revealFailure(sweep, message);
    }
  };
  const subscriptions = vscode.Disposable.from(
    sweep.onDidChange(post),
    vscode.workspace.onDidGrantWorkspaceTrust(post),
    onPageMessage(panel, obey),
  );
  panel.onDidDispose(() => subscriptions.dispose());
  post();
}

/** Undefined while the folder is being read for the first time. */
function messageFor(sweep: OpenSweep, focus?: Partial<Focus>): SweepHostMessage | undefined {
  const { job, error, unreadable, reused, elsewhere } = sweep;
  if (unreadable !== undefined) return { type: 'unreadable', message: unreadable };
  const report = sweep.report(focus);
  const secondsLeft = job?.progress?.secondsLeft ?? null;
  const status = {
    live: job !== undefined,
    elsewhere,
    secondsLeft,
    error,
    reused,
    canRun: vscode.workspace.isTrusted,
  };
  return report && { type: 'report', report, status };
}
