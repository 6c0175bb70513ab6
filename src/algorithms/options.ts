import * as z from 'zod/mini';
import { ALGORITHMS } from '../space/algorithm-names.js';
import type { Hold } from '../space/holding.js';
import {
  checkLimit,
  MAX_BATCH_SIZE,
  MAX_BITS,
  MAX_PARAMS_DEPTH,
  MAX_PARAMS_TEXT,
  MAX_POPULATION,
} from '../space/limits.js';
import { didYouMean } from '../space/suggestions.js';
import { quote, UsageError } from '../space/usage-error.js';

export { ALGORITHMS };
export type BuiltInName = (typeof ALGORITHMS)[number];
/** A built-in algorithm, or one of the problem's own `algorithms`. */
export type AlgorithmName = BuiltInName | (string & {});

/** Those of `auto`, in the order in which its plan offers them a turn. */
export const METHODS = [
  'scouting',
  'modelling',
  'learning',
  'refining',
  'hopping',
  'climbing',
  'fitting',
  'factoring',
  'mixing',
  'adapting',
  'walking',
] as const;
export type MethodName = (typeof METHODS)[number];

const WEIGHT_SCHEMES = ['positive', 'signed', 'exponential'] as const;
export type Weights = (typeof WEIGHT_SCHEMES)[number] | readonly number[];

/** The values that an option takes. */
export interface Domain<T> {
  /** Completes the sentence "It must be …". */
  expects: string;
  /** Undefined when the value is outside the domain. */
  read(value: unknown): T | undefined;
  choices?: readonly string[];
}

export interface OptionSpec<T> extends Domain<T> {
  summary: string;
  /** The default, in words. */
  fallback: string;
  /** `rule` options belong to the update rule of pbil, cga and umda; the others serve every algorithm. */
  scope: 'rule' | 'any';
}

function domain<T>(expects: string, schema: z.ZodMiniType<T>): Domain<T> {
  return { expects, read: (value) => schema.safeParse(value).data };
}

function oneOf<const T extends string>(choices: readonly T[]): Domain<T> {
  const squeeze = (word: string): string => word.toLowerCase().replace(/[\s_-]/g, '');
  return {
    expects: `one of ${choices.map(quote).join(', ')}`,
    read: (value) =>
      choices.find((choice) => typeof value === 'string' && squeeze(value) === squeeze(choice)),
    choices,
  };
}

function whole(least: number, most = Number.MAX_SAFE_INTEGER): Domain<number> {
  const range = most === Number.MAX_SAFE_INTEGER ? `of at least ${least}` : `from ${least} to ${most}`;
  return domain(`a whole number ${range}`, z.int().check(z.gte(least), z.lte(most)));
}

function orUnlimited(limited: Domain<number>): Domain<number> {
  return {
    ...limited,
    read: (value) => (value === Infinity ? Number.MAX_SAFE_INTEGER : limited.read(value)),
  };
}

const probability = z.number().check(z.gte(0), z.lte(1));
const share = domain('a number from 0 to 1', probability);
const rate = domain('a number above 0 and at most 1', z.number().check(z.gt(0), z.lte(1)));
const scheme = oneOf(WEIGHT_SCHEMES);
const weightList = z
  .array(z.number().check(z.gte(-1e6), z.lte(1e6)))
  .check(z.minLength(2), z.maxLength(MAX_POPULATION));
const weights: Domain<Weights> = {
  expects: `${scheme.expects}, or a list of numbers, one for each rank`,
  read: (value) => scheme.read(value) ?? weightList.safeParse(value).data,
  choices: WEIGHT_SCHEMES,
};
const probabilities: Domain<number | readonly number[]> = domain(
  'a probability from 0 to 1, or a list of one for each bit',
  z.union([probability, z.array(probability)]),
);

const builtIn = oneOf(ALGORITHMS);
const algorithm: Domain<AlgorithmName> = {
  expects: `${builtIn.expects}, or a name from the file's \`algorithms\``,
  read: (value) => builtIn.read(value) ?? (typeof value === 'string' ? value : undefined),
};
const method = oneOf(METHODS);
const methods: Domain<readonly MethodName[]> = {
  expects: `one or more of ${METHODS.map(quote).join(', ')}`,
  read(value) {
    const names = (typeof value === 'string' ? value.split(',') : [value].flat()).map(method.read);
    return names.length > 0 && names.every((name) => name !== undefined) ? names : undefined;
  },
};
const params: Domain<Record<string, unknown>> = domain(
  'an object of JSON values, such as { size: 7 }',
  z.record(z.string(), z.json()),
);

