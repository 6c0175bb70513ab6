import type { Changes } from '../algorithms/changes.js';
import type { PartCost, Portrait, ProbeReport, SolutionScore } from '../analysis/reports.js';
import type { Best, Frame, RunEvent, StartEvent } from '../records/events.js';
import type { RunState } from '../records/state.js';
import type { Drafts, ScoringReply, ScoringRequest } from './scoring.js';

/** What the host knows of a run beyond its events. */
export interface RunContext {
  /** False for a saved log; one with no `end` was interrupted. */
  live: boolean;
  /** The run is live in another process, so this window cannot steer it. */
  elsewhere: boolean;
  /** For how long one call of the user's code has not returned. */
  waitingSeconds?: number;
  /** Its line and its input, from `describePlace`. */
  waitingPlace?: string;
  /** A debugger has stopped the code. */
  atBreakpoint?: boolean;
  pace: Pace;
  /** The log's path as the user would name it. */
  logName: string;
  /** Why the log could not be written. */
  logError?: string;
  /** True when the log failed or is where git does not see it, so that saving it is worth offering. */
  unsaved: boolean;
  /** False in an untrusted workspace. */
  canRun: boolean;
  /** The scores that were typed for this run and not recorded. */
  drafts?: Drafts;
}

export interface ProbeRequest extends Pick<Frame, 'phase' | 'among'> {
  /** The frame: its evaluations, and its probabilities as it holds them. A live frame may be one that the host has let go. */
  at: number;
  levels: number[];
  chances?: number[];
  /** Variables are probed in place of bits. */
  byVariable: boolean;
  samples: number;
  /** All of them when absent. */
  bits?: number[];
  /** The question is about the whole run. What shows no effect is then tried in the run's `answer` too. */
  whole?: boolean;
  answer?: string;
  /** Which one, where the run has several. */
  objective?: string;
}

export interface ProbeResult extends Pick<
  ProbeRequest,
  'at' | 'phase' | 'among' | 'whole' | 'answer' | 'objective'
> {
  probabilities: Uint16Array;
  report: ProbeReport;
  /** Of changing each part of the `answer`, if the request gave one. */
  costs?: PartCost[];
  /** The bits that the run held at that moment. */
  held?: number[];
  fromSavedSource: boolean;
}

export type ProbeStatus =
  | { phase: 'idle' }
  | { phase: 'running'; fraction: number; evaluations: number }
  | { phase: 'stopped'; evaluations: number }
  | { phase: 'failed'; message: string }
  | { phase: 'done'; result: ProbeResult };

/** How an edited solution scored, or why it has no score. */
export interface WhatIfReply {
  bits: string;
  score?: SolutionScore;
  failure?: string;
}

/** A member of the front as the file shows it, or why it cannot be shown. */
export interface PortraitReply {
  bits: string;
  portrait?: Portrait;
  failure?: string;
  /** The file has changed or gone, so its code runs only if the user agrees. */
  needsConsent?: true;
}

/** The member of the front that a pick or limits made the answer, with its drawing once the page has that. */
export interface ChosenAnswer {
  best: Best;
  svg?: string;
}

/** Some frames from the beginning of a log, of which this `share` has been read. A `snapshot` or `unreadable` follows. */
export interface PreviewMessage {
  type: 'preview';
  start: StartEvent;
  /** At least one. */
  frames: Frame[];
  share: number;
}

export type HostMessage =
  | PreviewMessage
  | ScoringReply
  /** Replaces all that the view holds. A large run comes with few frames, so that a picture appears at once. */
  | { type: 'snapshot'; state: RunState; context: RunContext }
  /** Frames left out of the snapshot, to be merged in by their evaluation count. */
  | { type: 'backfill'; frames: Frame[] }
  | { type: 'events'; events: Exclude<RunEvent, StartEvent>[] }
  | { type: 'context'; context: RunContext }
  | { type: 'probe'; status: ProbeStatus }
  | { type: 'whatIf'; reply: WhatIfReply }
  | { type: 'portrait'; reply: PortraitReply }
  /** Answers `steer`, after the events that show the change. */
  | { type: 'steered'; refusal?: string }
  /** The run is new, so the view may play it back if it ends before it can be watched. */
  | { type: 'offerPlayback' }
  /** The file is no log that can be shown. */
  | { type: 'unreadable'; message: string };

