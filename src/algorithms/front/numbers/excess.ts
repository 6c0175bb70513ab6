import { least } from 'd3-array';
import { exp, log } from '../../../space/math.js';
import type { Point } from '../../../space/objectives.js';
import type { Front, Member } from '../../archive/front.js';

/** A search for an end of the front may lose this many widths in the other objectives at almost no cost. */
export const END_SLACK = 20;
/** The worst objective is blended with those within about this many widths of it. */
const SOFTNESS = 0.1;
/** The weight of the objectives' sum, so that none is ever ignored. */
const SUM_WEIGHT = 0.003;

/** One cost for several: a smooth Chebyshev distance past `origin`, whose least can lie where the front bulges inwards. */
export function excessOver(origin: Point, widths: Point, costs: Point): number {
  let worst = -Infinity;
  for (let k = 0; k < costs.length; k++) worst = Math.max(worst, (costs[k] - origin[k]) / widths[k]);
  let soft = 0;
  let sum = 0;
  for (let k = 0; k < costs.length; k++) {
    const excess = (costs[k] - origin[k]) / widths[k];
    soft += exp((excess - worst) / SOFTNESS);
    sum += excess;
  }
  return worst + SOFTNESS * log(soft / costs.length) + SUM_WEIGHT * sum;
}

export function memberNearest({ members }: Front, origin: Point, widths: Point): Member {
  return least(members, ({ costs }) => excessOver(origin, widths, costs)) ?? members[0];
}
