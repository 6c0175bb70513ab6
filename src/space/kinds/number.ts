// Integers and reals.
import { checkArgumentCount, checkFields, demand } from '../arguments.js';
import type { ChanceOf, Declared, FieldKind, NamedChances, Place } from '../field.js';
import { MAX_BITS_EACH } from '../limits.js';
import { exp, log } from '../math.js';
import type { Part } from '../models/part.js';
import { Position } from '../models/positions.js';
import { type NumberRange, Scale } from '../scale.js';
import { MOST_DIGITS } from '../value-text.js';
import { continuum } from './continuum.js';
import { SCALAR, ScalarField } from './scalar.js';
import { refuse } from './shared.js';

/** Beyond this, a logarithm could no longer tell neighbouring values apart. */
const MAX_LOG_STEP_BITS = 42;
/** (0.3 − 0) / 0.1 is just under 3. */
const STEP_SLACK = 1e-9;
/** Digits this far below the width of a range are the rounding of the search. */
const MOST_RANGE_DIGITS = 12;
/** A number with no more values than this learns a chance for each. */
const FEW_VALUES = 8;

export interface IntegerVariable extends Declared<number> {
  kind: 'integer';
  min: number;
  max: number;
  step?: number;
  log?: boolean;
}

export interface RealVariable extends Declared<number> {
  kind: 'real';
  min: number;
  max: number;
  log: boolean;
  bits: number;
  step?: number;
}

type NumberVariable = IntegerVariable | RealVariable;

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

