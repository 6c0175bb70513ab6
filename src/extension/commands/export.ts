import { basename, dirname } from 'node:path';
import * as vscode from 'vscode';
import { ANSWER_FORMS, FORM_TITLES } from '../../format/answer.js';
import { writeExportFile } from '../../node/export/destination.js';
import { exportDrawing } from '../../node/export/drawing.js';
import { exportRunCsv, refuseOwnLog } from '../../node/export/run-csv.js';
import { exportRunIoh } from '../../node/export/run-ioh.js';
import { exportAnswer, exportEvaluations, exportFront, exportTop } from '../../node/export/run-results.js';
import { canExport, exportSweep } from '../../node/export/sweep.js';
import { readLogEnds } from '../../node/log/ends.js';
import { readLog } from '../../node/log/reader.js';
import type { SweepResults } from '../../node/messages/sweep.js';
import { readSweep } from '../../node/sweep/store.js';
import { maskSecrets } from '../../node/system/secrets.js';
import { drawingAt } from '../../records/drawings.js';
import { LOG_SUFFIX } from '../../records/events.js';
import type { RunState } from '../../records/state.js';
import { notify } from '../notify.js';
import { askToSave } from '../runs/unsaved.js';
import type { Services } from '../services.js';
import { isPlan } from '../sweep/folder.js';
import { activeCharts, type PageCharts } from '../view/page-charts.js';
import { addExport, saveExport } from '../view/save-export.js';
import { activeLog, activeSweep, SWEEP_VIEW, visibleLogs } from '../view/tabs.js';

type Choice = vscode.QuickPickItem & { save(): unknown };

/** The save dialog has asked before it returns a file that exists. */
const CONFIRMED = { force: true };

const FORMATS = [
  ['png', 'PNG for print'],
  ['svg', 'SVG for print'],
  ['csv', 'CSV of its data'],
] as const;

const SWEEP_FORMATS = [
  ['csv', 'The table', 'CSV', '.csv'],
  ['markdown', 'The table', 'Markdown', '.md'],
  ['latex', 'The table', 'LaTeX', '.tex'],
  ['trials', 'Every trial', 'CSV', '-trials.csv'],
  ['ranks', 'Mean ranks over problems', 'CSV', '-ranks.csv'],
  ['ecdf', 'The joint ECDF', 'CSV', '-ecdf.csv'],
] as const;

/** Exports a chart of the active view, or its whole run or sweep. Given a log or a plan, it offers no charts. */
export async function exportView(services: Services, given?: vscode.Uri): Promise<void> {
  await offerExports(services, given, given ? undefined : activeCharts());
}

export async function offerExports(
  services: Services,
  given?: vscode.Uri,
  charts?: PageCharts,
): Promise<void> {
  const beside = charts && !charts.panel.active ? [...visibleLogs(), ...visibleLogs(SWEEP_VIEW)] : [];
  const log = given ?? activeLog() ?? activeSweep() ?? beside.at(0);
  const choices = [
    ...(log ? await (isPlan(log.fsPath) ? sweepChoices : runChoices)(services, log) : []),
    ...(charts ? await chartChoices(charts) : []),
  ];
  if (choices.length === 0) return notify('info', 'Open a run, a sweep or an analysis, then export it.');
  await (
    await vscode.window.showQuickPick(choices, {
      placeHolder: 'Export what?',
      matchOnDescription: true,
      ignoreFocusOut: true,
    })
  )?.save();
}

export function saveEvaluations(services: Services, log: vscode.Uri): Promise<void> {
  return saveFromState(services, log, '-evaluations.csv', (state, path) =>
    exportEvaluations(state, path, CONFIRMED),
  );
}

export function saveDrawing(services: Services, log: vscode.Uri): Promise<void> {
  return saveFromState(services, log, '-answer.svg', (state, path) => exportDrawing(state, path, CONFIRMED));
}

/** Needs no log on disk. */
function saveFromState(
  { runs }: Services,
  log: vscode.Uri,
  ending: string,
  write: (state: RunState, path: string) => Promise<void>,
): Promise<void> {
  const stateOf = async (): Promise<RunState> => runs.get(log)?.state ?? readLog(log.fsPath);
  return saveExport(
    basename(log.fsPath, LOG_SUFFIX) + ending,
    async (path) => {
      refuseOwnLog(log.fsPath, path);
      await write(await stateOf(), path);
    },
    log,
  );
}

