// Choose "Run with PBIL" above the function.
// There is no need to save.

export const bits = 100;
export const goal = 'maximize';
export const options = { maxEvaluations: 20_000 };

/** Optional: stop as soon as a string is this good. */
export const target = bits;

/** x holds zeros and ones. This counts the ones. */
export function fitness(x: Uint8Array): number {
  return x.reduce((ones, bit) => ones + bit, 0);
}