const hold: Domain<Hold> = domain(
  'an object of JSON values by name, such as { depth: 7 }',
  z.record(z.string(), z.json()),
);

export const isBuiltIn = (name: string): boolean => builtIn.read(name) !== undefined;

function option<T>(
  scope: OptionSpec<T>['scope'],
  values: Domain<T>,
  summary: string,
  fallback: string,
): OptionSpec<T> {
  return { ...values, scope, summary, fallback };
}

/** Every option, declared once: its type, validation, flag and documentation all follow from here. */
// prettier-ignore
export const OPTIONS = {
  algorithm: option('any', algorithm, 'The algorithm', 'auto; pbil if an option of its rule is set'),
  params: option('any', params, 'The settings of an algorithm of your own', 'none'),
  hold: option('any', hold, "Values that the search may not change, by a variable's name or a bit's index or label", 'none'),
  populationSize: option('rule', whole(2, MAX_POPULATION), 'λ, the strings drawn in each generation', 'pbil 10; umda 100; cga always 2'),
  selectionSize: option('rule', whole(1), 'μ, the ranks that are selected; below λ, and at most λ/2 for signed weights', 'pbil ⌈λ/5⌉; umda ⌈λ/10⌉; cga always 1'),
  learningRate: option('rule', rate, 'The step size c_p', 'min(10/bits, 0.1); umda always 1'),
  weights: option('rule', weights, 'The weight of each rank, best first', 'positive; cga always signed; umda always positive'),
  ties: option('rule', oneOf(['share', 'first']), 'Whether tied strings share their weights, or the one drawn first ranks higher', 'share; umda first'),
  margin: option('rule', domain('a number from 0 to 0.5', z.number().check(z.gte(0), z.lte(0.5))), 'ε, the distance that probabilities keep from 0 and 1; 0 switches the limits off', 'min(1/(λ·bits), 1/4); umda min(1/bits, 1/4)'),
  initial: option('any', probabilities, 'The starting probability of a one', '0.5'),
  cumulation: option('rule', domain('true or false', z.boolean()), 'Move a bit only while its path shows a real signal, which stops genetic drift', 'false'),
  cumulationThreshold: option('rule', domain('a number of at least 0', z.number().check(z.gte(0))), 'α, how strong the signal must be', '11'),
  cumulationRate: option('rule', rate, 'c_s, how quickly the path forgets', 'learningRate/5'),
  cumulationWeights: option('rule', weights, 'The rank weights of the path', 'weights'),
  mutationRate: option('rule', share, 'The chance that a probability mutates in a generation', '0'),
  mutationShift: option('rule', share, 'The share of the way to a random 0 or 1 that a mutation moves it', '0.05'),
  batchSize: option('any', whole(1, MAX_BATCH_SIZE), 'The strings that auto asks for at once, and so the calls that can be in flight', '10 or fewer'),
  ahead: option('any', whole(0, MAX_BATCH_SIZE), 'The solutions that auto asks for beyond the generation that it waits for, so that a slow call holds up no other', '5 × batchSize, up to a tenth of the budget; 0 without batchSize, or with batchFitness'),
  methods: option('any', methods, 'The methods that auto may use, to run or sweep one alone', 'all'),
  seed: option('any', whole(0), 'The seed of the run', 'drawn at random, then shown and logged'),
  maxEvaluations: option('any', orUnlimited(whole(1)), 'Stop after this many evaluations', '1,000,000'),
  maxSeconds: option('any', orUnlimited(domain('a number above 0', z.number().check(z.gt(0)))), 'Stop after searching for this long', 'none'),
  maxStall: option('any', orUnlimited(whole(1)), 'Stop after this many evaluations with no improvement', 'none'),
  onFailure: option('any', oneOf(['stop', 'skip']), 'What a call that throws, returns NaN or times out does: stop the run, or rank below every other', 'stop'),
  evaluationTimeout: option('any', domain('a number of seconds from 0.001 to 1,000,000', z.number().check(z.gte(0.001), z.lte(1e6))), 'Seconds after which one call counts as failed', 'none'),
  workers: option('any', whole(1, 256), 'Threads that evaluate a generation together, for a slow fitness', '1'),
  concurrency: option('any', whole(1, 10_000), 'Calls of an async fitness in flight on each thread', '1'),
};

