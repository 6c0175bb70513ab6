import type { Field, Guard } from './field.js';
import type { Random } from './random.js';

/** The fields of one branch, or of one member of a list, with all that is nested in them. */
export interface Arm {
  guard: Guard;
  fields: Field[];
}

/** This share of a list's insertions and removals is at its end, where the other members keep their places. */
const AT_END = 1 / 3;

/** A `oneOf` or a list of varying length: a selector, and right after it the fields of which it says whether they apply. */
export class Fork {
  /** The selector first. */
  readonly fields: Field[];
  /** Where its genes end. */
  readonly end: number;

  /** With `isList`, the arms are alike, and each level of the selector adds one. */
  constructor(
    readonly selector: Field,
    readonly arms: Arm[],
    readonly isList: boolean,
  ) {
    this.fields = [selector, ...arms.flatMap(({ fields }) => fields)];
    const last = this.fields[this.fields.length - 1];
    this.end = last.gene + last.genes;
  }

  /** Of a list: how many genes a member has. */
  private get width(): number {
    return (this.end - this.selector.gene - 1) / this.arms.length;
  }

  /** Of a list: where a member's genes begin. */
  private geneOf(member: number): number {
    return this.selector.gene + 1 + member * this.width;
  }

  private lengthIn(genes: Float64Array): number {
    const { gene, scale } = this.selector;
    return scale.valueAt(genes[gene]) as number;
  }

  /** Goes to another branch, or puts a member in or takes one out. New values are drawn. The selector must have two levels or more. */
  reshape(genes: Float64Array, random: Random): void {
    if (!this.isList) return this.switchBranch(genes, random);
    const ways = random.pick(2) ? [this.insert, this.remove] : [this.remove, this.insert];
    ways.some((way) => way.call(this, genes, random));
  }

  switchBranch(genes: Float64Array, random: Random): void {
    this.selector.changeGene(genes, 0, random);
    for (const field of this.armIn(genes)?.fields ?? []) field.draw(random, genes);
  }

  /** The chosen branch, unless it has no variables. */
  armIn(genes: Float64Array): Arm | undefined {
    return this.arms.find(({ guard }) => guard.from === genes[this.selector.gene]);
  }

  /** The new member is drawn, or else is the twin of its neighbour but for one field. False if the list is full. */
  insert(genes: Float64Array, random: Random): boolean {
    const length = this.lengthIn(genes);
    if (length === this.arms.length) return false;
    const at = random.uniform() < AT_END ? length : random.pick(length + 1);
    const { fields } = this.arms[at];
    genes.copyWithin(this.geneOf(at + 1), this.geneOf(at), this.geneOf(length));
    genes[this.selector.gene]++;
    if (length === 0 || random.pick(2)) for (const field of fields) field.draw(random, genes);
    else {
      if (at > 0) genes.copyWithin(this.geneOf(at), this.geneOf(at - 1), this.geneOf(at));
      if (fields.length > 1) fields[random.pick(fields.length)].draw(random, genes);
    }
    return true;
  }

  /** False if the list is at its shortest. */
  remove(genes: Float64Array, random: Random): boolean {
    const length = this.lengthIn(genes);
    if (genes[this.selector.gene] === 0) return false;
    const at = random.uniform() < AT_END ? length - 1 : random.pick(length);
    genes.copyWithin(this.geneOf(at), this.geneOf(at + 1), this.geneOf(length));
    genes[this.selector.gene]--;
    return true;
  }

  /** Carries a member to another place. False if there is none. */
  carry(genes: Float64Array, random: Random): boolean {
    const length = this.lengthIn(genes);
    if (length < 2) return false;
    const from = random.pick(length);
    const to = (from + 1 + random.pick(length - 1)) % length;
    const member = genes.slice(this.geneOf(from), this.geneOf(from + 1));
    if (from < to) genes.copyWithin(this.geneOf(from), this.geneOf(from + 1), this.geneOf(to + 1));
    else genes.copyWithin(this.geneOf(to + 1), this.geneOf(to), this.geneOf(from));
    genes.set(member, this.geneOf(to));
    return true;
  }
}
