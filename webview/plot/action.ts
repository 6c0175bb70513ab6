// The part of a run in which its best still improved.
import { countOf, formatCount, formatNumber } from '../../src/format/wording.js';
import { isNoisy, type RunState } from '../../src/records/state.js';
import { wasReheld } from '../../src/records/steering.js';
import type { Range } from './range.js';
import { rowsOf } from './rows.js';

/** On continuous numbers, a gain beyond the ninth digit is only rounding. */
const ROUNDING = 1e-9;
/** The zoom goes on a little, so that the best is seen to hold. */
const AFTERMATH = 1.25;
const LEAST_FRAMES = 8;

export interface Action extends Range {
  /** The evaluation of the last improvement that matters, and what was gained after it. */
  settled: number;
  laterGain: number;
}

/** Undefined unless the run has ended, and most of it came after its last improvement and its last change. */
export function actionOf(state: RunState): Action | undefined {
  const { start, end, frames, improvements } = state;
  const { values } = improvements;
  // Under noise an improvement may be luck, and a failure is at the end.
  if (!end || end.failure || isNoisy(state) || frames.length <= LEAST_FRAMES) return undefined;
  if (wasReheld(state)) return undefined;
  const final = values[values.length - 1];
  const isContinuous = rowsOf(start, frames[0]).space?.fields.some(({ scale }) => scale.range?.isFine);
  const size = Math.max(Math.abs(final), Math.min(1, Math.abs(values[0] - final)));
  const tolerance = isContinuous && Number.isFinite(size) ? ROUNDING * size : 0;
  const gainAfter = (value: number): number => (value === final ? 0 : Math.abs(value - final));
  const last = values.findIndex((value) => gainAfter(value) <= tolerance);
  // With no improvement at all, as in pure drift, no part matters more than another.
  if (last < 1) return undefined;
  const settled = improvements.evaluations[last];
  const steered = state.steering?.at(-1)?.evaluations ?? 0;
  const max = Math.max(Math.ceil(AFTERMATH * Math.max(settled, steered)), frames[LEAST_FRAMES].evaluations);
  if (max >= (AFTERMATH * end.evaluations) / 2) return undefined;
  return { min: 0, max, settled, laterGain: gainAfter(values[last]) };
}

export function describeAction({ settled, laterGain }: Action): string {
  return laterGain === 0
    ? `Zoomed in: the best came at evaluation ${formatCount(settled)}.`
    : `Zoomed in: after ${countOf(settled, 'evaluation')} it gained only ${formatNumber(laterGain, 2)}.`;
}
