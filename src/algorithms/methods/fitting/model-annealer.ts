import { exp } from '../../../space/math.js';
import type { Random } from '../../../space/random.js';
import type { SumModel } from './sum-model.js';

/** A loss of this many temperatures is never taken. */
const HOPELESS = 12;

/** Simulated annealing on a `SumModel`, with each flip's effect kept up to date. It costs no evaluation. */
export class ModelAnnealer {
  /** The terms of each bit, and the bits of each term, in runs. */
  private readonly termStarts: Int32Array;
  private readonly termsOfBits: Int32Array;
  private readonly bitStarts: Int32Array;
  private readonly bitsOfTerms: Int32Array;
  private readonly weights: Float64Array;
  /** Of each term: how many of its bits are not flipped, and the exclusive or of those bits. */
  private readonly missing: Uint8Array;
  private readonly missingBits: Int32Array;
  /** What flipping a bit adds to the cost, as the others stand. */
  private readonly fields: Float64Array;
  readonly flips: Uint8Array;
  /** Above the base's. */
  cost = 0;
  /** Flips weighed and terms touched. */
  work = 0;

  constructor({ sets, weights, bits }: SumModel) {
    const termsOf = Array.from({ length: bits }, (): number[] => []);
    sets.forEach((set, term) => set.forEach((bit) => termsOf[bit].push(term)));
    [this.termStarts, this.termsOfBits] = inRuns(termsOf);
    [this.bitStarts, this.bitsOfTerms] = inRuns(sets);
    this.weights = Float64Array.from(weights);
    this.missing = new Uint8Array(sets.length);
    this.missingBits = new Int32Array(sets.length);
    this.fields = new Float64Array(bits);
    this.flips = new Uint8Array(bits);
  }

  /** Works everything out afresh, so that nothing depends on earlier rounding. */
  moveTo(flips: Uint8Array): void {
    const { bitStarts, bitsOfTerms, weights, missing, missingBits, fields } = this;
    fields.fill(0);
    this.flips.fill(0);
    this.cost = 0;
    for (let term = 0; term < weights.length; term++) {
      missing[term] = bitStarts[term + 1] - bitStarts[term];
      missingBits[term] = 0;
      for (let k = bitStarts[term]; k < bitStarts[term + 1]; k++) missingBits[term] ^= bitsOfTerms[k];
      if (missing[term] === 1) fields[missingBits[term]] += weights[term];
    }
    flips.forEach((flipped, bit) => flipped && this.toggle(bit));
  }

  /** The mean size of a flip's effect. */
  get scale(): number {
    return this.fields.reduce((sum, field) => sum + Math.abs(field), 0) / this.fields.length;
  }

  /** Offers each bit a flip. Whenever the cost falls below `best.cost`, it copies the flips there. */
  pass(temperature: number, random: Random, best: { cost: number; flips: Uint8Array }): void {
    const { flips, fields } = this;
    const hopeless = HOPELESS * temperature;
    for (let bit = 0; bit < flips.length; bit++) {
      const change = flips[bit] === 1 ? -fields[bit] : fields[bit];
      if (change > hopeless) continue;
      // Taking every level flip would let a pass undo the last one in step.
      const chance = change < 0 ? 1 : change === 0 ? 0.5 : exp(-change / temperature);
      if (chance < 1 && random.uint32() >= chance * 2 ** 32) continue;
      if (change > 0 && this.cost < best.cost) this.keep(best);
      this.toggle(bit);
    }
    if (this.cost < best.cost) this.keep(best);
    this.work += 2 * flips.length;
  }

  private keep(best: { cost: number; flips: Uint8Array }): void {
    best.cost = this.cost;
    best.flips.set(this.flips);
  }

  private toggle(bit: number): void {
    const { termsOfBits, bitStarts, bitsOfTerms, weights, missing, missingBits, fields } = this;
    const sign = (this.flips[bit] ^= 1) === 1 ? 1 : -1;
    const own = fields[bit];
    const end = this.termStarts[bit + 1];
    this.cost += sign * own;
    this.work += end - this.termStarts[bit];
    for (let k = this.termStarts[bit]; k < end; k++) {
      const term = termsOfBits[k];
      const before = missingBits[term];
      missingBits[term] = before ^ bit;
      // How many of its other bits are not flipped.
      const others = sign > 0 ? --missing[term] : missing[term]++;
      if (others === 1) fields[sign > 0 ? before ^ bit : before] += sign * weights[term];
      else if (others === 0)
        for (let m = bitStarts[term]; m < bitStarts[term + 1]; m++)
          fields[bitsOfTerms[m]] += sign * weights[term];
    }
    fields[bit] = own;
  }
}

function inRuns(lists: number[][]): [starts: Int32Array, items: Int32Array] {
  const starts = new Int32Array(lists.length + 1);
  lists.forEach((list, index) => (starts[index + 1] = starts[index] + list.length));
  return [starts, Int32Array.from(lists.flat())];
}
