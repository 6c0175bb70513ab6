import { timeLeft } from '../../src/format/time-left.js';
import { describeWaiting } from '../../src/format/outside.js';
import { STOP_PHRASES } from '../../src/format/wording.js';
import type { HostMessage, PortraitReply, RunContext, ViewMessage } from '../../src/protocol/run.js';
import type { Best, StartEvent } from '../../src/records/events.js';
import { applyEvent, type RunState } from '../../src/records/state.js';
import { ALGORITHMS } from '../../src/space/algorithm-names.js';
import { fileName } from '../plot/labels.js';
import { mergeFrames } from '../plot/timeline.js';
import type { Status } from '../shell/toolbar.js';

export interface Run {
  state: RunState;
  context: RunContext;
  /** The host's answer to the last change that was asked for. */
  steered?: { refusal?: string };
  /** The same for a member of the front. */
  portrait?: PortraitReply;
}

export type Send = (message: ViewMessage) => void;

export interface RunProps {
  run: Run;
  send: Send;
}

/** The run after `message`; it may be `run` itself, changed in place. */
export function receive(run: Run | undefined, message: HostMessage): Run | undefined {
  if (message.type === 'snapshot')
    return { state: message.state, context: message.context, portrait: run?.portrait };
  if (message.type === 'unreadable' || !run) return undefined;
  if (message.type === 'context') run.context = message.context;
  if (message.type === 'steered') run.steered = message;
  if (message.type === 'portrait') run.portrait = message.reply;
  if (message.type === 'backfill') run.state.frames = mergeFrames(run.state.frames, message.frames);
  if (message.type === 'events') for (const event of message.events) applyEvent(run.state, event);
  return run;
}

/** The run with a member of its front in place of its best. */
export function withAnswer(run: Run, answer?: Best): Run {
  return answer ? { ...run, state: { ...run.state, best: answer } } : run;
}

/** Whether the host sends no more of the run until the page reports that it has drawn `message`. */
export function awaitsDrawing({ type }: HostMessage): boolean {
  return type === 'snapshot' || type === 'events';
}

export function isUnderWay({ state, context }: Run): boolean {
  return context.live && !state.end;
}

/** Whether more evaluations are expected, here or from outside. */
export function goesOn(run: Run): boolean {
  return isUnderWay(run) || run.state.end?.stopReason === 'waiting';
}

/** Whether the page may offer what calls the file's `fitness`. A run that is scored from outside needs none. */
export function callsFitness({ state, context }: Run): boolean {
  return context.canRun && !state.start.outside;
}

/** Whether Pause, Step, Stop and changes reach the run. */
export function isSteerable(run: Run): boolean {
  return isUnderWay(run) && !run.context.elsewhere;
}

/** Whether the run, or a new one from it, can hold values. A user's algorithm takes no change at all. */
export function takesChanges(run: Run): boolean {
  return callsFitness(run) && ALGORITHMS.some((name) => name === run.state.start.options.algorithm);
}

export function titleOf({ problem, file }: StartEvent): string {
  return [problem, fileName(file)].filter(Boolean).join(' in ');
}

export function statusOf(run: Run): Status {
  if (isUnderWay(run)) {
    if (run.context.elsewhere) return { text: 'Running elsewhere', tone: 'running' };
    if (run.context.atBreakpoint) return { text: 'At a breakpoint', tone: 'paused' };
    if (run.context.waitingSeconds !== undefined)
      return { text: 'One call has not returned', tone: 'warning' };
    return run.context.pace.paused
      ? { text: 'Paused', tone: 'paused' }
      : { text: 'Running', tone: 'running' };
  }
  const reason = run.state.end?.stopReason ?? 'interrupted';
  const tones: Partial<Record<typeof reason, Status['tone']>> = {
    target: 'success',
    exhausted: 'success',
    waiting: 'running',
    interrupted: 'warning',
    error: 'error',
  };
  return { text: describeWaiting(run.state) ?? STOP_PHRASES[reason], tone: tones[reason] ?? 'ended' };
}

/** The search time leaves out the waits for a speed limit, so it says nothing of the time left then. */
export function timeLeftOf(run: Run): string | undefined {
  const { state, context } = run;
  return isUnderWay(run) && !context.pace.speedLimit && !context.atBreakpoint
    ? timeLeft(state.start, totalsOf(state))
    : undefined;
}

export function totalsOf({ end, latest }: RunState): {
  evaluations: number;
  generations: number;
  seconds: number;
} {
  return end ?? latest ?? { evaluations: 0, generations: 0, seconds: 0 };
}
