import type { RunState } from './state.js';

/** Whether a run that is not live has anything left to do, given a larger budget if it needs one. */
export function hasWorkLeft({ end, outside }: Pick<RunState, 'end' | 'outside'>): boolean {
  return !outside && !['target', 'converged', 'exhausted'].includes(end?.stopReason ?? '');
}
