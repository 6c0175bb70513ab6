import type { Trial } from '../../records/sweep.js';
import { compile } from '../compile/compile.js';
import type { FitnessSource } from '../messages/run.js';
import type { SweepResults } from '../messages/sweep.js';
import { differing, listChanges } from '../system/inputs.js';
import { Lane } from './lane.js';
import { numberOf } from './store.js';

/** Sentences on why `source` would not repeat a trial. A failure of the code is left for the run to show. */
export async function changesSinceTrial(
  source: FitnessSource,
  { plan, beforeChanges }: SweepResults,
  trial: Trial,
  signal?: AbortSignal,
): Promise<string[]> {
  const ignore = (): void => undefined;
  const lane = new Lane(source, compile(source), { output: ignore, trial: ignore, inputs: ignore });
  signal?.addEventListener('abort', () => void lane.stop());
  try {
    const { cell, best, twoScores, jitter, failure } = trial;
    const stored = plan.inputs ?? {};
    const { inputs = {} } = await lane.check({ type: 'inputs', cell, stored }, plan);
    const changed = differing(stored, inputs);
    const bests = best && !twoScores && !jitter && !failure ? [best] : [];
    const { mismatch } = await lane.check({ type: 'rescore', cell, stored: bests }, plan);
    return [
      beforeChanges?.includes(numberOf(plan, trial)) && 'It ran before changes to the sweep were accepted.',
      changed.length > 0 && `Since it ran, ${listChanges(changed)} changed.`,
      mismatch && `It is no longer the same problem: ${mismatch}.`,
    ].filter((sentence) => typeof sentence === 'string');
  } finally {
    await lane.stop();
  }
}
