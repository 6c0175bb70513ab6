import type { SweepDesign, Trial } from './records.js';
import type { RankTest } from './summary.js';

export declare function rankTests(design: SweepDesign, trials: readonly Trial[]): RankTest[];
