// What a run holds of the file's `draw`.
import type { Best, Drawing } from './events.js';
import type { RunState } from './state.js';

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

type Found = Pick<Best, 'evaluation' | 'fitness'>;

/** Whether both are of one solution. Those that were given all have the evaluation 0. */
export function isOfSame(a?: Found | null, b?: Found | null): boolean {
  return a?.evaluation === b?.evaluation && (a?.evaluation !== 0 || a.fitness === b?.fitness);
}
