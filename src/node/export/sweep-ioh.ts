import { posix } from 'node:path';
import { problemOf } from '../../records/sweep.js';
import { UsageError } from '../../space/usage-error.js';
import { cellsByEntry, cellsByProblem, entryName } from '../../statistics/problems.js';
import { hasFronts } from '../../statistics/trial-volumes.js';
import { byCell } from '../../statistics/trials.js';
import type { SweepPlan, SweepResults } from '../messages/sweep.js';
import type { Text } from './destination.js';
import { type IohAlgorithm, iohFiles, type IohProblem, iohProblemOf } from './ioh.js';
import { caveatsOf } from './printed-table.js';

/** Cells that differ only in their problem and bits are one algorithm on several functions and dimensions. */
export function sweepIohFiles(results: SweepResults): Map<string, Text> {
  const { plan, trials } = results;
  if (hasFronts(plan))
    throw new UsageError(
      "IOHprofiler's format holds one objective, and this sweep has several. Export it as csv or trials.",
    );
  if (trials.length === 0) throw new UsageError('No trial of this sweep has finished yet.');
  const runs = byCell(plan, trials);
  const problems = problemsOf(plan);
  const info = [...caveatsOf(results), `PBIL Lab ${plan.version}, sweep seed ${plan.seed}`].join(' ');
  const algorithms = cellsByEntry(plan).map((cells): IohAlgorithm => ({
    name: entryName(plan.cells[cells[0]]),
    info,
    scenarios: cells
      .filter((cell) => runs[cell].length > 0)
      .map((cell) => ({ ...plan.cells[cell], problem: problems[cell], runs: runs[cell] })),
  }));
  return iohFiles(algorithms.filter(({ scenarios }) => scenarios.length > 0));
}

/**
 * For each cell. Instances and sizes of a PBO function share its id. Readers would pool any other problems that did,
 * so each of those gets an id of its own.
 */
function problemsOf(plan: SweepPlan): IohProblem[] {
  const problems: IohProblem[] = [];
  const ids = new Set<number>();
  const scenarios = new Set<string>();
  for (const members of cellsByProblem(plan)) {
    const { name, goal, benchmark } = problemOf(plan, plan.cells[members[0]]);
    const own = members.map((cell) => `${benchmark?.id} ${benchmark?.instance} ${plan.cells[cell].bits}`);
    const keepsId =
      name === undefined ||
      (benchmark?.id !== undefined && goal === 'maximize' && !own.some((each) => scenarios.has(each)));
    const problem = iohProblemOf(
      goal,
      keepsId ? benchmark : undefined,
      name ?? posix.parse(plan.file).name,
      ids,
    );
    for (const each of own) scenarios.add(each);
    ids.add(problem.id);
    for (const cell of members) problems[cell] = problem;
  }
  return problems;
}
