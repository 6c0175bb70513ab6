import type { Options } from '../engine/options.js';
import type { Pace, RunMessage } from './messages.js';
import type { RunHandle } from './run.js';

export interface ResumeRequest {
  log: string;
  /** Only budgets, `workers` and `concurrency` can change. */
  options?: Pick<Options, 'maxEvaluations' | 'maxSeconds' | 'maxStall'>;
  /** Unsaved text by absolute path. */
  buffers?: Record<string, string>;
  /** Runs the code that the log saved, whatever the file now holds. */
  savedSource?: boolean;
  pace?: Partial<Pace>;
}

/**
 * Continues a logged run in its own log. It sends `refused`, or else `log`, `resumed`, frames and `end`.
 * A refusal's `obstacle` is `changed` when the code differs, and `finished` when it needs a larger budget or is solved.
 */
export declare function resumeRun(request: ResumeRequest, listener: (message: RunMessage) => void): RunHandle;
