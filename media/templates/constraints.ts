// The most valuable items that fit a weight limit.
// Bit i says whether item i is taken.

const values = [9, 8, 4, 3, 10, 8, 5, 4, 6, 3, 2, 7];
const weights = [24, 13, 6, 5, 20, 18, 4, 3, 9, 2, 9, 15];
const LIMIT = 50;

export const bits = values.length;
export const goal = 'maximize';
export const labels = values.map((_, i) => `item ${i + 1}`);
export const options = { maxEvaluations: 3000 };

export function fitness(x: Uint8Array): number {
  return total(values, x);
}

/** 0 or less when x is allowed, else how far off it is. */
export function violation(x: Uint8Array): number {
  return total(weights, x) - LIMIT;
}

function total(amounts: number[], x: Uint8Array): number {
  return amounts.reduce((sum, each, i) => sum + each * x[i], 0);
}
