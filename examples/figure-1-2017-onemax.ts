// Figure 1 of the 2017 paper. Run this file, then
// choose "PBIL: Compare With and Without Cumulation".
// OneMax: every bit carries a signal,
// so the gate only costs time.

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
  let ones = 0;
  for (let i = 0; i < x.length; i++) ones += x[i];
  return ones;
}
