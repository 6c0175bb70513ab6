// How far probabilities have moved: all together against the theory, and each on its own.
import { extent, mean, range, sum } from 'd3-array';
import { hasOnlyTied } from '../../src/format/notices.js';
import type { Frame, StartEvent } from '../../src/records/events.js';
import { probabilityOf } from './bins.js';
import { isLearnt } from './phases.js';
import type { RowGroup } from './rows.js';

/** What has no effect has drifted once its probability has moved this far. */
export const DRIFTED = 0.25;

/** Whether nothing but chance has moved the probabilities of one unbroken model. */
export function isPureDrift(start: StartEvent, last: Frame): boolean {
  return hasOnlyTied(last) && last.drift > 0 && !last.phase && !start.start;
}

/** The mean squared distance of the bits from where they began, and the value that the theory expects. */
export function spreadOf(first: Frame, frame: Frame): { measured: number; expected: number } {
  const overBits = (valueOf: (from: number, to: number) => number): number =>
    mean(first.probabilities, (_, bit) =>
      valueOf(probabilityOf(first.probabilities, bit), probabilityOf(frame.probabilities, bit)),
    ) ?? 0;
  return {
    measured: overBits((from, to) => (to - from) ** 2),
    expected: overBits((from) => from * (1 - from)) * frame.drift,
  };
}

export type Stretch = Frame[];

/** The stretches of learning up to `at`. A restart and the move to a given `start` are jumps, so neither is inside one. */
export function learntStretches(start: StartEvent, frames: Frame[], at: number): Stretch[] {
  const stretches: Stretch[] = [];
  let open: Stretch | undefined;
  for (const frame of frames) {
    if (frame.evaluations > at) break;
    if (!isLearnt(frame) || (start.start && frame.generations === 0)) open = undefined;
    else if (open && open[0].restarts === frame.restarts) open.push(frame);
    else stretches.push((open = [frame]));
  }
  return stretches.filter(({ length }) => length > 1);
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
