import { basename } from 'node:path';
import { group } from 'd3-array';
import * as vscode from 'vscode';
import { distinctions } from '../../format/differences.js';
import { readLogEnds } from '../../node/log/ends.js';
import { notify } from '../notify.js';
import type { Run } from '../runs/run.js';
import { nameOf, summaryOf } from '../runs/summary.js';
import type { Services } from '../services.js';
import { activeLog, activeSweep } from '../view/tabs.js';

interface Choice<T> extends vscode.QuickPickItem {
  value: T;
  /** The log by which a caller, or the focus, can name this choice. */
  log?: vscode.Uri;
}

export function choiceOf(run: Run): Choice<Run> {
  const detail = vscode.workspace.asRelativePath(run.uri);
  return { value: run, log: run.uri, label: nameOf(run), description: summaryOf(run), detail };
}

/** What a command acts on: the log it was given, the view with the focus, the only choice, or the user's pick. */
export async function choose<T>(
  choices: Choice<T>[],
  log: vscode.Uri | undefined,
  words: { question: string; none: string },
): Promise<T | undefined> {
  const meant = (log ?? activeLog() ?? activeSweep())?.toString();
  const named = choices.filter((choice) => meant !== undefined && choice.log?.toString() === meant);
  const candidates = log || named.length > 0 ? named : choices;
  if (candidates.length > 1)
    return (
      await vscode.window.showQuickPick(candidates, { placeHolder: words.question, ignoreFocusOut: true })
    )?.value;
  if (candidates.length === 0) notify('info', words.none);
  return candidates.at(0)?.value;
}

/** The log that a command was given, else the one with the focus, else the user's pick. */
export async function chooseLog(
  services: Services,
  given: vscode.Uri | undefined,
  question: string,
): Promise<vscode.Uri | undefined> {
  return given ?? activeLog() ?? pickLog(services, question);
}

export async function pickLog(services: Services, question: string): Promise<vscode.Uri | undefined> {
  const choices = await logChoices(services);
  if (choices.length > 0)
    return (
      await vscode.window.showQuickPick(choices, {
        placeHolder: question,
        matchOnDetail: true,
        ignoreFocusOut: true,
      })
    )?.log;
  notify('info', 'There are no runs yet.');
  return undefined;
}

interface LogChoice extends vscode.QuickPickItem {
  log: vscode.Uri;
  startedAt: string;
}

/** The runs in memory, then the other logs; both newest first. Each is named by what sets it apart among its file's runs. */
export async function logChoices({ runs, logFolders }: Services): Promise<LogChoice[]> {
  const found = runs.all
    .toReversed()
    .flatMap((run) =>
      run.state
        ? { log: run.uri, start: run.state.start, steering: run.state.steering, description: summaryOf(run) }
        : [],
    );
  for (const { path } of await logFolders.list()) {
    const log = vscode.Uri.file(path);
    const state = runs.get(log) ? undefined : await readLogEnds(path).catch(() => undefined);
    if (state)
      found.push({
        log,
        start: state.start,
        steering: state.steering,
        description: state.end ? summaryOf({ state }) : '',
      });
  }
  const labels = new Map<object, string>();
  for (const [file, same] of group(found, ({ start }) => basename(start.file)))
    distinctions(same).forEach((name, i) => labels.set(same[i], name ? `${file} · ${name}` : file));
  return found.map((run) => ({
    log: run.log,
    startedAt: run.start.startedAt,
    label: labels.get(run) as string,
    description: run.description,
    detail: vscode.workspace.asRelativePath(run.log),
  }));
}
