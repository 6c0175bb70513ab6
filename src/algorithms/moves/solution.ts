import type { Field } from '../../space/field.js';
import { MOST_GENES, Step } from '../../space/moves/move.js';
import type { Random } from '../../space/random.js';
import type { SearchSpace } from '../../space/search-space.js';
import type { Model } from '../model.js';

/** Genes that are 0 or 1, with the members listed first, so that a member or an absent one is drawn at once. */
export class GeneSet {
  members = 0;

  constructor(
    readonly genes: Int32Array,
    readonly min: number,
    readonly max: number,
  ) {}

  get absent(): number {
    return this.genes.length - this.members;
  }

  drawMember(random: Random): number {
    return this.genes[random.pick(this.members)];
  }

  drawAbsent(random: Random): number {
    return this.genes[this.members + random.pick(this.absent)];
  }
}

/** The solution that a local search stands on, as genes and as its string. */
export class Solution {
  readonly genes: Float64Array;
  readonly string: Uint8Array;
  /** The sum of a term for each gene, so that a step's is found in the time that it takes to list it. */
  hash = 0;
  /** One for each subset, and one of all the flags. */
  readonly sets: GeneSet[] = [];
  /** A gene's place in its set. */
  private readonly places: Int32Array;
  readonly #setOf: Int32Array;
  readonly #fieldOf: Int32Array;
  readonly #space: SearchSpace;

  constructor(space: SearchSpace) {
    this.#space = space;
    this.genes = new Float64Array(space.genes);
    this.string = new Uint8Array(space.bits);
    this.places = new Int32Array(space.genes);
    this.#setOf = new Int32Array(space.genes).fill(-1);
    this.#fieldOf = new Int32Array(space.genes);
    space.fields.forEach(({ gene, genes, members }, index) => {
      this.#fieldOf.fill(index, gene, gene + genes);
      if (members)
        this.addSet(
          new Int32Array(genes).map((_, item) => gene + item),
          members.min,
          members.max,
        );
    });
    const flags = space.fields.filter(isSwitch).map(({ gene }) => gene);
    if (flags.length > 0) this.addSet(Int32Array.from(flags), 0, flags.length);
  }

  get space(): SearchSpace {
    return this.#space;
  }

  fieldOf(gene: number): Field {
    return this.#space.fields[this.#fieldOf[gene]];
  }

  createStep(): Step {
    // Any field but a set may be rearranged whole.
    const others = this.#space.fields.filter(({ members }) => !members);
    const most = others.reduce((most, { genes }) => Math.max(most, genes), MOST_GENES);
    return new Step(
      this.#space.forks.reduce((most, { selector, end }) => Math.max(most, end - selector.gene), most),
    );
  }

  moveTo(string: Uint8Array): void {
    this.#space.read(string, this.genes);
    this.#space.write(this.genes, this.string);
    this.hash = this.genes.reduce((sum, value, gene) => sum + termOf(gene, value), 0);
    for (const set of this.sets) {
      set.members = 0;
      set.genes.sort().forEach((gene, place) => (this.places[gene] = place));
      for (const gene of set.genes.slice()) if (this.genes[gene] === 1) this.cross(set, gene, set.members++);
    }
  }

  /** Whether a member's set applies, and has room for that change. */
  allows(gene: number, value: number): boolean {
    const { members, min, max } = this.sets[this.#setOf[gene]];
    return (value === 1 ? members < max : members > min) && this.fieldOf(gene).appliesIn(this.genes);
  }

  /** Whether the gene is a switch or a member that lacks that value, and may take it. */
  canFlip(gene: number, value: number): boolean {
    return this.#setOf[gene] >= 0 && this.genes[gene] !== value && this.allows(gene, value);
  }

  /** A model that is certain of this solution. */
  model(withChances: boolean): Model {
    const model: Model = { probabilities: Float64Array.from(this.string), margin: 0, drift: 0 };
    if (withChances) this.#space.tally(this.genes, (model.chances = new Float64Array(this.#space.cells)));
    return model;
  }

  hashAfter({ count, genes, values }: Step): number {
    let { hash } = this;
    for (let k = 0; k < count; k++)
      hash += termOf(genes[k], values[k]) - termOf(genes[k], this.genes[genes[k]]);
    return hash;
  }

  /** Writes the string that `step` leads to. */
  writeAfter(step: Step, bytes: Uint8Array, offset: number): void {
    bytes.set(this.string, offset);
    this.write(step, bytes, offset);
  }

  take(step: Step): void {
    this.write(step, this.string, 0);
    this.hash = this.hashAfter(step);
    for (let k = 0; k < step.count; k++) {
      const gene = step.genes[k];
      const value = step.values[k];
      const set = this.#setOf[gene] < 0 ? undefined : this.sets[this.#setOf[gene]];
      if (set && value !== this.genes[gene])
        this.cross(set, gene, value === 1 ? set.members++ : --set.members);
      this.genes[gene] = value;
    }
  }

  private write(step: Step, bytes: Uint8Array, offset: number): void {
    for (let k = 0; k < step.count; k++) {
      const field = this.fieldOf(step.genes[k]);
      field.writeGene(step.genes[k] - field.gene, step.values[k], bytes, offset);
    }
  }

  private addSet(genes: Int32Array, min: number, max: number): void {
    for (const gene of genes) this.#setOf[gene] = this.sets.length;
    this.sets.push(new GeneSet(genes, min, max));
  }

  /** Exchanges `gene` with the one at the `border` between the members and the rest. */
  private cross({ genes }: GeneSet, gene: number, border: number): void {
    const { places } = this;
    const other = genes[border];
    genes[(places[other] = places[gene])] = other;
    genes[(places[gene] = border)] = gene;
  }
}

/** Any variable with two values is searched as a flag, unless others depend on it. */
function isSwitch({ isScalar, isSelector, scale }: Field): boolean {
  return isScalar && !isSelector && scale.count === 2;
}

/** 32 well-mixed bits, so that a sum over a million genes is still exact. */
function termOf(gene: number, value: number): number {
  let mixed = Math.imul(gene + 1, 0x9e3779b1) ^ Math.imul(value, 0x85ebca6b);
  mixed = Math.imul(mixed ^ (mixed >>> 15), 0x2c1b3c6d);
  mixed = Math.imul(mixed ^ (mixed >>> 13), 0x297a2d39);
  return mixed ^ (mixed >>> 16);
}
