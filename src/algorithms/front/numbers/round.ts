import { power } from '../../../space/math.js';
import type { Front } from '../../archive/front.js';
import type { FrontMethod } from '../front-method.js';

/** About how far apart the members would lie if they were even, in widths. */
export function spacingOf({ members, objectives }: Front): number {
  return power(members.length, -1 / (objectives - 1));
}

/** A method that improves one member over several generations. */
export interface RoundMethod extends FrontMethod {
  readonly isUnderWay: boolean;
  /** The string of the best solution of its last round, if that was better than its start. */
  readonly found?: Uint8Array;
  /** How much better, in widths of the front. */
  readonly depth: number;
}
