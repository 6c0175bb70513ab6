import { basename } from 'node:path';
import { countOf, formatNumber, STOP_PHRASES } from '../../runlog/wording.js';
import type { Run } from './run.js';

export function nameOf(run: Run): string {
  return basename(run.file ?? run.uri.fsPath);
}

/** One line, such as "Paused · 1,200 evaluations · best 87". */
export function summaryOf({ state, job }: Pick<Run, 'state' | 'job'>): string {
  const liveStatus = job && (job.pace.paused ? 'Paused' : 'Running');
  const best = state?.best?.fitness ?? state?.latest?.best ?? null;
  return [
    state?.end ? STOP_PHRASES[state.end.stopReason] : (liveStatus ?? STOP_PHRASES.interrupted),
    countOf((state?.end ?? state?.latest)?.evaluations ?? state?.best?.evaluation ?? 0, 'evaluation'),
    ...(best === null ? [] : [`best ${formatNumber(best)}`]),
  ].join(' · ');
}
