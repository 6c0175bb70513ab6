import { basename } from 'node:path';
import * as vscode from 'vscode';
import { LOG_SUFFIX } from '../../runlog/events.js';
import { exportRunCsv } from '../../runner/export-run.js';
import { notify } from '../notify.js';
import type { Services } from '../services.js';
import { activeCharts, type PageCharts } from '../view/page-charts.js';
import { saveExport } from '../view/save-export.js';
import { activeLog, visibleLogs } from '../view/tabs.js';

type Choice = vscode.QuickPickItem & { save(): unknown };

const FORMATS = [
  ['png', 'PNG for print'],
  ['csv', 'CSV of its data'],
] as const;

/** Exports a chart of the active view, or its whole run. Given a log, it exports that run. */
export async function exportView({ runs }: Services, given?: vscode.Uri): Promise<void> {
  const saveRun = (log: vscode.Uri): Promise<void> =>
    saveExport(`${basename(log.fsPath, LOG_SUFFIX)}.csv`, (path) =>
      exportRunCsv((runs.get(log)?.savedCopy ?? log).fsPath, path),
    );
  if (given) return saveRun(given);
  const charts = activeCharts();
  const log = activeLog() ?? (charts && !charts.panel.active ? visibleLogs().at(0) : undefined);
  const choices = charts ? await chartChoices(charts) : [];
  if (log)
    choices.unshift({ label: 'The whole run', description: 'CSV of every frame', save: () => saveRun(log) });
  if (choices.length === 0) return notify('info', 'Open a run or an analysis, then export it.');
  await (
    await vscode.window.showQuickPick(choices, { placeHolder: 'Export what?', matchOnDescription: true })
  )?.save();
}

async function chartChoices(charts: PageCharts): Promise<Choice[]> {
  return (await charts.titles()).flatMap((label, index) =>
    FORMATS.map(([format, description]) => ({
      label,
      description,
      save: () => charts.export(index, format),
    })),
  );
}
