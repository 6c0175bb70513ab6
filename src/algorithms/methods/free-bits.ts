import type { Field } from '../../space/field.js';
import type { Interactions } from '../model.js';
import type { Run } from './method.js';

/** The bits of a string that can be flipped a few at a time. A method searches those, and holds the others as they are. */
export class FreeBits {
  readonly count: number;
  /** Their share of the variables. */
  readonly reach: number;
  /** Each one's place in the string; undefined where all are free. */
  private readonly places?: number[];

  /** A variable's code is free if it has at most `widest` bits, always applies and selects no others. */
  constructor({ bits, space }: Pick<Run, 'bits' | 'space'>, widest: number) {
    const isFree = (field: Field): boolean =>
      !field.guard && !field.isSelector && (field.isScalar ? field.bits <= widest : field.isBinary);
    const free = space?.fields.filter(isFree) ?? [];
    const places = free.flatMap(({ from, bits }) => Array.from({ length: bits }, (_, bit) => from + bit));
    this.count = space ? places.length : bits;
    this.reach = space ? free.reduce((sum, { genes }) => sum + genes, 0) / space.genes : 1;
    this.places = this.count < bits ? places : undefined;
  }

  get areAll(): boolean {
    return !this.places;
  }

  placeOf(bit: number): number {
    return this.places ? this.places[bit] : bit;
  }

  /** Links among the free bits, as links of the whole string. They say nothing of the bits that were held. */
  placed(links: Interactions): Interactions {
    if (!this.places) return links;
    const pairs = links.pairs.map(([i, j, strength]): Interactions['pairs'][number] => [
      this.placeOf(i),
      this.placeOf(j),
      strength,
    ]);
    return { pairs, measured: links.measured, isWhole: false };
  }
}
