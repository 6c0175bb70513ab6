import { basename } from 'node:path';
import * as vscode from 'vscode';
import { asPaperRule } from '../../algorithms/pbil/paper-rule.js';
import type { FitnessSource } from '../../node/messages/run.js';
import { MAX_RUNS } from '../../protocol/compare.js';
import type { StartEvent } from '../../records/events.js';
import { showComparison } from '../compare/comparison.js';
import { notify, notifyOfMistake } from '../notify.js';
import { launch } from '../runs/launch.js';
import { sourceToRepeat } from '../runs/source-to-repeat.js';
import type { Services } from '../services.js';
import { isPlan } from '../sweep/folder.js';
import { mayRunCode } from '../trust.js';
import { activeLog } from '../view/tabs.js';
import { chooseLog, logChoices } from './choose.js';

/** Compares the selected logs; with fewer than two, it asks. */
export async function compareRuns(
  services: Services,
  given?: vscode.Uri,
  selection: vscode.Uri[] = [],
): Promise<void> {
  const runs = selection.filter(({ path }) => !isPlan(path));
  const logs = runs.length > 1 ? runs : await pickLogs(services, given ?? activeLog());
  if (!logs) return;
  if (logs.length < 2 || logs.length > MAX_RUNS)
    notify('info', `A comparison takes from 2 to ${MAX_RUNS} runs.`);
  else await showComparison({ logs }, `Comparison of ${logs.length} runs`);
}

async function pickLogs(services: Services, first?: vscode.Uri): Promise<vscode.Uri[] | undefined> {
  const choices = await logChoices(services);
  if (choices.length < 2) return [];
  const list = vscode.window.createQuickPick<(typeof choices)[number]>();
  Object.assign(list, { canSelectMany: true, matchOnDetail: true, ignoreFocusOut: true });
  list.placeholder = 'Compare which runs?';
  list.items = choices;
  let offered = choices.find(({ log }) => log.toString() === first?.toString());
  // A filter can hide ticked runs, so the title names them, and the one that the user never ticked is let go.
  const nameTicked = (ticked: readonly vscode.QuickPickItem[]): void => {
    list.title =
      ticked.length > 0 ? `Ticked: ${ticked.map(({ label }) => label).join('; ')}` : 'Compare Runs';
  };
  nameTicked((list.selectedItems = offered ? [offered] : []));
  list.onDidChangeSelection(nameTicked);
  list.onDidChangeValue(() => {
    if (offered) nameTicked((list.selectedItems = list.selectedItems.filter((each) => each !== offered)));
    offered = undefined;
  });
  const picked = await new Promise<typeof choices | undefined>((resolve) => {
    list.onDidAccept(() => resolve([...list.selectedItems]));
    list.onDidHide(() => resolve(undefined));
    list.show();
  }).finally(() => list.dispose());
  // The oldest run is A, whatever the order in which they were ticked.
  return picked?.sort((a, b) => a.startedAt.localeCompare(b.startedAt)).map(({ log }) => log);
}

/** Repeats a run with cumulation switched and the same seed. Resolves to the logs without and with it. */
export async function compareCumulation(
  services: Services,
  given?: vscode.Uri,
): Promise<vscode.Uri[] | undefined> {
  if (!mayRunCode()) return undefined;
  const log = await chooseLog(services, given, 'Repeat which run with cumulation switched?');
  return (
    log &&
    services.runs.use(log, async ({ document }, { start, steering, history }) => {
      if (start.outside)
        return void notify('info', 'This run is scored from outside, so it cannot be repeated.');
      const source = await sourceToRepeat({ ...start, history }, log, document);
      return source && runBothSides(services, source, start, log, steering !== undefined);
    })
  );
}

async function runBothSides(
  services: Services,
  source: FitnessSource,
  start: StartEvent,
  log: vscode.Uri,
  wasSteered: boolean,
): Promise<vscode.Uri[] | undefined> {
  const { options, substitutedFor } = asPaperRule(start.options, start.bits);
  const abandon = new AbortController();
  const sides = await Promise.all(
    [false, true].map(async (cumulation) => {
      if (!substitutedFor && !wasSteered && cumulation === options.cumulation) return services.runs.hold(log);
      const { started, refused } = await launch(
        services,
        { ...source, options: { ...options, cumulation } },
        { signal: abandon.signal },
      );
      if (refused) notifyOfMistake(refused.message);
      if (!started) abandon.abort();
      return started;
    }),
  );
  try {
    if (abandon.signal.aborted) return undefined;
    const logs = sides.flatMap((side) => side?.run.uri ?? []);
    await showComparison({ logs, substitutedFor }, `Cumulation on ${basename(source.file)}`);
    return logs;
  } finally {
    for (const side of sides) side?.dispose();
  }
}
