import type { HostMessage, RunContext } from '../../protocol/run.js';
import type { Frame } from '../../records/events.js';
import type { RunState } from '../../records/state.js';
import { thinFrames } from '../../records/thinning.js';
import type { LaterEvent } from '../runs/run.js';

/** About 100 ms on its way to a remote window. */
const MESSAGE_BYTES = 1_000_000;
/** A view that falls further behind than this many full messages gets a new snapshot instead. */
const MAX_MESSAGES_BEHIND = 4;
/** The longest that the view stands still for the answer to a change or a what-if. */
const PATIENCE_MS = 100;

interface FeedSource {
  /** Neither is there while the log is being read. */
  readonly state?: RunState;
  readonly unreadable?: string;
}

/** Keeps one view up to date with a run, at the pace at which the view draws. */
export class Feed {
  private phase: 'away' | 'drawing' | 'idle' = 'away';
  private needsSnapshot = true;
  private contextIsOld = false;
  private events: LaterEvent[] = [];
  private backfill: Frame[] = [];
  private backfilling = false;
  /** While any of these runs, events are held back. */
  private readonly standstills = new Set<NodeJS.Timeout>();
  /** Messages that went out before the view had drawn the last. */
  private sentEarly = 0;

  constructor(
    private readonly source: FeedSource,
    private readonly context: () => RunContext,
    private readonly post: (message: HostMessage) => PromiseLike<unknown>,
  ) {}

  /** The view was created or has come back, and is empty. */
  ready(): void {
    this.phase = 'idle';
    this.sentEarly = 0;
    this.reset();
  }

  drawn(): void {
    if (this.sentEarly > 0) this.sentEarly--;
    else this.phase = 'idle';
    void this.sendBackfill();
    this.flush();
  }

  /** Starts again from the source's present state. */
  reset(): void {
    this.needsSnapshot = true;
    this.events = [];
    this.backfill = [];
    this.flush();
  }

  /** Passes on an event that the source's state already includes. */
  push(event: LaterEvent): void {
    if (this.needsSnapshot || !this.source.state) return;
    this.events = this.events.filter((earlier) => !supersedes(event, earlier));
    this.events.push(event);
    if (this.events.length > MAX_MESSAGES_BEHIND * framesPerMessage(this.source.state)) this.reset();
    else this.flush();
  }

  /** Holds events back for a moment, so that the view is free to show an answer that the user waits for. */
  standStill(): NodeJS.Timeout {
    const standstill = setTimeout(() => {
      this.standstills.delete(standstill);
      this.flush();
    }, PATIENCE_MS);
    this.standstills.add(standstill);
    return standstill;
  }

  /** Answers the view's `steer`. Drawing older events would delay the change, so they wait for it. */
  async answerSteering(steering: Promise<unknown>): Promise<void> {
    const standstill = this.standStill();
    const refusal = await steering.then(
      () => undefined,
      (error: Error) => error.message,
    );
    clearTimeout(standstill);
    this.standstills.delete(standstill);
    await this.answer({ type: 'steered', refusal });
  }

  /** Posts `message` after what the view has yet to get of the run, even if it has not asked for more. */
  async answer(message: HostMessage): Promise<void> {
    if (
      this.phase === 'drawing' &&
      this.standstills.size === 0 &&
      (this.needsSnapshot || this.events.length > 0)
    ) {
      this.sentEarly++;
      this.phase = 'idle';
    }
    this.flush();
    await this.post(message);
  }

  /** A run that is no longer live and has no end looks interrupted, so the context never overtakes events. */
  contextChanged(): void {
    this.contextIsOld = true;
    this.flush();
  }

  private flush(): void {
    if (this.phase === 'idle' && this.needsSnapshot) this.sendSnapshot();
    if (this.phase === 'idle' && this.events.length > 0 && this.standstills.size === 0) {
      this.phase = 'drawing';
      void this.post({ type: 'events', events: this.events.splice(0) });
    }
    if (this.contextIsOld && !this.needsSnapshot && this.events.length === 0) {
      this.contextIsOld = false;
      void this.post({ type: 'context', context: this.context() });
    }
  }

  private sendSnapshot(): void {
    const { state, unreadable } = this.source;
    if (unreadable !== undefined) void this.post({ type: 'unreadable', message: unreadable });
    if (!state) return;
    const frames = framesForOneMessage(state);
    const sent = new Set(frames);
    this.backfill = state.frames.filter((frame) => !sent.has(frame));
    this.phase = 'drawing';
    this.needsSnapshot = this.contextIsOld = false;
    void this.post({ type: 'snapshot', state: { ...state, frames }, context: this.context() });
  }

  private async sendBackfill(): Promise<void> {
    if (this.backfilling) return;
    this.backfilling = true;
    while (this.backfill.length > 0 && this.source.state) {
      await this.post({
        type: 'backfill',
        frames: this.backfill.splice(0, framesPerMessage(this.source.state)),
      });
    }
    this.backfilling = false;
  }
}

/** Only the newest progress, best, live drawing and live front are of any use to a view. */
function supersedes(event: LaterEvent, earlier: LaterEvent): boolean {
  return ['best', 'liveDrawing', 'liveFront'].includes(earlier.type)
    ? event.type === earlier.type
    : earlier.type === 'progress' &&
        !['best', 'evaluations', 'interactions', 'drawing', 'liveDrawing', 'front', 'liveFront'].includes(
          event.type,
        );
}

/** As many as a message should hold, spread over the run. */
export function framesForOneMessage(state: RunState): Frame[] {
  const frames = [...state.frames];
  thinFrames(frames, framesPerMessage(state));
  return frames;
}

function framesPerMessage({ start, steering, latest }: RunState): number {
  const numbersAsJson = 250;
  const size = start.bits + (latest?.chances?.length ?? 0);
  const bytesEach = start.options.cumulation || steering ? 3 : 2;
  return Math.max(2, Math.floor(MESSAGE_BYTES / (numbersAsJson + bytesEach * size)));
}
