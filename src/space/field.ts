// What a kind of variable provides. Each kind is a file in kinds/, and is listed in `KINDS` in variables.ts.
import type { Extent, SizeLimits } from './extent.js';
import type { Part } from './models/part.js';
import type { MoveFamily } from './moves/move.js';
import type { Random } from './random.js';
import type { Scale } from './scale.js';

/** A variable as its helper returns it and a log holds it: plain data. `fitness` receives a `T` for it. */
export interface Declared<T = unknown> {
  kind: string;
  /** Never there: it only carries the type. */
  readonly '~value'?: [T];
}

export type Value<V> = V extends Declared<infer T> ? T : never;

interface BaseKind<V extends Declared> {
  /** Also that of its helper. */
  readonly name: V['kind'];
  /** Calls the helper again, which throws for a declaration that is wrong. Each variable inside goes through `member`. */
  redeclare(variable: V, member: (inner: Declared) => Declared): V;
  /** A value with only the `digits` that matter, for showing. The value of each variable inside goes through `member`. */
  round?(
    variable: V,
    value: unknown,
    member: (inner: Declared, value: unknown) => unknown,
    digits: number,
  ): unknown;
  /** The parts of a value that an answer lists apart, each with its name after the variable's. */
  partsOf?(variable: V, value: unknown): [name: string, variable: Declared, value: unknown][];
}

/** A kind whose variables are one field each. */
export interface FieldKind<V extends Declared = Declared> extends BaseKind<V> {
  /** The property of a declaration that lists values of the user's. */
  readonly itemsAt?: string;
  /** As `Field.isScalar`, for where there is only a declaration. */
  readonly isScalar?: boolean;
  /** Whether it has more values than a search can try. */
  isContinuous?(variable: V): boolean;
  /** The same in a code of `bits`, if the length of its code was left open. */
  coarsen?(variable: V, bits: number): V;
  createField(variable: V, place: Place): Field;
  /** The moves of a local search, besides those that every set of `members` has. Kinds may share a family. */
  readonly moves?: MoveFamily;
}

/** A kind whose variables are made of others. */
export interface CompoundKind<V extends Declared = Declared> extends BaseKind<V> {
  /** Each variable inside, and how often it is laid out. It is asked before the declaration has been checked. */
  membersOf(variable: V): [member: Declared, copies: number][];
  /** `add` lays out a member next. */
  compose(variable: V, name: string, add: (name: string, member: Declared, guard?: Guard) => Slot): Slot;
}

/** What it guards applies where the selector does, and has a level from `from` to `to`. */
export interface Guard {
  selector: Field;
  from: number;
  to: number;
}

/** Each call gives a new value. */
export type Reader = (genes: Float64Array) => unknown;

/**
 * A flag has its chance of being true. A choice has an entry for each value, a subset for each item, and a number for each
 * stretch of values, both ends included. An ordering has a list for each position, and a list or shares have one for each member.
 */
export type NamedChances =
  | number
  | { value: unknown; chance: number }[]
  | { from: number; to: number; chance: number }[]
  | NamedChances[]
  | { [name: string]: NamedChances };

/** The chance in one of a field's cells, counted from its first. */
export type ChanceOf = (field: Field, index: number) => number;

/** A variable that is laid out, as the user's code sees it. */
export interface Slot {
  /** Its first field, if that says which of the others apply, and whether it does so as the length of a list. */
  readonly selector?: Field;
  readonly isList?: boolean;
  createReader(): Reader;
  /** A quicker reader for a list of `length` like it, of which it is the first. */
  createListReader?(length: number): Reader;
  /** Puts a value into genes that are all 0, or throws if it is none of its own. */
  store(value: unknown, genes: Float64Array): void;
  nameChances(chanceOf: ChanceOf): NamedChances;
  /** Where its numbers are scaled together on their way to the user: gives each the level of the value that the user gets. */
  normalise?(genes: Float64Array): void;
}

/** Where a new field begins. */
export interface Place extends Pick<Extent, 'from' | 'gene' | 'cell'> {
  name: string;
  /** That of the field before it, if both are members of one list. */
  scale?: Scale;
}

/** One variable, or one member of a list. Its methods take the genes, cells and string of the whole solution. */
export abstract class Field<V extends Declared = Declared> implements Extent, Slot {
  /** Such as "depth" or "colour[3]". */
  readonly name: string;
  readonly from: number;
  readonly bits: number;
  readonly gene: number;
  readonly genes: number;
  readonly cell: number;
  readonly cells: number;
  readonly scale: Scale;
  /** Its value is the level of one gene, in a Gray code. So its values can be tried one by one, and its bits flipped. */
  readonly isScalar: boolean = false;
  /** Its genes are positions that hold items, with the cell position · n + item. */
  readonly isOrdering: boolean = false;
  /** It is an ordering that leaves some items out. */
  readonly isPick: boolean = false;
  /** It is a `GroupingExtent`: its genes are items and its levels groups, with the cell item · k + group. */
  readonly isGrouping: boolean = false;
  /** Present if it is a set, with a gene, a bit and a cell for each item that are 1 for a member. */
  readonly members?: SizeLimits;
  /** Set by the space where the user gets it scaled together with others, so that its own level does not give its value. */
  isPortion = false;
  /** Set by the space where it applies only in some solutions, and where it says that of others. */
  guard?: Guard = undefined;
  isSelector = false;

