// What is said of the scores that a run was given.
import type { RunState } from '../records/state.js';
import { countOf, formatCount } from './wording.js';

/** The evaluation that found a solution, as a table has it. */
export function evaluationCell({ evaluation }: { evaluation: number }): number | 'given' {
  return evaluation > 0 ? evaluation : 'given';
}

export function formatEvaluation({ evaluation }: { evaluation: number }): string {
  return evaluation > 0 ? formatCount(evaluation) : 'given';
}

/** "Evaluation 17", or "Given in history". */
export function titleOfEvaluation(evaluation: number): string {
  return evaluation > 0 ? `Evaluation ${formatCount(evaluation)}` : 'Given in history';
}

/** "at evaluation 17", or "given in history". */
export function describeFinding({ evaluation }: { evaluation: number }): string {
  return evaluation > 0 ? `at evaluation ${formatCount(evaluation)}` : 'given in history';
}

/** "60 given scores from past.csv". */
export function describeHistory({ history }: Pick<RunState, 'history'>): string | undefined {
  return history && countOf(history.taken, 'given score') + (history.from ? ` from ${history.from}` : '');
}

export function historyNotices({ history }: Pick<RunState, 'history'>): string[] {
  if (!history) return [];
  const { leftOut, taken, violations } = history;
  const rowsWere = (count: number): string =>
    `${countOf(count, 'row')} of the history ${count === 1 ? 'was' : 'were'} left out`;
  const unheld = violations.length - taken;
  return [
    ...(leftOut
      ? [`${rowsWere(leftOut.count)}${leftOut.count > 1 ? '. The first' : ''}: ${leftOut.first}`]
      : []),
    ...(unheld > 0
      ? [`${rowsWere(unheld)} at the start, for having other values than those that were held.`]
      : []),
  ];
}
