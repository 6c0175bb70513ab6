import type { ResolvedOptions } from '../algorithms/options.js';
import type { StartEvent } from '../records/events.js';
import { optionsOverTime, type Steered } from './steering.js';
import { describeOptions, countOf, formatNumber, listOf } from './wording.js';

/** The values that steering gave a setting in turn. */
class Course {
  constructor(readonly values: unknown[]) {}
}

/** A line of the table: one cell for each run. */
interface Row {
  name: string;
  cells: string[];
}

/** Keeps an algorithm's own parameter apart from an option of the same name. */
const PARAM = 'params.';
const SHOWN_ITEMS = 4;
const FINGERPRINT_DIGITS = 7;
/** The cell of a setting that a run lacks, or that has no effect in it. */
const NONE = '–';
/** These differ between most runs without anyone having chosen so. */
const INCIDENTAL = ['code', 'seed'];

/** The settings on which the runs that heed them do not all agree, the problem's before the algorithm's. */
export function differingSettings(steered: Steered[]): Row[] {
  const runs = steered.map((run) => ({ settings: settingsOverTime(run), idle: alwaysIdle(run) }));
  return [...new Set(runs.flatMap(({ settings }) => Object.keys(settings)))].flatMap((name) => {
    const heeding = runs.filter(({ idle }) => !idle.includes(name));
    if (new Set(heeding.map(({ settings }) => asText(settings[name]))).size < 2) return [];
    return {
      name,
      cells: runs.map((run) => (heeding.includes(run) ? formatSetting(run.settings[name]) : NONE)),
    };
  });
}

/** The fewest settings that tell the runs apart; then the code and the seed, for the runs that no setting does. */
export function distinctions(runs: Steered[]): string[] {
  const rows = differingSettings(runs);
  let chosen: string[][] = runs.map(() => []);
  const distinct = (all: string[][]): number => new Set(all.map(String)).size;
  for (const { name, cells } of rows.filter(({ name }) => !INCIDENTAL.includes(name))) {
    const longer = chosen.map((sofar, run) =>
      cells[run] === NONE ? sofar : [...sofar, phraseOf(name, cells[run])],
    );
    if (distinct(longer) > distinct(chosen)) chosen = longer;
  }
  const names = chosen.map((phrases) => phrases.join(', '));
  return chosen.map((phrases, run) => {
    const incidental = rows
      .filter(({ name }) => INCIDENTAL.includes(name))
      .filter(({ cells }) => cells.some((cell, other) => names[other] === names[run] && cell !== cells[run]));
    return [...phrases, ...incidental.map(({ name, cells }) => phraseOf(name, cells[run]))].join(', ');
  });
}

/** A run that nothing sets apart is named by its file. */
export function runNames(runs: Steered[]): string[] {
  return distinctions(runs).map((name, run) => name || fileOf(runs[run].start));
}

/** The main settings that all of the runs have throughout. */
export function sharedSettings(runs: Steered[]): string[] {
  const [first = [], ...others] = runs.flatMap((run) =>
    optionsOverTime(run).map((options) => [
      ...(run.start.variables ? [] : [countOf(run.start.bits, 'bit')]),
      ...describeOptions(options),
      `seed ${options.seed}`,
    ]),
  );
  return first.filter((phrase) => others.every((phrases) => phrases.includes(phrase)));
}

/** "minimize", or with several objectives "error (minimize) and size (minimize)". */
export function describeGoal({ goal, objectives }: StartEvent): string {
  return objectives
    ? listOf(
        objectives.map((each) => `${each.name} (${each.goal})`),
        objectives.length,
      )
    : goal;
}

export function letterOf(index: number): string {
  return String.fromCharCode('A'.charCodeAt(0) + index);
}

function phraseOf(name: string, cell: string): string {
  if (name === 'cumulation' && cell === 'true') return 'with cumulation';
  if (name === 'cumulation' && cell === 'false') return 'without cumulation';
  return name === 'file' || name === 'algorithm' ? cell : `${name.replace(PARAM, '')} ${cell}`;
}

function fileOf({ file }: StartEvent): string {
  return file.slice(file.lastIndexOf('/') + 1);
}

function settingsOverTime(run: Steered): Record<string, unknown> {
  const stages = optionsOverTime(run).map((options) => settingsOf({ ...run.start, options }));
  const courseOf = (name: string): unknown => {
    const values = stages
      .map((stage) => stage[name])
      .filter((value, i, all) => i === 0 || (value !== all[i - 1] && asText(value) !== asText(all[i - 1])));
    return values.length > 1 ? new Course(values) : values[0];
  };
  const names = [...new Set(stages.flatMap((stage) => Object.keys(stage)))];
  return {
    ...Object.fromEntries(names.map((name) => [name, courseOf(name)])),
    'steered at': run.steering?.map(({ evaluations }) => evaluations),
  };
}

function alwaysIdle(run: Steered): string[] {
  return optionsOverTime(run)
    .map(idleOptions)
    .reduce((idle, next) => idle.filter((name) => next.includes(name)));
}

function settingsOf(start: StartEvent): Record<string, unknown> {
  const { fingerprint, bits, target } = start;
  const { params = {}, seed, maxEvaluations, ...options }: ResolvedOptions = start.options;
  return {
    file: fileOf(start),
    code: fingerprint.slice(0, FINGERPRINT_DIGITS),
    bits,
    goal: describeGoal(start),
    target,
    ...options,
    onFailure: options.onFailure ?? 'stop',
    ...Object.fromEntries(Object.entries(params).map(([name, value]) => [PARAM + name, value])),
    // A log has these first, but they say least about a run.
    maxEvaluations,
    seed,
  };
}

/** The options of the rule that its other options switch off. */
function idleOptions(options: ResolvedOptions): string[] {
  const { learningRate, weights, cumulation, cumulationWeights, mutationRate } = options;
  if (learningRate === undefined) return [];
  const areLists = [weights, ...(cumulation ? [cumulationWeights] : [])].every(Array.isArray);
  return [
    ...(cumulation ? [] : ['cumulationThreshold', 'cumulationRate', 'cumulationWeights']),
    ...(mutationRate ? [] : ['mutationShift']),
    ...(areLists ? ['selectionSize'] : []),
  ];
}

function asText(value: unknown): string {
  return typeof value === 'object' ? JSON.stringify(value) : String(value);
}

function formatSetting(value: unknown): string {
  if (value instanceof Course) {
    const texts = value.values.map(formatSetting);
    return (texts.length > SHOWN_ITEMS ? [texts[0], '…', texts.at(-1)] : texts).join(' → ');
  }
  if (typeof value === 'number') return formatNumber(value, 6);
  if (!Array.isArray(value)) return value === undefined ? NONE : asText(value);
  const rest = value.length > SHOWN_ITEMS ? `, … (${value.length})` : '';
  return value.slice(0, SHOWN_ITEMS).map(formatSetting).join(', ') + rest;
}