  /** The members of a list share their `variable`. */
  constructor(
    readonly variable: V,
    place: Place,
    size: Pick<Extent, 'bits' | 'genes' | 'cells' | 'scale'>,
  ) {
    ({ name: this.name, from: this.from, gene: this.gene, cell: this.cell } = place);
    ({ bits: this.bits, genes: this.genes, cells: this.cells, scale: this.scale } = size);
  }

  appliesIn(genes: ArrayLike<number>): boolean {
    for (let { guard } = this; guard; { guard } = guard.selector) {
      const level = genes[guard.selector.gene];
      if (level < guard.from || level > guard.to) return false;
    }
    return true;
  }

  /** The chance that it applies. A cell holds the chance that its field applies and has that value. */
  chanceOfApplying(chances: ArrayLike<number>, certainty = 1): number {
    if (!this.guard) return 1;
    const { selector, from, to } = this.guard;
    let sum = 0;
    for (let level = from; level <= to; level++) sum += chances[selector.cell + level];
    return Math.min(1, sum / certainty);
  }

  // Its code. Every string stands for a value, and each value has one string that `write` gives.

  /** Whether each of its bits is a free yes or no. */
  get isBinary(): boolean {
    return false;
  }

  /** Whether each of its cells is also one of those bits. */
  get isPlainBits(): boolean {
    return this.isBinary && this.cells === this.bits;
  }

  /** Fills its genes with a valid value, from the string that starts at `offset`. */
  abstract read(string: ArrayLike<number>, genes: Float64Array, offset: number): void;
  abstract write(genes: Float64Array, string: Uint8Array, offset: number): void;
  abstract writeGene(index: number, level: number, string: Uint8Array, offset: number): void;

  // Its values for the user.

  abstract createReader(): Reader;
  abstract store(value: unknown, genes: Float64Array): void;
  abstract nameChances(chanceOf: ChanceOf): NamedChances;
  /** The name of each item, choice or bin, such as "Paris" or "5–6". */
  abstract valueNames(): string[];
  /** A label for each cell, from its `valueNames`: "kind = b", "depth 5–6", "sensors: 17" or "tour[2] = Paris". */
  abstract cellLabels(names: string[]): string[];

  // Counting. Only `count` need hold for more than 2⁵³ values.

  /** How many distinct values it has; past 2⁵³, any larger number. */
  abstract count(): number;
  /** Numbers its values from 0. */
  abstract indexOf(genes: Float64Array): number;
  abstract setIndex(index: number, genes: Float64Array): void;

  /** Sets the value at which `next` starts. */
  first(genes: Float64Array): void {
    this.setIndex(0, genes);
  }

  /** After the last value it is back at the first, and returns false. */
  next(genes: Float64Array): boolean {
    const index = (this.indexOf(genes) + 1) % this.count();
    this.setIndex(index, genes);
    return index > 0;
  }

  // Chances.

  abstract draw(random: Random, genes: Float64Array): void;
  /** Draws by the chance of each cell; only roughly, where those do not say which items go together. */
  abstract drawByChances(chances: readonly number[], random: Random, genes: Float64Array): void;
  /** Adds `weight` to the cell of each value that it has, in the cells that start at `offset`. */
  abstract tally(genes: Float64Array, cells: Float64Array | Uint8Array, weight: number, offset: number): void;
  /** What learns its chances, in the units from `first` on. */
  abstract createModel(first: number): Part;

  // Neighbours, for probes and surrogate models.

  /** Roughly how many values lie one plain move away from that in `genes`, or from a typical one. */
  abstract neighbours(genes?: Float64Array): number;
  /** The steps that it takes to find the index of each neighbour of one value. */
  abstract workOfNeighbours(): number;

  /** The j of a swap is below this. In a pick, one past its genes brings an item that is left out to position i, and in a grouping it carries item i to another group. */
  get places(): number {
    return this.genes + (this.isPick ? this.scale.count : 0);
  }

  /** Swaps its genes i and j. False if that is no move. Doing it again undoes it. */
  swap(genes: Float64Array, i: number, j: number): boolean {
    const [a, b] = [genes[this.gene + i], genes[this.gene + j]];
    genes[this.gene + i] = b;
    genes[this.gene + j] = a;
    return a !== b;
  }

  /** Moves to another value, of which there must be one. Gives the places that it swapped. */
  moveAtRandom(genes: Float64Array, random: Random): [number, number] {
    for (;;) {
      const [i, j] = [random.below(this.genes), random.below(this.places)];
      if (this.swap(genes, i, j)) return [i, j];
    }
  }

  /** Draws another level for its gene `index`, and must change other genes where the value would not be valid. */
  changeGene(genes: Float64Array, index: number, random: Random): void {
    const { count } = this.scale;
    genes[this.gene + index] = (genes[this.gene + index] + 1 + random.pick(count - 1)) % count;
  }
}
