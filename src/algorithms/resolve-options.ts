import { Holding } from '../space/holding.js';
import {
  checkLimit,
  MAX_BATCH_BITS,
  MAX_BATCH_SIZE,
  MAX_GENERATION_BITS,
  MAX_GOMEA_BITS,
} from '../space/limits.js';
import { drawSeed } from '../space/random.js';
import { didYouMean } from '../space/suggestions.js';
import { SearchSpace } from '../space/search-space.js';
import { quote, UsageError } from '../space/usage-error.js';
import type { Setting } from './algorithm.js';
import {
  type AlgorithmName,
  ALGORITHMS,
  isBuiltIn,
  type OptionName,
  OPTIONS,
  type Options,
  parseOptions,
  type ResolvedOptions,
} from './options.js';
import { layOut, valueSpaceOf } from './values/value-kernel.js';

export const DEFAULT_BUDGET = 1_000_000;

/** The settings of the one update rule. */
export type RuleSettings = Required<
  Pick<
    Options,
    | 'populationSize'
    | 'selectionSize'
    | 'learningRate'
    | 'weights'
    | 'ties'
    | 'margin'
    | 'cumulation'
    | 'cumulationThreshold'
    | 'cumulationRate'
    | 'cumulationWeights'
    | 'mutationRate'
    | 'mutationShift'
  >
>;

/** The algorithms that are the one rule, and what makes it a compact GA or UMDA. */
const FIXED = new Map<AlgorithmName, Options>([
  ['pbil', {}],
  ['cga', { populationSize: 2, selectionSize: 1, weights: 'signed' }],
  ['umda', { learningRate: 1, weights: 'positive' }],
]);

/** Only `auto` takes these. */
export const AUTO_OPTIONS = ['batchSize', 'ahead', 'methods'] as const;

/** Validates options against each other and against the problem's size, and fills in every default. */
export function resolveOptions(
  input: unknown,
  { bits, labels, variables, objectives, algorithms = {} }: Setting,
): ResolvedOptions {
  const { params, hold, ...given } = parseOptions(input);
  const ruleOption = (Object.keys(given) as OptionName[]).find((name) => OPTIONS[name].scope === 'rule');
  const {
    algorithm = ruleOption ? 'pbil' : 'auto',
    initial = 0.5,
    seed = drawSeed(),
    maxEvaluations = DEFAULT_BUDGET,
  } = given;
  const isOwn = Object.hasOwn(algorithms, algorithm);
  if (!isOwn && !isBuiltIn(algorithm)) {
    const names = [...ALGORITHMS, ...Object.keys(algorithms)];
    const message = `algorithm must be one of ${names.map(quote).join(', ')}, not ${quote(algorithm)}.`;
    throw new UsageError(message + didYouMean(algorithm, names), 'algorithm');
  }
  if (objectives && !isOwn && algorithm !== 'auto' && algorithm !== 'random')
    throw new UsageError(
      `${algorithm} ranks solutions by one objective, and this problem has ${objectives.length}. Use algorithm 'auto'.`,
      'algorithm',
    );
  // A sweep or a flag may put a built-in algorithm in place of the file's own, whose params it then does not get.
  if (params && !isOwn && (given.algorithm === undefined || Object.keys(algorithms).length === 0))
    throw new UsageError(
      'params are for an algorithm of your own. Export it in algorithms, and name it in algorithm.',
      'params',
    );
  if (typeof initial !== 'number' && initial.length !== bits) {
    throw new UsageError(
      `initial has ${initial.length} probabilities, but there are ${bits} bits.`,
      'initial',
    );
  }
  if (given.batchSize) checkLimit('bits × batchSize', bits * given.batchSize, MAX_BATCH_BITS, 'batchSize');
  if (given.ahead) checkLimit('bits × ahead', bits * given.ahead, MAX_BATCH_BITS, 'ahead');
  const autoOption = AUTO_OPTIONS.find((name) => given[name]);
  if (autoOption && algorithm !== 'auto')
    throw new UsageError(`${algorithm} cannot use ${autoOption}, which is for auto.`, autoOption);
  const holding = Holding.of({ bits, labels, variables }, hold);
  const free = holding?.free ?? { bits, variables };
  if (algorithm === 'cma') checkForCma(free, given);
  if (algorithm === 'gomea') checkForGomea(free);
  if (holding && given.populationSize)
    checkLimit('bits × populationSize', bits * given.populationSize, MAX_GENERATION_BITS, 'populationSize');
  if (ruleOption && !FIXED.has(algorithm)) {
    throw new UsageError(
      `${algorithm} cannot use ${ruleOption}, which is for pbil, cga and umda.`,
      ruleOption,
    );
  }
  return {
    algorithm,
    ...(isOwn && params && { params }),
    ...(holding && { hold: holding.hold }),
    ...(FIXED.has(algorithm) && resolveRule(algorithm, given, free)),
    initial,
    seed,
    maxEvaluations,
    workers: 1,
    concurrency: 1,
    ...given,
  };
}

