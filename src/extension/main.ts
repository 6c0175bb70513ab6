import * as vscode from 'vscode';
import { choosePythonWith } from '../node/process/job.js';
import { oncePerClick } from './clicks.js';
import { compareCumulation, compareRuns } from './commands/compare.js';
import { step, stop, togglePause } from './commands/control.js';
import { debugFile } from './commands/debug.js';
import { deleteRuns } from './commands/delete-runs.js';
import { exportView } from './commands/export.js';
import { registerLandscape } from './commands/landscape.js';
import { openManual } from './commands/manual.js';
import { registerNewFile } from './commands/new-file.js';
import { openSavedSource, registerSavedSources } from './commands/open-source.js';
import { registerRerunOnSave } from './commands/rerun-on-save.js';
import { resume } from './commands/resume.js';
import { continueFrom, rerun, runFile, showRun } from './commands/run.js';
import { saveLog } from './commands/save-log.js';
import { scoreByHand } from './commands/score-by-hand.js';
import { runSweep } from './commands/sweep.js';
import { writeTypes } from './commands/write-types.js';
import { registerCompareEditor } from './compare/compare-editor.js';
import { FailureDiagnostics } from './editor/diagnostics.js';
import { registerRunButtons } from './editor/fitness-editors.js';
import { registerMoves } from './editor/moves.js';
import { registerStatusBar } from './editor/status-bar.js';
import { registerTypeOffer } from './editor/type-offer.js';
import { selectedPython } from './python.js';
import { registerHeadStart } from './runs/head-start.js';
import { Jobs } from './runs/jobs.js';
import { LogFolders } from './runs/log-folders.js';
import { RunOutput } from './runs/output.js';
import { registerLogRenames } from './runs/renames.js';
import { Runs } from './runs/runs.js';
import type { Services } from './services.js';
import { SpeedLimit } from './settings.js';
import { registerRunsView } from './sidebar/runs-view.js';
import { registerSweepEditor } from './sweep/editor.js';
import { Sweeps } from './sweep/open-sweep.js';
import { registerRunEditor } from './view/run-editor.js';
import { registerWalkthrough } from './walkthrough.js';

/** Each takes the file or the log to act on; without one it finds its own. A list adds all its selected rows. */
const COMMANDS: Record<
  string,
  (services: Services, target?: vscode.Uri, selection?: vscode.Uri[]) => Promise<unknown>
> = {
  'pbil.run': runFile,
  'pbil.debug': debugFile,
  'pbil.sweep': runSweep,
  'pbil.scoreByHand': scoreByHand,
  'pbil.stop': stop,
  'pbil.pause': togglePause,
  'pbil.step': step,
  'pbil.saveLog': saveLog,
  'pbil.export': exportView,
  'pbil.showRun': showRun,
  'pbil.rerun': rerun,
  'pbil.continue': continueFrom,
  'pbil.resume': resume,
  'pbil.compare': compareRuns,
  'pbil.compareCumulation': compareCumulation,
  'pbil.openSavedSource': openSavedSource,
  'pbil.deleteRun': deleteRuns,
  'pbil.writeTypes': writeTypes,
  'pbil.manual': openManual,
};

const jobs = new Jobs();

/** The services are returned for the editor tests; they are no stable interface. */
export function activate(context: vscode.ExtensionContext): Services {
  const disposables = {
    runs: new Runs(),
    sweeps: new Sweeps(),
    speedLimit: new SpeedLimit(),
    output: new RunOutput(),
    diagnostics: new FailureDiagnostics(),
  };
  const services: Services = {
    ...disposables,
    jobs,
    memory: context.workspaceState,
    extensionUri: context.extensionUri,
    logFolders: new LogFolders(context.globalStorageUri),
  };
  choosePythonWith(selectedPython);
  context.subscriptions.push(
    ...Object.values(disposables),
    ...Object.entries(COMMANDS).map(([id, command]) =>
      vscode.commands.registerCommand(
        id,
        oncePerClick((target, selection) =>
          command(
            services,
            target instanceof vscode.Uri ? target : undefined,
            Array.isArray(selection) ? selection.filter((row) => row instanceof vscode.Uri) : [],
          ),
        ),
      ),
    ),
    registerRunEditor(services, context.extensionUri),
    registerCompareEditor(services, context.extensionUri),
    registerSweepEditor(services, context.extensionUri),
    registerRunsView(services),
    registerSavedSources(services),
    registerRerunOnSave(services),
    registerLandscape(services, context.extensionUri),
    registerNewFile(services),
    registerWalkthrough(services),
    registerMoves(context.workspaceState),
    registerLogRenames(services.runs),
    registerRunButtons(),
    registerTypeOffer(),
    registerHeadStart(jobs),
    registerStatusBar(services),
  );
  return services;
}

/** Lets each live run write its end record before the window goes. */
export function deactivate(): Promise<void> {
  return jobs.interruptAll();
}