export type OptionName = keyof typeof OPTIONS;
export const OPTION_NAMES = Object.keys(OPTIONS) as OptionName[];

export type Options = {
  [Name in keyof typeof OPTIONS]?: (typeof OPTIONS)[Name] extends Domain<infer T> ? T : never;
};

/** Options with every default filled in. They are valid as options again, and give the same run. */
export type ResolvedOptions = Options &
  Required<Pick<Options, 'algorithm' | 'initial' | 'seed' | 'maxEvaluations' | 'workers' | 'concurrency'>>;

/** Checks each option on its own, and returns them in their standard spelling. */
export function parseOptions(input: unknown = {}): Options {
  if (typeof input !== 'object' || input === null || Array.isArray(input)) {
    throw new UsageError(`options must be an object such as { seed: 1 }, not ${quote(input)}.`, 'options');
  }
  const given = Object.entries(input).filter(([, value]) => value !== undefined);
  return Object.fromEntries(given.map(([name, value]) => [name, parseOption(name, value)]));
}

/** Later options win, and `params` and `hold` are joined name by name. An empty `hold` lets all go. */
export function mergeOptions(...layers: (Options | undefined)[]): Options {
  return layers.reduce<Options>(
    (merged, layer) => ({
      ...merged,
      ...layer,
      ...(layer?.params && { params: { ...merged.params, ...layer.params } }),
      ...(Object.keys(layer?.hold ?? {}).length > 0 && { hold: { ...merged.hold, ...layer?.hold } }),
    }),
    {},
  );
}

function parseOption(name: string, value: unknown): unknown {
  if (!Object.hasOwn(OPTIONS, name)) {
    if (name === 'start')
      throw new UsageError('start is not an option. Write it beside fitness: export const start = …;', name);
    const hint = didYouMean(name, OPTION_NAMES) || ` The options are ${OPTION_NAMES.join(', ')}.`;
    throw new UsageError(`There is no option ${quote(name)}.${hint}`, name);
  }
  const { read, expects, choices }: Domain<unknown> = OPTIONS[name as OptionName];
  if (typeof value === 'object')
    checkLimit(`The length of ${name}`, Number(Object(value).length) || 0, MAX_BITS, name);
  if (name === 'params' || name === 'hold') checkJson(name, value);
  const parsed = read(ArrayBuffer.isView(value) ? Array.from(value as Float64Array) : value);
  if (parsed !== undefined) return parsed;
  const isSolution = name === 'initial' && (typeof value === 'string' || value?.constructor === Object);
  const hint = isSolution
    ? ' To begin from a known solution, write: export const start = …;'
    : choices && typeof value === 'string'
      ? didYouMean(value, choices)
      : '';
  throw new UsageError(`${name} must be ${expects}, not ${quote(value)}.${hint}`, name);
}

function checkJson(name: 'params' | 'hold', given: unknown): void {
  // A count that stays below the length as JSON comes first, so that nothing huge is written out.
  let leastLength = 0;
  const measure = (value: unknown, depth: number): void => {
    const hasLength = typeof value === 'string' || Array.isArray(value) || ArrayBuffer.isView(value);
    leastLength += (hasLength && (value as string).length) || 1;
    checkLimit(`The length of ${name} as JSON so far`, leastLength, MAX_PARAMS_TEXT, name);
    if (typeof value !== 'object' || value === null) return;
    checkLimit(`The depth of ${name} so far`, depth, MAX_PARAMS_DEPTH, name);
    for (const member of Object.values(value)) measure(member, depth + 1);
  };
  measure(given, 1);
  let text: string;
  try {
    text = JSON.stringify(given) ?? '';
  } catch {
    throw new UsageError(`${name} must be ${OPTIONS[name].expects}.`, name);
  }
  checkLimit(`The length of ${name} as JSON`, text.length, MAX_PARAMS_TEXT, name);
}
