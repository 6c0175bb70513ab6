import { basename, dirname } from 'node:path';
import * as vscode from 'vscode';
import { FailureError } from '../../node/compile/program.js';
import type { SweepRequest } from '../../node/messages/sweep.js';
import type { Failure } from '../../records/events.js';
import { confirm } from '../editor/confirm.js';
import { documentToRun, pathOf, sourceOf } from '../editor/documents.js';
import { documentToRepeat } from '../editor/find-file.js';
import { addMissingExports } from '../editor/missing-exports.js';
import { reportRefusal } from '../runs/outcome.js';
import type { Services } from '../services.js';
import { launchSweep } from '../sweep/launch.js';
import { offerComparisons } from '../sweep/offer.js';
import type { OpenSweep } from '../sweep/open-sweep.js';
import { mayRunCode } from '../trust.js';
import { activeSweep } from '../view/tabs.js';

type Placement = Pick<SweepRequest, 'out' | 'fallback' | 'trials' | 'fresh' | 'acceptChanges' | 'options'>;

/** Sweeps `file` or the current file; in a sweep's view, that sweep's file. Resolves to the plan once it is shown. */
export async function runSweep(services: Services, file?: vscode.Uri): Promise<vscode.Uri | undefined> {
  const plan = file ?? activeSweep();
  const shown = plan && services.sweeps.get(plan);
  const document = await (shown ? documentOf(shown) : documentToRun(file, 'run its sweep'));
  if (!document) return undefined;
  return sweepDocument(services, document, { out: defaultOut(services, document) });
}

/** Runs the missing and failed trials into the sweep's own folder, up to `trials` a cell; or with `fresh` all into a new one. */
export async function repeatSweep(
  services: Services,
  sweep: OpenSweep,
  { fresh, trials }: Pick<Placement, 'fresh' | 'trials'>,
): Promise<void> {
  const document = await documentOf(sweep);
  if (!document) return;
  const out = fresh ? defaultOut(services, document) : { path: dirname(sweep.uri.fsPath) };
  const plan = sweep.results?.plan;
  await sweepDocument(services, document, {
    out,
    fresh,
    trials: trials ?? plan?.trials,
    options: { seed: plan?.seed },
    fallback: plan?.ready,
  });
}

function defaultOut({ logFolders }: Services, document: vscode.TextDocument): Placement['out'] {
  return { parent: logFolders.forFile(pathOf(document)) };
}

async function documentOf({ document, results, uri }: OpenSweep): Promise<vscode.TextDocument | undefined> {
  if (!results) return document?.isClosed ? undefined : document;
  return documentToRepeat({ code: results.plan, log: uri, document });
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
  let { failure } = refused;
  if (refused.noSweep && !placement.fallback) {
    try {
      const fallback = await offerComparisons(document);
      return fallback && (await sweepDocument(services, document, { ...placement, fallback }, mayAsk));
    } catch (error) {
      if (!(error instanceof FailureError)) throw error;
      failure = error.failure;
    }
  }
  if (failure.obstacle) {
    const change = await offerWayOn(services, document, failure, placement);
    return change && sweepDocument(services, document, { ...placement, ...change }, mayAsk);
  }
  const { missing } = failure;
  if (missing && mayAsk && (await addMissingExports(document, missing)))
    return sweepDocument(services, document, placement, false);
  reportRefusal(services, document, failure);
  return undefined;
}

/** For stored trials that cannot simply be reused. Resolves to what the user chose, if anything. */
async function offerWayOn(
  services: Services,
  document: vscode.TextDocument,
  { obstacle, message }: Failure,
  { out }: Placement,
): Promise<Partial<Placement> | undefined> {
  const name = basename(document.fileName);
  const anew = { out: defaultOut(services, document), acceptChanges: false, fresh: 'parent' in out };
  if (obstacle === 'edited') {
    const detail = `${message}\n\nThe stored strings that were scored again score the same; others may not. Going on keeps the finished trials, though they did not run with these changes. The view and every export will say so.`;
    const answer = await vscode.window.showWarningMessage(
      `${name} or its inputs have changed since this sweep began.`,
      { modal: true, detail },
      'Start a New Sweep',
      'Go On',
    );
    return answer && (answer === 'Go On' ? { acceptChanges: true } : anew);
  }
  return (await confirm(`This sweep of ${name} cannot go on.`, message, 'Start a New Sweep'))
    ? anew
    : undefined;
}
