import type { Frame, Point, StartEvent } from '../../src/runlog/events.js';
import type { RunState } from '../../src/runlog/state.js';
import type { Range } from '../plot/range.js';
import { withLatest } from '../plot/timeline.js';

/** All that the charts of a run draw from. What they must agree on, such as the span of time, is decided here. */
export interface RunScene {
  start: StartEvent;
  /** Neither list is empty. */
  frames: Frame[];
  points: Point[];
  /** The frame that charts of a single moment show. */
  current: Frame;
  evaluations: Range;
}

/** Undefined until the run has a frame. */
export function sceneOf(state: RunState): RunScene | undefined {
  const frames = withLatest(state.frames, state.latest);
  const current = frames.at(-1);
  if (!current) return undefined;
  return {
    start: state.start,
    frames,
    points: withLatest(state.points, current),
    current,
    evaluations: { min: 0, max: Math.max(1, current.evaluations) },
  };
}
