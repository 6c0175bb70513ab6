import { LOG_FORMAT } from './events.js';
import type { RunState } from './state.js';

/** Whether a run that is not live has anything left to do, given a larger budget if it needs one. */
export function hasWorkLeft({ end, outside }: Pick<RunState, 'end' | 'outside'>): boolean {
  return !outside && !['target', 'converged', 'exhausted'].includes(end?.stopReason ?? '');
}

/** Whether Resume is offered. */
export function isResumable(state: Pick<RunState, 'start' | 'end'>): boolean {
  return hasWorkLeft(state) && !state.start.whyNotResumable && state.start.format >= LOG_FORMAT;
}
