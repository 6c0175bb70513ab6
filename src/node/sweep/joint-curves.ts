import { jointCurvesOf } from '../../statistics/joint-curves.js';
import type { JointCurves } from '../../statistics/summary.js';
import { outcomeOf } from '../../statistics/trials.js';
import type { SweepResults } from '../messages/sweep.js';
import { readSweepKeeping } from './store.js';

/** For results that kept only outcomes. Only a sweep of several problems is read again, with its improvements. */
export async function readJointCurves({
  plan,
  planPath,
}: Pick<SweepResults, 'plan' | 'planPath'>): Promise<JointCurves | undefined> {
  if ((plan.problems?.length ?? 1) < 2) return undefined;
  const stored = await readSweepKeeping(planPath, (trial) => ({
    ...outcomeOf(trial),
    drift: undefined,
    improvements: trial.improvements,
    earlierFronts: trial.earlierFronts,
  }));
  return jointCurvesOf(stored.plan, stored.trials);
}
