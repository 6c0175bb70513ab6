import { figureOf, type Statistic } from '../format/digits.js';
import {
  describeArea,
  describeOverallTest,
  describeScales,
  driftMeasures,
  figureName,
  formatP,
  showsDrift,
  SIGNIFICANCE,
  statedP,
} from '../format/sweep-phrases.js';
import { countOf, formatCount } from '../format/wording.js';
import { problemOf, settingOf, type SweepDesign } from '../records/sweep.js';
import { cellsByProblem } from '../statistics/problems.js';
import type { CellSummary, JointCurves, Overall, Placing, SweepSummary } from '../statistics/summary.js';
import { columns } from './terminal.js';

const LISTED = 10;

/** A sweep for the terminal: each problem's tables, the mean ranks, and last the verdict. */
export function sweepText(plan: SweepDesign, summary: SweepSummary, curves?: JointCurves): string {
  const problems = cellsByProblem(plan);
  const parts = problems.flatMap((members) => {
    const { name, goal, objectives } = problemOf(plan, plan.cells[members[0]]);
    const cells = members.map((cell) => ({ ...summary.cells[cell], name: settingOf(plan.cells[cell]) }));
    const isTimed = members.some((cell) => plan.cells[cell].target !== undefined);
    const heading = name === undefined ? '' : `${name} (${objectives ? 'several objectives' : goal})\n`;
    const table = [tableOf(cells, isTimed), describeScales(cells)].filter(Boolean).join('\n');
    const verdicts = summary.contests
      .filter(({ problem, verdict }) => problem === name && verdict && problems.length > 1)
      .map(({ verdict }) => `\n${verdict}`);
    return [heading + table + verdicts.join(''), showsDrift(cells) && driftTable(cells)];
  });
  return [
    ...parts,
    problems.length === 1 && comparisonsOf(summary),
    summary.overall && overallText(summary.overall, curves),
    summary.verdict,
  ]
    .filter(Boolean)
    .join('\n\n');
}

function withInterval(cell: CellSummary, key: Statistic, cells: CellSummary[]): string {
  const [value, ...ends] = figureOf(cell, key, cells);
  return ends.length > 0 ? `${value} [${ends.join(', ')}]` : value;
}

function placingOf({ best, versusBest }: Placing): string {
  return best ? 'best' : versusBest === undefined ? '' : formatP(versusBest);
}

function tableOf(cells: CellSummary[], timed: boolean): string {
  const isRanked = cells.some(({ best }) => best);
  const hasFoundAt = cells.some(({ foundAt }) => foundAt !== null);
  const rows = cells.map((cell) => [
    cell.name,
    timed ? `${cell.successes}/${cell.trials}` : String(cell.trials),
    ...(timed
      ? [
          withInterval(cell, 'meanEvaluations', cells),
          figureOf(cell, 'medianEvaluations', cells)[0],
          figureOf(cell, 'ert', cells)[0],
        ]
      : []),
    withInterval(cell, 'meanBest', cells),
    ...(hasFoundAt ? [figureOf(cell, 'foundAt', cells)[0]] : []),
    ...(isRanked ? [placingOf(cell)] : []),
    [
      timed && cell.censored > 0 && `${cell.censored} censored`,
      cell.failures > 0 && `${cell.failures} failed`,
      cell.infeasible > 0 && `${cell.infeasible} with no feasible string`,
    ]
      .filter(Boolean)
      .join(', '),
  ]);
  const header = [
    'Cell',
    ...(timed ? ['Solved', 'Mean evaluations if solved [95%]', 'Median', 'ERT'] : ['Trials']),
    `Mean ${figureName(cells[0])} [95%]`,
    ...(hasFoundAt ? ['Found at (median)'] : []),
    ...(isRanked ? ['p vs best'] : []),
    '',
  ];
  return columns([header, ...rows]);
}

function driftTable(cells: CellSummary[]): string {
  const measures = driftMeasures(cells);
  const table = columns([
    ['Drift', ...measures.map(({ title }) => `${title} [95%]`)],
    ...cells.map((cell) => [cell.name, ...measures.map(({ key }) => withInterval(cell, key, cells))]),
  ]);
  const against = measures.find(({ key }) => key === 'wrongBits');
  return against ? `${table}\n${against.title}: ${against.hint}.` : table;
}

function comparisonsOf({ cells, tests }: SweepSummary): string | undefined {
  if (tests.length === 0) return undefined;
  const found = tests
    .filter(({ adjustedP }) => adjustedP < SIGNIFICANCE)
    .sort((a, b) => a.adjustedP - b.adjustedP);
  const finding =
    tests.length === 1
      ? `The one comparison shows ${found.length === 1 ? 'a' : 'no clear'} difference`
      : `${found.length} of ${countOf(tests.length, 'comparison')} ${found.length === 1 ? 'shows' : 'show'} a difference`;
  return [
    `${finding} (Mann–Whitney with Holm's correction, p < ${SIGNIFICANCE}).`,
    ...found.slice(0, LISTED).map(({ cells: pair, superiority, adjustedP }) => {
      const [better, worse] = superiority > 0.5 ? pair : pair.toReversed();
      return `  '${cells[better].name}' beats '${cells[worse].name}' (${statedP(adjustedP)})`;
    }),
    ...(found.length > LISTED
      ? [`  and ${formatCount(found.length - LISTED)} more, which --json lists`]
      : []),
  ].join('\n');
}

function overallText(overall: Overall, curves?: JointCurves): string {
  const areas = new Map(curves?.entries.map(({ name, area }) => [name, area.toFixed(3)]));
  const table = columns([
    ['Over all problems', 'Mean rank', 'First on', 'ECDF area', 'p vs best'],
    ...overall.entries.map((entry) => [
      entry.name,
      entry.meanRank.toFixed(2),
      formatCount(entry.wins),
      areas.get(entry.name) ?? '–',
      placingOf(entry),
    ]),
  ]);
  return [table, describeOverallTest(overall), curves && describeArea(curves)].filter(Boolean).join('\n');
}
