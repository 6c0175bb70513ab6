import type { Frame, RunEvent, StartEvent } from '../runlog/events.js';
import type { RunState } from '../runlog/state.js';
import type { Pace } from '../runner/messages.js';

/** What the host knows of a run beyond its events. */
export interface RunContext {
  /** False for a saved log; one with no `end` was interrupted. */
  live: boolean;
  pace: Pace;
  /** The log's path as the user would name it. */
  logName: string;
  /** Why the log could not be written. */
  logError?: string;
  /** True when the log is outside the workspace or failed, so that saving it is worth offering. */
  unsaved: boolean;
  /** False in an untrusted workspace. */
  canRun: boolean;
}

export type HostMessage =
  /** Replaces all that the view holds. A large run comes with few frames, so that a picture appears at once. */
  | { type: 'snapshot'; state: RunState; context: RunContext }
  /** Frames left out of the snapshot, to be merged in by their evaluation count. */
  | { type: 'backfill'; frames: Frame[] }
  | { type: 'events'; events: Exclude<RunEvent, StartEvent>[] }
  | { type: 'context'; context: RunContext }
  /** The file is no log that can be shown. */
  | { type: 'unreadable'; message: string };

export type ViewMessage =
  | { type: 'ready' }
  /** The view has drawn a `snapshot` or `events`. The host sends no more `events` until then, so a slow view never queues. */
  | { type: 'drawn' }
  | { type: 'stop' }
  | { type: 'step' }
  | { type: 'pace'; pace: Pace }
  /** Runs the same file again, under the current speed limit. */
  | { type: 'runAgain' }
  | { type: 'copy'; text: string }
  | { type: 'saveLog' }
  /** Opens the line at which the run failed. */
  | { type: 'revealFailure' };

/**
 * VS Code posts messages as JSON, which turns ±Infinity into null, and sends the whole buffer behind a typed
 * array. The host posts `toWire(message)`; the view must read `fromWire(event.data)`.
 */
export function toWire(message: HostMessage): unknown {
  return replaceValues(message, (value) => {
    if (value === Infinity || value === -Infinity) return { infinite: Math.sign(value) };
    const isWindow = ArrayBuffer.isView(value) && value.byteLength < value.buffer.byteLength;
    return isWindow ? (value as Uint8Array).slice() : value;
  });
}

export function fromWire(data: unknown): HostMessage {
  return replaceValues(data, (value) => {
    const sign = (value as { infinite?: unknown } | null)?.infinite;
    return typeof sign === 'number' ? sign * Infinity : value;
  }) as HostMessage;
}

function replaceValues(original: unknown, replace: (value: unknown) => unknown): unknown {
  const value = replace(original);
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return value;
  if (Array.isArray(value)) return value.map((item) => replaceValues(item, replace));
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, replaceValues(item, replace)]));
}
