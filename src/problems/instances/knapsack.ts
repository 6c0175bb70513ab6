import { checkNumber, checkNumbers, checkWhole, MAX_BITS, wrongLength } from '../checks.js';
import { countOnes, magnitudeOf, weigher } from '../counting.js';
import type { Fitness, SizedProblem } from '../problem.js';

export interface KnapsackData {
  capacity: number;
  profits: ArrayLike<number>;
  weights: ArrayLike<number>;
  name?: string;
}

/** Maximises the profit of the chosen items. The violation is their weight above the capacity. */
export function knapsack({ capacity, profits, weights, name = 'Knapsack' }: KnapsackData): SizedProblem {
  checkNumber('capacity', capacity);
  const fitness = decimalSum(checkNumbers('profits', profits));
  const weightOf = decimalSum(checkNumbers('weights', weights));
  const bits = checkWhole('The number of items', profits.length, 1, MAX_BITS);
  if (weights.length !== bits)
    throw new RangeError(`There are ${bits} profits, but ${weights.length} weights.`);
  return {
    bits,
    goal: 'maximize',
    fitness,
    violation: (x) => Math.max(0, weightOf(x) - capacity),
    labels: Array.from({ length: bits }, (_, i) => `item ${i + 1}`),
    describe: (x) => ({ items: countOnes(x), weight: weightOf(x), capacity }),
    benchmark: { name },
  };
}

const SCALES = [1, 10, 100, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9];

/** Adds short decimals as whole numbers, so that 0.1 and 0.2 fit a capacity of 0.3. */
function decimalSum(values: Float64Array): Fitness {
  const total = magnitudeOf(values);
  const exact = SCALES.find(
    (scale) =>
      total * scale < Number.MAX_SAFE_INTEGER &&
      values.every((value) => Math.round(value * scale) / scale === value),
  );
  const scaled = exact ? values.map((value) => Math.round(value * exact)) : values;
  const weigh = weigher(scaled);
  const divisor = exact ?? 1;
  return (x) => {
    if (x.length !== scaled.length) throw wrongLength(x, scaled.length);
    return weigh(x) / divisor;
  };
}
