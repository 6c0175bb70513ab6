// Count the ones before the first zero. The bits
// after it have no effect yet, so their
// probabilities move by chance: genetic drift.

export const bits = 300;
export const goal = 'maximize';
export const target = bits;
export const options = {
  algorithm: 'pbil',
  weights: 'signed',
  learningRate: 0.03,
  seed: 1,
};

export function fitness(x: Uint8Array): number {
  return x.includes(0) ? x.indexOf(0) : bits;
}
