import * as vscode from 'vscode';
import { step, stop, togglePause } from './commands/control.js';
import { runFile } from './commands/run.js';
import { saveLog } from './commands/save-log.js';
import { showRun } from './commands/show-run.js';
import { FailureDiagnostics } from './editor/diagnostics.js';
import { registerRunButtons } from './editor/run-buttons.js';
import { registerStatusBar } from './editor/status-bar.js';
import { Jobs } from './runs/jobs.js';
import { LogFolders } from './runs/log-folders.js';
import { RunOutput } from './runs/output.js';
import { Runs } from './runs/runs.js';
import type { Services } from './services.js';
import { SpeedLimit } from './settings.js';
import { registerRunEditor } from './view/run-editor.js';

/** Each takes the file or the log to act on; without one it finds its own. */
const COMMANDS: Record<string, (services: Services, target?: vscode.Uri) => Promise<unknown>> = {
  'pbil.run': runFile,
  'pbil.stop': stop,
  'pbil.pause': togglePause,
  'pbil.step': step,
  'pbil.saveLog': saveLog,
  'pbil.showRun': showRun,
};

const jobs = new Jobs();

/** The services are returned for the editor tests; they are no stable interface. */
export function activate(context: vscode.ExtensionContext): Services {
  const disposables = {
    runs: new Runs(),
    speedLimit: new SpeedLimit(),
    output: new RunOutput(),
    diagnostics: new FailureDiagnostics(),
  };
  const services: Services = { ...disposables, jobs, logFolders: new LogFolders(context.globalStorageUri) };
  context.subscriptions.push(
    ...Object.values(disposables),
    ...Object.entries(COMMANDS).map(([id, command]) =>
      vscode.commands.registerCommand(id, (target: unknown) =>
        command(services, target instanceof vscode.Uri ? target : undefined),
      ),
    ),
    registerRunEditor(services, context.extensionUri),
    registerRunButtons(),
    registerStatusBar(services),
  );
  return services;
}

/** Lets each live run write its end record before the window goes. */
export function deactivate(): Promise<void> {
  return jobs.interruptAll();
}
