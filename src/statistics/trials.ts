import type { SweepDesign, Trial, TrialOutcome } from '../records/sweep.js';
import { withVolumes } from './trial-volumes.js';

/** Each cell's trials in their own order, so that no result depends on the order in which they finished. With several objectives, a trial's best is its hypervolume. */
export function byCell<T extends TrialOutcome>(design: SweepDesign, trials: readonly T[]): T[][] {
  const groups = design.cells.map((): T[] => []);
  for (const trial of withVolumes(design, trials)) groups[trial.cell].push(trial);
  return groups.map((group) => group.sort((a, b) => a.trial - b.trial));
}

export const succeeded = (trial: TrialOutcome): boolean => trial.stopReason === 'target';

export const failed = (trial: TrialOutcome): boolean => trial.stopReason === 'error';

/** It ran to its end, and every string that it scored was infeasible. */
export const endedInfeasible = (trial: TrialOutcome): boolean =>
  !failed(trial) && trial.best?.fitness === null;

export const isMeasuredOnce = ({ best }: TrialOutcome): boolean =>
  typeof best?.fitness === 'number' && (best.samples ?? 1) <= 1;

export const wholeTrial = (trial: Trial): Trial => trial;

export function outcomeOf(whole: Trial): TrialOutcome {
  const { cell, trial, seed, stopReason, evaluations, seconds, twoScores, jitter, failure, drift, front } =
    whole;
  const best = whole.best && {
    fitness: whole.best.fitness,
    violation: whole.best.violation,
    evaluation: whole.best.evaluation,
    samples: whole.best.samples,
  };
  return {
    cell,
    trial,
    seed,
    stopReason,
    evaluations,
    seconds,
    best,
    twoScores,
    jitter,
    failure,
    drift,
    ...(front && { front }),
  };
}

const count = (list: readonly unknown[]): string => list.length.toLocaleString('en');

function jitterNoteOf(trials: readonly TrialOutcome[]): string | undefined {
  const jitters = trials.flatMap(({ jitter }) => jitter ?? []);
  if (jitters.length === 0) return undefined;
  const largest = Number(jitters.reduce((a, b) => Math.max(a, b)).toPrecision(2));
  return `The fitness is slightly noisy: in ${count(jitters)} of ${count(trials)} trials two scores of one string differed, by up to ${largest}. Each best value is a single measurement.`;
}

/** What undeclared noise means for a sweep's table; undefined if no trial found any. */
export function noiseNoteOf(trials: readonly TrialOutcome[]): string | undefined {
  const noisy = trials.filter(({ twoScores }) => twoScores);
  const scores = noisy[0]?.twoScores;
  if (!scores) return jitterNoteOf(trials);
  const means = trials.filter((trial) => typeof trial.best?.fitness === 'number' && !isMeasuredOnce(trial));
  const singles = trials.filter(isMeasuredOnce);
  return [
    `The fitness is noisy: in ${count(noisy)} of ${count(trials)} trials one string had two scores, such as ${scores.map((score) => score ?? 'infeasible').join(' and ')}.`,
    means.length > 0 &&
      `In ${count(means)} the search went on as noisy, and the best value is a mean of repeated measurements.`,
    singles.length > 0 &&
      `In ${count(singles)} the best value is a single measurement, so it and any success may be luck.`,
  ]
    .filter(Boolean)
    .join(' ');
}
