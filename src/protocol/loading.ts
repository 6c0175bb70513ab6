import type { SourceLocation } from '../records/events.js';

export interface SlowLoad {
  seconds: number;
  /** Absent while the code awaits something or is blocked in native code. */
  location?: SourceLocation;
}

/** What the page of a file that is slow to load shows. */
export interface LoadingState extends SlowLoad {
  name: string;
}

export interface LoadingIntent {
  type: 'ready' | 'stop' | 'revealFailure';
}
