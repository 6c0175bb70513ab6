import * as vscode from 'vscode';
import type { RunRequest } from '../../node/messages/run.js';
import { carriedFrom } from '../../problem/overrides.js';
import { NO_FITNESS } from '../../problem/problem.js';
import { bestOf } from '../../node/log/start-from-log.js';
import type { RunState } from '../../records/state.js';
import type { Hold } from '../../space/holding.js';
import { withNames } from '../../space/value-names.js';
import { valuesOfText } from '../../space/values.js';
import { documentToRun, sourceOf } from '../editor/documents.js';
import { documentToRepeat } from '../editor/find-file.js';
import { addMissingExports } from '../editor/missing-exports.js';
import { notify } from '../notify.js';
import { launch } from '../runs/launch.js';
import { reportEnd, reportRefusal, showStarted } from '../runs/outcome.js';
import type { Run } from '../runs/run.js';
import { nameOf } from '../runs/summary.js';
import type { Services } from '../services.js';
import { mayRunCode } from '../trust.js';
import { activeLog, showRunView } from '../view/tabs.js';
import { chooseLog, pickLog } from './choose.js';
import { offerSkipping } from './resume.js';
import { scoreByHand } from './score-by-hand.js';

/** Runs `file` or the current file; in a run's view, that run's file. Resolves to the new log once it is shown. */
export async function runFile(services: Services, file?: vscode.Uri): Promise<vscode.Uri | undefined> {
  const log = file ?? activeLog();
  const shown = log && services.runs.get(log);
  if (shown) return runAgain(services, shown);
  const document = await documentToRun(file, 'run it');
  return document && runDocument(services, document);
}

/** Runs the file of any log again. */
export async function rerun(services: Services, given?: vscode.Uri): Promise<vscode.Uri | undefined> {
  const log = await chooseLog(services, given, 'Run which file again?');
  return log && services.runs.use(log, (run) => runAgain(services, run));
}

/** Runs the file of any log again, going on from that run's scores, or after an edit from its best solutions. */
export async function continueFrom(services: Services, given?: vscode.Uri): Promise<vscode.Uri | undefined> {
  const log = await chooseLog(services, given, 'Continue from which result?');
  return log && services.runs.use(log, (run) => continueRun(services, run));
}

export async function continueRun(
  services: Services,
  run: Run,
  newHold?: Hold,
): Promise<vscode.Uri | undefined> {
  const { state } = run;
  if (!state?.best) return void notify('info', `${nameOf(run)} has no result to continue from.`);
  return runAgain(services, run, {
    ...failurePolicyOf(state),
    ...holdingOf(state, newHold),
    ...(run.onlyInMemory
      ? { start: bestOf(state, state.best, state.start) }
      : { continueFrom: (run.savedCopy ?? run.uri).fsPath }),
  });
}

/** Runs a run's file as it is now, from one solution. Values go by name, since an edit may have moved their bits. */
export async function startFrom(services: Services, run: Run, bits: string): Promise<vscode.Uri | undefined> {
  const { state } = run;
  if (!state) return undefined;
  const { variables } = state.start;
  const start = [variables ? valuesOfText(withNames(variables), bits) : bits];
  return runAgain(services, run, { ...failurePolicyOf(state), ...holdingOf(state), start });
}

/** Without a `newHold`, a new run keeps one that was set by steering. */
function holdingOf({ steering }: RunState, newHold?: Hold): Partial<RunRequest> {
  const hold = newHold ?? steering?.findLast(({ changes }) => changes.hold)?.changes.hold;
  return hold ? { steering: [{ evaluations: 0, changes: { hold } }] } : {};
}

/** Runs a run's file as it is now. One that continued from a result starts there again. */
export async function runAgain(
  services: Services,
  run: Run,
  changes: Partial<RunRequest> = sameStartAs(run),
): Promise<vscode.Uri | undefined> {
  const document = run.origin && mayRunCode() && (await documentToRepeat(run.origin));
  return document
    ? runDocument(services, document, { changes: { problem: run.state?.start.problem, ...changes } })
    : undefined;
}

function sameStartAs({ state, onlyInMemory, savedCopy, uri }: Run): Partial<RunRequest> {
  if (!state || !(state.history?.requested || (state.start.continued && state.start.start))) return {};
  const start = onlyInMemory ? { start: state.start.start } : { startAsIn: (savedCopy ?? uri).fsPath };
  return { ...failurePolicyOf(state), ...start };
}

/** What the run did about failed calls, which may have been chosen on resuming it. A later edit of the file wins. */
function failurePolicyOf({ start }: RunState): Partial<RunRequest> {
  const options = { onFailure: start.options.onFailure, evaluationTimeout: start.options.evaluationTimeout };
  return { options, carried: carriedFrom(start, Object.keys(options)) };
}

/** Aborting `signal` stops the run, and nothing more is said of it. */
export async function runDocument(
  services: Services,
  document: vscode.TextDocument,
  {
    mayAsk = true,
    signal,
    changes,
  }: { mayAsk?: boolean; signal?: AbortSignal; changes?: Partial<RunRequest> } = {},
): Promise<vscode.Uri | undefined> {
  if (!mayRunCode()) return undefined;
  services.diagnostics.clear();
  const source = { ...sourceOf(document), ...changes };
  const { started, refused } = await launch(services, source, {
    document,
    signal,
    onEnd: (run) => {
      if (signal?.aborted) return;
      reportEnd(services, document, run);
      offerSkipping(services, run);
    },
  });
  if (signal?.aborted) return void started?.dispose();
  if (refused?.missing && mayAsk && (await addMissingExports(document, refused.missing)))
    return runDocument(services, document, { mayAsk: false, signal, changes });
  const byHand = { 'Score by Hand': () => scoreByHand(services, document.uri) };
  if (refused) reportRefusal(services, document, refused, refused.message.includes(NO_FITNESS) ? byHand : {});
  return started && showStarted(started);
}

/** Opens a run's view. The list reaches every run: live, only in memory, or in the extension's storage. */
export async function showRun(services: Services, log?: vscode.Uri): Promise<void> {
  const chosen = log ?? (await pickLog(services, 'Show which run?'));
  if (chosen) await showRunView(chosen);
}
