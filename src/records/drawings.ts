// What a run holds of the file's `draw`.
import type { Drawing } from './events.js';
import { isOfSame, type RunState } from './state.js';

/** The newest drawing that there was after so many `evaluations`, or else the newest of all. */
export function drawingAt(
  { drawings = [], liveDrawing, end }: RunState,
  evaluations = Infinity,
): Drawing | undefined {
  const all = [...drawings, liveDrawing, end?.drawing];
  return all.findLast((drawing) => drawing && drawing.evaluation <= evaluations);
}

/** Undefined unless the answer itself was drawn: a run that is killed may have drawn only an earlier best. */
export function drawingOfAnswer(state: RunState): Drawing | undefined {
  const drawing = drawingAt(state);
  return isOfSame(drawing, state.best) ? drawing : undefined;
}
