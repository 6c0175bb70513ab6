import { type Frame, PATH_SCALE, PROBABILITY_SCALE } from '../records/events.js';
import type { RunState } from '../records/state.js';
import { currentOptions } from '../records/steering.js';

const FEWEST_FRAMES = 3;
const MOST_FRAMES = 32;
/** Nearer than this to 0 or 1, a bit has arrived. */
const ARRIVED = 0.01 * PROBABILITY_SCALE;
/** The share of its entropy that a stalled run may still lose in its second half. */
const CREEP = 0.05;

const verdicts = new WeakMap<Frame, boolean>();

/**
 * Whether the gate has stalled the run: over its second half the probabilities have hardly moved, although bits
 * short of a margin feel a steady push. Neutral bits, which the gate is meant to hold, feel none.
 */
export function hasGateStalled({ start, frames, steering, end }: RunState): boolean {
  const last = frames.at(-1);
  const { cumulationRate, cumulationThreshold } = currentOptions({ start, steering });
  if (!last?.paths || !cumulationRate || !cumulationThreshold || end?.stopReason === 'target') return false;
  if ((steering?.at(-1)?.generations ?? 0) > last.generations / 2) return false;
  // The test below is for independent bits.
  if (last.chances) return false;
  if (!verdicts.has(last)) {
    const window = secondHalf(frames, 2 / cumulationRate);
    const frozen =
      window.length >= FEWEST_FRAMES && last.entropy >= (1 - CREEP) * window[window.length - 1].entropy;
    verdicts.set(last, frozen && isPushed(window, cumulationThreshold));
  }
  return verdicts.get(last) === true;
}

/** Newest first, and far enough apart for a path to have forgotten the one before. */
function secondHalf(frames: Frame[], memory: number): Frame[] {
  const { generations } = frames[frames.length - 1];
  const spacing = Math.max(memory, generations / (2 * MOST_FRAMES));
  const window: Frame[] = [];
  for (const frame of frames.toReversed()) {
    if (frame.generations < generations / 2) break;
    if (window.length === 0 || window[window.length - 1].generations - frame.generations >= spacing)
      window.push(frame);
  }
  return window;
}

/** A χ² test on the mean paths: without a push, a path over its threshold has mean 0 and variance at most 1/α. */
function isPushed(window: Frame[], alpha: number): boolean {
  let waiting = 0;
  let statistic = 0;
  window[0].probabilities.forEach((level, bit) => {
    if (Math.min(level, PROBABILITY_SCALE - level) < ARRIVED) return;
    let sum = 0;
    for (const { paths } of window) {
      const path = paths?.[bit] ?? 0;
      // Levels are rounded away from 0, by a half on average.
      sum += (path - Math.sign(path) / 2) / PATH_SCALE;
    }
    waiting++;
    statistic += (alpha * sum * sum) / window.length;
  });
  return statistic > waiting + 5 * Math.sqrt(2 * waiting) + 10;
}
