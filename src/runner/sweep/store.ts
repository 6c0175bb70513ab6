import type { SweepResults } from './messages.js';

/** Takes the folder or its plan file. Rejects with a `DataError`. */
export declare function readSweep(path: string): Promise<SweepResults>;
