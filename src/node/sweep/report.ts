import { sum } from 'd3-array';
import { describeScales } from '../../format/sweep-phrases.js';
import { summarizeSweep } from '../../format/sweep-summary.js';
import { describeInput } from '../../format/wording.js';
import {
  MAX_COMPARED,
  TRIALS_PER_PAGE,
  withChoices,
  type CellRow,
  type FailureGroup,
  type Focus,
  type ProblemRow,
  type SweepReport,
  type TrialRow,
} from '../../protocol/sweep.js';
import { settingOf, type Cell, type Trial } from '../../records/sweep.js';
import { without } from '../../records/without.js';
import { lazyCurvesOf } from '../../statistics/curves.js';
import { jointCurvesOf } from '../../statistics/joint-curves.js';
import { goalOf } from '../../statistics/problems.js';
import type { CellCurves, Contest, JointCurves, SweepSummary } from '../../statistics/summary.js';
import { withVolumes } from '../../statistics/trial-volumes.js';
import { endedInfeasible } from '../../statistics/trials.js';
import { acceptedChangesOf, type SweepPlan, type SweepResults } from '../messages/sweep.js';

const ALL_TESTS_UP_TO = 60;
const FAILURE_KINDS = 20;
const MESSAGE_LENGTH = 1000;
/** How many cells of a large sweep are compared at first. */
const SAMPLED_CELLS = 6;

export type Reporter = (chosen?: Partial<Focus>) => SweepReport;

/** Computes the statistics once, and curves when they are first shown. The function that it returns selects from them. */
export function reporterOf(results: SweepResults): Reporter {
  const reports = new Reports(results);
  return (chosen = {}) => reports.of(chosen);
}

type Detail = Omit<SweepReport, keyof Reports['whole']>;

class Reports {
  readonly whole: Pick<
    SweepReport,
    | 'file'
    | 'seed'
    | 'trialsPerCell'
    | 'totals'
    | 'problems'
    | 'failures'
    | 'mismatches'
    | 'storedTrials'
    | 'noise'
    | 'acceptedChanges'
  >;
  private readonly plan: SweepPlan;
  private readonly trials: Trial[];
  private readonly summary: SweepSummary;
  private readonly cells: CellRow[];
  private readonly lazyCurves: (() => CellCurves)[];
  private readonly curves: CellCurves[] = [];
  private joint?: JointCurves;

  constructor(results: SweepResults) {
    const { plan, trials: unordered, mismatches } = results;
    const trials = [...unordered].sort((a, b) => a.cell - b.cell || a.trial - b.trial);
    this.plan = plan;
    this.trials = trials;
    this.summary = summarizeSweep({ plan, trials });
    const places = new Map(
      this.summary.contests.flatMap(({ cells }) => cells.map((cell, place) => [cell, place])),
    );
    this.cells = this.summary.cells.map((summary, index) => {
      const { configuration, point, target } = plan.cells[index];
      return {
        ...without(summary, ['options']),
        name: settingOf(plan.cells[index]),
        configuration,
        point,
        target,
        index,
        place: places.get(index) ?? Infinity,
      };
    });
    this.lazyCurves = lazyCurvesOf(plan, trials);
    const problems = plan.problems?.map(({ name }) => name) ?? [];
    this.whole = {
      file: plan.file,
      seed: plan.seed,
      trialsPerCell: plan.trials,
      totals: {
        cells: plan.cells.length,
        trials: trials.length,
        failures: sum(this.cells, ({ failures }) => failures),
      },
      problems: problems.length > 1 ? problems : [],
      failures: groupFailures(plan.cells, trials),
      mismatches,
      storedTrials: results.storedTrials,
      acceptedChanges: acceptedChangesOf(results),
      noise: this.summary.noise,
    };
  }

  of(chosen: Partial<Focus>): SweepReport {
    const { problems } = this.whole;
    const problem = problems.find((name) => name === chosen.problem);
    const isOverview = problems.length > 0 && problem === undefined;
    return { ...this.whole, ...(isOverview ? this.overview(chosen) : this.problem(problem, chosen)) };
  }

