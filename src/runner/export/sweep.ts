import { quote, UsageError } from '../../engine/usage-error.js';
import type { SweepResults } from '../sweep/messages.js';
import { writeExportFile, writeExportFolder } from './destination.js';
import { toLatex } from './latex.js';
import { toMarkdown } from './markdown.js';
import { printedTable } from './printed-table.js';
import { tableCsv, trialsCsv } from './sweep-csv.js';
import { sweepIohFiles } from './sweep-ioh.js';

export const SWEEP_EXPORT_FORMATS = ['csv', 'trials', 'markdown', 'latex', 'ioh'] as const;
export type SweepExportFormat = (typeof SWEEP_EXPORT_FORMATS)[number];

/** `ioh` writes a folder, and the others a file. Rejects rather than replace anything but an earlier export. */
export async function exportSweep(
  results: SweepResults,
  format: SweepExportFormat,
  outPath: string,
): Promise<void> {
  switch (format) {
    case 'csv':
      return writeExportFile(outPath, tableCsv(results));
    case 'trials':
      return writeExportFile(outPath, trialsCsv(results));
    case 'markdown':
      return writeExportFile(outPath, toMarkdown(printedTable(results)));
    case 'latex':
      return writeExportFile(outPath, toLatex(printedTable(results)));
    case 'ioh':
      return writeExportFolder(outPath, sweepIohFiles(results));
    default:
      throw new UsageError(
        `The format must be one of ${SWEEP_EXPORT_FORMATS.join(', ')}, not ${quote(format)}.`,
      );
  }
}
