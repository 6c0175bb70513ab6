import type { SweepMessage, SweepRequest } from './messages.js';

export interface SweepHandle {
  stop(): void;
  /** Resolves after the last message, once no process is left. It never rejects. */
  readonly done: Promise<void>;
}

export declare function startSweep(
  request: SweepRequest,
  listener: (message: SweepMessage) => void,
): SweepHandle;
