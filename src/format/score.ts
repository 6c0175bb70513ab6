import type { Best } from '../records/events.js';
import { countOf, formatNumber } from './wording.js';

const ERROR_DIGITS = 2;

export const RUNNERS_UP_NOTE =
  'The first was measured afresh. The others were picked for their scores, which may be luck.';

/** "87", "41.27 ± 0.13" or "Infeasible". A mean gets no more digits than its standard error vouches for. */
export function formatScore({ fitness, standardError }: Pick<Best, 'fitness' | 'standardError'>): string {
  if (fitness === null) return 'Infeasible';
  if (standardError === undefined) return formatNumber(fitness);
  const magnitude = (value: number): number => Math.floor(Math.log10(Math.abs(value)));
  const digits = ERROR_DIGITS + magnitude(fitness) - magnitude(standardError);
  const mean = formatNumber(fitness, Number.isNaN(digits) ? undefined : Math.min(10, Math.max(1, digits)));
  return `${mean} ± ${formatNumber(standardError, ERROR_DIGITS)}`;
}

/** With a mark if it was given, or under noise with how many calls it is the mean of. */
export function formatCounted(
  solution: Pick<Best, 'fitness' | 'standardError' | 'samples' | 'given'>,
): string {
  const { samples, given } = solution;
  if (given) return `${formatScore(solution)} (given)`;
  return formatScore(solution) + (samples === undefined ? '' : ` (${countOf(samples, 'call')})`);
}
