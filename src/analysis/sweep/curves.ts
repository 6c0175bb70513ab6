import type { SweepDesign, Trial } from './records.js';
import type { CellCurves } from './summary.js';

export declare function curvesOf(design: SweepDesign, trials: readonly Trial[]): CellCurves[];
