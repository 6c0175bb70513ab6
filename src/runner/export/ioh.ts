import { createHash } from 'node:crypto';
import { posix } from 'node:path';
import type { SweepDesign, Trial } from '../../analysis/sweep/records.js';
import type { Goal } from '../../engine/goal.js';
import { OPTION_NAMES, OPTIONS, type OptionSpec, type ResolvedOptions } from '../../engine/options.js';
import { UsageError } from '../../engine/usage-error.js';
import { formatCount } from '../../runlog/wording.js';

/** Readers choose their parser by this, so it is the IOHexperimenter release whose layout is followed, not ours. */
const LAYOUT_VERSION = '0.3.23';
const MAX_UINT16 = 65_535;
const FIRST_CUSTOM_ID = 1000;

export type IohRun = Pick<Trial, 'seed' | 'evaluations' | 'best' | 'improvements' | 'last'> & {
  failed: boolean;
};

export interface IohAlgorithm {
  name: string;
  info: string;
  /** One for each dimension, with at least one run. */
  scenarios: { bits: number; options: ResolvedOptions; runs: IohRun[] }[];
}

export type IohProblem = Pick<SweepDesign, 'goal' | 'benchmark'> & { file: string };

/** The files of an IOHprofiler data set by their paths: a folder for each algorithm. */
export function iohFiles(problem: IohProblem, algorithms: readonly IohAlgorithm[]): Map<string, string> {
  const { goal, benchmark, file } = problem;
  const name = benchmark?.name ?? posix.parse(file).name;
  const id = uint16('function id', benchmark?.id ?? customId(name));
  const instance = uint16('instance', benchmark?.instance ?? 1);
  const stem = `f${id}_${fileSafe(name)}`;
  const files = new Map<string, string>();

  algorithms.forEach((algorithm, index) => {
    // The number keeps apart names that differ only in case or punctuation.
    const folder = `${index + 1}_${fileSafe(algorithm.name)}`;
    const scenarios = algorithm.scenarios.map(({ bits, runs }) => {
      const path = `data_${stem}/IOHprofiler_f${id}_DIM${uint16('dimension', bits)}.dat`;
      files.set(`${folder}/${path}`, runs.map((run) => dataBlock(run, goal)).join(''));
      return { dimension: bits, path, runs: runs.map((run) => ({ instance, ...runEntry(run, goal) })) };
    });
    const description = {
      version: LAYOUT_VERSION,
      suite: benchmark?.id === undefined ? 'unknown_suite' : 'PBO',
      function_id: id,
      function_name: name,
      maximization: goal === 'maximize',
      algorithm: { name: algorithm.name, info: algorithm.info },
      experiment_attributes: sharedAttributes(algorithm.scenarios.map(({ options }) => options)),
      run_attributes: ['seed', 'failed'],
      attributes: ['evaluations', 'raw_y'],
      scenarios,
    };
    files.set(`${folder}/IOHprofiler_${stem}.json`, toIohJson(description));
  });
  return files;
}

function uint16(what: string, value: number): number {
  if (Number.isInteger(value) && value >= 0 && value <= MAX_UINT16) return value;
  throw new UsageError(
    `The IOHprofiler format limits the ${what} to ${formatCount(MAX_UINT16)}, and here it is ${formatCount(value)}. Export as CSV instead.`,
  );
}

/** Readers tell functions apart by id, so each name gets its own, clear of the suites' numbers. */
function customId(name: string): number {
  const hash = createHash('sha256').update(name).digest().readUInt32BE();
  return FIRST_CUSTOM_ID + (hash % (MAX_UINT16 + 1 - FIRST_CUSTOM_ID));
}

/** No dots either: IOHanalyzer takes any name with ".csv" or ".txt" in it for another format. */
function fileSafe(name: string): string {
  return (
    name
      .replace(/[^A-Za-z0-9]+/g, '-')
      .slice(0, 48)
      .replace(/^-|-$/g, '') || 'unnamed'
  );
}

/** Stands for an evaluation with no fitness, since it never counts as progress. */
function worst(goal: Goal): number {
  return goal === 'maximize' ? -Infinity : Infinity;
}

/** One reader starts a run at the header and the other at evaluation 1, so every run has both. */
function dataBlock({ improvements, evaluations, last }: IohRun, goal: Goal): string {
  const rows = new Map([[1, worst(goal)]]);
  improvements.evaluations.forEach((evaluation, i) => rows.set(evaluation, improvements.values[i]));
  if (evaluations > 1 && !rows.has(evaluations)) rows.set(evaluations, last ?? worst(goal));
  const lines = Array.from(rows, ([at, value]) => `${at} ${String(value).replace('Infinity', 'inf')}\n`);
  return `evaluations raw_y\n${lines.join('')}`;
}

function runEntry({ evaluations, best, seed, failed }: IohRun, goal: Goal): object {
  return {
    // Readers drop a run with no evaluations, which would hide its failure.
    evals: Math.max(1, evaluations),
    best:
      best === null || best.fitness === null
        ? { evals: 1, y: worst(goal), x: [] }
        : { evals: best.evaluation, y: best.fitness, x: Array.from(best.bits, Number) },
    seed,
    failed: Number(failed),
  };
}

/** IOHinspector evaluates these as Python, so only numbers and the options' own fixed words get in. */
function sharedAttributes([first, ...others]: ResolvedOptions[]): Record<string, string>[] {
  return OPTION_NAMES.flatMap((name) => {
    const value = first[name];
    const { choices }: OptionSpec<unknown> = OPTIONS[name];
    if (name === 'seed' || others.some((options) => options[name] !== value)) return [];
    if (typeof value === 'number' || typeof value === 'boolean') return [{ [name]: String(Number(value)) }];
    return typeof value === 'string' && choices?.includes(value) ? [{ [name]: value }] : [];
  });
}

/** ASCII, because readers open it in the locale's encoding. 1e999 is valid JSON that reads as infinite. */
function toIohJson(description: object): string {
  const json = JSON.stringify(description, (key, value: unknown) =>
    key === 'y' && !Number.isFinite(value) ? String(value) : value,
  );
  return `${json}\n`
    .replace(/,"y":"(-?)Infinity"/g, (_match, sign: string) => `,"y":${sign}1e999`)
    .replace(/[\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}
