import { basename } from 'node:path';
import * as vscode from 'vscode';
import { tellLog } from '../../node/run/outside.js';
import type { Drafts, ScoringReply, ScoringRequest } from '../../protocol/scoring.js';
import type { StartEvent } from '../../records/events.js';
import { askFrom } from '../commands/score-by-hand.js';
import { documentToRepeat } from '../editor/find-file.js';
import { messageOf } from '../notify.js';
import type { Run } from '../runs/run.js';
import type { Services } from '../services.js';
import { mayRunCode } from '../trust.js';

/** Does what a view asks of a run that is scored from outside. `run` shows the effect by the time of the reply. */
export async function obeyScoring(
  services: Services,
  run: Run,
  request: ScoringRequest,
): Promise<ScoringReply | undefined> {
  if (request.type === 'keepDrafts') {
    const drafts = Object.keys(request.drafts).length > 0 ? request.drafts : undefined;
    return void (run.state && (await services.memory.update(keyOf(run.state.start), drafts)));
  }
  const reply = await (request.type === 'tell' ? tell(run, request) : ask(services, run, request.count));
  await run.readAgain();
  return reply;
}

/** What was typed for this run and not recorded, before its view or the window closed. */
export function draftsOf(memory: vscode.Memento, start: StartEvent): Drafts | undefined {
  return memory.get(keyOf(start));
}

const outsideLogs = new Set<string>();

/** Tells the menus whether this log is scored from outside, so that they do not offer to repeat it. */
export function noteKindOfLog({ uri, state }: Run): void {
  const [name, isOutside] = [basename(uri.fsPath), state?.start.outside === true];
  if (outsideLogs.has(name) === isOutside) return;
  outsideLogs[isOutside ? 'add' : 'delete'](name);
  void vscode.commands.executeCommand('setContext', 'pbil.outsideLogs', [...outsideLogs]);
}

/** It stays the same when the log is moved. */
function keyOf({ startedAt, seed }: StartEvent): string {
  return `drafts ${startedAt} ${seed}`;
}

/** It runs no code, and so needs no trust. */
async function tell(
  run: Run,
  { id, score, corrects }: Extract<ScoringRequest, { type: 'tell' }>,
): Promise<ScoringReply> {
  try {
    await tellLog({ log: run.uri.fsPath, scores: [[id, score]], ...(corrects && { correct: true }) });
    return { type: 'told', id };
  } catch (error) {
    return { type: 'told', id, refusal: messageOf(error) };
  }
}

async function ask(services: Services, run: Run, count: number): Promise<ScoringReply> {
  try {
    const document = run.origin && mayRunCode() && (await documentToRepeat(run.origin));
    const asked = document ? await askFrom(services, document, run.uri.fsPath, count) : undefined;
    return { type: 'asked', ids: asked?.solutions.map(({ id }) => id) ?? [], note: asked?.shortfall };
  } catch (error) {
    return { type: 'asked', ids: [], note: messageOf(error) };
  }
}
