import { basename } from 'node:path';
import { formatScore } from '../../format/score.js';
import { describeWaiting } from '../../format/outside.js';
import { countOf, formatCount, formatDuration, STOP_PHRASES } from '../../format/wording.js';
import { frontAt } from '../../records/fronts.js';
import { isNoisy, type RunState } from '../../records/state.js';
import type { Run } from './run.js';

export function nameOf(run: Run): string {
  return basename(run.file ?? run.uri.fsPath);
}

function outcomeOf(state: RunState): string[] {
  const { best, latest } = state;
  if (best?.fitness === null) return ['no feasible solution'];
  if (state.start.objectives) {
    const front = frontAt(state);
    // The sidebar reads only the ends of a log, which hold no front.
    return [
      front
        ? `front of ${formatCount(front.found.length)}`
        : countOf(state.start.objectives.length, 'objective'),
    ];
  }
  const score = best ?? { fitness: latest?.best ?? null };
  return score.fitness === null
    ? []
    : [`${isNoisy(state) ? 'answer' : 'best'} ${formatScore(score)}${best?.given ? ' (given)' : ''}`];
}

export type SummarisedRun = Pick<Run, 'state' | 'job'> &
  Partial<Pick<Run, 'elsewhere' | 'waitingSeconds' | 'atBreakpoint'>>;

function liveStatusOf({ job, elsewhere, waitingSeconds, atBreakpoint }: SummarisedRun): string | undefined {
  if (!job) return elsewhere ? 'Running elsewhere' : undefined;
  if (atBreakpoint) return 'At a breakpoint';
  if (waitingSeconds !== undefined) return `One call has not returned for ${formatDuration(waitingSeconds)}`;
  return job.pace.paused ? 'Paused' : 'Running';
}

/** One line, such as "Paused · 1,200 evaluations · best 87". */
export function summaryOf(run: SummarisedRun): string {
  const { status, spent, outcome } = factsOf(run);
  return [status, ...spent, ...outcome].join(' · ');
}

export function factsOf(run: SummarisedRun): { status: string; spent: string[]; outcome: string[] } {
  const { state, job } = run;
  // A killed run's log may end on a record with no count of evaluations.
  const evaluations = (state?.end ?? state?.latest)?.evaluations ?? state?.best?.evaluation ?? (job && 0);
  return {
    status: state?.end
      ? (describeWaiting(state) ?? STOP_PHRASES[state.end.stopReason])
      : (liveStatusOf(run) ?? STOP_PHRASES.interrupted),
    spent: evaluations === undefined ? [] : [countOf(evaluations, 'evaluation')],
    outcome: state ? outcomeOf(state) : [],
  };
}
