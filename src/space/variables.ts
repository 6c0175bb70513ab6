// The helpers that declare named variables.
import { checkArgumentCount, checkFields, demand } from './arguments.js';
import { MAX_BITS, MAX_CHOICES, MAX_NESTING, MAX_PERMUTATION, MAX_VARIABLES } from './limits.js';
import { bitsOfScalar } from './scale.js';

export interface IntegerVariable {
  kind: 'integer';
  min: number;
  max: number;
  step?: number;
  log?: boolean;
}

export interface RealVariable {
  kind: 'real';
  min: number;
  max: number;
  log: boolean;
  bits: number;
  step?: number;
}

export interface ChoiceVariable<T = unknown> {
  kind: 'choice';
  choices: readonly T[];
}

export interface FlagVariable {
  kind: 'flag';
}

export interface PermutationVariable<T = unknown> {
  kind: 'permutation';
  items: readonly T[];
}

export interface SubsetVariable<T = unknown> {
  kind: 'subset';
  items: readonly T[];
  min: number;
  max: number;
}

export interface ListVariable<V extends Variable = Variable> {
  kind: 'list';
  length: number;
  of: V;
}

/** A variable with one value. */
export type ScalarVariable = IntegerVariable | RealVariable | ChoiceVariable | FlagVariable;
export type Variable =
  ScalarVariable | PermutationVariable | SubsetVariable | { kind: 'list'; length: number; of: Variable };
export type Variables = Record<string, Variable>;

export type Value<V> =
  V extends ChoiceVariable<infer T>
    ? T
    : V extends { kind: 'permutation' | 'subset'; items: readonly (infer T)[] }
      ? T[]
      : V extends { kind: 'list'; of: infer Item }
        ? Value<Item>[]
        : V extends FlagVariable
          ? boolean
          : number;

/** What `fitness` receives: `function fitness(values: Values<typeof variables>)`. */
export type Values<V extends Variables> = { -readonly [Name in keyof V]: Value<V[Name]> };

/** A variable with its place in the string. */
export type PlacedVariable = Variable & { name: string; from: number; bits: number };

export const MAX_BITS_EACH = 48;
/** Beyond this, a logarithm could no longer tell neighbouring values apart. */
const MAX_LOG_STEP_BITS = 42;
const REAL_BITS = 12;

/** A whole number from `min` to `max`, both included, in steps of `step`. With `log`, small values are searched more finely. */
export function integer(
  min: number,
  max: number,
  options: { step?: number; log?: boolean } = {},
): IntegerVariable {
  checkArgumentCount('integer(min, max, options)', arguments.length);
  checkFields("integer's third argument", options, ['step', 'log']);
  const { step = 1, log = false } = options;
  const whole = Number.isSafeInteger(min) && Number.isSafeInteger(max);
  demand(whole && min <= max, `integer(${min}, ${max}) needs two whole numbers, the smaller first.`);
  demand(Number.isSafeInteger(step) && step >= 1, "integer's step must be a whole number of at least 1.");
  return checkedNumber({
    kind: 'integer',
    min,
    max,
    ...(step > 1 && { step }),
    ...(log !== false && { log }),
  });
}

/** A number from `min` to `max`, both included, in steps of `step`, or else in 2^`bits` steps, even on a log scale with `log`. */
export function real(
  min: number,
  max: number,
  options: { step?: number; log?: boolean; bits?: number } = {},
): RealVariable {
  checkArgumentCount('real(min, max, options)', arguments.length);
  checkFields("real's third argument", options, ['step', 'log', 'bits']);
  const { step, log = false, bits = REAL_BITS } = options;
  const finite = Number.isFinite(min) && Number.isFinite(max);
  demand(finite && min <= max, `real(${min}, ${max}) needs two finite numbers, the smaller first.`);
  demand(step === undefined || (Number.isFinite(step) && step > 0), "real's step must be a number above 0.");
  demand(step === undefined || options.bits === undefined, 'real takes step or bits, not both.');
  demand(
    Number.isInteger(bits) && bits >= 1 && bits <= MAX_BITS_EACH,
    `real's bits must be a whole number from 1 to ${MAX_BITS_EACH}.`,
  );
  return checkedNumber({ kind: 'real', min, max, log, bits, ...(step !== undefined && { step }) });
}

function checkedNumber<V extends IntegerVariable | RealVariable>(variable: V): V {
  const { kind, min, max, log = false, step = kind === 'integer' ? 1 : undefined } = variable;
  const call = `${kind}(${min}, ${max})`;
  demand(typeof log === 'boolean', `${kind}'s log must be true or false.`);
  demand(!log || min > 0, `${call} must be above 0 on a log scale.`);
  if (step === undefined) return variable;
  demand((max - min) / step < 2 ** MAX_BITS_EACH, `${call} has more than 2^${MAX_BITS_EACH} values.`);
  demand(
    !log || bitsOfScalar(variable) <= MAX_LOG_STEP_BITS,
    `${call} has too many values for a log scale. Give it a larger step.`,
  );
  return variable;
}

