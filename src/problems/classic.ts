import { countLeadingOnes, countOnes } from './counting.js';
import { type Family, problemOf } from './family.js';
import type { ProblemOfSize } from './problem.js';

export const ONE_MAX: Family = { create: () => countOnes, optimum: (bits) => bits };
export const LEADING_ONES: Family = { create: () => countLeadingOnes, optimum: (bits) => bits };

/** The number of ones. */
export function oneMax<Size extends number | undefined = undefined>(bits?: Size): ProblemOfSize<Size> {
  return problemOf({ name: 'OneMax' }, ONE_MAX, bits);
}

/** The number of ones before the first zero. */
export function leadingOnes<Size extends number | undefined = undefined>(bits?: Size): ProblemOfSize<Size> {
  return problemOf({ name: 'LeadingOnes' }, LEADING_ONES, bits);
}
