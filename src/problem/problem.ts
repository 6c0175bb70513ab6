import type { Algorithms } from '../algorithms/algorithm.js';
import { checkAlgorithms } from '../algorithms/create-algorithm.js';
import { OPTION_NAMES, type Options, parseOptions } from '../algorithms/options.js';
import type { Failure } from '../records/events.js';
import type { HistoryOrigin } from '../records/history.js';
import type { SweepDesign } from '../records/sweep.js';
import { fitnessFrom } from '../space/batch-entries.js';
import type { Bits } from '../space/bits.js';
import type { GivenScore } from '../space/given.js';
import { type Goal, parseGoal } from '../space/goal.js';
import { checkLimit, checkNames, MAX_FRONT_BITS, parseBitCount } from '../space/limits.js';
import { type Goals, type Objective, parseObjectives, type ScoreFor } from '../space/objectives.js';
import { isRecord, type Violation } from '../space/rules.js';
import { didYouMean, meantName } from '../space/suggestions.js';
import { type Aim, goalOfTarget } from '../space/target.js';
import { quote, UsageError } from '../space/usage-error.js';
import { checkVariables } from '../space/check-variables.js';
import { createValueDecoder } from '../space/values.js';
import { lengthOf, type PlacedVariable, type Values, type Variables } from '../space/variables.js';
import { labelsOf } from './check-variables.js';
import { checkHistory, type ScoredSolution } from './history.js';
import { checkStart, type Start } from './start.js';

interface Scoring<Input, G extends Goals> {
  /** Scores a string; ±Infinity is a valid value. Where one call gives both, it may return `{ fitness, violation }`. */
  fitness(x: Input): NoInfer<ScoreFor<G> | PromiseLike<ScoreFor<G>>>;
}

type Entries<G extends Goals> = ArrayLike<ScoreFor<G> | Error | PromiseLike<ScoreFor<G>>>;

interface BatchScoring<Input, G extends Goals> {
  /**
   * In place of `fitness`: scores a whole generation in one call, and returns a score for each solution, in order.
   * NaN or an Error in the list fails that solution alone. The option `batchSize` sets how many come at once.
   */
  batchFitness(solutions: Input[]): NoInfer<Entries<G> | PromiseLike<Entries<G>>>;
}

interface Members<Input, G extends Goals> {
  /** For several objectives, give each a goal by its name, and have `fitness` return them by those names. */
  goal: G;
  /** Stop at the first feasible evaluation this good. */
  target?: number | ((bits: number) => number);
  options?: Options;
  /** Turns the best string into something readable. */
  describe?(x: Input): unknown;
  /** Draws a feasible solution as SVG text, such as `<svg viewBox="0 0 100 100">…</svg>`, which is shown beside the answer. */
  draw?(x: Input): string;
  /**
   * 0 or less when `x` is feasible, otherwise how far from it. For several rules, return a list or `{ name: amount }`.
   * `fitness` is not called on infeasible strings.
   */
  violation?(x: Input): Violation | PromiseLike<Violation>;
  /** True when one string can score differently. The answer is then re-measured, and has a standard error. */
  noisy?: boolean;
  /** Known solutions, which are evaluated first. The search goes on from the best of them. */
  start?: Start<Input>;
  /**
   * Solutions that have been scored already, from which the search learns without evaluating them. In a fitness file it may be
   * the path of a CSV file or a log, from the file's folder.
   */
  history?: string | readonly NoInfer<ScoredSolution<Input>>[];
  /** Algorithms of your own, by the names that the option `algorithm` may give. */
  algorithms?: Algorithms;
  /** The trials that "Run Sweep" and `pbil sweep` run. */
  sweep?: Sweep;
  /** Set by the built-in problems, for the IOHprofiler format. */
  benchmark?: SweepDesign['benchmark'];
}

/** What a fitness file exports, or what `optimize` takes. With several objectives, write `Problem<typeof goal>`. */
export interface Problem<G extends Goals = Goal> extends OnBits<G>, Scoring<Bits, G> {}

