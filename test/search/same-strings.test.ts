import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { optimize } from '../../src/index.js';
import { oneMax } from '../support/problems.js';

// The digests are those of 0.2.0. At 700 bits the runs settle, and the kernel then skips from one flipped bit to the next.
test.each([
  [30, { algorithm: 'pbil' }, '9f1e49d1031e'],
  [700, { algorithm: 'pbil', learningRate: 1, selectionSize: 1 }, '112548aabdfc'],
  [700, { algorithm: 'cga', learningRate: 0.5 }, 'b62948483115'],
  [700, { algorithm: 'umda' }, 'e035c0252f50'],
  [300, { algorithm: 'pbil', cumulation: true, learningRate: 0.5 }, 'efcd90497128'],
])('on %i bits, %j evaluates the strings that it always has', async (bits, options, digest) => {
  const hash = createHash('sha256');
  const fitness = (x) => (hash.update(x), oneMax(x));
  await optimize({ bits, goal: 'maximize', fitness }, { ...options, seed: 1, maxEvaluations: 30_001 });
  expect(hash.digest('hex').slice(0, 12)).toBe(digest);
});
