import { OPTION_NAMES } from '../../algorithms/options.js';
import { describeScales } from '../../format/sweep-phrases.js';
import { summarizeSweep } from '../../format/sweep-summary.js';
import { toJson } from '../../records/json.js';
import { problemOf, type SweepDesign, type Trial, type TrialOutcome } from '../../records/sweep.js';
import { trialSeeds } from '../../search/trial-seed.js';
import { bitsOfText } from '../../space/bits.js';
import { UsageError } from '../../space/usage-error.js';
import { createValueDecoder } from '../../space/values.js';
import { driftCounters } from '../../statistics/drift.js';
import { goalOf } from '../../statistics/problems.js';
import type { JointCurves } from '../../statistics/summary.js';
import { summarizeCells } from '../../statistics/tables.js';
import { boxesOf, hasFronts, withVolumes } from '../../statistics/trial-volumes.js';
import { acceptedChangesOf, type SweepResults } from '../messages/sweep.js';
import { numberOf } from '../sweep/store.js';
import { hasMask } from '../system/secrets.js';
import { type Cell, toCsv, toCsvFields } from './csv.js';

const COUNTS = ['trials', 'successes', 'censored', 'failures', 'infeasible'] as const;
// prettier-ignore
const STATISTICS = [
  'successRate', 'meanEvaluations', 'medianEvaluations', 'ert', 'meanBest', 'foundAt',
  'fixedBits', 'wrongBits', 'everWrongBits', 'fixingTime',
] as const;
const FINDINGS = ['disputedBits', 'best', 'versusBest', 'beaten'] as const;
const VOLUME = ['meanHypervolume', 'meanHypervolumeLow', 'meanHypervolumeHigh', 'hypervolumeBox'];
const MARK_COLUMN = 'acceptedChanges';
const SETTINGS = OPTION_NAMES.filter((name) => name !== 'seed' && name !== 'params');

/** One row for each cell, at full precision. */
export function tableCsv(results: SweepResults<TrialOutcome>): string {
  const { plan, trials } = results;
  const [settingNames, ...settings] = settingsOf(plan);
  const rows = summarizeCells(plan, trials).map((summary, index): Cell[] => {
    const { name, configuration, bits, target } = plan.cells[index];
    const rated = target !== undefined && summary.trials > 0;
    const values = { ...summary, successRate: rated ? summary.successes / summary.trials : null };
    const { hypervolumeBox: box } = summary;
    const figure = (key: (typeof STATISTICS)[number], applies: boolean): Cell[] =>
      applies ? [values[key], summary.intervals[key]?.low, summary.intervals[key]?.high] : [null, null, null];
    return [
      ...[name, configuration, bits, target, plan.trials - summary.trials],
      ...COUNTS.map((count) => summary[count]),
      ...STATISTICS.flatMap((key) => figure(key, key !== 'meanBest' || box === undefined)),
      ...(hasFronts(plan) ? [...figure('meanBest', box !== undefined), box] : []),
      ...FINDINGS.map((key) => summary[key]),
      ...settings[index],
    ];
  });
  const statistics = STATISTICS.flatMap((key) => [key, `${key}Low`, `${key}High`]);
  return markedCsv(results, [
    [
      'cell',
      'configuration',
      'bits',
      'target',
      'missing',
      ...COUNTS,
      ...statistics,
      ...(hasFronts(plan) ? VOLUME : []),
      ...FINDINGS,
      ...settingNames,
    ],
    ...rows,
  ]);
}

/** One row for each configuration and point of the grid, best first. */
export function ranksCsv(results: SweepResults<TrialOutcome>, curves?: JointCurves): string {
  const { overall } = summarizeSweep(results);
  if (!overall) throw needsProblems('Mean ranks need two configurations, and two');
  const { problems, test, entries } = overall;
  const areas = new Map(curves?.entries.map(({ name, area }) => [name, area]));
  return overProblemsCsv(results, [
    ['name', 'meanRank', 'wins', 'best', 'versusBest', 'beaten', 'area', 'problems', 'test', 'p'],
    ...entries.map(({ name, meanRank, wins, best, versusBest, beaten }) => [
      ...[name, meanRank, wins, best, versusBest, beaten],
      ...[areas.get(name), problems, test.name, test.p],
    ]),
  ]);
}

/** One row for each point of each joint runtime ECDF. */
export function ecdfCsv(results: SweepResults<TrialOutcome>, curves?: JointCurves): string {
  if (!curves) throw needsProblems('The joint ECDF needs two');
  return overProblemsCsv(results, [
    ['name', 'evaluations', 'reachedLevels', 'reached'],
    ...curves.entries.flatMap(({ name, reachedLevels, reached }) =>
      curves.evaluations.map((count, at) => [name, count, reachedLevels[at], reached?.[at]]),
    ),
  ]);
}

/** A column states the scales of the problems with several objectives, if there are any. */
function overProblemsCsv(results: SweepResults<TrialOutcome>, rows: Cell[][]): string {
  const { plan, trials } = results;
  const cells = boxesOf(plan, trials).map((hypervolumeBox, cell) => ({
    ...plan.cells[cell],
    hypervolumeBox,
  }));
  return markedCsv(results, withColumn(rows, 'scales', describeScales(cells)));
}

/** A sweep with trials from before accepted changes says so in a last column. */
function markedCsv(results: SweepResults<TrialOutcome>, rows: Cell[][]): string {
  return toCsv(withColumn(rows, MARK_COLUMN, acceptedChangesOf(results)));
}

function withColumn(rows: Cell[][], heading: string, text?: string): Cell[][] {
  return text ? rows.map((row, index) => [...row, index === 0 ? heading : text]) : rows;
}

