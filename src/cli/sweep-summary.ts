import { dirname } from 'node:path';
import type { Estimate } from '../analysis/reports.js';
import { rankTests } from '../analysis/sweep/rank-tests.js';
import type { TrialOutcome } from '../analysis/sweep/records.js';
import type { CellSummary } from '../analysis/sweep/summary.js';
import { summarizeCells } from '../analysis/sweep/tables.js';
import { undeclaredNoise } from '../runlog/notices.js';
import { countOf, formatCount, formatNumber } from '../runlog/wording.js';
import { fitnessFileOf } from '../runner/log-writer.js';
import type { SweepResults } from '../runner/sweep/messages.js';
import { describeFailure, displayPath } from './errors.js';
import { columns, print, printJson, tell } from './terminal.js';

const LISTED = 10;

/** Prints a sweep's table, and what is wrong with it. Returns the counts that decide the exit status. */
export function printSweep(
  { plan, planPath, trials, mismatches }: SweepResults<TrialOutcome>,
  json: boolean,
): { missing: number; failed: number } {
  const cells = summarizeCells(plan, trials);
  const tests = rankTests(plan, trials);
  const failed = trials.filter(({ failure }) => failure);
  const missing = plan.cells.length * plan.trials - trials.length;
  const folder = dirname(planPath);

  if (json) printJson({ seed: plan.seed, cells, tests, missing, mismatches, folder });
  else {
    print(
      tableOf(
        cells,
        plan.cells.some(({ target }) => target !== undefined),
      ),
    );
    const found = tests.filter(({ adjustedP }) => adjustedP < 0.05).sort((a, b) => a.adjustedP - b.adjustedP);
    if (tests.length > 0)
      print(
        `\n${found.length} of ${countOf(tests.length, 'comparison')} show a difference (Mann–Whitney with Holm's correction, p < 0.05).`,
      );
    for (const { cells: pair, superiority, adjustedP } of found.slice(0, LISTED)) {
      const [better, worse] = superiority > 0.5 ? pair : pair.toReversed();
      print(`  '${cells[better].name}' beats '${cells[worse].name}' (p = ${adjustedP.toPrecision(2)})`);
    }
    print(`\nResults: ${displayPath(folder)}`);
  }

  for (const { cell, trial, seed, failure } of failed.slice(0, LISTED)) {
    const cause = failure && describeFailure(failure, fitnessFileOf(plan, planPath));
    tell(`Trial ${trial} of '${plan.cells[cell].name}' (seed ${seed}) failed:\n${cause}`);
  }
  const noise = undeclaredNoise(trials.find(({ twoScores }) => twoScores)?.twoScores);
  if (noise) tell(`note: ${noise}`);
  if (failed.length > 0) tell(`${countOf(failed.length, 'trial')} failed.`);
  for (const mismatch of mismatches.slice(0, LISTED)) tell(`mismatch: ${mismatch}`);
  if (mismatches.length > LISTED) tell(`… and ${formatCount(mismatches.length - LISTED)} more mismatches.`);
  return { missing, failed: failed.length };
}

function tableOf(cells: CellSummary[], timed: boolean): string {
  const count = (value: number): string => (value === Infinity ? '∞' : formatCount(value));
  const shown = (
    value: number | null,
    interval: Estimate | undefined,
    format: (value: number) => string,
  ): string => {
    if (value === null) return '–';
    return interval && interval.low !== interval.high
      ? `${format(value)} [${format(interval.low)}, ${format(interval.high)}]`
      : format(value);
  };
  const rows = cells.map(({ intervals, ...cell }) => [
    cell.name,
    timed ? `${cell.successes}/${cell.trials}` : String(cell.trials),
    ...(timed
      ? [
          shown(cell.meanEvaluations, intervals.meanEvaluations, count),
          shown(cell.medianEvaluations, undefined, count),
          shown(cell.ert, undefined, count),
        ]
      : []),
    shown(cell.meanBest, intervals.meanBest, (value) => formatNumber(value, 6)),
    [
      timed && cell.censored > 0 && `${cell.censored} censored`,
      cell.failures > 0 && `${cell.failures} failed`,
      cell.infeasible > 0 && `${cell.infeasible} with no feasible string`,
    ]
      .filter(Boolean)
      .join(', '),
  ]);
  const header = timed ? ['Solved', 'Mean evaluations if solved [95%]', 'Median', 'ERT'] : ['Trials'];
  return columns([['Cell', ...header, 'Mean best [95%]', ''], ...rows]);
}
