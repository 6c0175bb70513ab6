import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import * as vscode from 'vscode';
import { FailureError } from '../../node/compile/program.js';
import { readLogEnds } from '../../node/log/ends.js';
import { fitnessFileOf, logPathFor } from '../../node/log/writer.js';
import { askLog } from '../../node/run/outside.js';
import { isSamePath } from '../../node/system/paths.js';
import { USUAL_COUNT } from '../../protocol/scoring.js';
import { documentToRun, pathOf, sourceOf } from '../editor/documents.js';
import { remember } from '../editor/find-file.js';
import { addMissingExports } from '../editor/missing-exports.js';
import { messageOf, notify, notifyOfMistake } from '../notify.js';
import type { Job } from '../runs/jobs.js';
import { reportRefusal } from '../runs/outcome.js';
import { summaryOf } from '../runs/summary.js';
import type { Services } from '../services.js';
import { mayRunCode } from '../trust.js';
import { enterRunView } from '../view/tabs.js';

/** Begins a search of `file` or the current file whose scores the user types, or goes on with one. Resolves to its log. */
export async function scoreByHand(services: Services, file?: vscode.Uri): Promise<vscode.Uri | undefined> {
  if (!mayRunCode()) return undefined;
  const document = await documentToRun(file, 'score it by hand', '`variables` and `goal`');
  if (!document) return undefined;
  const choice = await chooseSearch(services, document);
  const log = choice && (choice.log ?? (await begin(services, document)));
  if (log) await enterRunView(log);
  return log;
}

/** Asks for solutions as a job of this window. Undefined if the user stopped it. */
export async function askFrom(
  { jobs, output }: Services,
  document: vscode.TextDocument,
  log: string,
  count: number,
): Promise<Awaited<ReturnType<typeof askLog>> | undefined> {
  const source = sourceOf(document);
  const stopping = new AbortController();
  const asking = askLog(
    { ...source, log, count, portraits: true },
    { signal: stopping.signal, onOutput: ({ text }) => output.print(job, text) },
  );
  const job: Job = {
    name: basename(source.file),
    activity: 'Choosing solutions',
    stop: () => stopping.abort(),
    done: Promise.allSettled([asking]).then(() => undefined),
  };
  jobs.add(job);
  return asking.catch((error: unknown) => (stopping.signal.aborted ? undefined : Promise.reject(error)));
}

/** Scores cost effort, so a file's unfinished searches are offered before a new one, which has no `log`. */
async function chooseSearch(
  { logFolders }: Services,
  document: vscode.TextDocument,
): Promise<{ log?: vscode.Uri } | undefined> {
  const unfinished: (vscode.QuickPickItem & { log?: vscode.Uri })[] = [];
  for (const { path } of await logFolders.list()) {
    const state = await readLogEnds(path).catch(() => undefined);
    if (
      state?.end?.stopReason !== 'waiting' ||
      !isSamePath(fitnessFileOf(state.start, path), pathOf(document))
    )
      continue;
    const log = vscode.Uri.file(path);
    const detail = vscode.workspace.asRelativePath(log);
    unfinished.push({ label: 'Go on', description: summaryOf({ state }), detail, log });
  }
  if (unfinished.length === 0) return {};
  return vscode.window.showQuickPick([...unfinished, { label: 'Start a new search' }], {
    title: `${basename(pathOf(document))} has a search that is not finished`,
    ignoreFocusOut: true,
  });
}

async function begin(
  services: Services,
  document: vscode.TextDocument,
  mayAsk = true,
): Promise<vscode.Uri | undefined> {
  services.diagnostics.clear();
  try {
    const asked = await askFrom(services, document, newLogPath(services, pathOf(document)), USUAL_COUNT);
    if (!asked) return undefined;
    remember(asked.state.start, document);
    if (asked.shortfall) notify('info', asked.shortfall);
    return vscode.Uri.file(asked.log);
  } catch (error) {
    if (!(error instanceof FailureError)) return void notifyOfMistake(messageOf(error));
    const { missing } = error.failure;
    if (missing && mayAsk && (await addMissingExports(document, missing)))
      return begin(services, document, false);
    return void reportRefusal(services, document, error.failure);
  }
}

function newLogPath({ logFolders }: Services, file: string): string {
  const [place, startedAt] = [{ folder: logFolders.forFile(file) }, new Date().toISOString()];
  for (let attempt = 1; ; attempt++) {
    const path = logPathFor(place, { file, startedAt }, attempt);
    if (!existsSync(path)) return path;
  }
}