function needsProblems(opening: string): UsageError {
  return new UsageError(`${opening} problems in sweep.problems whose cells all have a finished trial.`);
}

/** Each gives a finished field: only a failure's message needs escapes. */
const OUTCOME: Record<string, (trial: Trial) => string | number | null | undefined> = {
  evaluations: (trial) => trial.evaluations,
  seconds: (trial) => trial.seconds,
  best: (trial) => trial.best?.fitness,
  bestEvaluation: (trial) => trial.best?.evaluation,
  violation: (trial) => trial.best?.violation,
  bestBits: (trial) => trial.best?.bits,
  failure: (trial) => trial.failure && toCsvFields([trial.failure.message]),
};

// prettier-ignore
const DRIFT = ['fixedBits', 'wrongBits', 'everWrongBits', 'disputedBits', 'firstFixed', 'medianFixed', 'lastFixed'];

/** One row for each planned trial; one that has not finished has the stop reason `missing`. */
export function* trialsCsv(results: SweepResults): Iterable<string> {
  const { plan, trials } = results;
  const [mark, marked] = [acceptedChangesOf(results), new Set(results.beforeChanges)];
  const finished = new Array<Trial | undefined>(plan.cells.length * plan.trials).fill(undefined);
  for (const trial of trials) finished[numberOf(plan, trial)] = trial;
  const [settingNames, ...settings] = settingsOf(plan);
  const readers = Object.values(OUTCOME);
  const counters = driftCounters(plan, trials);
  const boxes = boxesOf(plan, trials);
  const scored = hasFronts(plan) ? withVolumes(plan, trials) : [];
  const volumes = new Map(scored.map((trial) => [numberOf(plan, trial), trial.front && trial.best?.fitness]));
  const hasRules = trials.some(({ best }) => best?.violations);
  const valueNames = [
    ...new Set((plan.problems ?? [plan]).flatMap(({ variables = [] }) => variables.map(({ name }) => name))),
  ];
  yield toCsv([
    [
      ...['cell', 'trial', 'seed', 'stopReason', ...Object.keys(OUTCOME), 'configuration', 'bits', 'target'],
      ...DRIFT,
      ...settingNames,
      ...valueNames.map((name) => `values.${name}`),
      ...(hasRules ? ['violations'] : []),
      ...(boxes.length > 0 ? ['hypervolume', 'hypervolumeBox', 'frontPoints', 'objectives'] : []),
      ...(mark ? [MARK_COLUMN] : []),
    ],
  ]);
  for (const [cell, { name, configuration, bits, target }] of plan.cells.entries()) {
    const label = toCsvFields([name]);
    const [middle, ending] = [[configuration, bits, target], settings[cell]].map(toCsvFields);
    const seedOf = hasMask(name) ? () => '' : trialSeeds(plan.seed, name);
    const decode = createValueDecoder(problemOf(plan, plan.cells[cell]).variables ?? []);
    const valuesOf = (string?: string): string => {
      const values = new Map(string === undefined ? [] : Object.entries(decode(bitsOfText(string))));
      return toCsvFields([null, ...valueNames.map((each) => cellOf(values.get(each)))]);
    };
    const driftOf = (trial?: Trial): Cell[] => {
      const { fixed, fixedAt: at } = trial?.drift ?? {};
      const counts = trial && counters[cell]?.count(trial);
      const disputed = counts && counters[cell]?.disputed;
      return [fixed, counts?.wrong, counts?.everWrong, disputed, at?.first, at?.median, at?.last];
    };
    for (let number = 0; number < plan.trials; number++) {
      const trial = finished[numberOf(plan, { cell, trial: number })];
      const outcome = readers.map((read) => trial && read(trial)).join(',');
      const values = valueNames.length > 0 ? valuesOf(trial?.best?.bits) : '';
      const violations = trial?.best?.violations;
      const rules = hasRules ? toCsvFields([null, violations ? toJson(violations) : null]) : '';
      const objectives = trial?.best?.objectives;
      const volume = volumes.get(numberOf(plan, { cell, trial: number }));
      const front =
        boxes.length > 0
          ? toCsvFields([
              null,
              volume,
              boxes[cell],
              trial?.front?.points.length,
              objectives && toJson(objectives),
            ])
          : '';
      const last = mark ? toCsvFields([null, trial && marked.has(numberOf(plan, trial)) ? mark : null]) : '';
      yield `${label},${number},${trial?.seed ?? seedOf(number)},${trial?.stopReason ?? 'missing'},${outcome},${middle},${driftOf(trial).join(',')},${ending}${values}${rules}${front}${last}\n`;
    }
  }
}

function cellOf(value: unknown): Cell {
  return typeof value === 'object' ? JSON.stringify(value) : (value as Cell);
}

/**
 * A row of headings, and then a row for each cell: its problem and goal if the sweep names problems, its options,
 * and each of the `params` that any cell has.
 */
function settingsOf(plan: SweepDesign): Cell[][] {
  const params = [...new Set(plan.cells.flatMap(({ options }) => Object.keys(options.params ?? {})))];
  const rows = plan.cells.map((cell) =>
    [
      ...(plan.problems ? [cell.problem, goalOf(plan, cell)] : []),
      ...SETTINGS.map((name) => cell.options[name]),
      ...params.map((name) => cell.options.params?.[name]),
    ].map(cellOf),
  );
  const headings = [...(plan.problems ? ['problem', 'goal'] : []), ...SETTINGS];
  return [[...headings, ...params.map((name) => `params.${name}`)], ...rows];
}
