import * as vscode from 'vscode';
import type { FitnessSource } from '../../node/messages/run.js';
import type { SweepPlan, SweepResults } from '../../node/messages/sweep.js';
import { changesSinceTrial } from '../../node/sweep/repeat.js';
import type { RunRecipe } from '../../records/events.js';
import { problemOf, type Trial } from '../../records/sweep.js';
import { trialSeeds } from '../../search/trial-seed.js';
import { confirm } from '../editor/confirm.js';
import { revealLocation } from '../editor/find-file.js';
import { notifyOfMistake } from '../notify.js';
import { launch } from '../runs/launch.js';
import { showStarted } from '../runs/outcome.js';
import { sourceToRepeat } from '../runs/source-to-repeat.js';
import type { Services } from '../services.js';
import { mayRunCode } from '../trust.js';
import type { OpenSweep } from './open-sweep.js';

interface TrialName {
  cell: number;
  trial: number;
}

/** Repeats a trial from its seed as a run, which records what a sweep leaves out. */
export async function openTrial(
  services: Services,
  { results, uri, document }: OpenSweep,
  { cell, trial }: TrialName,
): Promise<void> {
  const source =
    results && mayRunCode() && (await sourceToRepeat(recipeOf(results.plan, cell, trial), uri, document));
  if (!source) return;
  const stored = results.trials.find((each) => each.cell === cell && each.trial === trial);
  if (stored && !(await mayRepeat(source, results, stored))) return;
  const { started, refused } = await launch(services, source);
  if (refused) notifyOfMistake(refused.message);
  if (started) await showStarted(started);
}

/** Asks first if the run would not be the trial. */
async function mayRepeat(source: FitnessSource, results: SweepResults, trial: Trial): Promise<boolean> {
  const changes = await vscode.window.withProgress(
    { location: vscode.ProgressLocation.Notification, title: 'Checking the trial…', cancellable: true },
    (_progress, token) => {
      const checking = new AbortController();
      token.onCancellationRequested(() => checking.abort());
      return changesSinceTrial(source, results, trial, checking.signal).catch(() => undefined);
    },
  );
  if (!changes) return false;
  return (
    changes.length === 0 || confirm('This run may not repeat the trial.', changes.join(' '), 'Run Anyway')
  );
}

export async function revealFailure({ results, uri, document }: OpenSweep, name: TrialName): Promise<void> {
  const failed = results?.trials.find(({ cell, trial }) => cell === name.cell && trial === name.trial);
  if (results) await revealLocation(failed?.failure?.location, { code: results.plan, log: uri, document });
}

/** One trial as a run of its own. Its file is relative to the plan, as a run's is to its log. */
function recipeOf(plan: SweepPlan, cell: number, trial: number): RunRecipe {
  const { file, source, imports, fingerprint } = plan;
  const { goal, objectives } = problemOf(plan, plan.cells[cell]);
  const { problem, bits, options, name } = plan.cells[cell];
  const seed = trialSeeds(plan.seed, name)(trial);
  return {
    file,
    source,
    imports,
    fingerprint,
    problem,
    goal,
    objectives,
    bits,
    options: { ...options, seed },
  };
}