  /** Without a name, the only one. */
  private problem(problem: string | undefined, chosen: Partial<Focus>): Detail {
    const isOwn = (each: { problem?: string }): boolean => problem === undefined || each.problem === problem;
    const cells = this.cells.filter(isOwn);
    // A problem's cells are next to each other in the plan.
    const offset = cells[0].index;
    const contests = this.summary.contests.filter(isOwn);
    const compared = firstCompared(cells, contests);
    const focus = withChoices({ problem, compared, cell: compared[0], page: 0 }, chosen, cells.length);
    const tests = this.summary.tests
      .filter((test) => isOwn(this.cells[test.cells[0]]))
      .map((test) => ({ ...test, cells: test.cells.map((cell) => cell - offset) as [number, number] }));
    const first = focus.page * TRIALS_PER_PAGE;
    return {
      ...{ cells, focus, goal: goalOf(this.plan, cells[0]), scales: describeScales(cells) },
      verdicts: (problem === undefined ? [this.summary] : contests).flatMap(({ verdict }) => verdict ?? []),
      curves: focus.compared.flatMap((cell, slot) =>
        cell === null
          ? []
          : { ...(this.curves[offset + cell] ??= this.lazyCurves[offset + cell]()), cell, slot },
      ),
      tests:
        tests.length <= ALL_TESTS_UP_TO
          ? tests
          : tests.filter((test) => test.cells.some((cell) => focus.compared.includes(cell))),
      testCount: tests.length,
      trials: withVolumes(this.plan, this.trials)
        .filter(({ cell }) => cell === offset + focus.cell)
        .slice(first, first + TRIALS_PER_PAGE)
        .map(rowOf),
    };
  }

  private overview(chosen: Partial<Focus>): Detail {
    const { overall, contests, verdict } = this.summary;
    const joint = (this.joint ??= jointCurvesOf(this.plan, this.trials));
    const entries = (joint ?? overall)?.entries.map(({ name }) => name) ?? [];
    const leaders = overall?.entries.map(({ name }) => entries.indexOf(name)) ?? [...entries.keys()];
    const compared = entries.length <= MAX_COMPARED ? [...entries.keys()] : leaders.slice(0, SAMPLED_CELLS);
    const focus = withChoices({ compared, cell: 0, page: 0 }, chosen, entries.length);
    return {
      ...{ focus, goal: this.plan.goal, cells: [], curves: [], tests: [], testCount: 0, trials: [] },
      verdicts: verdict ? [verdict] : [],
      scales: describeScales(this.cells),
      overview: {
        entries,
        overall,
        joint: joint && {
          ...joint,
          entries: focus.compared.flatMap((entry, slot) =>
            entry === null ? [] : { ...joint.entries[entry], slot },
          ),
        },
        rows: contests.map((contest) => problemRowOf(contest, this.cells)),
      },
    };
  }
}

function problemRowOf({ problem = '', bits, cells: ranked, best }: Contest, cells: CellRow[]): ProblemRow {
  return {
    ...{ problem, bits, leader: ranked.length > 0 ? cells[ranked[0]] : undefined },
    best: best.map((cell) => cells[cell].name),
    others: ranked.length - best.length,
    beaten: ranked.filter((cell) => cells[cell].beaten).length,
  };
}

/** All the cells if they fit, or those of the largest size. Of more, the leaders, or with a grid the best two and an even spread. */
function firstCompared(cells: CellRow[], contests: Contest[]): number[] {
  const all = [...cells.keys()];
  const bits = Math.max(...cells.map((cell) => cell.bits));
  const largest = all.filter((i) => cells[i].bits === bits);
  const pool = all.length > MAX_COMPARED && largest.length > 1 ? largest : all;
  if (pool.length <= MAX_COMPARED) return pool;
  const ranked = contests.find((contest) => contest.bits === bits)?.cells ?? [];
  const hasGrid = Object.keys(cells[0].point).length > 0;
  const leaders = ranked.slice(0, hasGrid ? 2 : SAMPLED_CELLS).map((cell) => cell - cells[0].index);
  const count = SAMPLED_CELLS - leaders.length;
  const spread = Array.from(
    { length: count },
    (_, i) => pool[Math.round((i * (pool.length - 1)) / (count - 1 || 1))],
  );
  return [...new Set([...leaders, ...spread])];
}

function rowOf(whole: Trial): TrialRow {
  const { trial, seed, stopReason, evaluations, seconds, best, failure } = whole;
  return {
    ...{ trial, seed, stopReason, evaluations, seconds },
    best: best?.fitness ?? null,
    infeasible: endedInfeasible(whole),
    failure: failure?.message.slice(0, MESSAGE_LENGTH),
  };
}

function groupFailures(cells: Cell[], trials: Trial[]): FailureGroup[] {
  const groups = new Map<string, FailureGroup>();
  for (const { cell, trial, failure } of trials) {
    if (!failure) continue;
    const message = failure.message.slice(0, MESSAGE_LENGTH);
    const place = failure.location && `${failure.location.file}:${failure.location.line}`;
    const key = `${place} ${message}`;
    const group = groups.get(key) ?? {
      cell,
      trial,
      cellName: cells[cell].name,
      message,
      place,
      input: describeInput(failure),
      count: 0,
    };
    group.count++;
    groups.set(key, group);
  }
  return [...groups.values()].sort((a, b) => b.count - a.count).slice(0, FAILURE_KINDS);
}
