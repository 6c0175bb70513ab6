// Figure 1 of the 2017 paper. Run this file, then
// choose "PBIL: Compare With and Without Cumulation".
// LeadingOnes: later bits drift without cumulation,
// and wait at 1/2 with it.

export const bits = 500;
export const goal = 'maximize';
export const target = bits;
export const options = {
  algorithm: 'pbil',
  weights: 'signed',
  learningRate: 10 / bits,
  seed: 1,
};

export function fitness(x: Uint8Array): number {
  const firstZero = x.indexOf(0);
  return firstZero === -1 ? x.length : firstZero;
}
