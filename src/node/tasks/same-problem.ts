import { isDeepStrictEqual } from 'node:util';
import type { CheckedProblem } from '../../problem/problem.js';
import type { Failure } from '../../records/events.js';
import { describeMismatch, findMismatch } from '../../search/rescore.js';
import { FailureError } from '../compile/program.js';
import type { InputWatch } from '../load/input-watch.js';
import type { ProblemSummary, Resuming } from '../process/job-protocol.js';
import { differing, listChanges, newlyRead } from '../system/inputs.js';
import { withSecrets } from '../system/secrets.js';

const SHAPE = ['bits', 'variables'] as const;

/**
 * Refuses to go on with a run unless stored strings score as they did, and any change to its code or inputs was accepted.
 * Resolves to whether there was one.
 */
export async function checkSameProblem(
  problem: CheckedProblem,
  now: ProblemSummary,
  { checkpoint, logged, codeChanged, acceptChanges }: Resuming,
  inputs: InputWatch,
): Promise<boolean> {
  const refuse = (message: string, obstacle?: Failure['obstacle']): never => {
    throw new FailureError({ kind: 'usage', message, obstacle });
  };
  const read = (checkpoint ?? logged).inputs ?? {};
  const current = inputs.current(read);
  const changes = [...(codeChanged ? ['the code'] : []), ...differing(read, current)];
  const since = (): string => `Since the run, ${listChanges(changes)} changed`;
  const differs = (cause: string): never =>
    refuse(`It is no longer the same problem: ${cause}.${changes.length > 0 ? ` ${since()}.` : ''}`);

  const reshaped = SHAPE.find((member) => !isDeepStrictEqual(now[member], withSecrets(logged[member])));
  if (reshaped) differs(`its ${reshaped} changed`);
  if (!isDeepStrictEqual(now.objectives, withSecrets(logged.objectives))) differs('its goal changed');
  if (!now.noisy !== !logged.noisy) differs('its noisy changed');
  const { witnesses = [], best, jitter } = checkpoint ?? {};
  const stored = [...witnesses.filter(({ bits }) => bits !== best?.bits), ...(best ? [best] : [])].filter(
    (score) => !(best?.given && score.bits === best.bits),
  );
  const mismatch = await findMismatch(problem, stored, jitter);
  if (mismatch) differs(describeMismatch(mismatch));

  changes.push(...newlyRead(read, inputs.all));
  if (changes.length > 0 && !acceptChanges)
    refuse(`${since()}, but the strings that were tried again score the same.`, 'edited');
  inputs.add(current);
  return changes.length > 0;
}
