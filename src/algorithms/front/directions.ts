import { least } from 'd3-array';
import { log } from '../../space/math.js';
import type { Point } from '../../space/objectives.js';
import type { Front, Member } from '../archive/front.js';
import type { FrontRun } from './front-method.js';

/** Weights that sum to 1, all such equally likely. */
export function drawWeights({ front, random }: FrontRun): number[] {
  const weights = Array.from({ length: front.objectives }, () => -log(1 - random.uniform()));
  const total = weights.reduce((sum, weight) => sum + weight);
  return weights.map((weight) => weight / total);
}

export function weighted(costs: Point, factors: Point): number {
  let sum = 0;
  for (let k = 0; k < costs.length; k++) sum += costs[k] * factors[k];
  return sum;
}

/** The member with the least weighted sum, of a front that has one. */
export function bestFor({ members }: Front, factors: Point): Member {
  return least(members, ({ costs }) => weighted(costs, factors)) as Member;
}
