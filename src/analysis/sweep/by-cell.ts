import type { SweepDesign, Trial } from './records.js';

/** Each cell's trials in their own order, so that no result depends on the order in which they finished. */
export function byCell({ cells }: SweepDesign, trials: readonly Trial[]): Trial[][] {
  const groups = cells.map((): Trial[] => []);
  for (const trial of trials) groups[trial.cell].push(trial);
  return groups.map((group) => group.sort((a, b) => a.trial - b.trial));
}

export const succeeded = (trial: Trial): boolean => trial.stopReason === 'target';
