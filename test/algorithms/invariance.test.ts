// Each change on one family. `test/release/invariance.test.ts` has them all on every family.
import { test } from 'vitest';
import { expectInvariance } from '../support/invariance.js';

test.each([
  ['more budget', 'colours', 4837],
  ['no budget', 'tour', 218],
  ['no budget', 'colours', 380],
  ['unused flags', 'settings', 97],
  ['an unused number', 'traps', 4999],
  ['one more variable', 'linear', 4409],
  ['wider bounds', 'bowl', 83],
  ['a cube root', 'cut', 4001],
  ['a steep warp', 'tour', 2113],
  ['shuffled bits', 'leading', 4307],
  ['inverted bits', 'knapsack', 4532],
])('%s leaves the result on %s about as good, in %i evaluations', (change, family, budget) =>
  expectInvariance(family, 1, budget, change),
);
