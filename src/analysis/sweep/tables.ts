import type { SweepDesign, Trial } from './records.js';
import type { CellSummary } from './summary.js';

export declare function summarizeCells(design: SweepDesign, trials: readonly Trial[]): CellSummary[];