export type ViewMessage =
  | ScoringRequest
  | { type: 'ready' }
  /** The view has drawn a `snapshot` or `events`. The host sends no more `events` until then, so a slow view never queues. */
  | { type: 'drawn' }
  | { type: 'stop' }
  | { type: 'step' }
  | { type: 'pace'; pace: Pace }
  | { type: 'steer'; changes: Changes }
  /** Repeats the run up to these evaluations, as a new run that pauses there. */
  | { type: 'branch'; at: number }
  /** Runs the same file again, under the current speed limit. */
  | { type: 'runAgain' }
  | { type: 'resume' }
  /** Asks for an `evaluationTimeout`, and resumes with the calls that fail skipped. */
  | { type: 'resumeWithTimeout' }
  /** Starts a new run of the file from this one's best solutions, which then holds these values. */
  | { type: 'continue'; hold?: Changes['hold'] }
  /** What the exports of the answer give from now on; without `answer`, the balanced member. */
  | { type: 'chosen'; answer?: ChosenAnswer }
  | { type: 'exportEvaluations' }
  | { type: 'exportDrawing' }
  | { type: 'copy'; text: string }
  | { type: 'saveLog' }
  | ({ type: 'probe' } & ProbeRequest)
  | { type: 'stopProbe' }
  /** The run's code stays loaded between these two. */
  | { type: 'openWhatIf' }
  | { type: 'closeWhatIf' }
  | { type: 'whatIf'; bits: string }
  /** With `mayAsk`, the host may ask the user which code to run. */
  | { type: 'portrait'; bits: string; mayAsk?: boolean }
  /** Starts a new run of the file from this solution. */
  | { type: 'startFrom'; bits: string }
  /** Opens the line at which the run failed, or at which a call did not return. */
  | { type: 'revealFailure' };

const TYPED_ARRAYS = { Int8Array, Uint8Array, Uint16Array, Uint32Array, Float32Array, Float64Array };

/** What stands in a posted message for a value that would not arrive. */
type StandIn = { $infinite: number } | { $typed: keyof typeof TYPED_ARRAYS; from: number; to: number };

interface Wire {
  json: unknown;
  bytes: Uint8Array;
}

/**
 * The host posts `toWire(message)`, and the view reads `fromWire(event.data)`. VS Code posts JSON, which turns
 * ±Infinity into null, and it loses typed arrays once a message has about 255, so they travel as one.
 */
export function toWire(message: object): Wire {
  const parts: { from: number; array: ArrayBufferView }[] = [];
  let size = 0;
  const json = replaceValues(message, (value): StandIn | undefined => {
    if (value === Infinity || value === -Infinity) return { $infinite: Math.sign(value) };
    if (!ArrayBuffer.isView(value)) return undefined;
    const from = size;
    size += value.byteLength;
    parts.push({ from, array: value });
    return { $typed: (value as Uint8Array)[Symbol.toStringTag], from, to: size };
  });
  const bytes = new Uint8Array(size);
  for (const { from, array } of parts)
    bytes.set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength), from);
  return { json, bytes };
}

export function fromWire<Message = HostMessage>(data: unknown): Message {
  const { json, bytes } = data as Wire;
  return replaceValues(json, (value) => {
    if (typeof value !== 'object' || value === null) return undefined;
    const standIn = value as StandIn;
    if ('$infinite' in standIn) return standIn.$infinite * Infinity;
    if ('$typed' in standIn)
      return new TYPED_ARRAYS[standIn.$typed](bytes.slice(standIn.from, standIn.to).buffer);
    return undefined;
  }) as Message;
}

/** A deep copy, with `replacement` in place of each value for which it gives one. */
function replaceValues(value: unknown, replacement: (value: unknown) => unknown): unknown {
  const replaced = replacement(value);
  if (replaced !== undefined) return replaced;
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => replaceValues(item, replacement));
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key, replaceValues(item, replacement)]),
  );
}

export interface Pace {
  paused: boolean;
  /** Evaluations a second; null is full speed. */
  speedLimit: number | null;
}
