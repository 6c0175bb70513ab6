import { isDeepStrictEqual } from 'node:util';
import type { CheckedProblem } from '../../problem/problem.js';
import type { Failure } from '../../records/events.js';
import { describeMismatch, findMismatch } from '../../search/rescore.js';
import { FailureError } from '../compile/program.js';
import { withSecrets } from '../log/secrets.js';
import type { ProblemSummary, Resuming } from '../process/job-protocol.js';

const SHAPE = ['bits', 'variables', 'noisy'] as const;

/** Refuses to go on with a run unless stored strings score as they did, and any change to its files was accepted. */
export async function checkSameProblem(
  problem: CheckedProblem,
  now: ProblemSummary,
  { checkpoint, logged, codeChanged, acceptChanges }: Resuming,
): Promise<void> {
  const refuse = (message: string, obstacle?: Failure['obstacle']): never => {
    throw new FailureError({ kind: 'usage', message, obstacle });
  };
  const differs = (cause: string): never => refuse(`It is no longer the same problem: ${cause}.`);

  const reshaped = SHAPE.find((member) => !isDeepStrictEqual(now[member], withSecrets(logged[member])));
  if (reshaped) differs(`its ${reshaped} changed`);
  const { witnesses = [], best } = checkpoint ?? {};
  const stored = [...witnesses.filter(({ bits }) => bits !== best?.bits), ...(best ? [best] : [])];
  const mismatch = await findMismatch(problem, stored);
  if (mismatch) differs(describeMismatch(mismatch));

  if (acceptChanges || !(codeChanged || now.data !== (checkpoint ?? logged).data)) return;
  const what = codeChanged ? 'The code' : 'A file that the code reads';
  refuse(
    `${what} has changed since the run, but the strings that were tried again score the same.`,
    'edited',
  );
}
