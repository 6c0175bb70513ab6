import { exp, log1p } from './math.js';

/** A number with more levels than this has its chances given for this many stretches of them. */
const MOST_BINS = 32;
/** Past this many bits, a code times a count no longer fits a double. */
const EXACT_PRODUCT_BITS = 26;

export interface NumberRange {
  min: number;
  max: number;
  isLog?: boolean;
  /** Without it, the levels lie evenly, or evenly in their logarithm. */
  step?: number;
  /** It has no grid that a user could notice. */
  isFine?: boolean;
}

/**
 * The values of a variable in their order, as levels from 0. A position in [0, 1) is a place among them, so that a
 * uniform position gives each value its proper chance: the same for all, or on a log scale more for small ones.
 */
export class Scale {
  readonly bits: number;
  /** Whether neighbouring levels are alike. */
  readonly ordered: boolean;
  /** Whether it is a number with more values than bins. */
  readonly isBinned: boolean;
  /** The first level of each bin, and then `count`. A choice has a bin for each value. */
  readonly bins: number[];
  private readonly codes: number;
  /** For even steps on a log scale, the logarithm of the span from the first value to one step past the last. */
  private readonly logSpan: number;
  /** The step over the least value. */
  private readonly relativeStep: number;

  /** Only numbers have a `range`. */
  constructor(
    readonly count: number,
    readonly valueAt: (level: number) => unknown,
    readonly range?: NumberRange,
  ) {
    const { min = 1, step = 0, isLog } = range ?? {};
    this.ordered = range !== undefined;
    this.relativeStep = step / min;
    const span = (this.logSpan = isLog ? log1p((count * step) / min) : 0);
    // On a log scale the last value has the narrowest stretch, and it gets two codes or more.
    const needed = span && count > 1 ? (2 * span) / log1p(1 / (min / step + count - 1)) : count;
    let bits = 0;
    while (2 ** bits < needed) bits++;
    this.bits = bits;
    this.codes = 2 ** bits;
    const isBinned = (this.isBinned = this.ordered && count > MOST_BINS);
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

  /** On a log scale a level has many codes, and `codeOf` gives the middle one. */
  firstCodeOf(level: number): number {
    return this.logSpan ? Math.ceil(this.positionOf(level) * this.codes - 0.5) : this.codeOf(level);
  }
}

export const YES_OR_NO = new Scale(2, (level) => level === 1);
