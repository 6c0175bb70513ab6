// For a score that varies, as a simulation's does.
// The answer is measured again and has a standard
// error, so it is not just the luckiest sample.

export const bits = 40;
export const goal = 'maximize';
export const noisy = true;
export const options = { maxEvaluations: 20_000 };

/** Counts the ones, give or take 3. */
export function fitness(x: Uint8Array): number {
  const noise = 6 * Math.random() - 3;
  return x.reduce((sum, bit) => sum + bit, noise);
}
