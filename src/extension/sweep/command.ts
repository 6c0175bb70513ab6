import { basename, dirname } from 'node:path';
import * as vscode from 'vscode';
import { fitnessFileOf } from '../../runner/log-writer.js';
import type { SweepRequest } from '../../runner/sweep/messages.js';
import { documentToRun, findDocument, pathOf, sourceOf } from '../editor/documents.js';
import { addMissingExports } from '../editor/missing-exports.js';
import { notify } from '../notify.js';
import { reportRefusal } from '../runs/outcome.js';
import type { Services } from '../services.js';
import { mayRunCode } from '../trust.js';
import { activeSweep } from '../view/tabs.js';
import { launchSweep } from './launch.js';
import type { OpenSweep } from './open-sweep.js';

type Placement = Pick<SweepRequest, 'out' | 'fallback'>;

/** Documents whose user has taken the ready comparison, and is not asked again. */
const compared = new WeakSet<vscode.TextDocument>();

/** Sweeps `file` or the current file; in a sweep's view, that sweep's file. Resolves to the plan once it is shown. */
export async function runSweep(services: Services, file?: vscode.Uri): Promise<vscode.Uri | undefined> {
  const plan = file ?? activeSweep();
  const shown = plan && services.sweeps.get(plan);
  const document = await (shown ? documentOf(shown) : documentToRun(file, 'run its sweep'));
  if (!document) return undefined;
  const out = { parent: services.logFolders.forFile(pathOf(document)) };
  return sweepDocument(services, document, {
    out,
    fallback: compared.has(document) ? 'cumulation' : undefined,
  });
}

/** Runs the missing trials into the sweep's own folder. The runner refuses if the file has changed. */
export async function finishSweep(services: Services, sweep: OpenSweep): Promise<void> {
  const document = await documentOf(sweep);
  const out = { path: dirname(sweep.uri.fsPath) };
  if (document) await sweepDocument(services, document, { out, fallback: 'cumulation' });
}

async function documentOf({ document, results }: OpenSweep): Promise<vscode.TextDocument | undefined> {
  if (!results) return document?.isClosed ? undefined : document;
  const file = fitnessFileOf(results.plan, results.planPath);
  const found = await findDocument(file, results.plan.source, document);
  if (!found) notify('warning', `${basename(file)} is no longer there.`);
  return found;
}

async function sweepDocument(
  services: Services,
  document: vscode.TextDocument,
  placement: Placement,
  mayAsk = true,
): Promise<vscode.Uri | undefined> {
  if (!mayRunCode()) return undefined;
  services.diagnostics.clear();
  const { plan, refused } = await launchSweep(services, document, { ...sourceOf(document), ...placement });
  if (!refused) return plan;
  if (refused.noSweep && !placement.fallback) {
    if (!(await offerComparison(document))) return undefined;
    compared.add(document);
    return sweepDocument(services, document, { ...placement, fallback: 'cumulation' }, mayAsk);
  }
  const { missing } = refused.failure;
  if (missing && mayAsk && (await addMissingExports(document, missing)))
    return sweepDocument(services, document, placement, false);
  reportRefusal(services, document, refused.failure);
  return undefined;
}

async function offerComparison(document: vscode.TextDocument): Promise<boolean> {
  const offer = { label: 'Compare cumulation on and off', description: 'over several learning rates' };
  const taken = await vscode.window.showQuickPick([offer], {
    title: `${basename(document.fileName)} exports no sweep`,
    placeHolder: 'Run a ready comparison, or press Escape and export a sweep of your own',
    ignoreFocusOut: true,
  });
  return taken !== undefined;
}
