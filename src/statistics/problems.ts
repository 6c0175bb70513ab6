// How a sweep's cells fall into problems, and which cells are one algorithm on different problems.
import { groups } from 'd3-array';
import { type Cell, problemOf, type SweepDesign } from '../records/sweep.js';
import { costSign, type Goal } from '../space/goal.js';
import { formatSetting } from '../space/usage-error.js';

/** Of the figure by which a cell's trials are judged. With several objectives that is the hypervolume. */
export function goalOf(design: SweepDesign, cell: Pick<Cell, 'problem'>): Goal {
  const { goal, objectives } = problemOf(design, cell);
  return objectives ? 'maximize' : goal;
}

export function signOf(design: SweepDesign, cell: number): number {
  return costSign(goalOf(design, design.cells[cell]));
}

/** The indices of the cells that share a key, in the sweep's order. */
export function cellsBy({ cells }: SweepDesign, keyOf: (cell: Cell) => unknown): number[][] {
  return groups(cells.keys(), (index) => JSON.stringify(keyOf(cells[index]))).map(([, members]) => members);
}

export const cellsByProblem = (design: SweepDesign): number[][] => cellsBy(design, ({ problem }) => problem);

/** Only cells of one problem and size have scores that can be compared. */
export const cellsByContest = (design: SweepDesign): number[][] =>
  cellsBy(design, ({ problem, bits }) => [problem, bits]);

/** Cells that differ only in their problem and size. */
export const cellsByEntry = (design: SweepDesign): number[][] => cellsBy(design, settingsOf);

/** A cell's name without its problem and size. */
export function entryName(cell: Cell): string {
  return settingsOf(cell).join(', ') || cell.options.algorithm;
}

function settingsOf({ configuration, point }: Cell): string[] {
  const settings = Object.entries(point)
    .filter(([key]) => key !== 'bits')
    .map(([key, value]) => `${key}=${formatSetting(value)}`);
  return [...(configuration ? [configuration] : []), ...settings];
}
