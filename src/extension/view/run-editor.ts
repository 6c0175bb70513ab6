import * as vscode from 'vscode';
import { toWire, type HostMessage, type RunContext, type ViewMessage } from '../../protocol/run.js';
import { branchFrom } from '../commands/branch.js';
import { saveDrawing, saveEvaluations } from '../commands/export.js';
import { resume, resumeWithTimeout } from '../commands/resume.js';
import { continueRun, runAgain, startFrom } from '../commands/run.js';
import { saveLog } from '../commands/save-log.js';
import { revealLocation } from '../editor/find-file.js';
import { isKept } from '../runs/log-folders.js';
import type { Run } from '../runs/run.js';
import type { Services } from '../services.js';
import { playsBackQuickRuns } from '../settings.js';
import { Feed } from './feed.js';
import { onPageMessage, registerPageEditor } from './page.js';
import { Portraits } from './portraits.js';
import { Preview } from './preview.js';
import { Probe } from './probe.js';
import { draftsOf, noteKindOfLog, obeyScoring } from './scoring.js';
import { RUN_VIEW } from './tabs.js';
import { WhatIf } from './what-if.js';

/** The one editor for run logs, live and saved. */
export function registerRunEditor(services: Services, extensionUri: vscode.Uri): vscode.Disposable {
  return registerPageEditor(RUN_VIEW, extensionUri, 'run', {
    hold: (uri) => services.runs.hold(uri),
    connect: ({ run }, panel) => connect(services, run, panel),
  });
}

function connect(services: Services, run: Run, panel: vscode.WebviewPanel): void {
  const { webview } = panel;
  let closed = false;
  // A probe reports that it has stopped after its view has gone.
  const post = async (message: HostMessage): Promise<unknown> =>
    closed || webview.postMessage(toWire(message));
  const feed = new Feed(run, () => contextOf(services, run), post);
  const preview = new Preview(run, post);
  const probe = new Probe(services, run, (status) => void post({ type: 'probe', status }));
  const whatIf = new WhatIf(services, run, (reply) => void post({ type: 'whatIf', reply }));
  const portraits = new Portraits(services, run, (reply) => void post({ type: 'portrait', reply }));
  const contextChanged = (): void => feed.contextChanged();
  let offersPlayback = run.unseen && playsBackQuickRuns();
  run.unseen = false;
  noteKindOfLog(run);
  const receive = (message: ViewMessage): Promise<unknown> => {
    if (offersPlayback) void post({ type: 'offerPlayback' });
    offersPlayback = false;
    if (message.type === 'ready') preview.ready();
    return obey(message, services, run, feed, { probe, whatIf, portraits });
  };
  const subscriptions = vscode.Disposable.from(
    new vscode.Disposable(() => {
      closed = true;
      run.chosen = undefined;
    }),
    probe,
    whatIf,
    portraits,
    run.onDidAdvance((event) => feed.push(event)),
    run.onDidReadMore(() => preview.update()),
    run.onDidReload(() => feed.reset()),
    run.onDidReload(() => noteKindOfLog(run)),
    run.onDidChangeStatus(contextChanged),
    services.speedLimit.onDidChange(contextChanged),
    vscode.workspace.onDidGrantWorkspaceTrust(contextChanged),
    vscode.workspace.onDidChangeWorkspaceFolders(contextChanged),
    onPageMessage(panel, receive),
  );
  panel.onDidDispose(() => subscriptions.dispose());
}

function contextOf({ speedLimit, memory }: Services, run: Run): RunContext {
  const log = run.savedCopy ?? run.uri;
  return {
    ...run.liveness,
    pace: run.job?.pace ?? { paused: false, speedLimit: speedLimit.value },
    logName: vscode.workspace.asRelativePath(log),
    logError: run.onlyInMemory ? run.logError : undefined,
    unsaved: run.onlyInMemory || !(run.savedCopy ?? isKept(log)),
    canRun: vscode.workspace.isTrusted,
    drafts: run.state && draftsOf(memory, run.state.start),
  };
}

async function obey(
  message: ViewMessage,
  services: Services,
  run: Run,
  feed: Feed,
  { probe, whatIf, portraits }: { probe: Probe; whatIf: WhatIf; portraits: Portraits },
): Promise<unknown> {
  switch (message.type) {
    case 'ready':
      feed.ready();
      whatIf.dispose();
      return probe.repeat();
    case 'drawn':
      return feed.drawn();
    case 'stop':
      return run.job?.stop();
    case 'step':
      return run.step();
    case 'steer':
      return run.job && feed.answerSteering(run.job.steer(message.changes));
    case 'branch':
      return branchFrom(services, run, message.at);
    case 'pace':
      // Pausing repeats the run's limit, which must not undo a choice made in another view.
      if (message.pace.speedLimit !== run.job?.pace.speedLimit)
        services.speedLimit.choose(message.pace.speedLimit);
      return run.setPace(message.pace);
    case 'runAgain':
      return runAgain(services, run);
    case 'resume':
      return resume(services, run.uri);
    case 'resumeWithTimeout':
      return resumeWithTimeout(services, run.uri);
    case 'continue':
      return continueRun(services, run, message.hold);
    case 'tell':
    case 'ask':
    case 'keepDrafts': {
      const reply = await obeyScoring(services, run, message);
      return reply && feed.answer(reply);
    }
    case 'chosen':
      return (run.chosen = message.answer);
    case 'exportEvaluations':
      return saveEvaluations(services, run.uri);
    case 'exportDrawing':
      return saveDrawing(services, run.uri);
    case 'copy':
      return vscode.env.clipboard.writeText(message.text);
    case 'saveLog':
      return saveLog(services, run.uri);
    case 'probe':
      return probe.start(message);
    case 'stopProbe':
      return probe.stop();
    case 'openWhatIf':
      return whatIf.prepare();
    case 'whatIf':
      feed.standStill();
      return whatIf.score(message.bits);
    case 'closeWhatIf':
      return whatIf.dispose();
    case 'portrait':
      return portraits.show(message.bits, message.mayAsk);
    case 'startFrom':
      return startFrom(services, run, message.bits);
    case 'revealFailure': {
      const end = run.state?.end;
      return run.origin && revealLocation((end?.failure ?? end?.unreturned)?.location, run.origin);
    }
  }
}
