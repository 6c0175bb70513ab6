// What ../kernel.ts gives each instance: sizes, and the addresses of its arrays.
export declare const bits: usize;
export declare const padded: usize;
export declare const populationSize: usize;

export declare const rule: usize;
/** Two xoshiro256+ streams side by side (64 bytes), and a SplitMix64 counter (8 bytes). */
export declare const generator: usize;
export declare const terms: usize;
/** One byte a block. */
export declare const states: usize;
export declare const thresholds: usize;
/** Followed by the paths and then by their gates' thresholds, each `padded` doubles long. */
export declare const probabilities: usize;
export declare const samples: usize;
/** Scratch lists: a word a block, and two words a block after `UNDECIDED_BYTES`. */
export declare const openBlocks: usize;
export declare const undecided: usize;