function frontChoices(services: Services, log: vscode.Uri): Choice[] {
  return ['CSV', 'JSON'].map((form) => ({
    label: 'The front',
    description: `${form} with named values`,
    save: () =>
      saveFromState(services, log, `-front.${form.toLowerCase()}`, (state, path) =>
        exportFront(state, path, CONFIRMED),
      ),
  }));
}

function resultChoices(services: Services, log: vscode.Uri, hasFront: boolean): Choice[] {
  const { state, chosen } = services.runs.get(log) ?? {};
  const label = chosen ? 'The chosen answer' : hasFront ? 'The balanced answer' : 'The answer';
  const svg = chosen?.svg;
  const saveChosenDrawing = (svg: string): Promise<void> =>
    saveFromState(services, log, '-answer.svg', (_, path) =>
      writeExportFile(path, `${maskSecrets(svg)}\n`, CONFIRMED),
    );
  const drawing = chosen
    ? svg !== undefined && (() => saveChosenDrawing(svg))
    : state && drawingAt(state) && (() => saveDrawing(services, log));
  const top = {
    label: 'The ten best',
    description: 'CSV with named values',
    save: () => saveFromState(services, log, '-top.csv', (state, path) => exportTop(state, path, CONFIRMED)),
  };
  return [
    ...ANSWER_FORMS.map((form) => ({
      label,
      description: FORM_TITLES[form],
      save: () =>
        saveFromState(services, log, form === 'json' ? '-answer.json' : `-${form}.txt`, (state, path) =>
          exportAnswer({ ...state, best: chosen?.best ?? state.best }, form, path, CONFIRMED),
        ),
    })),
    ...(drawing ? [{ label, description: 'SVG of its drawing', save: drawing }] : []),
    ...(hasFront ? [] : [top]),
    {
      label: 'The evaluations',
      description: 'CSV with named values',
      save: () => saveEvaluations(services, log),
    },
  ];
}

async function runChoices(services: Services, log: vscode.Uri): Promise<Choice[]> {
  const { runs } = services;
  // An unreadable log is refused with its reason by whichever export is picked.
  const known = runs.get(log)?.state ?? (await readLogEnds(log.fsPath).catch(() => undefined));
  const hasFront = known?.start.objectives !== undefined;
  const name = basename(log.fsPath, LOG_SUFFIX);
  const stored = (): string => (runs.get(log)?.savedCopy ?? log).fsPath;
  const choices: Choice[] = [
    {
      label: 'The whole run',
      description: 'CSV of every frame',
      save: () => saveExport(`${name}.csv`, (path) => exportRunCsv(stored(), path, CONFIRMED), log),
    },
    ...(hasFront ? [] : iohChoices('The whole run', name, (path) => exportRunIoh(stored(), path), log)),
  ];
  const fromLog = choices.map((choice) => ({
    ...choice,
    save() {
      const run = runs.get(log);
      return run?.onlyInMemory ? askToSave(run, 'export it') : choice.save();
    },
  }));
  return [
    ...(hasFront ? frontChoices(services, log) : []),
    ...fromLog,
    ...resultChoices(services, log, hasFront),
  ];
}

/** Trials that could not be written exist only in memory; otherwise the folder is the whole truth. */
async function sweepChoices({ sweeps }: Services, plan: vscode.Uri): Promise<Choice[]> {
  const name = basename(dirname(plan.fsPath));
  const results = async (): Promise<SweepResults> => {
    const open = sweeps.get(plan);
    return (open?.error === undefined ? undefined : open.results) ?? readSweep(plan.fsPath);
  };
  // An unreadable sweep is refused with its reason by whichever export is picked.
  const known = sweeps.get(plan)?.results ?? (await results().catch(() => undefined));
  const formats = SWEEP_FORMATS.filter(([format]) => !known || canExport(known, format));
  return [
    ...formats.map(([format, label, description, ending]) => ({
      label,
      description,
      save: () =>
        saveExport(
          name + ending,
          async (path) => exportSweep(await results(), format, path, CONFIRMED),
          plan,
        ),
    })),
    ...iohChoices('The whole sweep', name, async (path) => exportSweep(await results(), 'ioh', path), plan),
  ];
}

/** Neither is forced, since no dialog asks about what is inside a folder. */
function iohChoices(
  label: string,
  name: string,
  write: (folder: string) => Promise<void>,
  origin: vscode.Uri,
): Choice[] {
  return [
    { label, description: 'IOHprofiler folder', save: () => saveExport(`${name}-ioh`, write, origin) },
    { label, description: 'Add to an IOHprofiler data set', save: () => addExport(write, origin) },
  ];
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
