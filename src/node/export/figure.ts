import { createRequire } from 'node:module';
import { formatCount } from '../../format/wording.js';
import type { FigureBundle, NamedFigure } from '../../protocol/charts.js';
import { MAX_COMPARED, type SweepReport } from '../../protocol/sweep.js';
import { drawingOfAnswer } from '../../records/drawings.js';
import { quote, UsageError } from '../../space/usage-error.js';
import { readLog } from '../log/reader.js';
import type { SweepResults } from '../messages/sweep.js';
import { reporterOf } from '../sweep/report.js';
import { bundlePath } from '../system/installation.js';
import { maskSecrets, withoutSecrets } from '../system/secrets.js';
import { type ExportOptions, writeExportFile } from './destination.js';
import { exportDrawing } from './drawing.js';
import { refuseOwnLog } from './run-csv.js';

/** A run of 100,000 bits has as many scatter plots. */
const MOST_LISTED = 30;

export interface FigureOptions extends ExportOptions {
  /** Which chart; the main one unless given. A name that does not apply is refused with those that do. */
  chart?: string;
  /** Whether evaluations are on a logarithmic axis; as in the editor unless given. */
  logAxis?: boolean;
}

export interface SweepFigureOptions extends FigureOptions {
  /** Without it, a sweep of several problems has the charts over all of them. */
  problem?: string;
  /** The names of those that get a curve, in the order of their colours. */
  cells?: string[];
  /** A value for each of the chart's menus in the sweep view, by its label. */
  picks?: Record<string, string>;
}

/** Writes a chart of a whole run as SVG. Unless forced, it replaces nothing but an unchanged export. */
export async function exportRunSvg(
  logPath: string,
  outPath: string,
  options: FigureOptions = {},
): Promise<void> {
  refuseOwnLog(logPath, outPath);
  const state = await readLog(logPath);
  if (options.chart === 'answer') return exportDrawing(state, outPath, options);
  const figures = loadCharts().figuresOfRun(withoutSecrets(state), options.logAxis);
  if (figures.length === 0) throw new UsageError(`${logPath} holds no frame, so it has no chart.`);
  const svg = drawingOfAnswer(state)?.svg;
  // Listed, so that a wrong name shows it among the others.
  if (svg) figures.push({ name: 'answer', svg: () => svg });
  await writeExportFile(outPath, figureNamed(figures, 'This run', options.chart).svg(), options);
}

/** The same for a chart of a sweep. Resolves to the names of the cells that its charts of curves leave out. */
export async function exportSweepSvg(
  results: SweepResults,
  outPath: string,
  options: SweepFigureOptions = {},
): Promise<string[]> {
  const { chart, logAxis } = options;
  const [problem, cells, picks = {}] = maskSecrets([options.problem, options.cells, options.picks] as const);
  const report = reportFor(withoutSecrets(results), { problem, cells });
  const figures = loadCharts().figuresOfSweep(report, { logTime: logAxis, picks });
  const subject = problem === undefined ? 'This sweep' : `The problem ${quote(problem)}`;
  if (figures.length === 0 || results.trials.length === 0)
    throw new UsageError(`${subject} has too few finished trials for a chart.`);
  const figure = figureNamed(figures, report.overview ? 'Without --problem, this sweep' : subject, chart);
  checkPicks(figure, picks);
  await writeExportFile(outPath, figure.svg(), options);
  return cellNames(report).filter((_, place) => !report.focus.compared.includes(place));
}

function reportFor(results: SweepResults, { problem: named, cells = [] }: SweepFigureOptions): SweepReport {
  if (named !== undefined)
    placeOf(named, results.plan.problems?.map(({ name }) => name) ?? [], 'This sweep has no problem');
  if (cells.length > MAX_COMPARED)
    throw new UsageError(`A chart compares up to ${MAX_COMPARED} cells, not ${cells.length}.`);
  const reportOf = reporterOf(results);
  const report = reportOf({ problem: named });
  if (cells.length === 0) return report;
  const compared = [...new Set(cells)].map((cell) =>
    placeOf(cell, cellNames(report), 'This sweep has no cell'),
  );
  return reportOf({ problem: report.focus.problem, compared });
}

function cellNames({ overview, cells }: SweepReport): string[] {
  return overview?.entries ?? cells.map(({ name }) => name);
}

function checkPicks({ name, menus = [] }: NamedFigure, picks: Record<string, string>): void {
  const labels = menus.map(({ label }) => label);
  for (const [label, value] of Object.entries(picks)) {
    const { values } = menus[placeOf(label, labels, `The chart ${name} has no menu`)];
    placeOf(value, values, `The menu ${label} has no value`);
  }
}

/** The charts are a bundle of their own, so that nothing else waits for them to load. */
function loadCharts(): FigureBundle {
  const path = bundlePath('figures.cjs');
  return createRequire(path)(path) as FigureBundle;
}

function figureNamed(figures: NamedFigure[], subject: string, wanted = figures[0].name): NamedFigure {
  const names = figures.map(({ name }) => name);
  return figures[placeOf(wanted, names, `${subject} has no chart`)];
}

/** A name that is not among `names` is refused with `lack` and a list of them. */
function placeOf(wanted: string, names: string[], lack: string): number {
  if (names.includes(wanted)) return names.indexOf(wanted);
  const listed = names.slice(0, MOST_LISTED).map((name) => (/^[\w:-]+$/.test(name) ? name : quote(name)));
  const more = names.length > MOST_LISTED ? ` and ${formatCount(names.length - MOST_LISTED)} more` : '';
  throw new UsageError(`${lack} ${quote(wanted)}. It has ${listed.join(', ') || 'none by name'}${more}.`);
}
