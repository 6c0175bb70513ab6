import { basename } from 'node:path';
import * as vscode from 'vscode';
import { countOf, formatCount } from '../../format/wording.js';
import type { SweepMessage, SweepRequest } from '../../node/messages/sweep.js';
import type { Trial } from '../../records/sweep.js';
import { notify } from '../notify.js';
import type { Services } from '../services.js';
import { noteBeginning, showSlowLoad } from '../view/loading.js';
import { isOpen, showRunView } from '../view/tabs.js';
import { SweepJob } from './job.js';
import type { SweepHold } from './open-sweep.js';

/** Neither is there when the job was stopped while it loaded the file. */
interface SweepLaunch {
  plan?: vscode.Uri;
  refused?: Extract<SweepMessage, { type: 'refused' }>;
}

/** Starts a job, and resolves once its sweep is on screen or has been refused. */
export function launchSweep(
  { jobs, sweeps, output, diagnostics, extensionUri }: Services,
  document: vscode.TextDocument,
  request: SweepRequest,
): Promise<SweepLaunch> {
  return new Promise((resolve) => {
    let hold: SweepHold | undefined;
    let shown: Promise<void> | undefined;
    let error: string | undefined;
    const markedLines = new Set<string>();

    const markFailures = (trials: Trial[]): void => {
      for (const { failure } of trials) {
        const line = `${failure?.location?.file}:${failure?.location?.line}`;
        if (!failure || markedLines.has(line)) continue;
        markedLines.add(line);
        diagnostics.report(document, failure);
      }
    };

    const receive = (message: SweepMessage): void => {
      switch (message.type) {
        case 'output':
          return output.print(job, message.text);
        case 'refused':
          if (!message.noSweep) output.note(job, message.failure.message);
          return resolve(job.wasStopped ? {} : { refused: message });
        case 'planned': {
          const plan = vscode.Uri.file(message.results.planPath);
          if (sweeps.get(plan)?.job) job.stop();
          else {
            job.plan = plan;
            hold = sweeps.hold(plan);
            hold.sweep.begin(job, message.results, document);
            output.note(job, `Sweep ${vscode.workspace.asRelativePath(plan)}`);
          }
          if (message.passedOver) {
            const { folder, reason } = message.passedOver;
            notify('info', `This is a new sweep. ${basename(folder)} is not reused, since ${reason}.`);
          }
          markFailures(message.results.trials);
          shown = showRunView(plan);
          return resolve(shown.then(() => ({ plan })));
        }
        case 'trials':
          markFailures(message.trials);
          return hold?.sweep.advance(message.trials);
        case 'progress':
          return hold?.sweep.advance();
        case 'end':
          error = message.error;
      }
    };

    const isReplaced = noteBeginning('sweep', document);
    const onSlowLoad = showSlowLoad(
      extensionUri,
      request.file,
      () => job.stop(),
      () => !hold && isReplaced(),
    );
    const job: SweepJob = new SweepJob({ ...request, onSlowLoad }, receive);
    jobs.add(job);
    void job.done.then(async () => {
      resolve({});
      if (!hold) return;
      const { sweep } = hold;
      await Promise.allSettled([sweep.finish(error), shown]);
      const count = countOf(sweep.results?.trials.length ?? 0, 'trial');
      const summary =
        error ??
        `The sweep ${job.wasStopped ? 'stopped' : 'finished'} with ${count}, ${formatCount(sweep.reused ?? 0)} of them reused.`;
      output.note(job, summary);
      if (!isOpen(sweep.uri))
        notify(error ? 'error' : 'info', `${job.name}: ${summary}`, {
          'Show Sweep': () => showRunView(sweep.uri),
        });
      hold.dispose();
    });
  });
}
