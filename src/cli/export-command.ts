import { existsSync, statSync } from 'node:fs';
import { basename, extname } from 'node:path';
import { type Command, Option } from 'commander';
import { ANSWER_FORMS } from '../format/answer.js';
import { describeKept } from '../format/evaluations.js';
import { countOf } from '../format/wording.js';
import { exportRunSvg, exportSweepSvg, type SweepFigureOptions } from '../node/export/figure.js';
import { caveatsOf } from '../node/export/printed-table.js';
import { exportRunCsv, refuseOwnLog } from '../node/export/run-csv.js';
import { exportRunIoh } from '../node/export/run-ioh.js';
import { exportAnswer, exportEvaluations, exportFront, exportTop } from '../node/export/run-results.js';
import { exportSweepFolder, SWEEP_EXPORT_FORMATS, type SweepExportFormat } from '../node/export/sweep.js';
import { readLog } from '../node/log/reader.js';
import { PLAN_FILE, type SweepResults } from '../node/messages/sweep.js';
import { readSweep } from '../node/sweep/store.js';
import { frontAt } from '../records/fronts.js';
import { UsageError } from '../space/usage-error.js';
import { displayPath } from './errors.js';
import { tell } from './terminal.js';

const RESULT_FORMATS = ['evaluations', 'top', 'front', ...ANSWER_FORMS] as const;
type ResultFormat = (typeof RESULT_FORMATS)[number];
type Format = SweepExportFormat | ResultFormat | 'svg';

interface Flags extends Omit<SweepFigureOptions, 'cells' | 'picks'> {
  format?: Format;
  out: string;
  cell?: string[];
  pick?: Record<string, string>;
}

const SWEEP_FIGURE_FLAGS = { problem: '--problem', cell: '--cell', pick: '--pick' };
const FIGURE_FLAGS = { chart: '--chart', logAxis: '--log-axis', ...SWEEP_FIGURE_FLAGS };

const THINNED_NOTE = 'The front has more members than a run keeps, so these are thinned evenly.';
const BALANCED_NOTE = 'This is the balanced member of the front. For all of it, use --format front.';

const FORMAT_BY_ENDING: Partial<Record<string, Format>> = {
  '.md': 'markdown',
  '.markdown': 'markdown',
  '.tex': 'latex',
  '.svg': 'svg',
  '.csv': 'csv',
  '.txt': 'csv',
  '': 'csv',
};
const PICTURE_ENDING = /^\.(png|pdf|eps|jpe?g|gif|webp|tiff?)$/;

export function addExportCommand(program: Command): void {
  program
    .command('export')
    .description('Write a run log or a sweep in another format, or draw one of its charts')
    .argument('<source>', 'a log file, or the folder of a sweep')
    .addOption(
      new Option(
        '--format <format>',
        'Unless given: csv for .csv, markdown for .md, latex for .tex, svg for .svg',
      ).choices([...SWEEP_EXPORT_FORMATS, ...RESULT_FORMATS, 'svg']),
    )
    .requiredOption('--out <path>', 'The file to write, or for ioh the folder to add to')
    .option('--chart <name>', 'Which chart to draw as svg; a wrong name lists them')
    .option('--log-axis', 'Draw evaluations on a logarithmic axis')
    .option('--no-log-axis', 'Draw them on a linear axis')
    .option('--problem <name>', 'Draw one problem of a sweep')
    .option(
      '--cell <name>',
      'Draw this cell’s curve; give it once for each',
      (name, names: string[] = []) => [...names, name],
    )
    .option('--pick <menu=value>', 'Choose from a menu of the chart in the sweep view', addPick)
    .option('--force', 'Replace what is there, even if it was edited or is no export')
    .action(async (source: string, flags: Flags) => {
      const { out, format = formatOf(out), cell: cells, pick: picks } = flags;
      if (format !== 'svg')
        refuseFlags(flags, FIGURE_FLAGS, `a figure, and the format is ${format}. End --out in .svg`);
      if (existsSync(source) && !isSweep(source))
        refuseFlags(flags, SWEEP_FIGURE_FLAGS, `a sweep, and ${source} is not one`);
      const options = { ...flags, cells, picks };
      await (isSweep(source) ? exportFolder : exportLog)(source, format, out, options);
      tell(`Wrote ${displayPath(out)}`);
    });
}

function formatOf(out: string): Format {
  const ending = extname(out).toLowerCase();
  const format = FORMAT_BY_ENDING[ending];
  if (format) return format;
  throw new UsageError(
    PICTURE_ENDING.test(ending)
      ? `pbil export draws no ${ending} picture. End --out in .svg, or save a PNG from the editor.`
      : `No format ends in ${ending}. End --out in .csv, .md, .tex or .svg, or give --format.`,
  );
}

function addPick(text: string, picks: Record<string, string> = {}): Record<string, string> {
  const [menu, ...value] = text.split('=');
  return { ...picks, [menu]: value.join('=') };
}

function refuseFlags(flags: Flags, refused: Record<string, string>, purpose: string): void {
  const given = Object.keys(refused).find((key) => key in flags);
  if (given) throw new UsageError(`${refused[given]} is for ${purpose}.`);
}

function isOfResult(format: Format): format is ResultFormat {
  return RESULT_FORMATS.some((each) => each === format);
}

function isSweep(path: string): boolean {
  return basename(path) === PLAN_FILE || statSync(path, { throwIfNoEntry: false })?.isDirectory() === true;
}

async function exportFolder(
  folder: string,
  format: Format,
  out: string,
  options: SweepFigureOptions,
): Promise<void> {
  if (isOfResult(format))
    throw new UsageError(`The ${format} format needs the log of a run, and ${folder} is a sweep.`);
  const results = await (format === 'svg'
    ? drawSweep(folder, out, options)
    : exportSweepFolder(folder, format, out, options));
  for (const caveat of [...caveatsOf(results), ...results.mismatches]) tell(`warning: ${caveat}`);
}

async function drawSweep(folder: string, out: string, options: SweepFigureOptions): Promise<SweepResults> {
  const results = await readSweep(folder);
  const leftOut = await exportSweepSvg(results, out, options);
  if (leftOut.length > 0 && !options.cells)
    tell(
      `note: Charts of curves leave out ${countOf(leftOut.length, 'cell')}. Choose those to draw with --cell.`,
    );
  return results;
}

async function exportLog(
  log: string,
  format: Format,
  out: string,
  options: SweepFigureOptions,
): Promise<void> {
  if (format === 'front' && extname(out).toLowerCase() === '.svg')
    return exportRunSvg(log, out, { ...options, chart: 'front' });
  if (isOfResult(format)) {
    refuseOwnLog(log, out);
    const state = await readLog(log);
    if (format === 'top') return exportTop(state, out, options);
    if (format === 'front') {
      await exportFront(state, out, options);
      if (frontAt(state)?.thinned) tell(`note: ${THINNED_NOTE}`);
      return;
    }
    if (format !== 'evaluations') {
      await exportAnswer(state, format, out, options);
      if (state.start.objectives) tell(`note: ${BALANCED_NOTE}`);
      return;
    }
    await exportEvaluations(state, out, options);
    return tell(describeKept(state));
  }
  if (format === 'svg') return exportRunSvg(log, out, options);
  if (format === 'ioh') return exportRunIoh(log, out, options);
  if (format !== 'csv')
    throw new UsageError(
      `The ${format} format needs the folder of a sweep, and ${log} is not one. A log exports as csv or ioh, a chart as svg, its evaluations as evaluations, its ten best as top, its front as front, and its answer as names, json or bits.`,
    );
  await exportRunCsv(log, out, options);
}
