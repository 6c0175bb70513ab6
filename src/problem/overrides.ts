import { mergeOptions, type Options, parseOptions } from '../algorithms/options.js';
import type { Goal } from '../space/goal.js';
import { isRecord } from '../space/rules.js';
import { tieTargetToGoal } from '../space/target.js';
import { quote, UsageError } from '../space/usage-error.js';
import { targetOf, type UncheckedProblem } from './problem.js';

/** The options that can change in the middle of a run. */
export const RESUME_OPTIONS = [
  'maxEvaluations',
  'maxSeconds',
  'maxStall',
  'workers',
  'concurrency',
  'onFailure',
  'evaluationTimeout',
] as const;

/** What a file sets some of those to, as text. One that it does not set is absent or empty. */
export type FileOptions = Partial<Record<string, string>>;

export function fileOptionsOf({ options }: UncheckedProblem): Record<string, string> {
  const own: Options = Object(options);
  const names = RESUME_OPTIONS.filter((name) => own[name] !== undefined);
  return Object.fromEntries(names.map((name) => [name, String(own[name])]));
}

/** The `carried` for options that are taken from an earlier run. */
export function carriedFrom({ fileOptions }: { fileOptions?: FileOptions }, names: string[]): FileOptions {
  return Object.fromEntries(names.map((name) => [name, fileOptions?.[name] ?? '']));
}

/** What a caller sets in place of a problem's own members. */
export interface Overrides {
  /** One of the file's `sweep.problems`, in place of the file's own problem. */
  problem?: string;
  options?: Options;
  /** False drops the problem's own options, for when `options` are complete. */
  ownOptions?: boolean;
  /** Those of `options` that come from an earlier run, as its file set them. The file wins for each that was edited since. */
  carried?: FileOptions;
  goal?: Goal;
  /** Only for a problem that leaves its length open. */
  bits?: number;
}

export function withOverrides(
  problem: UncheckedProblem,
  { options, ownOptions = true, carried = {}, goal, bits }: Overrides,
): UncheckedProblem {
  // An earlier run, whose options are complete, gives only the goal of its first objective.
  const isTooFew = isRecord(problem.goal) && typeof goal === 'string';
  if (isTooFew && ownOptions)
    throw new UsageError(
      `The file's goal names several objectives, so ${quote(goal)} cannot take its place. Change their goals in the file.`,
      'goal',
    );
  const aimed = { ...tieTargetToGoal(problem), goal: isTooFew ? problem.goal : (goal ?? problem.goal) };
  if (bits !== undefined && bits !== problem.bits && problem.variables === undefined) {
    if (problem.bits !== undefined) {
      throw new UsageError(
        `The file exports bits = ${quote(problem.bits)}, so running it on ${bits} would score the wrong problem. Remove that export to choose the size.`,
        'bits',
      );
    }
    if (targetOf(aimed) !== undefined && typeof problem.target !== 'function') {
      throw new UsageError(
        `A fixed target may suit only one size, so to choose the size it must be a function. If ${quote(problem.target)} is right at every size, write:\n  export const target = () => ${quote(problem.target)};\nIf it depends on the size, write a formula, such as:\n  export const target = (bits) => bits;`,
        'target',
      );
    }
  }
  const now = fileOptionsOf(problem);
  const edits = Object.keys(carried)
    .filter((name) => carried[name] !== (now[name] ?? ''))
    .map((name) => [name, Object(problem.options)[name]]);
  return {
    ...aimed,
    bits: bits ?? problem.bits,
    options: mergeOptions(
      ownOptions ? parseOptions(problem.options) : {},
      options,
      Object.fromEntries(edits),
    ),
  };
}
