import * as vscode from 'vscode';
import { parseOptions } from '../../algorithms/options.js';
import { formatCount, STOP_PHRASES } from '../../format/wording.js';
import { type Failure, LOG_FORMAT } from '../../records/events.js';
import type { RunState } from '../../records/state.js';
import { confirm } from '../editor/confirm.js';
import { pathOf, unsavedBuffers } from '../editor/documents.js';
import { findOrAsk } from '../editor/find-file.js';
import { messageOf, notify, notifyOfMistake } from '../notify.js';
import { launch, type ResumeChanges } from '../runs/launch.js';
import { reportEnd, showStarted } from '../runs/outcome.js';
import type { Run } from '../runs/run.js';
import { nameOf } from '../runs/summary.js';
import { askToSave } from '../runs/unsaved.js';
import type { Services } from '../services.js';
import { mayRunCode } from '../trust.js';
import { chooseLog } from './choose.js';

const BUDGETS = {
  maxEvaluations: 'evaluations in all',
  maxSeconds: 'seconds in all',
  maxStall: 'evaluations without an improvement',
};

const SAVED_SOURCE = 'Resume Saved Source';
const SAVED_SOURCE_CAVEAT = 'The log holds the code as it ran. Resume with it only if you trust the log.';

/** Between the request and the run's going live, so that a double click resumes once. */
const pending = new Set<Run>();

/** Continues a run in its own log and view. Resolves to the log once it is live again. */
export async function resume(services: Services, given?: vscode.Uri): Promise<vscode.Uri | undefined> {
  return resumeWith(services, given);
}

/** For a run that ended in a call that did not return. */
export async function resumeWithTimeout(
  services: Services,
  log: vscode.Uri,
): Promise<vscode.Uri | undefined> {
  const answer = await vscode.window.showInputBox({
    title: 'Resume With a Timeout',
    prompt: 'After how many seconds is a call given up? It is then skipped, as is any other call that fails.',
    ignoreFocusOut: true,
    validateInput(text) {
      try {
        return void parseOptions({ evaluationTimeout: Number(text) || text });
      } catch (error) {
        return messageOf(error);
      }
    },
  });
  if (answer === undefined) return undefined;
  return resumeWith(services, log, { evaluationTimeout: Number(answer), onFailure: 'skip' });
}

/** Follows a run that has just ended. */
export function offerSkipping(services: Services, { state, uri }: Run): void {
  const failure = state?.end?.failure;
  if (!failure?.skippable || state?.start.whyNotResumable) return;
  notifyOfMistake(`A call failed: ${failure.message}`, {
    'Resume and Skip Failures': () => resumeWith(services, uri, { onFailure: 'skip' }),
  });
}

async function resumeWith(
  services: Services,
  given?: vscode.Uri,
  options?: ResumeChanges['options'],
): Promise<vscode.Uri | undefined> {
  if (!mayRunCode()) return undefined;
  const log = await chooseLog(services, given, 'Resume which run?');
  if (!log) return undefined;
  return services.runs.use(log, async (run, state) => {
    if (run.liveness.live) return void notify('info', `${nameOf(run)} is still going.`);
    if (run.onlyInMemory) return askToSave(run, 'resume it');
    if (run.logError !== undefined) return resumeWith(services, run.savedCopy, options);
    if (state.start.format < LOG_FORMAT) return offerHistory(run, state);
    if (pending.has(run)) return undefined;
    pending.add(run);
    try {
      const origin = { code: state.start, log: run.uri, document: run.document };
      const found = await findOrAsk(origin, { action: SAVED_SOURCE, detail: SAVED_SOURCE_CAVEAT });
      if (found === 'saved') return await attempt(services, run, state, { options, savedSource: true });
      if (!found) return undefined;
      run.document = found;
      return await attempt(services, run, state, { options, file: pathOf(found) });
    } finally {
      pending.delete(run);
    }
  });
}

function offerHistory(run: Run, { start }: RunState): undefined {
  const message = `${nameOf(run)} was run by PBIL Lab ${start.version}, so it cannot be resumed. A new run can go on from its history.`;
  notify('info', message, {
    'Continue from This Result': () => vscode.commands.executeCommand('pbil.continue', run.uri),
  });
}

/** Each obstacle that the user clears leads to one more attempt. */
async function attempt(
  services: Services,
  run: Run,
  state: RunState,
  changes: ResumeChanges,
): Promise<vscode.Uri | undefined> {
  const file = changes.file ?? run.file ?? run.uri.fsPath;
  const document = changes.savedSource ? undefined : run.document;
  const { started, refused } = await launch(
    services,
    { file, buffers: unsavedBuffers() },
    {
      resume: { run, changes },
      onEnd: () => {
        reportEnd(services, document, run);
        offerSkipping(services, run);
      },
    },
  );
  if (started) services.diagnostics.clear();
  if (!refused) return started && showStarted(started);
  const reason = state.end?.stopReason;
  if (refused.obstacle === 'finished' && reason && reason in BUDGETS && !(reason in { ...changes.options })) {
    const budget = await askForBudget(state, reason as keyof typeof BUDGETS);
    return (
      budget && attempt(services, run, state, { ...changes, options: { ...changes.options, ...budget } })
    );
  }
  if (refused.obstacle === 'edited' && !changes.acceptChanges) {
    const way = await askWhichCode(run, changes, refused);
    return way && attempt(services, run, state, { ...changes, ...way });
  }
  if (refused.obstacle === 'changed' && !changes.savedSource) {
    const agreed = await confirm(
      `${nameOf(run)} has changed since this run.`,
      SAVED_SOURCE_CAVEAT,
      SAVED_SOURCE,
    );
    return agreed ? attempt(services, run, state, { ...changes, savedSource: true }) : undefined;
  }
  return void (refused.obstacle ? notify('info', refused.message) : notifyOfMistake(refused.message));
}

/** With the saved source chosen already, what changed is data, and only accepting it is left. */
async function askWhichCode(
  run: Run,
  { savedSource }: ResumeChanges,
  { message }: Failure,
): Promise<ResumeChanges | undefined> {
  const ways: Record<string, ResumeChanges> = {
    'Resume With Changes': { acceptChanges: true },
    ...(!savedSource && { [SAVED_SOURCE]: { savedSource: true } }),
  };
  const finding = `${message} Other strings may not.`;
  const answer = await vscode.window.showWarningMessage(
    `${nameOf(run)} or its inputs have changed since this run.`,
    { modal: true, detail: savedSource ? finding : `${finding}\n\n${SAVED_SOURCE_CAVEAT}` },
    ...Object.keys(ways),
  );
  return answer === undefined ? undefined : ways[answer];
}

async function askForBudget(
  { start }: RunState,
  budget: keyof typeof BUDGETS,
): Promise<ResumeChanges['options']> {
  const spent = start.options[budget] ?? 0;
  const whole = budget !== 'maxSeconds';
  const parse = (text: string): number => Number(text.replace(/[,_](?=\d{3})/g, ''));
  const isValid = (value: number): boolean =>
    value > spent && (whole ? Number.isSafeInteger : Number.isFinite)(value);
  const answer = await vscode.window.showInputBox({
    title: 'Resume Run',
    prompt: `${STOP_PHRASES[budget]}. How many ${BUDGETS[budget]} may it use?`,
    value: String(2 * spent),
    ignoreFocusOut: true,
    validateInput: (text) =>
      isValid(parse(text))
        ? undefined
        : `Enter a ${whole ? `whole number above ${formatCount(spent)}` : `number above ${spent}`}.`,
  });
  return answer === undefined ? undefined : { [budget]: parse(answer) };
}
