// Count the ones. Every bit carries a signal, so while the search learns, every probability rises at once.

export const bits = 100;
export const goal = 'maximize';
export const target = bits;

export function fitness(x: Uint8Array): number {
  let ones = 0;
  for (let i = 0; i < x.length; i++) ones += x[i];
  return ones;
}
