// `pbil-lab/node`: what needs files, processes or threads.
export type { Changes, PlannedChanges } from './algorithms/changes.js';
export { resultOf } from './format/result.js';
export type { RunState } from './records/state.js';
export { AnalysisSession, type AskHooks } from './node/analysis/session.js';
export {
  exportRunSvg,
  exportSweepSvg,
  type FigureOptions,
  type SweepFigureOptions,
} from './node/export/figure.js';
export { exportRunCsv } from './node/export/run-csv.js';
export { exportRunIoh } from './node/export/run-ioh.js';
export { exportFront } from './node/export/run-results.js';
export { exportSweep, type SweepExportFormat } from './node/export/sweep.js';
export { copyLog, saveState } from './node/log/copy.js';
export { readLog } from './node/log/reader.js';
export type { LogPlace, RunMessage, RunRequest } from './node/messages/run.js';
export type { Pace } from './protocol/run.js';
export { FailureError } from './node/compile/program.js';
export { type FileRunHooks, type FileRunResult, resumeFile, runFile } from './node/run/run-file.js';
export { type RunHandle, startRun } from './node/run/run.js';
export { program } from './node/served/served-program.js';
export type { SweepMessage, SweepPlan, SweepRequest, SweepResults } from './node/messages/sweep.js';
export { estimateSweep } from './node/sweep/estimate.js';
export { readSweep } from './node/sweep/store.js';
export { sweepFile, type SweepHooks, type SweepOutcome } from './node/sweep/sweep-file.js';
export { type ResumeRequest, resumeRun } from './node/run/resume.js';
export { askLog, type AskRequest, type AskResult, tellLog, type TellRequest } from './node/run/outside.js';
export { type AskedSolution, waitingOf } from './records/outside.js';
