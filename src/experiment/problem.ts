import type { Sweep, SweepDesign } from '../analysis/sweep/records.js';
import type { Bits } from '../engine/bits.js';
import { type Goal, parseGoal } from '../engine/goal.js';
import { checkNames, parseBitCount } from '../engine/limits.js';
import { type Options, parseOptions } from '../engine/options.js';
import { quote, UsageError } from '../engine/usage-error.js';
import {
  createValueDecoder,
  lengthOf,
  type PlacedVariable,
  type Values,
  type Variables,
} from '../problems/variables.js';
import { checkVariables, labelsOf } from './check-variables.js';

interface Members<Input> {
  /** Scores a string; ±Infinity is a valid value. */
  fitness(x: Input): number | PromiseLike<number>;
  goal: Goal;
  /** Stop at the first feasible evaluation this good. */
  target?: number | ((bits: number) => number);
  options?: Options;
  /** Turns the best string into something readable. */
  describe?(x: Input): unknown;
  /** 0 or less when `x` is feasible, otherwise how far from it. `fitness` is not called on infeasible strings. */
  violation?(x: Input): number | PromiseLike<number>;
  /** True when one string can score differently. The answer is then re-measured, and has a standard error. */
  noisy?: boolean;
  /** The trials that "Run Sweep" and `pbil sweep` run. */
  sweep?: Sweep;
  /** Set by the built-in problems, for the IOHprofiler format. */
  benchmark?: SweepDesign['benchmark'];
}

/** What a fitness file exports, or what `optimize` takes. */
export interface Problem extends Members<Bits> {
  /** The length of `x`, from 1 to 1,000,000. */
  bits: number;
  /** A name for each bit. */
  labels?: readonly string[];
}

/** A problem whose functions receive named values in place of bits. */
export interface VariablesProblem<V extends Variables = Variables> extends Members<Values<V>> {
  variables: V;
}

type Member = keyof Problem | keyof VariablesProblem;

export const PROBLEM_MEMBERS = [
  'fitness',
  'bits',
  'goal',
  'target',
  'options',
  'labels',
  'describe',
  'violation',
  'noisy',
  'variables',
  'sweep',
  'benchmark',
] as const satisfies Member[];

export type UncheckedProblem = Partial<Record<Member, unknown>>;

/** A problem whose members have been validated. Its functions are the user's, so their results are not. */
export interface CheckedProblem {
  fitness: (x: Bits) => unknown;
  bits: number;
  goal: Goal;
  target?: number;
  options: Options;
  labels?: string[];
  describe?: (x: Bits) => unknown;
  violation?: (x: Bits) => unknown;
  noisy: boolean;
  variables?: PlacedVariable[];
  benchmark?: SweepDesign['benchmark'];
}

const LINE_TO_ADD = {
  goal: "export const goal = 'maximize'; // or 'minimize'",
  bits: 'export const bits = 100; // the length of x',
};

export class MissingMembersError extends UsageError {
  constructor(readonly missing: (keyof typeof LINE_TO_ADD)[]) {
    const lines = missing.map((name) => `\n  ${LINE_TO_ADD[name]}`).join('');
    super(`The problem has no ${missing.join(' and no ')}. In a fitness file, add:${lines}`, 'fitness');
  }
}

export function checkProblem(problem: UncheckedProblem): CheckedProblem {
  const variables = problem.variables === undefined ? undefined : checkVariables(problem.variables);
  const fitness = method(problem, 'fitness', variables);
  if (!fitness) {
    throw new UsageError(
      'There is no fitness function. Export one: export function fitness(x) { … }',
      'fitness',
    );
  }
  const missing = (['goal', 'bits'] as const).filter(
    (name) => problem[name] === undefined && !(name === 'bits' && variables),
  );
  if (missing.length > 0) throw new MissingMembersError(missing);

  const bits = variables ? lengthOf(variables) : parseBitCount(problem.bits);
  const surplus =
    variables && (problem.labels !== undefined ? 'labels' : (problem.bits ?? bits) !== bits && 'bits');
  if (surplus) throw new UsageError(`${surplus} follows from variables, so it cannot be given too.`, surplus);
  const { noisy = false } = problem;
  if (typeof noisy !== 'boolean')
    throw new UsageError(`noisy must be true or false, not ${quote(noisy)}.`, 'noisy');
  const labels = variables ? labelsOf(variables) : checkLabels(problem.labels, bits);
  checkNames(labels ?? [], variables ? 'variables' : 'labels');
  return {
    fitness,
    bits,
    goal: parseGoal(problem.goal),
    target: checkTarget(problem.target, bits),
    options: parseOptions(problem.options),
    labels,
    variables,
    noisy,
    describe: method(problem, 'describe', variables),
    violation: method(problem, 'violation', variables),
    benchmark: benchmarkOf(problem),
  };
}

function method(
  problem: UncheckedProblem,
  name: Member,
  variables?: PlacedVariable[],
): ((x: Bits) => unknown) | undefined {
  const member = problem[name];
  if (member === undefined) return undefined;
  if (typeof member !== 'function')
    throw new UsageError(`${name} must be a function, not ${quote(member)}.`, name);
  if (!variables) return member.bind(problem);
  const decode = createValueDecoder(variables);
  return (x) => member.call(problem, decode(x));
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
