/**
 * `npm test` tries the first quarter of a fuzz test's inputs, and `npm run test:release` all, with FUZZ=1.
 * With FUZZ=25, as in `npm run stress`, it tries 25 times as many, from a new seed.
 */
const TIMES = Number(process.env.FUZZ ?? 0.25);

export const runs = (count: number) => ({
  numRuns: Math.ceil(count * TIMES),
  ...(TIMES > 1 && { seed: Date.now() }),
});

/** A test that goes through inputs in order tries one in so many. */
export const STRIDE = Math.ceil(1 / TIMES);
