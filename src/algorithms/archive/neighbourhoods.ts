import type { Field } from '../../space/field.js';
import { createGeneReader, type GeneReader } from '../../space/gene-reader.js';
import type { SearchSpace } from '../../space/search-space.js';

/** The stretches into which the range of a continuous number is cut. */
const STRETCHES = 1000;
/** Of a stretch, so that no border lies on a round number, where optima often do. */
const SHIFT = 0.382;
const LOW_WORD = 2 ** 26;

/** Tells apart solutions that differ by more than the last digits of their continuous numbers. */
export class Neighbourhoods {
  readonly #space: SearchSpace;
  readonly #fine: Field[];
  readonly #genes: Float64Array;
  readonly #read: GeneReader;

  constructor(space: SearchSpace) {
    this.#space = space;
    this.#fine = space.fields.filter(({ scale }) => scale.range?.isFine);
    this.#genes = new Float64Array(space.genes);
    this.#read = createGeneReader(space);
  }

  /** Undefined where there is no continuous number. */
  static of(space?: SearchSpace): Neighbourhoods | undefined {
    return space?.fields.some(({ scale }) => scale.range?.isFine) ? new Neighbourhoods(space) : undefined;
  }

  /** A hash of 52 bits, the same for strings whose continuous numbers share their stretches and whose other values are equal. */
  keyOf(string: Uint8Array, offset = 0): number {
    this.#genes.set(this.#read(string, offset));
    const genes = this.#space.normalised(this.#genes);
    for (const { gene, scale } of this.#fine)
      genes[gene] = Math.floor((genes[gene] / scale.count) * STRETCHES + SHIFT);
    let [a, b] = [1, 2];
    for (let i = 0; i < genes.length; i++) {
      a = Math.imul((a ^ (a >>> 15)) + (genes[i] | 0), 0x9e3779b1);
      b = Math.imul((b ^ (b >>> 13)) + (genes[i] | 0) + ((genes[i] / LOW_WORD) | 0), 0x85ebca6b);
    }
    return (a >>> 6) * LOW_WORD + (b >>> 6);
  }
}
