import { exp, log, log1p } from './math.js';
import type { ScalarVariable } from './variables.js';

/** A number with more levels than this has its chances given for this many stretches of them. */
const MOST_BINS = 32;
/** (0.3 − 0) / 0.1 is just under 3. */
const STEP_SLACK = 1e-9;
/** Past this many bits, a code times a count no longer fits a double. */
const EXACT_PRODUCT_BITS = 26;

function stepOf(variable: ScalarVariable): number | undefined {
  return variable.kind === 'integer'
    ? (variable.step ?? 1)
    : variable.kind === 'real'
      ? variable.step
      : undefined;
}

/** How many values a variable can take. */
export function countOfValues(variable: ScalarVariable): number {
  if (variable.kind === 'flag') return 2;
  if (variable.kind === 'choice') return variable.choices.length;
  const step = stepOf(variable);
  if (step !== undefined)
    return Math.floor((variable.max - variable.min) / step + (variable.kind === 'real' ? STEP_SLACK : 0)) + 1;
  return variable.kind === 'real' && variable.min < variable.max ? 2 ** variable.bits : 1;
}

/** For even steps on a log scale, the logarithm of the span from the first value to one step past the last. */
function logSpanOf(variable: ScalarVariable): number {
  const step = stepOf(variable);
  if (step === undefined || !('log' in variable) || !variable.log) return 0;
  return log1p((countOfValues(variable) * step) / variable.min);
}

export function bitsOfScalar(variable: ScalarVariable): number {
  const count = countOfValues(variable);
  const span = logSpanOf(variable);
  // On a log scale the last value has the narrowest stretch, and it gets two codes or more.
  const { min } = variable as { min: number };
  const codes =
    span && count > 1 ? (2 * span) / log1p(1 / (min / Number(stepOf(variable)) + count - 1)) : count;
  let bits = 0;
  while (2 ** bits < codes) bits++;
  return bits;
}

/**
 * The values of a variable in their order, as levels from 0. A position in [0, 1) is a place among them, so that a
 * uniform position gives each value its proper chance: the same for all, or on a log scale more for small ones.
 */
export class Scale {
  readonly count: number;
  readonly bits: number;
  /** Whether neighbouring levels are alike. */
  readonly ordered: boolean;
  readonly valueAt: (level: number) => unknown;
  /** The first level of each bin, and then `count`. A choice has a bin for each value. */
  readonly bins: number[];
  private readonly codes: number;
  private readonly logSpan: number;
  /** The step over the least value. */
  private readonly relativeStep: number;

  constructor(readonly variable: ScalarVariable) {
    const count = (this.count = countOfValues(variable));
    this.bits = bitsOfScalar(variable);
    this.codes = 2 ** this.bits;
    this.ordered = variable.kind === 'integer' || variable.kind === 'real';
    this.logSpan = logSpanOf(variable);
    this.relativeStep = 'min' in variable ? (stepOf(variable) ?? 0) / variable.min : 0;
    this.valueAt = valuesByLevel(variable, count);
    const isBinned = this.ordered && count > MOST_BINS;
    const bins: number[] = (this.bins = []);
    for (let bin = 0; bin < (isBinned ? MOST_BINS : count); bin++) {
      const level = isBinned ? this.levelAt(bin / MOST_BINS) : bin;
      if (level !== bins.at(-1)) bins.push(level);
    }
    bins.push(count);
  }

  levelAt(position: number): number {
    const level = this.logSpan
      ? (exp(position * this.logSpan) - 1) / this.relativeStep
      : position * this.count;
    return Math.max(0, Math.min(this.count - 1, Math.floor(level)));
  }

  /** Where a level's stretch begins; add ½ to the level for its middle. */
  positionOf(level: number): number {
    return this.logSpan ? log1p(level * this.relativeStep) / this.logSpan : level / this.count;
  }

  binOf(level: number): number {
    const { bins } = this;
    if (bins.length > this.count) return level;
    let bin = Math.min(bins.length - 2, Math.floor(this.positionOf(level + 0.5) * MOST_BINS));
    while (bins[bin] > level) bin--;
    while (bins[bin + 1] <= level) bin++;
    return bin;
  }

  /** Codes are counted in their natural order. Each value has one or more neighbouring ones. */
  levelOfCode(code: number): number {
    const { count, codes, bits } = this;
    if (this.logSpan) return this.levelAt((code + 0.5) / codes);
    if (count === codes) return code;
    if (bits <= EXACT_PRODUCT_BITS) return Math.floor((code * count) / codes);
    return Number((BigInt(code) * BigInt(count)) >> BigInt(bits));
  }

  codeOf(level: number): number {
    const { count, codes, bits } = this;
    if (this.logSpan) return Math.floor((codes * (this.positionOf(level) + this.positionOf(level + 1))) / 2);
    if (count === codes) return level;
    if (bits <= EXACT_PRODUCT_BITS) return Math.ceil((level * codes) / count);
    return Number(((BigInt(level) << BigInt(bits)) + BigInt(count - 1)) / BigInt(count));
  }

  /** The level of a number, or the nearest one for a real without a step. Undefined outside its range or its steps. */
  levelOfNumber(value: number): number | undefined {
    const { variable, count } = this;
    if (!('min' in variable) || !(value >= variable.min && value <= variable.max)) return undefined;
    const { min, max } = variable;
    const step = stepOf(variable);
    if (step === undefined) {
      const share = variable.log
        ? log(value / min) / log(max / min)
        : (value / 2 - min / 2) / (max / 2 - min / 2);
      return count === 1 ? 0 : Math.round(share * (count - 1));
    }
    const level = Math.round((value - min) / step);
    return level < count && Math.abs(Number(this.valueAt(level)) - value) <= STEP_SLACK * step
      ? level
      : undefined;
  }
}

function valuesByLevel(variable: ScalarVariable, count: number): (level: number) => unknown {
  if (variable.kind === 'flag') return (level) => level === 1;
  if (variable.kind === 'choice') return (level) => variable.choices[level];
  const { min, max } = variable;
  const step = stepOf(variable);
  if (step !== undefined) {
    // In whole units of the last decimal, so that three steps of 0.1 are 0.3.
    let unit = 1;
    const isWhole = (value: number): boolean => Math.round(value * unit) / unit === value;
    while (unit < 1e15 && !(isWhole(min) && isWhole(step))) unit *= 10;
    const [first, stride] = [Math.round(min * unit), Math.round(step * unit)];
    if (unit > 1 && unit < 1e15) return (level) => Math.min(max, (first + level * stride) / unit);
    return (level) => Math.min(max, min + level * step);
  }
  const [low, high] = variable.log ? [log(min), log(max)] : [min, max];
  return (level) => {
    if (level === 0 || level === count - 1) return level === 0 ? min : max;
    const share = level / (count - 1);
    const between = low * (1 - share) + high * share;
    return Math.min(max, Math.max(min, variable.log ? exp(between) : between));
  };
}
