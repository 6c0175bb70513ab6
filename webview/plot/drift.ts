// How far probabilities have moved: all together against the theory, and each on its own.
import { extent, range, sum } from 'd3-array';
import { hasOnlyTied } from '../../src/format/notices.js';
import type { Frame, StartEvent } from '../../src/records/events.js';
import { probabilityOf } from './bins.js';
import { type Placement, sincePlaced } from './neutral-band.js';
import { isLearnt } from './phases.js';
import type { RowGroup } from './rows.js';

/** What has no effect has drifted once its probability has moved this far. */
export const DRIFTED = 0.25;

/** Whether nothing but chance has moved the probabilities of one unbroken model. */
export function isPureDrift(start: StartEvent, frames: Frame[]): boolean {
  const last = frames[frames.length - 1];
  return hasOnlyTied(last) && frames.some(({ drift }) => drift > 0) && !last.phase && !start.start;
}

/** The mean squared distance of the bits from where they began or were last put, and the value that the theory expects. */
export function spreadOf(
  first: Frame,
  frame: Frame,
  placements: Placement[] = [],
): { measured: number; expected: number } {
  const bits = first.probabilities.length;
  let [measured, expected] = [0, 0];
  for (let bit = 0; bit < bits; bit++) {
    const { initial, drift } = sincePlaced(placements, bit, probabilityOf(first.probabilities, bit), frame);
    measured += (probabilityOf(frame.probabilities, bit) - initial) ** 2;
    expected += initial * (1 - initial) * drift;
  }
  return { measured: measured / bits, expected: expected / bits };
}

export type Stretch = Frame[];

/** The stretches of learning up to `at`. A restart, the move to a given `start` and a probability set by hand are jumps, so none is inside one. */
export function learntStretches(start: StartEvent, frames: Frame[], at: number): Stretch[] {
  const stretches: Stretch[] = [];
  let open: Stretch | undefined;
  for (const frame of frames) {
    if (frame.evaluations > at) break;
    // After a change of hold the model may be blank until it moves to the best that fits.
    const isReheld = frame.evaluations > 0 && frame.best === null && frame.drift === 0;
    if (!isLearnt(frame) || isReheld || (start.start && frame.generations === 0)) open = undefined;
    else if (open && open[0].restarts === frame.restarts && !wasPlaced(open[open.length - 1], frame))
      open.push(frame);
    else stretches.push((open = [frame]));
  }
  return stretches.filter(({ length }) => length > 1);
}

/** Without phases, only a probability set by hand makes the drift count from 0 again. */
function wasPlaced(before: Frame, frame: Frame): boolean {
  return !frame.phase && frame.drift < before.drift;
}

/** Whether a bit, or a variable by its rows, moved far within some stretch, even if it came back. */
export function hasMoved(rows: number | RowGroup, stretches: Stretch[]): boolean {
  const own = typeof rows === 'number' ? [rows] : range(rows.first, rows.first + rows.count);
  // What one value of a number or a choice gains, the others lose, so their small moves add up.
  const compete = typeof rows !== 'number' && rows.field.isScalar && own.length > 1;
  const levelOf = ({ probabilities }: Frame, row: number): number => probabilityOf(probabilities, row);
  return stretches.some((frames) => {
    const swings = (row: number): boolean => {
      const [least = 0, most = 0] = extent(frames, (frame) => levelOf(frame, row));
      return most - least >= DRIFTED;
    };
    const isFar = (frame: Frame): boolean =>
      sum(own, (row) => Math.abs(levelOf(frame, row) - levelOf(frames[0], row))) / 2 >= DRIFTED;
    return own.some(swings) || (compete && frames.some(isFar));
  });
}