/** Any number from `min` to `max`, both included; or only those in steps of `step`, or 2^`bits` of them. With `log`, small values are searched more finely. */
export function real(
  min: number,
  max: number,
  options: { step?: number; log?: boolean; bits?: number } = {},
): RealVariable {
  checkArgumentCount('real(min, max, options)', arguments.length);
  checkFields("real's third argument", options, ['step', 'log', 'bits']);
  const { step, log = false, bits = MAX_BITS_EACH } = options;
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

function checkedNumber<V extends NumberVariable>(variable: V): V {
  const { kind, min, max, log = false } = variable;
  const step = stepOf(variable);
  const call = `${kind}(${min}, ${max})`;
  demand(typeof log === 'boolean', `${kind}'s log must be true or false.`);
  demand(!log || min > 0, `${call} must be above 0 on a log scale.`);
  if (step === undefined) return variable;
  demand((max - min) / step < 2 ** MAX_BITS_EACH, `${call} has more than 2^${MAX_BITS_EACH} values.`);
  demand(
    !log || scaleOf(variable).bits <= MAX_LOG_STEP_BITS,
    `${call} has too many values for a log scale. Give it a larger step.`,
  );
  return variable;
}

export const INTEGER: FieldKind<IntegerVariable> = {
  ...SCALAR,
  name: 'integer',
  redeclare: ({ min, max, step, log }) => integer(min, max, { step, log }),
  createField: (variable, place) => new NumberField(variable, place),
};

export const REAL: FieldKind<RealVariable> = {
  ...SCALAR,
  name: 'real',
  // Once it is placed, `bits` is the length of its code: 0 for a single value.
  redeclare: ({ min, max, log, step, bits }) =>
    real(min, max, step === undefined && (bits !== 0 || min < max) ? { log, bits } : { log, step }),
  round: (variable, value, _member, digits) => roundReal(variable, value as number, digits),
  coarsen: (variable, bits) => (isFine(variable) ? { ...variable, bits } : variable),
  isContinuous: ({ min, max, step }) => step === undefined && min < max,
  createField: (variable, place) => new NumberField(variable, place),
};

class NumberField extends ScalarField<NumberVariable> {
  constructor(variable: NumberVariable, place: Place) {
    super(variable, place, place.scale ?? scaleOf(variable));
  }

  store(value: unknown, genes: Float64Array): void {
    const { kind, min, max, step } = this.variable;
    const [whole, steps] = [kind === 'integer' ? 'whole ' : '', step ? ` in steps of ${step}` : ''];
    genes[this.gene] =
      this.levelOf(value) ?? refuse(this.name, value, `a ${whole}number from ${min} to ${max}${steps}`);
  }

  /** The level of a number, or the nearest one for a real without a step. Undefined outside its range or its steps. */
  private levelOf(value: unknown): number | undefined {
    const { variable } = this;
    const { min, max } = variable;
    const { count, valueAt } = this.scale;
    if (typeof value !== 'number' || !(value >= min && value <= max)) return undefined;
    const step = stepOf(variable);
    if (step === undefined) return nearestLevel(this.scale, value);
    const level = Math.round((value - min) / step);
    return level < count && Math.abs(Number(valueAt(level)) - value) <= STEP_SLACK * step ? level : undefined;
  }

  nameChances(chanceOf: ChanceOf): NamedChances {
    const { bins, valueAt } = this.scale;
    return bins.slice(1).map((end, bin) => ({
      from: valueAt(bins[bin]) as number,
      to: valueAt(end - 1) as number,
      chance: chanceOf(this, bin),
    }));
  }

  valueNames(): string[] {
    return this.binNames(this.scale.valueAt);
  }

  override createModel(first: number): Part {
    return this.scale.count > FEW_VALUES ? new Position(this, first) : super.createModel(first);
  }
}

/** The `digits` count from the value's first, or from that of the range's width if that is smaller. A step is never rounded off. */
function roundReal({ min, max, step, log: isLog }: RealVariable, value: number, digits: number): number {
  if (step !== undefined || value === 0 || value === min || value === max) return value;
  const magnitudeOf = (size: number): number =>
    Math.floor(Math.log10(Math.min(Math.abs(size), Number.MAX_VALUE)));
  const [own, width] = [value, isLog ? value * (log(max) - log(min)) : max - min].map(magnitudeOf);
  const place = Math.max(Math.min(own, width) - digits + 1, width - MOST_RANGE_DIGITS);
  const rounded = own < place ? 0 : Number(value.toPrecision(Math.min(MOST_DIGITS, own - place + 1)));
  return Math.min(max, Math.max(min, rounded));
}

function nearestLevel({ count, valueAt }: Scale, value: number): number {
  const excess = (level: number): number => (valueAt(level) as number) - value;
  let [below, above] = [0, count - 1];
  if (excess(above) <= 0) return above;
  while (above - below > 1) {
    const middle = Math.floor((below + above) / 2);
    if (excess(middle) < 0) below = middle;
    else above = middle;
  }
  return -excess(below) <= excess(above) ? below : above;
}

function isFine(variable: NumberVariable): boolean {
  const { kind, step, min, max } = variable;
  return kind === 'real' && step === undefined && min < max && variable.bits === MAX_BITS_EACH;
}

function stepOf({ kind, step }: NumberVariable): number | undefined {
  return kind === 'integer' ? (step ?? 1) : step;
}

function countOfValues(variable: NumberVariable): number {
  const { min, max, step } = variable;
  if (variable.kind === 'integer') return Math.floor((max - min) / (step ?? 1)) + 1;
  if (step !== undefined) return Math.floor((max - min) / step + STEP_SLACK) + 1;
  return min < max ? 2 ** variable.bits : 1;
}

function scaleOf(variable: NumberVariable): Scale {
  const { min, max, log: isLog } = variable;
  const range = { min, max, isLog, step: stepOf(variable), isFine: isFine(variable) };
  const count = countOfValues(variable);
  return new Scale(count, (range.isFine ? continuum : valuesByLevel)(range, count), range);
}

function valuesByLevel({ min, max, isLog, step }: NumberRange, count: number): (level: number) => number {
  if (step !== undefined) {
    // In whole units of the last decimal, so that three steps of 0.1 are 0.3.
    let unit = 1;
    const isWhole = (value: number): boolean => Math.round(value * unit) / unit === value;
    while (unit < 1e15 && !(isWhole(min) && isWhole(step))) unit *= 10;
    const [first, stride] = [Math.round(min * unit), Math.round(step * unit)];
    if (unit > 1 && unit < 1e15) return (level) => Math.min(max, (first + level * stride) / unit);
    return (level) => Math.min(max, min + level * step);
  }
  const [low, high] = isLog ? [log(min), log(max)] : [min, max];
  return (level) => {
    if (level === 0 || level === count - 1) return level === 0 ? min : max;
    const share = level / (count - 1);
    const between = low * (1 - share) + high * share;
    return Math.min(max, Math.max(min, isLog ? exp(between) : between));
  };
}
