import { describe, test } from 'vitest';
import { FAMILIES } from '../support/families.js';
import { changesOf, expectInvariance } from '../support/invariance.js';

const BUDGETS_A_FAMILY = 3;
const [LEAST, MOST] = [31, 99_991];

// The families take turns along one log scale of budgets, and each budget has an instance of its own.
const cases = Array.from({ length: BUDGETS_A_FAMILY * FAMILIES.length }, (_, k) => ({
  family: FAMILIES[k % FAMILIES.length],
  instance: 100 + k,
  budget: Math.round(LEAST * (MOST / LEAST) ** (k / (BUDGETS_A_FAMILY * FAMILIES.length - 1))),
}));

describe.each(cases)('$family in $budget evaluations', ({ family, instance, budget }) => {
  test.each(changesOf(family))('is solved about as well with %s', (change) =>
    expectInvariance(family, instance, budget, change),
  );
});
