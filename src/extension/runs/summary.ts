import { basename } from 'node:path';
import { formatScore } from '../../runlog/score.js';
import type { RunState } from '../../runlog/state.js';
import { countOf, STOP_PHRASES } from '../../runlog/wording.js';
import type { Run } from './run.js';

export function nameOf(run: Run): string {
  return basename(run.file ?? run.uri.fsPath);
}

function outcomeOf({ start, best, latest }: RunState): string[] {
  if (best?.fitness === null) return ['no feasible solution'];
  const score = best ?? { fitness: latest?.best ?? null };
  return score.fitness === null ? [] : [`${start.noisy ? 'answer' : 'best'} ${formatScore(score)}`];
}

/** One line, such as "Paused · 1,200 evaluations · best 87". */
export function summaryOf({ state, job }: Pick<Run, 'state' | 'job'>): string {
  const liveStatus = job && (job.pace.paused ? 'Paused' : 'Running');
  // The last record of a killed run's log may not tell.
  const evaluations = (state?.end ?? state?.latest)?.evaluations ?? state?.best?.evaluation ?? (job && 0);
  return [
    state?.end ? STOP_PHRASES[state.end.stopReason] : (liveStatus ?? STOP_PHRASES.interrupted),
    ...(evaluations === undefined ? [] : [countOf(evaluations, 'evaluation')]),
    ...(state ? outcomeOf(state) : []),
  ].join(' · ');
}