/** The same with `batchFitness`. */
export interface BatchProblem<G extends Goals = Goal> extends OnBits<G>, BatchScoring<Bits, G> {}

interface OnBits<G extends Goals> extends Members<Bits, G> {
  /** The length of `x`, from 1 to 1,000,000. */
  bits: number;
  /** A name for each bit. */
  labels?: readonly string[];
}

/** A problem whose functions receive named values in place of bits. */
export interface VariablesProblem<V extends Variables = Variables, G extends Goals = Goal>
  extends Members<Values<V>, G>, Scoring<Values<V>, G> {
  variables: V;
}

/** The same with `batchFitness`. */
export interface BatchVariablesProblem<V extends Variables = Variables, G extends Goals = Goal>
  extends Members<Values<V>, G>, BatchScoring<Values<V>, G> {
  variables: V;
}

/** A fitness file's `sweep` export. The problems, the configurations and the grid are all crossed. */
export interface Sweep {
  /** Runs of each cell. */
  trials: number;
  /** Problems by name, in place of the file's own. One that a function returns is built only for its own trials. */
  problems?: Record<string, SweepProblem | (() => SweepProblem | PromiseLike<SweepProblem>)>;
  /** Options by name. */
  configurations?: Record<string, Options>;
  /** The values to try for each option, for `bits`, or for one of the params, as `params.size`. */
  grid?: { [Name in Exclude<keyof Options, 'seed'>]?: readonly NonNullable<Options[Name]>[] } & {
    bits?: readonly number[];
    [param: `params.${string}`]: readonly unknown[];
  };
}

/** One of `sweep.problems`. It may leave its size to the grid, and any member but `fitness` to a file that has none. */
export type SweepProblem =
  // One signature serves both kinds of problem, since a parameter gets no type from a choice of two.
  | (Partial<Omit<OnBits<Goals>, Callback>> &
      Pick<Members<Bits & NamedValues, Goals>, Callback> &
      (Scoring<Bits & NamedValues, Goals> | BatchScoring<Bits & NamedValues, Goals>))
  | (Partial<Omit<VariablesProblem<Variables, Goals>, Callback | 'fitness'>> &
      Partial<Record<Callback, CallableFunction>> &
      ({ fitness: CallableFunction } | { batchFitness: CallableFunction }));

type Callback = 'violation' | 'describe' | 'draw';
// eslint-disable-next-line @typescript-eslint/no-explicit-any -- each problem of a record has variables of its own
type NamedValues = Record<string, any>;

type Member = keyof Problem | keyof VariablesProblem | keyof BatchProblem;

export const PROBLEM_MEMBERS = [
  'fitness',
  'batchFitness',
  'bits',
  'goal',
  'target',
  'options',
  'labels',
  'describe',
  'draw',
  'violation',
  'noisy',
  'variables',
  'start',
  'history',
  'algorithms',
  'sweep',
  'benchmark',
] as const satisfies Member[];

/** Members whose names, or names much like them, people also give to things of their own. No misspelling is taken for one. */
export const EVERYDAY_MEMBERS = ['benchmark', 'start', 'history', 'draw'];

/** What people call a `violation`. */
export const CONSTRAINT_NAMES = ['constraint', 'constraints', 'feasible', 'isFeasible', 'penalty'];
export const VIOLATION_RULE =
  'which returns 0 or less when x is feasible, and otherwise how far it is from that';

export type UncheckedProblem = Partial<Record<Member, unknown>> & Aim;

