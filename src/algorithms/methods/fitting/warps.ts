import { exp, log } from '../../../space/math.js';

/**
 * Increasing functions that turn usual scores back into sums: a root mean square, a squared error, a product, a rate,
 * and a logarithm under either goal. The first leaves a cost as it is. A cost of the wrong sign gives NaN.
 */
export const WARPS: readonly ((cost: number, sign: number) => number)[] = [
  (cost) => cost,
  (cost) => cost * Math.abs(cost),
  (cost, sign) => sign * Math.sqrt(sign * cost),
  (cost, sign) => sign * log(sign * cost),
  (cost, sign) => (sign * cost > 0 ? -1 / cost : NaN),
  (cost) => exp(cost),
  (cost) => -exp(-cost),
];