/** One of the given values. */
export function choice<const T>(choices: readonly T[]): ChoiceVariable<T> {
  checkArgumentCount('choice(values)', arguments.length, "Give one list, such as choice(['a', 'b']).");
  demand(
    Array.isArray(choices) && choices.length > 0,
    "choice needs a list of values, such as choice(['a', 'b']).",
  );
  return { kind: 'choice', choices: itemsOf('choice', choices, MAX_CHOICES) as T[] };
}

/** True or false. */
export function flag(): FlagVariable;
export function flag(...given: unknown[]): FlagVariable {
  // `Array.from({ length }, flag)` passes undefined and an index.
  if (given[0] !== undefined) checkArgumentCount('flag()', given.length);
  return { kind: 'flag' };
}

/** All the items, or 0 … n − 1, in some order. */
export function permutation(n: number): PermutationVariable<number>;
export function permutation<const T>(items: readonly T[]): PermutationVariable<T>;
export function permutation(items: number | readonly unknown[]): PermutationVariable {
  checkArgumentCount('permutation(items)', arguments.length);
  return { kind: 'permutation', items: itemsOf('permutation', items, MAX_PERMUTATION) };
}

/** `size` of the items, or of 0 … n − 1, in their first order. Without `size`, any number of them. */
export function subset(n: number, size?: number | { min?: number; max?: number }): SubsetVariable<number>;
export function subset<const T>(
  items: readonly T[],
  size?: number | { min?: number; max?: number },
): SubsetVariable<T>;
export function subset(
  given: number | readonly unknown[],
  size: number | { min?: number; max?: number } = {},
): SubsetVariable {
  checkArgumentCount('subset(items, size)', arguments.length);
  const items = itemsOf('subset', given, MAX_BITS);
  if (typeof size !== 'number') checkFields("subset's size, unless it is a number,", size, ['min', 'max']);
  const { min = 0, max = items.length } = typeof size === 'number' ? { min: size, max: size } : size;
  demand(
    Number.isInteger(min) && Number.isInteger(max) && min >= 0 && min <= max && min <= items.length,
    `A subset of ${items.length} items cannot have ${min === max ? min : `from ${min} to ${max}`} of them.`,
  );
  return { kind: 'subset', items, min, max: Math.min(max, items.length) };
}

function itemsOf(helper: string, items: number | readonly unknown[], most: number): unknown[] {
  const count = Array.isArray(items) ? items.length : (items as number);
  demand(Number.isInteger(count) && count >= 1, `${helper} needs a list of items, or their number.`);
  demand(
    count <= most,
    `${helper} has ${count.toLocaleString('en')} items, above the limit of ${most.toLocaleString('en')}.`,
  );
  return Array.isArray(items) ? [...items] : Array.from({ length: count }, (_, index) => index);
}

/** `length` values of one kind, as in `list(50, choice(colours))`. */
export function list<V extends Variable>(length: number, variable: V): ListVariable<V> {
  checkArgumentCount('list(length, variable)', arguments.length);
  demand(Number.isSafeInteger(length) && length >= 1, 'list needs its length first, as in list(50, flag()).');
  demand(typeof variable?.kind === 'string', 'list needs a variable second, as in list(50, flag()).');
  const declared = { kind: 'list', length, of: variable } as const;
  demand(!isTooDeep(declared), `Lists are nested beyond the limit of ${MAX_NESTING}.`);
  const count = countOfFields(declared);
  demand(
    count <= MAX_VARIABLES,
    `list has ${count.toLocaleString('en')} variables, above the limit of ${MAX_VARIABLES.toLocaleString('en')}.`,
  );
  return declared;
}

/** It takes anything, even a list that holds itself. */
export function isTooDeep(variable: unknown, depth = 0): boolean {
  const { kind, of } = Object(variable);
  return kind === 'list' && (depth === MAX_NESTING || isTooDeep(of, depth + 1));
}

/** A list counts as its members. */
export function countOfFields(variable: Variable): number {
  return variable.kind === 'list' ? variable.length * countOfFields(variable.of) : 1;
}

/** The bits of each position of an ordering. */
export function bitsOfItem(items: number): number {
  return 32 - Math.clz32(items - 1);
}

/** One with a single value takes none. */
export function bitsOf(variable: Variable): number {
  if (variable.kind === 'list') return variable.length * bitsOf(variable.of);
  if (variable.kind === 'permutation') return variable.items.length * bitsOfItem(variable.items.length);
  return variable.kind === 'subset' ? variable.items.length : bitsOfScalar(variable);
}

/** Lays variables out in their order. */
export function placeVariables(variables: Variables): PlacedVariable[] {
  let from = 0;
  return Object.entries(variables).map(([name, variable]) => {
    const bits = bitsOf(variable);
    return { ...variable, name, from: (from += bits) - bits, bits };
  });
}

export function lengthOf(variables: readonly PlacedVariable[]): number {
  return variables.reduce((sum, { bits }) => sum + bits, 0);
}

/** Whether any is a real with no step, which has more values than a search can try. */
export function hasContinuous(variables: readonly Variable[] = []): boolean {
  return variables.some((each) =>
    each.kind === 'list'
      ? hasContinuous([each.of])
      : each.kind === 'real' && each.step === undefined && each.min < each.max,
  );
}