/** A problem whose members have been validated. Its functions are the user's, so their results are not. */
export interface CheckedProblem {
  /** With `batchFitness`, it calls that on one solution. */
  fitness: (x: Bits) => unknown;
  batchFitness?: (solutions: Bits[]) => unknown;
  bits: number;
  /** With `objectives`, that of the first. */
  goal: Goal;
  /** Only where there are several. */
  objectives?: Objective[];
  target?: number;
  options: Options;
  labels?: string[];
  describe?: (x: Bits) => unknown;
  draw?: (x: Bits) => unknown;
  violation?: (x: Bits) => unknown;
  /** False forbids treating it as noisy, and undefined leaves that to the run. */
  noisy?: boolean;
  variables?: PlacedVariable[];
  /** Distinct, as zeros and ones. */
  start?: string[];
  /** In order, with repeats. */
  history?: readonly GivenScore[];
  /** In its place where the problem names a file, which only a run reads. */
  historyFile?: string;
  historyOrigin?: HistoryOrigin;
  algorithms?: Algorithms;
  benchmark?: SweepDesign['benchmark'];
}

export const NO_FITNESS = 'There is no fitness function.';

const LINE_TO_ADD = {
  goal: "export const goal = 'maximize'; // or 'minimize'",
  bits: 'export const bits = 100; // the length of x',
};

/** A refusal that an editor can mend by adding exports. */
export class MissingMembersError extends UsageError {
  constructor(
    message: string,
    subject: string,
    readonly missing: NonNullable<Failure['missing']>,
  ) {
    super(message, subject);
  }
}

export function checkProblem(problem: UncheckedProblem): CheckedProblem {
  refuseUnknownMembers(problem);
  const variables = problem.variables === undefined ? undefined : checkVariables(problem.variables);
  const batchFitness = batchMethod(problem, variables);
  const fitness = batchFitness ? fitnessFrom(batchFitness) : method(problem, 'fitness', variables);
  if (!fitness) {
    throw new UsageError(`${NO_FITNESS} Export one: export function fitness(x) { … }`, 'fitness');
  }
  const missing = (['goal', 'bits'] as const).filter(
    (name) => problem[name] === undefined && !(name === 'bits' && variables),
  );
  if (missing.length > 0) {
    const lines = missing.map((name) => `\n  ${LINE_TO_ADD[name]}`).join('');
    const message = `The problem has no ${missing.join(' and no ')}. In a fitness file, add:${lines}`;
    throw new MissingMembersError(message, 'fitness', missing);
  }

  const bits = variables ? lengthOf(variables) : parseBitCount(problem.bits);
  const surplus =
    variables && (problem.labels !== undefined ? 'labels' : (problem.bits ?? bits) !== bits && 'bits');
  if (surplus) throw new UsageError(`${surplus} follows from variables, so it cannot be given too.`, surplus);
  const { noisy } = problem;
  if (noisy !== undefined && typeof noisy !== 'boolean')
    throw new UsageError(`noisy must be true or false, not ${quote(noisy)}.`, 'noisy');
  const labels = variables ? labelsOf(variables) : checkLabels(problem.labels, bits);
  checkNames(labels ?? [], variables ? 'variables' : 'labels');
  const objectives = parseObjectives(problem.goal);
  if (objectives) checkLimit('With several objectives, the number of bits', bits, MAX_FRONT_BITS, 'goal');
  if (objectives && problem.target !== undefined)
    throw new UsageError(
      `A target is a value of one objective, and this problem has ${objectives.length}. Remove it, and end the run with a budget or maxStall.`,
      'target',
    );
  return {
    fitness,
    batchFitness,
    bits,
    goal: objectives?.[0].goal ?? parseGoal(problem.goal),
    objectives,
    target: checkTarget(targetOf(problem), bits),
    options: parseOptions(problem.options),
    labels,
    variables,
    noisy,
    start: checkStart(problem.start, { bits, variables }),
    ...(typeof problem.history === 'string'
      ? { historyFile: problem.history }
      : { history: checkHistory(problem.history ?? [], { bits, variables, objectives }) }),
    algorithms: checkAlgorithms(problem.algorithms),
    describe: method(problem, 'describe', variables),
    draw: method(problem, 'draw', variables),
    violation: method(problem, 'violation', variables),
    benchmark: benchmarkOf(problem),
  };
}