/** A run with a `batchSize` asks this many generations ahead, within this share of its budget. */
const AHEAD = { generations: 5, share: 0.1 };

/** For a run that makes the calls itself. Its `ahead` does not follow `workers` or `concurrency`, so that they never change a run. */
export function resolveRunOptions(
  input: unknown,
  problem: Setting & { batchFitness?: unknown },
): ResolvedOptions {
  const options = resolveOptions(input, problem);
  const { batchSize = 1, maxEvaluations } = options;
  if (batchSize === 1 || problem.batchFitness) return options;
  const most = Math.min(AHEAD.share * maxEvaluations, MAX_BATCH_SIZE, MAX_BATCH_BITS / problem.bits);
  return { ...options, ahead: options.ahead ?? Math.min(AHEAD.generations * batchSize, Math.floor(most)) };
}

function checkForCma({ variables = [] }: Setting, { initial = 0.5 }: Options): void {
  const { fields } = SearchSpace.of(variables);
  const other = fields.find((field) => !field.scale.ordered && field.count() > 1);
  if (other || !fields.some((field) => field.count() > 1))
    throw new UsageError(
      `cma searches numbers, and ${other ? `${other.name} is no real or integer` : 'this problem has none'}. Use algorithm 'auto'.`,
      'algorithm',
    );
  if (initial !== 0.5) throw new UsageError('cma cannot use initial. Give it a start instead.', 'initial');
}

function checkForGomea({ bits, variables }: Setting): void {
  if (valueSpaceOf(variables))
    throw new UsageError(
      "gomea mixes free bits, such as flags, and this problem has other variables. Use algorithm 'auto'.",
      'algorithm',
    );
  checkLimit('For gomea, the number of bits', bits, MAX_GOMEA_BITS, 'algorithm');
}

function resolveRule(algorithm: AlgorithmName, given: Options, { bits, variables }: Setting): RuleSettings {
  for (const [name, fixed] of Object.entries(FIXED.get(algorithm) ?? {})) {
    const value = given[name as OptionName];
    if (value === undefined || value === fixed) continue;
    throw new UsageError(
      `${algorithm} always has ${name} ${quote(fixed)}, so it cannot use ${quote(value)}. Remove it, or use algorithm 'pbil'.`,
      name,
    );
  }

  const space = valueSpaceOf(variables);
  const { decisions, units } = space ? layOut(space) : { decisions: bits, units: 0 };
  const umda = algorithm === 'umda';
  const chosen = { ...given, ...FIXED.get(algorithm) };
  const { weights = 'positive', learningRate = Math.min(10 / bits, 0.1) } = chosen;
  const populationSize =
    chosen.populationSize ?? (typeof weights !== 'string' ? weights.length : umda ? 100 : 10);
  const rule: RuleSettings = {
    populationSize,
    selectionSize: chosen.selectionSize ?? Math.ceil(populationSize / (umda ? 10 : 5)),
    learningRate,
    weights,
    ties: chosen.ties ?? (umda ? 'first' : 'share'),
    margin: chosen.margin ?? Math.min(1 / (umda ? decisions : populationSize * decisions), 1 / 4),
    cumulation: chosen.cumulation ?? false,
    cumulationThreshold: chosen.cumulationThreshold ?? 11,
    cumulationRate: chosen.cumulationRate ?? learningRate / 5,
    cumulationWeights: chosen.cumulationWeights ?? weights,
    mutationRate: chosen.mutationRate ?? 0,
    mutationShift: chosen.mutationShift ?? 0.05,
  };
  checkSizes(rule, bits);
  checkLimit(
    'The number of chances × populationSize',
    units * populationSize,
    MAX_GENERATION_BITS,
    'populationSize',
  );
  return rule;
}

function checkSizes(rule: RuleSettings, bits: number): void {
  const { populationSize, selectionSize } = rule;
  checkLimit('bits × populationSize', bits * populationSize, MAX_GENERATION_BITS, 'populationSize');
  if (selectionSize >= populationSize) {
    throw new UsageError(
      `selectionSize must be from 1 to ${populationSize - 1}, below populationSize, not ${selectionSize}.`,
      'selectionSize',
    );
  }
  for (const name of ['weights', 'cumulationWeights'] as const) {
    const weights = rule[name];
    if (weights === 'signed' && 2 * selectionSize > populationSize) {
      throw new UsageError(
        `With signed ${name}, selectionSize must be from 1 to ${populationSize >> 1}, half of populationSize, not ${selectionSize}.`,
        'selectionSize',
      );
    }
    if (typeof weights === 'string') continue;
    if (weights.length !== populationSize) {
      throw new UsageError(
        `${name} has ${weights.length} numbers, but populationSize is ${populationSize}.`,
        name,
      );
    }
    if (weights.every((weight) => weight === 0)) throw new UsageError(`${name} must not all be 0.`, name);
  }
}
