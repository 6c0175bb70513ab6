// Count the ones before the first zero. Later bits
// carry no signal, so they drift to 0 or 1 by
// chance, and must be won back one at a time.

export const bits = 200;
export const goal = 'maximize';
export const target = bits;
export const options = {
  algorithm: 'pbil',
  weights: 'signed',
  learningRate: 0.1,
};

export function fitness(x: Uint8Array): number {
  const firstZero = x.indexOf(0);
  return firstZero === -1 ? x.length : firstZero;
}
