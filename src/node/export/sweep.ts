import { createHash } from 'node:crypto';
import { summarizeSweep } from '../../format/sweep-summary.js';
import { toJson } from '../../records/json.js';
import type { TrialOutcome } from '../../records/sweep.js';
import { quote, UsageError } from '../../space/usage-error.js';
import { jointCurvesOf } from '../../statistics/joint-curves.js';
import type { JointCurves } from '../../statistics/summary.js';
import { hasFronts } from '../../statistics/trial-volumes.js';
import { outcomeOf } from '../../statistics/trials.js';
import type { SweepResults } from '../messages/sweep.js';
import { readJointCurves } from '../sweep/joint-curves.js';
import { readSweep, readSweepKeeping } from '../sweep/store.js';
import { maskSecrets, withoutSecrets } from '../system/secrets.js';
import { type ExportOptions, writeExportFile } from './destination.js';
import { addToIohFolder } from './ioh-folder.js';
import { toLatex } from './latex.js';
import { toMarkdown } from './markdown.js';
import { printedTables } from './printed-table.js';
import { ecdfCsv, ranksCsv, tableCsv, trialsCsv } from './sweep-csv.js';
import { sweepIohFiles } from './sweep-ioh.js';

export const SWEEP_EXPORT_FORMATS = ['csv', 'trials', 'markdown', 'latex', 'ranks', 'ecdf', 'ioh'] as const;
export type SweepExportFormat = (typeof SWEEP_EXPORT_FORMATS)[number];

type TableFormat = Exclude<SweepExportFormat, 'trials' | 'ioh'>;

const TABLES: Record<TableFormat, (results: SweepResults<TrialOutcome>, curves?: JointCurves) => string> = {
  csv: tableCsv,
  markdown: (results, curves) => toMarkdown(printedTables(results, curves)),
  latex: (results, curves) => toLatex(printedTables(results, curves)),
  ranks: ranksCsv,
  ecdf: ecdfCsv,
};

const isTable = (format: SweepExportFormat): format is TableFormat => Object.hasOwn(TABLES, format);

/** Mean ranks and the joint ECDF need several problems with finished trials, and IOHprofiler one objective. */
export function canExport(results: SweepResults, format: SweepExportFormat): boolean {
  if (format === 'ioh') return !hasFronts(results.plan);
  if (format !== 'ranks' && format !== 'ecdf') return true;
  const { plan, trials } = results;
  if ((plan.problems?.length ?? 1) === 1) return false;
  return (format === 'ranks' ? summarizeSweep(results).overall : jointCurvesOf(plan, trials)) !== undefined;
}

/** `ioh` adds to a folder, and the others write a file. Unless forced, it replaces nothing but an unchanged export. */
export async function exportSweep(
  given: SweepResults,
  format: SweepExportFormat,
  outPath: string,
  options?: ExportOptions,
): Promise<void> {
  const results = withoutSecrets(given);
  if (isTable(format)) {
    const curves = format === 'csv' ? undefined : jointCurvesOf(results.plan, results.trials);
    return writeExportFile(outPath, TABLES[format](results, curves), options);
  }
  if (format === 'trials') return writeExportFile(outPath, trialsCsv(results), options);
  if (format === 'ioh') return addToIohFolder(outPath, identityOf(results), sweepIohFiles(results), options);
  throw new UsageError(`The format must be one of ${SWEEP_EXPORT_FORMATS.join(', ')}, not ${quote(format)}.`);
}

/** The same file can be another problem in another environment, which its digest or its witnesses tell. */
function identityOf({ plan }: SweepResults): string {
  return createHash('sha256')
    .update(toJson([plan.digest, plan.witnesses]))
    .digest('hex');
}

/** The same from a sweep's folder. For a table of one problem it holds only the trials' outcomes. */
export async function exportSweepFolder(
  folder: string,
  format: SweepExportFormat,
  outPath: string,
  options?: ExportOptions,
): Promise<SweepResults<TrialOutcome>> {
  if (isTable(format)) {
    const outcomes = await readSweepKeeping(folder, outcomeOf);
    const curves = format === 'csv' ? undefined : await readJointCurves(outcomes);
    await writeExportFile(outPath, TABLES[format](withoutSecrets(outcomes), maskSecrets(curves)), options);
    return outcomes;
  }
  const results = await readSweep(folder);
  await exportSweep(results, format, outPath, options);
  return results;
}
