import { statSync } from 'node:fs';
import { basename, extname } from 'node:path';
import { type Command, Option } from 'commander';
import { UsageError } from '../engine/usage-error.js';
import { exportRunCsv } from '../runner/export/run-csv.js';
import { caveatsOf } from '../runner/export/completeness.js';
import { exportRunIoh } from '../runner/export/run-ioh.js';
import { exportSweepFolder, SWEEP_EXPORT_FORMATS, type SweepExportFormat } from '../runner/export/sweep.js';
import { PLAN_FILE } from '../runner/sweep/messages.js';
import { displayPath } from './errors.js';
import { tell } from './terminal.js';

const FORMAT_BY_ENDING: Partial<Record<string, SweepExportFormat>> = { '.md': 'markdown', '.tex': 'latex' };

export function addExportCommand(program: Command): void {
  program
    .command('export')
    .description('Write a run log or a sweep in another format')
    .argument('<source>', 'a log file, or the folder of a sweep')
    .addOption(
      new Option('--format <format>', 'Unless given: markdown for .md, latex for .tex, else csv').choices(
        SWEEP_EXPORT_FORMATS,
      ),
    )
    .requiredOption('--out <path>', 'The file to write, or the folder for ioh')
    .action(async (source: string, flags: { format?: SweepExportFormat; out: string }) => {
      const { out, format = FORMAT_BY_ENDING[extname(out).toLowerCase()] ?? 'csv' } = flags;
      await (isSweep(source) ? exportFolder : exportLog)(source, format, out);
      tell(`Wrote ${displayPath(out)}`);
    });
}

function isSweep(path: string): boolean {
  return basename(path) === PLAN_FILE || statSync(path, { throwIfNoEntry: false })?.isDirectory() === true;
}

async function exportFolder(folder: string, format: SweepExportFormat, out: string): Promise<void> {
  const results = await exportSweepFolder(folder, format, out);
  for (const caveat of [...caveatsOf(results), ...results.mismatches]) tell(`warning: ${caveat}`);
}

async function exportLog(log: string, format: SweepExportFormat, out: string): Promise<void> {
  if (format === 'ioh') return exportRunIoh(log, out);
  if (format !== 'csv')
    throw new UsageError(
      `The ${format} format needs the folder of a sweep, and ${log} is not one. A log exports as csv or ioh.`,
    );
  await exportRunCsv(log, out);
}
