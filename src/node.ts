// `pbil-lab/node`: what needs files, processes or threads.
export { resultOf } from './runlog/result.js';
export type { RunState } from './runlog/state.js';
export { AnalysisSession, type AskHooks } from './runner/analysis-session.js';
export { exportRunCsv } from './runner/export/run-csv.js';
export { exportRunIoh } from './runner/export/run-ioh.js';
export { exportSweep, type SweepExportFormat } from './runner/export/sweep.js';
export { copyLog, saveState } from './runner/log-copy.js';
export { readLog } from './runner/log-reader.js';
export type { LogPlace, Pace, RunMessage, RunRequest } from './runner/messages.js';
export { FailureError } from './runner/program.js';
export { type FileRunHooks, type FileRunResult, resumeFile, runFile } from './runner/run-file.js';
export { type RunHandle, startRun } from './runner/run.js';
export type { SweepMessage, SweepPlan, SweepRequest, SweepResults } from './runner/sweep/messages.js';
export { readSweep } from './runner/sweep/store.js';
export { sweepFile, type SweepHooks, type SweepOutcome } from './runner/sweep/sweep-file.js';
export { type ResumeRequest, resumeRun } from './runner/resume.js';
