import { binomialTail } from '../../statistics/estimates.js';
import type { Flips } from '../flips.js';
import type { BitProbe, BitRole } from '../reports.js';

/** The chances that a bit with no effect is wrongly called pushed, and wrongly called context-dependent. */
const PUSH_ERROR = 0.008;
const CONTEXT_ERROR = 0.002;
export const PROBE_ERROR_RATE = PUSH_ERROR + CONTEXT_ERROR;

/** Whether every flip of the bit tied. */
export const isIdle = ({ forOne, forZero }: BitProbe): boolean => forOne + forZero === 0;

/** `sign` is the goal's: a fitness is that times its cost. */
export function classifyBits(flips: Flips, sign: number): BitProbe[] {
  return flips.bits.map((bit, slot) => ({
    bit,
    role: flips.noisy
      ? roleUnderNoise(flips, slot, sign)
      : roleWithoutNoise(flips.forOne[slot], flips.forZero[slot], flips.effects.counts[slot]),
    effect: flips.effects.counts[slot] < 2 ? null : flips.effects.estimate(slot, PROBE_ERROR_RATE),
    forOne: flips.forOne[slot],
    forZero: flips.forZero[slot],
    pairs: flips.compared[slot],
  }));
}

/** Ties among infeasible strings say nothing of the fitness, so a neutral bit needs a `measured` pair. */
function roleWithoutNoise(forOne: number, forZero: number, measured: number): BitRole {
  if (forOne + forZero === 0) return measured > 0 ? 'neutral' : 'undecided';
  return forOne > 0 && forZero > 0 ? 'context' : bySignTest(forOne, forZero);
}

/** The error rates are shared among `tests` bits. */
export function roleUnderNoise(
  { forOne, forZero, bothOne, bothZero, split, effects, samples }: Flips,
  slot: number,
  sign: number,
  tests = 1,
): BitRole {
  const pushError = PUSH_ERROR / tests;
  // If a value is never the better one, it wins both pairs at most half as often as they split.
  const winsSomewhere = (both: number): boolean =>
    binomialTail(both, both + split[slot], 1 / 3) < CONTEXT_ERROR / tests;
  if (winsSomewhere(bothOne[slot]) && winsSomewhere(bothZero[slot])) return 'context';
  if (effects.counts[slot] < Math.max(2, samples)) return bySignTest(forOne[slot], forZero[slot], pushError);
  const mean = effects.means[slot];
  if (Math.abs(mean) <= effects.error(slot, pushError)) return 'undecided';
  return sign * mean < 0 ? 'one' : 'zero';
}

function bySignTest(forOne: number, forZero: number, errorRate = PUSH_ERROR): BitRole {
  if (2 * binomialTail(Math.max(forOne, forZero), forOne + forZero, 0.5) > errorRate) return 'undecided';
  return forOne > forZero ? 'one' : 'zero';
}
