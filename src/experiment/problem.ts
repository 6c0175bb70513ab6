import type { Sweep, SweepDesign } from '../analysis/sweep/records.js';
import type { Bits } from '../engine/bits.js';
import { type Goal, parseGoal } from '../engine/goal.js';
import { parseBitCount } from '../engine/limits.js';
import { type Options, parseOptions } from '../engine/options.js';
import { quote, UsageError } from '../engine/usage-error.js';

/** What a fitness file exports, or what `optimize` takes. */
export interface Problem {
  /** Scores a string; ±Infinity is a valid value. */
  fitness(x: Bits): number | PromiseLike<number>;
  /** The length of `x`, from 1 to 1,000,000. */
  bits: number;
  goal: Goal;
  /** Stop at the first feasible evaluation this good. */
  target?: number | ((bits: number) => number);
  options?: Options;
  /** A name for each bit. */
  labels?: readonly string[];
  /** Turns the best string into something readable. */
  describe?(x: Bits): unknown;
  /** 0 or less when `x` is feasible, otherwise how far from it. `fitness` is not called on infeasible strings. */
  violation?(x: Bits): number | PromiseLike<number>;
  /** The trials that "Run Sweep" and `pbil sweep` run. */
  sweep?: Sweep;
  /** Set by the built-in problems, for the IOHprofiler format. */
  benchmark?: SweepDesign['benchmark'];
}

export const PROBLEM_MEMBERS = [
  'fitness',
  'bits',
  'goal',
  'target',
  'options',
  'labels',
  'describe',
  'violation',
  'sweep',
  'benchmark',
] as const satisfies (keyof Problem)[];

export type UncheckedProblem = { [Member in keyof Problem]?: unknown };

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
  const fitness = method(problem, 'fitness');
  if (!fitness) {
    throw new UsageError(
      'There is no fitness function. Export one: export function fitness(x) { … }',
      'fitness',
    );
  }
  const missing = (['goal', 'bits'] as const).filter((name) => problem[name] === undefined);
  if (missing.length > 0) throw new MissingMembersError(missing);

  const bits = parseBitCount(problem.bits);
  return {
    fitness,
    bits,
    goal: parseGoal(problem.goal),
    target: checkTarget(problem.target, bits),
    options: parseOptions(problem.options),
    labels: checkLabels(problem.labels, bits),
    describe: method(problem, 'describe'),
    violation: method(problem, 'violation'),
    benchmark: benchmarkOf(problem),
  };
}

function method(problem: UncheckedProblem, name: keyof Problem): ((x: Bits) => unknown) | undefined {
  const member = problem[name];
  if (member === undefined) return undefined;
  if (typeof member !== 'function')
    throw new UsageError(`${name} must be a function, not ${quote(member)}.`, name);
  return member.bind(problem);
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
