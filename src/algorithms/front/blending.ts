import type { Field } from '../../space/field.js';
import { drawAmount } from '../../space/moves/scalar-moves.js';
import { Population, unpackBits } from '../../space/population.js';
import type { Interactions } from '../model.js';
import type { FrontMethod, FrontRun } from './front-method.js';
import type { Notes } from './notes.js';

const SIZE = 6;
/** This share of the children gets the values in which the donor differs from a neighbour of its own. */
const TRANSFER_SHARE = 0.4;

/** Copies values from one member of the front into another: a few at random, a group that acts together, or those in which two neighbours differ. */
export class Blending implements FrontMethod {
  readonly phase = 'blending';
  readonly exploration = 0.5;
  /** Pairs of bits that are known to act together. */
  private pairs: Interactions['pairs'] = [];
  readonly #genes: Float64Array[];
  readonly #fieldOf: Field[];
  readonly #population: Population;
  readonly #run: FrontRun;
  readonly #notes: Notes;
  readonly #interactions: () => Interactions | undefined;
  #string?: Uint8Array;
  #partners?: Map<number, number[]>;

  constructor(run: FrontRun, notes: Notes, interactions: () => Interactions | undefined) {
    const { space, bits, options } = (this.#run = run);
    this.#notes = notes;
    this.#interactions = interactions;
    this.#genes = [0, 1, 2, 3].map(() => new Float64Array(space.genes));
    this.#fieldOf = space.fields.flatMap((field) => new Array<Field>(field.genes).fill(field));
    this.#population = new Population(new Uint8Array((options.batchSize ?? SIZE) * bits), bits);
  }

  get isReady(): boolean {
    return this.#run.front.members.length > 1;
  }

  ask(): Population {
    const { space, random } = this.#run;
    const [parent, donor, other, child] = this.#genes;
    const population = this.#population;
    const index = this.#notes.pick();
    this.read(index, parent);
    for (let j = 0; j < population.size; j++) {
      const source = this.near(index);
      this.read(source, donor);
      const isTransfer = random.uniform() < TRANSFER_SHARE;
      if (isTransfer) this.read(this.near(source, 2), other);
      const differing: number[] = [];
      for (let gene = 0; gene < donor.length; gene++)
        if (donor[gene] !== parent[gene] && (!isTransfer || donor[gene] !== other[gene]))
          differing.push(gene);
      child.set(parent);
      for (const gene of isTransfer ? differing : this.partOf(differing)) this.copy(gene, donor, child);
      this.keepSizes(donor, child);
      space.write(child, population.at(j));
      if (this.#run.setting.variables) space.tidy(population.at(j));
    }
    return population;
  }

  tell(): void {}

  private read(index: number, genes: Float64Array): void {
    const { space, front, bits } = this.#run;
    space.read(unpackBits(front.members[index].packed, (this.#string ??= new Uint8Array(bits))), genes);
  }

  /** Another member. Those nearby are the likeliest. */
  private near(index: number, reach = Infinity): number {
    const { front, random } = this.#run;
    const last = front.members.length - 1;
    const isUp = index === 0 || (index < last && random.pick(2) === 1);
    return index + (isUp ? 1 : -1) * drawAmount(Math.min(reach, isUp ? last - index : index), random);
  }

  /** A random part of some genes, in which those that act together stay together. */
  private partOf(genes: number[]): number[] {
    const { random } = this.#run;
    const partners = this.partners();
    const part = new Set<number>();
    const wanted = genes.length > 1 ? drawAmount(genes.length - 1, random) : 0;
    while (part.size < wanted) {
      const [gene] = genes.splice(random.pick(genes.length), 1);
      part.add(gene);
      for (const partner of partners.get(gene) ?? []) if (genes.includes(partner)) part.add(partner);
    }
    return [...part];
  }

  private partners(): Map<number, number[]> {
    const known = this.#interactions();
    if (known && !known.correlated && known.pairs.length !== this.pairs.length)
      [this.pairs, this.#partners] = [known.pairs, undefined];
    if (this.#partners) return this.#partners;
    const geneOf = this.#run.space.fields.flatMap(({ gene, bits, members }) =>
      Array.from({ length: bits }, (_, bit) => gene + (members ? bit : 0)),
    );
    const partners = new Map<number, number[]>();
    for (const [i, j] of this.pairs) {
      for (const [a, b] of [
        [geneOf[i], geneOf[j]],
        [geneOf[j], geneOf[i]],
      ])
        if (!partners.get(a)?.push(b)) partners.set(a, [b]);
    }
    return (this.#partners = partners);
  }

  /** An ordering or a grouping gets the value by a swap, which keeps it valid. */
  private copy(gene: number, donor: Float64Array, child: Float64Array): void {
    const field = this.#fieldOf[gene];
    if (field.isScalar || field.members) child[gene] = donor[gene];
    for (let at = field.gene; child[gene] !== donor[gene] && at < field.gene + field.genes; at++)
      if (child[at] === donor[gene] && child[at] !== donor[at])
        field.swap(child, gene - field.gene, at - field.gene);
  }

  /** Copies more of the donor's members until each subset has a size that it may have. */
  private keepSizes(donor: Float64Array, child: Float64Array): void {
    const { space, random } = this.#run;
    for (const { members, gene, genes } of space.fields) {
      if (!members || members.max - members.min === genes) continue;
      let size = child.subarray(gene, gene + genes).reduce((sum, value) => sum + value, 0);
      for (
        let k = 0, first = random.pick(genes);
        k < genes && (size < members.min || size > members.max);
        k++
      ) {
        const at = gene + ((first + k) % genes);
        if (child[at] === donor[at] || donor[at] !== Number(size < members.min)) continue;
        child[at] = donor[at];
        size += donor[at] ? 1 : -1;
      }
    }
  }
}
