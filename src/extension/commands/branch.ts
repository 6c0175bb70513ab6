import * as vscode from 'vscode';
import { notifyOfMistake } from '../notify.js';
import { launch } from '../runs/launch.js';
import { showStarted } from '../runs/outcome.js';
import type { Run } from '../runs/run.js';
import { sourceToRepeat } from '../runs/source-to-repeat.js';
import type { Services } from '../services.js';
import { mayRunCode } from '../trust.js';

/** Repeats a run with its changes up to `at` evaluations, as a new run that pauses there, beside the first. */
export async function branchFrom(
  services: Services,
  { state, uri, document }: Run,
  at: number,
): Promise<void> {
  const source =
    state &&
    mayRunCode() &&
    (await sourceToRepeat({ ...state.start, history: state.history }, uri, document));
  if (!source) return;
  const steering = state.steering?.filter(({ evaluations }) => evaluations <= at);
  const { started, refused } = await launch(
    services,
    { ...source, steering, pace: { paused: true }, paceFrom: at },
    { document: source.document },
  );
  if (refused) notifyOfMistake(refused.message);
  if (started) await showStarted(started, vscode.ViewColumn.Beside);
}
