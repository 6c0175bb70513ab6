import { summarizeSweep } from '../../format/sweep-summary.js';
import type { Trial, TrialOutcome } from '../../records/sweep.js';
import type { SweepSummary } from '../../statistics/summary.js';
import { wholeTrial } from '../../statistics/trials.js';
import { FailureError } from '../compile/program.js';
import type { Keep, SweepMessage, SweepRequest, SweepResults } from '../messages/sweep.js';
import { untilDone } from '../process/until-done.js';
import { numberOf } from './store.js';
import { startSweep } from './sweep.js';

export interface SweepHooks<Kept extends TrialOutcome = Trial> {
  onMessage?(message: SweepMessage<Kept>): void;
  signal?: AbortSignal;
}

export interface SweepOutcome<Kept extends TrialOutcome = Trial> extends SweepResults<Kept> {
  /** How many of `trials` came from the folder. */
  reused: number;
  /** It was stopped with trials left to do. */
  stopped: boolean;
  /** Why it could not go on, such as a full disk. */
  error?: string;
}

/** Runs a file's sweep to its end. Rejects with a `FailureError` if it cannot start. */
export async function sweepFile(
  request: SweepRequest,
  hooks: SweepHooks = {},
): Promise<SweepOutcome & { summary: SweepSummary }> {
  const outcome = await sweepFileKeeping(request, wholeTrial, hooks);
  return { ...outcome, summary: summarizeSweep(outcome) };
}

export async function sweepFileKeeping<Kept extends TrialOutcome>(
  request: SweepRequest,
  keep: Keep<Kept>,
  { onMessage, signal }: SweepHooks<Kept>,
): Promise<SweepOutcome<Kept>> {
  let outcome!: SweepOutcome<Kept>;
  let refusal: FailureError | undefined;
  const sweep = startSweep(request, keep, (message) => {
    if (message.type === 'refused') refusal = new FailureError(message.failure);
    if (message.type === 'planned') {
      const { trials } = message.results;
      outcome = { ...message.results, trials: [...trials], reused: trials.length, stopped: false };
    }
    if (message.type === 'trials') for (const trial of message.trials) outcome.trials.push(trial);
    if (message.type === 'end') Object.assign(outcome, { stopped: message.stopped, error: message.error });
    onMessage?.(message);
  });
  await untilDone(sweep.done, () => sweep.stop(), signal);
  if (refusal) throw refusal;
  outcome.trials.sort((a, b) => numberOf(outcome.plan, a) - numberOf(outcome.plan, b));
  return outcome;
}
