// The comparisons for a file that exports no sweep.
import { ALGORITHMS, mergeOptions, type OptionName, OPTIONS, type Options } from '../algorithms/options.js';
import { asPaperRule } from '../algorithms/pbil/paper-rule.js';
import { AUTO_OPTIONS, resolveOptions } from '../algorithms/resolve-options.js';
import type { ReadySweep } from '../records/sweep.js';
import { UsageError } from '../space/usage-error.js';
import { type Overrides, withOverrides } from './overrides.js';
import { type CheckedProblem, checkProblem, type UncheckedProblem } from './problem.js';

const TRIALS = 10;
/** The evaluations of a trial, where the file sets none. */
const BUDGET = { perBit: 200, least: 1000, most: 100_000 };

/** The file as if it exported that comparison. */
export function withReadySweep(
  file: UncheckedProblem,
  ready: ReadySweep,
  overrides: Overrides,
): UncheckedProblem {
  const problem = checkProblem(withOverrides(file, { ...overrides, options: undefined }));
  const compare = ready === 'algorithms' ? compareAlgorithms : compareCumulation;
  return { ...file, ...compare(problem, overrides.options) };
}

/** Each at its defaults, except the one that the file runs, which keeps the file's settings. */
function compareAlgorithms(problem: CheckedProblem, flags?: Options): UncheckedProblem {
  const { bits, options, algorithms = {} } = problem;
  const { algorithm: usual } = resolveOptions(options, problem);
  const isShared = ([name]: [string, unknown]): boolean =>
    name === 'params' ||
    (!['algorithm', ...AUTO_OPTIONS].includes(name) && OPTIONS[name as OptionName].scope === 'any');
  const shared = {
    maxEvaluations: Math.min(Math.max(BUDGET.perBit * bits, BUDGET.least), BUDGET.most),
    ...Object.fromEntries(Object.entries(options).filter(isShared)),
  };
  const settings = Object.fromEntries(Object.entries(options).filter((entry) => !isShared(entry)));

  const configurations: [string, Options][] = [];
  let refusal: unknown;
  for (const algorithm of flags?.algorithm
    ? [flags.algorithm]
    : [...Object.keys(algorithms), ...ALGORITHMS]) {
    const configuration = { ...(algorithm === usual && settings), algorithm };
    try {
      resolveOptions(mergeOptions(shared, configuration, flags), problem);
      configurations.push([algorithm, configuration]);
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      refusal ??= error;
    }
  }
  if (configurations.length === 0) throw refusal;
  return { options: shared, sweep: { trials: TRIALS, configurations: Object.fromEntries(configurations) } };
}

/** The gate off and on, at rates around the default. */
function compareCumulation(problem: CheckedProblem, flags?: Options): UncheckedProblem {
  const usual = resolveOptions(mergeOptions(problem.options, flags), problem);
  const algorithm = asPaperRule(usual, problem.bits).options.algorithm === 'cga' ? 'cga' : 'pbil';
  const { learningRate = 0 } = resolveOptions({ algorithm }, problem);
  const sweep = {
    trials: TRIALS,
    configurations: {
      'no cumulation': { algorithm, cumulation: false },
      cumulation: { algorithm, cumulation: true },
    },
    grid: {
      learningRate: [0.2, 0.5, 1, 2, 5].map((factor) => Number((factor * learningRate).toPrecision(2))),
    },
  };
  return { sweep };
}
