import type * as vscode from 'vscode';
import type { FailureDiagnostics } from './editor/diagnostics.js';
import type { Jobs } from './runs/jobs.js';
import type { LogFolders } from './runs/log-folders.js';
import type { RunOutput } from './runs/output.js';
import type { Runs } from './runs/runs.js';
import type { SpeedLimit } from './settings.js';
import type { Sweeps } from './sweep/open-sweep.js';

/** The state of one window, which commands and views share. */
export interface Services {
  extensionUri: vscode.Uri;
  /** It outlives the window. */
  memory: vscode.Memento;
  jobs: Jobs;
  runs: Runs;
  sweeps: Sweeps;
  logFolders: LogFolders;
  speedLimit: SpeedLimit;
  output: RunOutput;
  diagnostics: FailureDiagnostics;
}