/** An instance of a class or a module has members of its own. So has an object whose functions name them. */
function refuseUnknownMembers(problem: UncheckedProblem): void {
  const isPlain = Object.getPrototypeOf(problem) === Object.prototype;
  for (const name of Object.keys(problem)) {
    if ((PROBLEM_MEMBERS as string[]).includes(name)) continue;
    const option = meantName(name, OPTION_NAMES);
    const hint = CONSTRAINT_NAMES.includes(name)
      ? ` Did you mean 'violation', ${VIOLATION_RULE}?`
      : didYouMean(
          name,
          PROBLEM_MEMBERS.filter(
            (member) => !(member in problem) && (isPlain || !EVERYDAY_MEMBERS.includes(member)),
          ),
        );
    if ((!isPlain && !hint) || isNamedByFunctions(problem, name)) continue;
    const advice =
      hint || (option ? ` Write options: { ${option}: … }.` : ` It may have ${PROBLEM_MEMBERS.join(', ')}.`);
    throw new UsageError(`A problem has no member ${quote(name)}.${advice}`, name);
  }
}

function isNamedByFunctions(problem: object, name: string): boolean {
  const { constructor } = problem;
  return Object.entries({ ...problem, constructor }).some(
    ([key, value]) =>
      key !== name &&
      typeof value === 'function' &&
      String(value)
        .split(/[^\w$]+/)
        .includes(name),
  );
}

function method<Input = Bits>(
  problem: UncheckedProblem,
  name: Member,
  variables?: PlacedVariable[],
): ((x: Input) => unknown) | undefined {
  const member = problem[name];
  if (member === undefined) return undefined;
  if (typeof member !== 'function')
    throw new UsageError(`${name} must be a function, not ${quote(member)}.`, name);
  if (!variables) return member.bind(problem);
  const decode = createValueDecoder(variables);
  return (x) => member.call(problem, decode(x as Bits));
}

function batchMethod(
  problem: UncheckedProblem,
  variables?: PlacedVariable[],
): CheckedProblem['batchFitness'] {
  const call = method<unknown[]>(problem, 'batchFitness');
  if (call && problem.fitness !== undefined)
    throw new UsageError(
      'batchFitness takes the place of fitness, so the problem cannot have both. Export only one of them.',
      'batchFitness',
    );
  if (!call || !variables) return call;
  const decode = createValueDecoder(variables);
  return (solutions) => call(solutions.map((x) => decode(x)));
}

/** A target that was set for the opposite goal would be reached at once, so it does not count. */
export function targetOf(problem: UncheckedProblem): unknown {
  if (problem.target === undefined || problem.goal === undefined || isRecord(problem.goal))
    return problem.target;
  return parseGoal(goalOfTarget(problem)) === parseGoal(problem.goal) ? problem.target : undefined;
}

function checkTarget(target: unknown, bits: number): number | undefined {
  if (target === undefined) return undefined;
  const value: unknown = typeof target === 'function' ? target(bits) : target;
  if (typeof value === 'number' && !Number.isNaN(value)) return value;
  throw new UsageError(
    `target must be a number, or a function of bits that returns one, not ${quote(value)}.`,
    'target',
  );
}

function checkLabels(labels: unknown, bits: number): string[] | undefined {
  if (labels === undefined) return undefined;
  if (!Array.isArray(labels))
    throw new UsageError(`labels must be a list of names, not ${quote(labels)}.`, 'labels');
  if (labels.length !== bits) {
    throw new UsageError(`labels has ${labels.length} names, but there are ${bits} bits.`, 'labels');
  }
  return Array.from(labels, (label: unknown, bit) => {
    if (typeof label === 'string' || typeof label === 'number') return String(label);
    throw new UsageError(`labels[${bit}] must be text, not ${quote(label)}.`, 'labels');
  });
}

function benchmarkOf({ benchmark }: UncheckedProblem): SweepDesign['benchmark'] {
  const { name, id, instance } = Object(benchmark) as Record<string, unknown>;
  const whole = (value: unknown): number | undefined =>
    Number.isSafeInteger(value) && Number(value) >= 0 ? Number(value) : undefined;
  return typeof name === 'string' ? { name, id: whole(id), instance: whole(instance) } : undefined;
}
