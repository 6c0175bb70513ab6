import type { SweepDesign, TrialOutcome } from '../records/sweep.js';
import { contestsOf } from '../statistics/contests.js';
import { Duels } from '../statistics/duels.js';
import { overallOf } from '../statistics/over-problems.js';
import type { SweepSummary } from '../statistics/summary.js';
import { figuresOfCells } from '../statistics/tables.js';
import { noiseNoteOf } from '../statistics/trials.js';
import { contestVerdict, sweepVerdict } from './verdict.js';

/** All that a sweep says, apart from its curves. */
export function summarizeSweep({
  plan,
  trials,
}: {
  plan: SweepDesign;
  trials: readonly TrialOutcome[];
}): SweepSummary {
  const duels = new Duels(plan, trials);
  const { contests, tests, placings } = contestsOf(plan, duels);
  const cells = figuresOfCells(plan, trials).map((figures, cell) => ({ ...figures, ...placings[cell] }));
  const summary = {
    cells,
    tests,
    contests: contests.map((contest) => ({ ...contest, verdict: contestVerdict(plan, cells, contest) })),
    overall: overallOf(plan, duels),
    noise: noiseNoteOf(trials),
  };
  return { ...summary, verdict: sweepVerdict(plan, summary) };
}
