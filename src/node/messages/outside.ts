import type { AskedEvent, FrameEvent, HistoryEvent, StartEvent } from '../../records/events.js';
import type { Outside } from '../../records/outside.js';

/** What a worker is told of a log that is to get a round. */
export interface RoundRequest {
  start: StartEvent;
  history?: HistoryEvent;
  outside: Outside;
  wanted: number;
  /** The budget from now on. */
  maxEvaluations: number;
  /** Whether the solutions are drawn and described. */
  portraits: boolean;
  hasFrame: boolean;
}

export interface RoundReport {
  type: 'round';
  asked: AskedEvent;
  frame?: FrameEvent;
}
