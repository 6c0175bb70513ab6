// The problems of `sweep.problems`.
import { checkAlgorithms } from '../algorithms/create-algorithm.js';
import { mergeOptions, parseOptions } from '../algorithms/options.js';
import { checkLimit, checkNames, MAX_CELLS } from '../space/limits.js';
import { didYouMean } from '../space/suggestions.js';
import { TARGET_ORIGIN, tieTargetToGoal } from '../space/target.js';
import { quote, UsageError } from '../space/usage-error.js';
import type { UncheckedProblem } from './problem.js';

const LISTED_NAMES = 5;
const EXAMPLE = "{ bits: 20, goal: 'maximize', fitness }";

/** By name, and not yet built. Undefined if the sweep has no `problems`. */
export function suiteOf(sweep: unknown): Record<string, unknown> | undefined {
  const { problems } = Object(sweep) as { problems?: unknown };
  if (problems === undefined) return undefined;
  const names = typeof problems === 'object' && !Array.isArray(problems) ? Object.keys(problems ?? {}) : [];
  if (names.length === 0 || names.includes('fitness') || names.includes('batchFitness'))
    throw new UsageError(
      `The sweep's problems must be an object that names at least one, such as { small: ${EXAMPLE} }, not ${quote(problems)}.`,
      'problems',
    );
  checkLimit("The number of the sweep's problems", names.length, MAX_CELLS, 'problems');
  checkNames(names, 'problems');
  if (names.some((name) => name.trim() === '')) throw new UsageError('A problem needs a name.', 'problems');
  return problems as Record<string, unknown>;
}

/** The object that the sweep gives under this name, or that its function returns. */
export async function buildProblem(sweep: unknown, name: string): Promise<object> {
  const suite = suiteOf(sweep);
  if (!suite || !Object.hasOwn(suite, name)) {
    const names = Object.keys(suite ?? {});
    const hint = suite
      ? didYouMean(name, names) || ` It has ${listOf(names)}.`
      : ' It exports no sweep.problems.';
    throw new UsageError(`The file has no problem ${quote(name)}.${hint}`, 'problems');
  }
  const entry = suite[name];
  const rule = `A problem is an object such as ${EXAMPLE}, or a function with no arguments that returns one`;
  let built: unknown;
  try {
    built = await (typeof entry === 'function' ? entry.call(suite) : entry);
  } catch (error) {
    const wantsArgument = error instanceof TypeError && typeof entry === 'function' && entry.length > 0;
    throw wantsArgument ? new UsageError(`${rule}.`, 'problems') : error;
  }
  if (typeof built === 'object' && built !== null) return built;
  throw new UsageError(`${rule}, not ${quote(built)}.`, 'problems');
}

/** A problem gets its file's options and algorithms, and from a file with no fitness every other member that it lacks. */
export function inFile(problem: UncheckedProblem, file: UncheckedProblem): UncheckedProblem {
  if (!hasFitness(problem)) throw new UsageError('The problem has no fitness function.', 'problems');
  const shared = hasFitness(file) ? {} : { ...tieTargetToGoal(file) };
  if (problem.target !== undefined) shared[TARGET_ORIGIN] = undefined;
  if (problem.variables !== undefined) shared.bits = shared.labels = undefined;
  if (problem.bits !== undefined) shared.variables = undefined;
  return {
    ...shared,
    ...problem,
    sweep: undefined,
    options: mergeOptions(parseOptions(file.options), parseOptions(problem.options)),
    algorithms: { ...checkAlgorithms(file.algorithms), ...checkAlgorithms(problem.algorithms) },
  };
}

/** For a run or an analysis of a file that holds only a suite. */
export function refuseBareSuite(file: UncheckedProblem): void {
  const suite = !hasFitness(file) && suiteOf(file.sweep);
  if (!suite) return;
  throw new UsageError(
    `This file has no fitness of its own, only the problems of its sweep: ${listOf(Object.keys(suite))}. Run them all with Run Sweep or pbil sweep, or one with --problem NAME.`,
    'sweep',
  );
}

function hasFitness({ fitness, batchFitness }: UncheckedProblem): boolean {
  return fitness !== undefined || batchFitness !== undefined;
}

function listOf(names: string[]): string {
  const more = names.length > LISTED_NAMES ? ` and ${names.length - LISTED_NAMES} more` : '';
  return names.slice(0, LISTED_NAMES).map(quote).join(', ') + more;
}
