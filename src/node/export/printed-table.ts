import { posix } from 'node:path';
import { describeArea, describeOverallTest, describeScales, showsDrift } from '../../format/sweep-phrases.js';
import { summarizeSweep } from '../../format/sweep-summary.js';
import { countOf, formatCount, formatNumber } from '../../format/wording.js';
import { type Cell, problemOf, settingOf, type TrialOutcome } from '../../records/sweep.js';
import { cellsByProblem } from '../../statistics/problems.js';
import type { JointCurves, Overall, OverallEntry, SweepSummary } from '../../statistics/summary.js';
import { noiseNoteOf } from '../../statistics/trials.js';
import { acceptedChangesOf, type SweepPlan, type SweepResults } from '../messages/sweep.js';
import {
  type Column,
  driftColumns,
  type Figure,
  NO_VALUE,
  resultColumns,
  testColumns,
  VERSUS_BEST,
} from './printed-columns.js';

const INTERVALS = 'Brackets hold 95% confidence intervals, where the trials give one.';

/** A table in plain text, which each format escapes in its own way. */
export interface PrintedTable {
  /** Tells it from the other tables of a paper: the fitness file's name, and then what it shows. */
  key: string[];
  /** Absent for the main table of a single problem. */
  title?: string;
  caption: string;
  /** Sentences that say what its columns hold. Tables of one sweep share most of them. */
  definitions: string[];
  /** Of the figures; the names' column comes before them. */
  headings: string[];
  rows: { name: string; figures: Figure[]; best: boolean }[];
}

/** The mean ranks if there are several problems, and then each problem's results and drift. */
export function printedTables(results: SweepResults<TrialOutcome>, curves?: JointCurves): PrintedTable[] {
  const { plan, trials } = results;
  const summary = summarizeSweep(results);
  const stem = posix.parse(plan.file).name;
  const caveats = caveatsOf(results);
  const noisy = new Set(
    trials.filter(({ twoScores, jitter }) => twoScores ?? jitter).map(({ cell }) => plan.cells[cell].problem),
  );

  const tables = cellsByProblem(plan).flatMap((members): PrintedTable[] => {
    const planned = members.map((cell) => plan.cells[cell]);
    const { problem } = planned[0];
    const key = problem === undefined ? [stem] : [stem, problem];
    const cells = members.map((cell, place) => ({ ...summary.cells[cell], name: settingOf(planned[place]) }));
    const opening = [...caveats, describeDesign(plan, planned), describeScales(cells)];
    const verdicts = verdictsOf(summary, plan, problem);
    const noise =
      noisy.has(problem) && noiseNoteOf(trials.filter(({ cell }) => plan.cells[cell].problem === problem));
    const columns = [...resultColumns(plan, members, cells), ...testColumns(summary, members)];
    const main = {
      key,
      title: problem,
      ...tableOf(cells, columns, [...opening, ...verdicts, noise], [INTERVALS]),
    };
    if (!showsDrift(cells)) return [main];
    const plain = cells.map((cell) => ({ ...cell, best: false }));
    const title = problem === undefined ? 'Drift' : `Drift on ${problem}`;
    const drift = tableOf(plain, driftColumns(cells), [`${title}.`, ...opening], [INTERVALS]);
    return [main, { key: [...key, 'drift'], title, ...drift }];
  });
  const { overall, verdict } = summary;
  if (!overall) return tables;
  const ranks = tableOf(overall.entries, overallColumns(overall, curves), [...caveats, verdict], []);
  return [{ key: [stem], title: 'Over all problems', ...ranks }, ...tables];
}

type Sentences = (string | false | undefined)[];

function tableOf<Row extends { name: string; best: boolean }>(
  rows: Row[],
  columns: Column<Row>[],
  opening: Sentences,
  closing: string[],
): Pick<PrintedTable, 'caption' | 'definitions' | 'headings' | 'rows'> {
  return {
    caption: opening.filter(Boolean).join(' '),
    definitions: [...columns.flatMap(({ meaning }) => meaning || []), ...closing],
    headings: columns.map(({ heading }) => heading),
    rows: rows.map((row, place) => ({
      name: row.name,
      best: row.best,
      figures: columns.map(({ figure }) => figure(row, place)),
    })),
  };
}

/** One verdict, of the largest size, keeps a caption short. */
function verdictsOf({ contests, verdict }: SweepSummary, plan: SweepPlan, problem?: string): Sentences {
  if ((plan.problems?.length ?? 1) === 1) return [verdict];
  const own = contests.filter((contest) => contest.problem === problem);
  return [own.reduce((a, b) => (b.bits > a.bits ? b : a)).verdict];
}

function overallColumns(overall: Overall, curves?: JointCurves): Column<OverallEntry>[] {
  const areas = new Map(curves?.entries.map(({ name, area }) => [name, area]));
  const columns: (Column<OverallEntry> | undefined)[] = [
    {
      heading: 'Mean rank',
      meaning: 'Each problem ranks the rows by their trials, from 1 for the best.',
      figure: ({ meanRank }) => [meanRank.toFixed(2)],
    },
    {
      heading: 'First',
      meaning: 'First: the problems on which a row ranks best.',
      figure: ({ wins }) => [formatCount(wins)],
    },
    curves && {
      heading: 'ECDF area',
      meaning: describeArea(curves),
      figure: ({ name }) => [areas.get(name)?.toFixed(3) ?? NO_VALUE],
    },
    {
      ...VERSUS_BEST,
      meaning: `${describeOverallTest(overall)} p: the test against the best, which is in bold.`,
    },
  ];
  return columns.filter((column) => column !== undefined);
}

function describeDesign(plan: SweepPlan, cells: Cell[]): string {
  const { name, goal, objectives, benchmark } = problemOf(plan, cells[0]);
  const shared = (values: (number | undefined)[], phrase: (value: number) => string): string[] =>
    values[0] !== undefined && new Set(values).size === 1 ? [phrase(values[0])] : [];
  const facts = [
    ...shared([benchmark?.instance], (instance) => `instance ${instance}`),
    ...shared(
      cells.map(({ bits }) => bits),
      (bits) => countOf(bits, 'bit'),
    ),
    ...shared(
      cells.map(({ target }) => target),
      (target) => `target ${formatNumber(target)}`,
    ),
    `${countOf(plan.trials, 'trial')} a row`,
    ...shared(
      cells.map(({ options }) => options.maxEvaluations),
      (budget) =>
        budget === Number.MAX_SAFE_INTEGER
          ? 'no limit on evaluations'
          : `at most ${countOf(budget, 'evaluation')} a trial`,
    ),
    `seed ${plan.seed}`,
  ];
  const verb = objectives ? 'The trade-off of' : goal === 'maximize' ? 'Maximising' : 'Minimising';
  return `${verb} ${name ?? benchmark?.name ?? posix.basename(plan.file)}: ${facts.join(', ')}.`;
}

/** Sentences that a reader of the results must see; none when the sweep is whole. */
export function caveatsOf(results: SweepResults<TrialOutcome>): string[] {
  const { plan, trials, mismatches } = results;
  const planned = plan.cells.length * plan.trials;
  const caveats: string[] = [];
  if (trials.length < planned)
    caveats.push(`Incomplete sweep: ${formatCount(trials.length)} of ${countOf(planned, 'trial')} finished.`);
  if (mismatches.length > 0) caveats.push('Some results in its folder did not match and were left out.');
  return caveats.concat(acceptedChangesOf(results) ?? []);
}
